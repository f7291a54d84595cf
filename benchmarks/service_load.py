"""A class against `callasr serve` on loopback: 30 learners each send a recording every 10 seconds, for two minutes.

Each learner has a recording of their own: synthetic speech in Opus, as a browser sends it, padded to at least four
seconds. Every reply must equal the one that the same recording got alone. Before that, each recording is also sent with
its exercise in the request, to show what that costs. Run: python benchmarks/service_load.py

With --soak N, it sends N recordings without a pause instead, no two alike, to show whether memory creeps.
"""

import argparse
import io
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import httpx
import numpy as np
import psutil
import soundfile

from callasr import Course
from callasr.audio import SAMPLE_RATE, read_audio
from callasr.corpora.voices import Speaker, VoiceSettings
from callasr.records import Exercise
from callasr.text.mistakes import likely_mistakes

LEARNERS = 30
PERIOD = 10
SHORTEST = 4 * SAMPLE_RATE
SOAK_CALLERS, SOAK_ROUNDS = 4, 10


@dataclass(frozen=True)
class Learner:
    exercise: Exercise
    recording: bytes

    def ask(self, client: httpx.Client, new_prompt: str | None = None) -> tuple[float, bytes | None]:
        """The milliseconds until the reply, and the reply unless it is an error. A new prompt brings its responses."""
        own = {"prompt": new_prompt, "responses": self.exercise.written, "mistakes": self.exercise.mistakes}
        fields = own if new_prompt else {"prompt": self.exercise.key}
        started = time.perf_counter()
        try:
            reply = client.post("v1/assess", data=fields, files={"audio": self.recording})
            content = reply.raise_for_status().content
        except httpx.HTTPError:
            content = None
        return 1000 * (time.perf_counter() - started), content

    def varied(self, rng: np.random.Generator) -> "Learner":
        """Some of the recording in fresh noise, so that lengths and transcripts seldom repeat."""
        speech = read_audio(self.recording)
        part = np.roll(speech, rng.integers(SAMPLE_RATE))[: rng.integers(SAMPLE_RATE // 2, len(speech))]
        wav = io.BytesIO()
        soundfile.write(wav, part + rng.normal(0, 0.01, len(part)), SAMPLE_RATE, format="WAV")
        return Learner(self.exercise, wav.getvalue())


def make_class(course: Course, rng: np.random.Generator) -> list[Learner]:
    """Every third learner makes a mistake."""
    speaker, exercises, learners = Speaker("en_US-john-medium", VoiceSettings(pauses=0)), list(course), []
    for number in range(LEARNERS):
        exercise = exercises[rng.integers(len(exercises))]
        right = str(rng.choice(exercise.responses))
        speech = speaker.say(right if number % 3 else [*likely_mistakes(right), right][0])
        speech = np.pad(speech, max(0, SHORTEST - len(speech)) // 2)
        opus = io.BytesIO()
        soundfile.write(opus, speech + rng.normal(0, 0.002, len(speech)), SAMPLE_RATE, format="OGG", subtype="OPUS")
        learners.append(Learner(exercise, opus.getvalue()))
    return learners


def usage(service: psutil.Process) -> tuple[float, float]:
    """Resident megabytes and CPU seconds, Kaldi's included."""
    family = [service, *service.children(recursive=True)]
    return sum(p.memory_info().rss for p in family) / 1e6, sum(sum(p.cpu_times()[:2]) for p in family)


def measure(client: httpx.Client, service: psutil.Process, learners: list[Learner], seconds: int) -> bool:
    # First, so that the judge's caches cannot favour them.
    with_exercise, replies = zip(*(learner.ask(client, f"New {n}") for n, learner in enumerate(learners)), strict=True)
    assert None not in replies
    alone, expected = zip(*(learner.ask(client) for learner in learners), strict=True)
    assert None not in expected and len(set(expected)) == LEARNERS, "each learner needs a reply of their own"
    rng, rounds = np.random.default_rng(1), seconds // PERIOD
    # A new moment in each period, so that answers collide as they do in a class.
    moments = time.monotonic() + PERIOD * (np.arange(rounds) + rng.random((LEARNERS, rounds)))

    def practise(number: int) -> list[tuple[float, bool, bool]]:
        results = []
        for moment in moments[number]:
            time.sleep(max(0, moment - time.monotonic()))
            milliseconds, reply = learners[number].ask(client)
            results.append((milliseconds, reply is None, reply not in (None, expected[number])))
        return results

    with ThreadPoolExecutor(LEARNERS) as threads:
        practising, samples = threads.map(practise, range(LEARNERS)), [usage(service)]
        for _ in range(4):
            time.sleep(seconds / 4)
            samples.append(usage(service))
        times, errors, mixed_up = np.array([result for results in practising for result in results]).T
    memory, cpu = np.transpose(samples)
    print(f"{len(times)} answers, {errors.sum():.0f} errors, {mixed_up.sum():.0f} wrong replies")
    for name, values in [("one at a time", alone), ("with a new exercise", with_exercise), ("in class", times)]:
        print(
            "{}: median {:.0f} ms, 95th percentile {:.0f} ms, most {:.0f} ms".format(
                name, *np.percentile(values, [50, 95, 100])
            )
        )
    print(f"CPU time for each answer: {1000 * (cpu[-1] - cpu[0]) / len(times):.0f} ms")
    print("memory at each quarter:", ", ".join(f"{megabytes:.0f}" for megabytes in memory), "MB")
    print(f"load average over the last minute: {os.getloadavg()[0]:.1f} on {len(os.sched_getaffinity(0))} cores")
    return not (errors.any() or mixed_up.any())


def soak(client: httpx.Client, service: psutil.Process, learners: list[Learner], count: int) -> bool:
    def ask(number: int) -> bytes | None:
        return learners[number % LEARNERS].varied(np.random.default_rng(number)).ask(client)[1]

    errors, size = 0, count // SOAK_ROUNDS
    print(f"at the start: {usage(service)[0]:.0f} MB")
    with ThreadPoolExecutor(SOAK_CALLERS) as threads:
        for start in range(0, size * SOAK_ROUNDS, size):
            errors += sum(reply is None for reply in threads.map(ask, range(start, start + size)))
            print(f"after {start + size} answers: {usage(service)[0]:.0f} MB, {errors} errors", flush=True)
    return not errors


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to callasr serve.")
    parser.add_argument("--course", type=Path, default=Path(__file__).parents[1] / "examples" / "cafe.yaml")
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--soak", type=int, metavar="N")
    args, others = parser.parse_known_args()
    learners = make_class(Course.load(args.course), np.random.default_rng(0))
    command = [sys.executable, "-m", "callasr", "serve", "--course", args.course, "--port", "0", *others]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as service:
        try:
            for line in service.stderr or ():
                print(line, end="", file=sys.stderr)
                if ready := re.match(r"Ready at (\S+)", line):
                    with httpx.Client(base_url=ready[1], timeout=30, trust_env=False) as client:
                        load, size = (soak, args.soak) if args.soak else (measure, args.seconds)
                        return 0 if load(client, psutil.Process(service.pid), learners, size) else 1
            return 1
        finally:
            service.terminate()


if __name__ == "__main__":
    raise SystemExit(main())
