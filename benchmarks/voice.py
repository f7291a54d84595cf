"""Is only the learner heard? Right answers accepted when clean, with a faint second voice, and with a long quiet after.

    python benchmarks/voice.py DATA_DIR

The second voice is another speaker of the same set, 25 dB down. It starts two seconds before the learner and ends two
seconds after. The quiet is 15 seconds of the recording's own room tone.
"""

import argparse
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from callasr import Course, Judge, Recognizer
from callasr.audio import SAMPLE_RATE, Samples, read_utterance
from callasr.formats.datadir import read_data_dir
from callasr.records import Answer, Exercise, Utterance


def with_second_voice(learner: Samples, other: Samples) -> Samples:
    padded = np.pad(learner, 2 * SAMPLE_RATE)
    return padded + np.resize(other, len(padded)) * np.float32(learner.std() / other.std() * 10 ** (-25 / 20))


def with_quiet(learner: Samples, seed: int) -> Samples:
    """Noise with the spectrum of the recording's quietest fifth of a second."""
    windows = learner[: len(learner) // 3200 * 3200].reshape(-1, 3200)
    tone = windows[windows.std(axis=1).argmin()]
    noise = np.convolve(np.random.default_rng(seed).standard_normal(15 * SAMPLE_RATE), tone[:512], "same")
    return np.concatenate([learner, noise * tone.std() / max(noise.std(), 1e-9)]).astype(np.float32)


def accepted(utterances: Sequence[Utterance]) -> dict[str, float]:
    draw, judge, counts = random.Random(0), Judge.train(Course([])), Counter[str]()
    with Recognizer() as recognizer:
        for number, utterance in enumerate(utterances):
            learner, exercise = read_utterance(utterance), Exercise("", (str(utterance.text),))
            other = draw.choice([u for u in utterances if u.speaker != utterance.speaker])
            versions = {
                "clean": learner,
                "second voice": with_second_voice(learner, read_utterance(other)),
                "15 s of quiet": with_quiet(learner, number),
            }
            for name, samples in versions.items():
                answer = Answer(utterance.id, "", recognizer.recognize(samples, exercise), exercise=exercise)
                counts[name] += judge.decide([answer])[0].accept
    return {name: 100 * count / len(utterances) for name, count in counts.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="a Kaldi data dir of read sentences")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every N-th recording")
    args = parser.parse_args()
    utterances = read_data_dir(args.data)[:: args.every]
    print(f"{len(utterances)} recordings")
    for name, share in accepted(utterances).items():
        print(f"{name}: {share:.1f}% accepted")


if __name__ == "__main__":
    main()
