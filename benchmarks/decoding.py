"""Decoding beside faster-whisper and other peers, all in one run. It prints the table of docs/benchmarks.md.

    python benchmarks/decoding.py exp/speechocean762 --every 6

Every system runs as `callasr decode --nj 1` on the same recordings. CPU time is the whole process's, start-up and
Kaldi's child included, with the caches filled.
"""

import argparse
import os
import platform
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import numpy as np
import psutil

from callasr import Assessor, Course
from callasr.asr.peers import open_peer
from callasr.audio import SAMPLE_RATE, read_utterance
from callasr.formats.course import Exercise
from callasr.formats.datadir import read_data_dir, write_data_dir
from callasr.metrics.wer import score_files
from callasr.records import Utterance

BASELINE = "whisper:base.en"


@dataclass(frozen=True)
class Usage:
    cpu: float
    wall: float
    megabytes: float  # the peak, over all processes together


def run(*arguments: object) -> Usage:
    before, started, peak = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter(), 0
    command = [sys.executable, "-m", "callasr", *map(str, arguments)]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | {"OMP_NUM_THREADS": "1"})
    while True:
        try:
            peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children(recursive=True))))
            status = process.wait(0.1)
            break
        except (psutil.TimeoutExpired, psutil.NoSuchProcess):
            continue
    if status:
        raise SystemExit(f"callasr {arguments[0]} failed")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Usage(cpu, time.perf_counter() - started, peak / 1e6)


def compare_systems(exp: Path, utterances: Sequence[Utterance], peers: Sequence[str], scratch: Path) -> None:
    write_data_dir(scratch / "data", utterances)
    seconds = sum(len(read_utterance(utterance)) for utterance in utterances) / SAMPLE_RATE
    systems = {name: ["--recognizer", name] for name in (BASELINE, *peers)}
    systems |= {"callasr, the recipe's model": ["--model", str(exp / "model")], "callasr, bundled": []}
    print(f"\n{len(utterances)} utterances, {seconds:.0f} s of audio\n")
    print("| System | WER | CPU s per audio s | Speed against base.en | Peak MB |\n|---|---:|---:|---:|---:|")
    costs = {}
    for name, options in systems.items():
        run("decode", utterances[0].audio, "-o", scratch / "out", *options)
        usage = run("decode", scratch / "data", "-o", scratch / "out", *options)
        costs[name], wer = usage.cpu / seconds, score_files(scratch / "data", scratch / "out").total.wer
        speed = costs[BASELINE] / costs[name]
        print(f"| {name} | {wer:.1f} | {costs[name]:.4f} | {speed:.1f}× | {usage.megabytes:.0f} |", flush=True)


def compare_latency(utterances: Sequence[Utterance]) -> None:
    """From a recording's file to the verdict, for answers of about four seconds."""
    answers = sorted(utterances, key=lambda utterance: abs(len(read_utterance(utterance)) / SAMPLE_RATE - 4))[:30]
    course = Course(Exercise(answer.id, (str(answer.text),)) for answer in answers)
    peer, times = open_peer(BASELINE), []
    with Assessor(course) as assessor:
        for answer in [answers[0], *answers]:
            started = time.perf_counter()
            assessor.assess(answer.id, audio=Path(answer.audio))
            between = time.perf_counter()
            peer.recognize(Path(answer.audio))
            times.append((between - started, time.perf_counter() - between))
    ours, theirs = 1000 * np.percentile(times[1:], 95, axis=0)
    print(f"\nOne warm answer, 95th percentile: {ours:.0f} ms; faster-whisper {theirs:.0f} ms ({theirs / ours:.1f}×)")


def measure_start_up(recording: Path, scratch: Path) -> None:
    course = Path(__file__).parent.parent / "recipes/demo/course.yaml"
    prompt = next(iter(Course.load(course))).prompt
    assess = ["assess", recording, "--course", course, "--prompt", prompt, "-o", scratch / "verdicts.tsv"]
    for arguments in (assess, ["--help"]):
        print(f"Cold `{arguments[0]}`: {min(run(*arguments).wall for _ in range(3)):.2f} s")


def measure_scaling(exp: Path, utterances: Sequence[Utterance], scratch: Path) -> None:
    write_data_dir(scratch / "tenth", utterances[::10])
    tenth, one, two = (
        run("decode", data, "--model", exp / "model", "-o", scratch / "out", "--nj", jobs)
        for data, jobs in ((scratch / "tenth", 1), (exp / "data/test", 1), (exp / "data/test", 2))
    )
    print(f"Two jobs against one, on all {len(utterances)} utterances: {one.wall / two.wall:.2f}×")
    memory = one.megabytes / tenth.megabytes
    print(f"Ten times the recordings: {one.cpu / tenth.cpu:.1f}× the time, {memory:.2f}× the memory")


def main() -> None:
    parts = ["systems", "latency", "start-up", "scaling"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("exp", type=Path, help="the folder of recipes/speechocean762")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="compare on every N-th test utterance")
    parser.add_argument("--peers", nargs="*", default=["whisper:small", "ctc:nvidia/parakeet-ctc-0.6b"])
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    args = parser.parse_args()
    utterances = read_data_dir(args.exp / "data/test")
    libraries = ", ".join(f"{name} {version(name)}" for name in ("onnxruntime", "faster-whisper", "ctranslate2"))
    print(f"{platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}; {libraries}")
    with tempfile.TemporaryDirectory() as name:
        if "systems" in args.only:
            compare_systems(args.exp, utterances[:: args.every], args.peers, Path(name))
        if "latency" in args.only:
            compare_latency(utterances[:: args.every])
        if "start-up" in args.only:
            measure_start_up(Path(utterances[0].audio), Path(name))
        if "scaling" in args.only:
            measure_scaling(args.exp, utterances, Path(name))


if __name__ == "__main__":
    main()
