"""Do a learner's mistakes survive? Right answers rejected and small errors accepted, by callasr and by peers.

    python benchmarks/mistakes.py DATA_DIR
    python benchmarks/mistakes.py --synthetic SENTENCES.txt

With a data dir, each recording is judged against the sentence that was read, and against that sentence with one sound,
an ending or an article changed. With --synthetic, the listed sentences are right, and a voice that the recogniser was
not trained on says half of them without an article, a verb or an ending.

The fair peer accepts if parakeet's CTC score for the listed sentence is within a margin of that for its own best. It
gets the margin that suits it best on these very recordings.
"""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
from mistakes_trials import RIGHT, Trial, listed_trials, spoken_trials

from callasr import Course, Judge
from callasr.asr.decode.decoder import Decoder
from callasr.asr.encoders.parakeet import converted
from callasr.asr.language.folder import language_folder
from callasr.asr.listening.ctc import CtcModel
from callasr.asr.listening.listeners import Heard
from callasr.asr.listening.trellis import Trellis
from callasr.asr.model import Model
from callasr.audio import stream_utterance
from callasr.formats.datadir import read_data_dir
from callasr.jobs import open_jobs
from callasr.records import Answer, Exercise

HEADLINE = ("one sound", "ending", "article", "verb")  # the changes that count in the mean
UNSEEN_VOICE = "en_GB-cori-high"


class Systems:
    """Ours share one pass of the networks over each recording. The peer is parakeet without adapters."""

    def __init__(self) -> None:
        models = [Model.load(), Model.load(fast=True)]
        self.default, self.fast = (Decoder(model, language_folder(model)) for model in models)
        self._judge = Judge.train(Course([]))
        self._peer = CtcModel(converted(models[0].second_listener.name, adapters=None))

    def peer_scores(self, pieces: Sequence[Heard]) -> np.ndarray | None:
        return np.concatenate([self._peer.listen(heard.piece.samples)[0] for heard in pieces]) if pieces else None

    def outcomes(self, pieces: Sequence[Heard], scores: np.ndarray | None, listed: str) -> Iterator[tuple[str, float]]:
        exercise = Exercise("", (listed,))
        for name, decoder in (("callasr", self.default), ("callasr --fast", self.fast)):
            answer = Answer("", "", decoder.read(pieces, exercise, 10)[0], exercise=exercise)
            yield name, self._judge.decide([answer])[0].accept
        gap = np.inf
        if scores is not None:
            gap = Trellis(scores, self._peer).cost(tuple(listed.split())) + scores.max(axis=1).sum()
        yield "gap", gap


def row(trials: Sequence[Trial], accepts: np.ndarray, changes: Sequence[str]) -> list[float]:
    kinds = np.array([trial.change for trial in trials])
    passed = {change: 100 * accepts[kinds == change].mean() for change in (RIGHT, *changes)}
    rejected, errors = 100 - passed.pop(RIGHT), np.mean([passed[change] for change in changes if change in HEADLINE])
    return [(rejected + errors) / 2, rejected, *passed.values()]


def print_table(trials: Sequence[Trial], outcomes: dict[str, list[float]]) -> None:
    changes = sorted({trial.change for trial in trials} - {RIGHT}, key=lambda change: (change not in HEADLINE, change))
    gaps = np.array(outcomes.pop("gap"))
    rows = {name: row(trials, np.array(accepts), changes) for name, accepts in outcomes.items()}
    rows["parakeet, exact match"] = row(trials, gaps < 1e-3, changes)
    rows["parakeet, best margin"] = min(row(trials, gaps < margin, changes) for margin in np.arange(0.25, 30, 0.25))
    print(f"{len({trial.utterance.id for trial in trials})} recordings, {len(trials)} trials\n")
    print(f"| System | Mean | Right rejected | {' | '.join(changes)} |\n|---|{'---:|' * (2 + len(changes))}")
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(f'{cell:.1f}' for cell in cells)} |")


def measure(trials: Sequence[Trial]) -> None:
    systems, outcomes = Systems(), defaultdict(list)
    for utterance, own in groupby(trials, lambda trial: trial.utterance):
        pieces = list(systems.default.listeners.hear(stream_utterance(utterance)))
        scores = systems.peer_scores(pieces)
        for trial in own:
            for name, outcome in systems.outcomes(pieces, scores, trial.listed):
                outcomes[name].append(outcome)
    print_table(trials, outcomes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="a Kaldi data dir of read sentences, or with --synthetic a text file")
    parser.add_argument("--synthetic", action="store_true", help="speak 300 of the file's sentences")
    args = parser.parse_args()
    if not args.synthetic:
        return measure(listed_trials(read_data_dir(args.data)))
    with tempfile.TemporaryDirectory() as folder, open_jobs(1) as jobs:
        return measure(spoken_trials(args.data, 300, [UNSEEN_VOICE], 0, Path(folder) / "speech", jobs))


if __name__ == "__main__":
    main()
