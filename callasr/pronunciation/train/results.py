"""A scorer's agreement with the experts on the test set, beside published systems and plain GOP."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from callasr.asr.model import Model
from callasr.errors import UnscoredError
from callasr.jobs import Jobs, PerWorker
from callasr.phonetics.g2p import guess_pronunciation
from callasr.progress import track
from callasr.pronunciation.pronouncer import Pronouncer
from callasr.pronunciation.train.examples import ExampleMaker
from callasr.pronunciation.train.ratings import Rating
from callasr.records import Utterance

COLUMNS = ("System", "Phones", "Accuracy", "Fluency", "Prosody", "Total", "Sentences")
# On the whole test set. MuFFIN's are the best that we know.
_PUBLISHED = [
    ("Kaldi's GOP recipe (published)", "0.45", "", "", "", "", "2,500"),
    ("GOPT (published)", "0.612", "", "", "", "0.742", "2,500"),
    ("MuFFIN (published)", "0.742", "", "", "", "0.830", "2,500"),
]
_GOP = "Plain GOP from the bundled model"
_CORPUS, _DICTIONARY = "callasr, with the corpus's phones", "callasr, with its dictionary's phones"


class _Compared(NamedTuple):
    """Each has a row with our score and the experts'."""

    phones: list[tuple[float, float]]
    sentence: list[tuple[float, float]]


class _Comparer:
    def __init__(self, scorer: Path) -> None:
        self._maker, self._pronouncer = ExampleMaker(Model.load()), Pronouncer(scorer)

    def compare(self, utterance: Utterance, rating: Rating) -> dict[str, _Compared]:
        """By system. One that gives the recording no scores is left out."""
        pieces, words, systems = self._maker.hear(utterance), tuple(word.text for word in rating.words), {}

        def add(system: str, ours: Sequence[float], experts: Sequence[float], sentence: Sequence[float]) -> None:
            phones = [pair for pair in zip(ours, experts, strict=True) if not np.isnan(pair[1])]
            systems[system] = _Compared(phones, list(zip(sentence, rating.sentence, strict=True)))

        if len(pieces) == 1 and (segments := self._maker.align(pieces[0], [word.phones for word in rating.words])):
            experts = [score for word in rating.words for score in word.scores]
            shortfalls = self._maker.describer.shortfalls(pieces[0], segments)
            gop = [-float(shortfalls[s.start : s.end].mean()) for s in segments if s.word is not None]
            add(_GOP, gop, experts, [float(np.mean(gop))] * 4)
            scored = self._pronouncer.scorer.score(pieces[0], words, segments)
            add(_CORPUS, [phone.score for word in scored.words for phone in word.phones], experts, scored.sentence)
        with suppress(UnscoredError):
            scores, ours, experts = self._pronouncer.score_pieces(lambda: pieces, " ".join(words)), [], []
            own = (word for word in scores.words if word.status != "added")
            for word, rated in zip(own, rating.words, strict=True):
                names = [phone.phone for phone in word.phones] or list(guess_pronunciation(word.text))
                ours += [phone.score for phone in word.phones] or [0.0] * len(names)
                experts += rated.scores_of(names).tolist()
            add(_DICTIONARY, ours, experts, (scores.accuracy, scores.fluency, scores.prosody, scores.total))
        return systems


def result_rows(rated: Sequence[tuple[Utterance, Rating]], scorer: Path, jobs: Jobs) -> list[tuple[str, ...]]:
    """Pearson's correlations, under COLUMNS."""
    comparer, by_system = PerWorker(partial(_Comparer, scorer)), defaultdict(list)
    for systems in track(jobs.map(lambda pair: comparer().compare(*pair), rated), "Testing", len(rated)):
        for system, compared in systems.items():
            by_system[system].append(compared)
    rows: list[tuple[str, ...]] = [*_PUBLISHED]
    for system, results in by_system.items():
        phones = [pair for result in results for pair in result.phones]
        levels = [phones, *zip(*(result.sentence for result in results), strict=True)]
        correlations = (f"{np.corrcoef(np.transpose(pairs))[0, 1]:.3f}" for pairs in levels)
        rows.append((system, *correlations, f"{len(results):,} of {len(rated):,}"))
    return rows
