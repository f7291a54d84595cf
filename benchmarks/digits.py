"""One-word answers at 8 kHz: the digits of learners' strings of digits, each judged against all ten.

python benchmarks/digits.py DATA_DIR
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from callasr import Course, Judge
from callasr.asr.decode.decoder import Decoder
from callasr.asr.language.folder import language_folder
from callasr.asr.model import Model
from callasr.audio import SAMPLE_RATE, Samples, read_utterance
from callasr.augment import narrowband
from callasr.formats.datadir import read_data_dir
from callasr.records import Answer, Exercise
from callasr.text.word_classes import NUMBERS

DIGITS = NUMBERS[:10]


def lone_digits(data_dir: Path, decoder: Decoder) -> Iterator[tuple[str, Samples]]:
    """Cut at the recogniser's word times, where it found as many words as were read."""
    rng = np.random.default_rng(0)
    for utterance in read_data_dir(data_dir):
        if set(read := str(utterance.text).split()) <= set(DIGITS):
            samples = read_utterance(utterance)
            words = decoder.decode([samples], Exercise("", (str(utterance.text),)), 1)[0][0].words
            for digit, word in zip(read, words, strict=True) if len(words) == len(read) else ():
                cut = samples[round(word.start * SAMPLE_RATE) : round(word.end * SAMPLE_RATE)]
                yield digit, narrowband(np.pad(cut, SAMPLE_RATE // 5), rng)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="speechocean762's test folder")
    model, judge = Model.load(), Judge.train(Course([]))
    decoder = Decoder(model, language_folder(model))
    accepted: dict[bool, list[bool]] = {True: [], False: []}
    for said, samples in lone_digits(parser.parse_args().data, decoder):
        pieces = list(decoder.listeners.hear([samples]))
        for exercise in (Exercise("", (digit,)) for digit in DIGITS):
            answer = Answer("", "", decoder.read(pieces, exercise, 10)[0], exercise=exercise)
            accepted[exercise.responses == (said,)].append(judge.decide([answer])[0].accept)
    for name, verdicts in (("Right", accepted[True]), ("Wrong", accepted[False])):
        print(f"{name} answers accepted: {sum(verdicts)} of {len(verdicts)}")


if __name__ == "__main__":
    main()
