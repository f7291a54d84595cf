"""The Spoken CALL Shared Task's measures of a judge, with bootstrap intervals."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from callasr.errors import InputError
from callasr.metrics.bootstrap import Paired, compare, interval, resamples_speakers, times_drawn
from callasr.records import Label, Verdict

COUNTS = ("CA", "FR", "CR", "PFA", "GFA")
GROSS_WEIGHT = 3  # accepting a wrong meaning costs as much as accepting three faults of language
IREJ_FLOOR = 0.25  # the task disqualifies a judge that rejects less of the wrong answers
_RESAMPLES = 1000

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]


@dataclass(frozen=True)
class Scores:
    """CA, FR, CR, PFA, GFA, IRej, CRej, D, DA, Dfull, F1 (the macro average) and, given probabilities, AUC.

    A ratio is infinite if only its denominator is zero, as D is without false rejects, and NaN if both parts are.
    """

    values: dict[str, float]
    intervals: dict[str, tuple[float, float]]  # 95%; empty without resampling, and for one answer
    resampled: str = "answers"  # or "speakers"

    def __getitem__(self, name: str) -> float:
        return self.values[name]

    @property
    def below_floor(self) -> bool:
        return self["IRej"] < IREJ_FLOOR


def outcome(label: Label, accept: bool) -> str:
    """Which of COUNTS a verdict falls under. As in the task's own scorer, the language label goes first."""
    if label.language:
        return "CA" if accept else "FR"
    if not accept:
        return "CR"
    return "PFA" if label.meaning else "GFA"


def measures(ca: ArrayLike, fr: ArrayLike, cr: ArrayLike, pfa: ArrayLike, gfa: ArrayLike) -> dict[str, Floats]:
    """IRej, CRej, D, DA, Dfull and F1 from the counts, which may be arrays that hold many judges."""
    ca, fr, cr, pfa, gfa = (np.asarray(count, dtype=float) for count in (ca, fr, cr, pfa, gfa))
    with np.errstate(divide="ignore", invalid="ignore"):
        irej = cr / (cr + pfa + GROSS_WEIGHT * gfa)
        crej = fr / (fr + ca)
        d = irej / crej
        da = (1 - crej) / (1 - irej)
        errors = fr + pfa + gfa
        f1 = ca / (2 * ca + errors) + cr / (2 * cr + errors)
        return {"IRej": irej, "CRej": crej, "D": d, "DA": da, "Dfull": np.sqrt(d * da), "F1": f1}


def score(
    labels: Sequence[Label],
    accepts: Sequence[bool],
    probabilities: Sequence[float] | None = None,
    speakers: Sequence[str] | None = None,
    resamples: int = 0,
) -> Scores:
    """Score decisions. The bootstrap draws whole speakers if they are given, else single answers, with a fixed seed."""
    groups = np.arange(len(labels)) if speakers is None else np.unique(speakers, return_inverse=True)[1]
    figures = _Figures(labels, accepts, probabilities, groups)
    whole = np.ones((1, len(figures.tallies)), dtype=int)
    values: dict[str, float] = {name: int(count) for name, count in zip(COUNTS, figures.tallies.sum(0), strict=True)}
    values |= {name: float(column[0]) for name, column in figures(whole).items()}
    intervals = {}
    if resamples and whole.size > 1:
        blocks = [figures(times) for times in times_drawn(whole[0].tolist(), resamples)]
        intervals = {name: interval(np.concatenate([block[name] for block in blocks])) for name in blocks[0]}
    return Scores(values, intervals, "answers" if speakers is None else "speakers")


def score_verdicts(verdicts: Sequence[Verdict], resamples: int = 0, by_speaker: bool = False) -> Scores:
    """Score the verdicts whose answers have a label."""
    rows = [(verdict.answer.label, verdict) for verdict in verdicts if verdict.answer.label is not None]
    return score(
        [label for label, _ in rows],
        [verdict.accept for _, verdict in rows],
        [verdict.probability for _, verdict in rows],
        [verdict.answer.speaker or "" for _, verdict in rows] if by_speaker else None,
        resamples,
    )


def score_with_intervals(verdicts: Sequence[Verdict]) -> Scores:
    """As reports show them."""
    speakers = {verdict.answer.speaker for verdict in verdicts if verdict.answer.label}
    return score_verdicts(verdicts, _RESAMPLES, resamples_speakers(speakers))


def compare_verdicts(verdicts: Sequence[Verdict], others: Sequence[Verdict]) -> dict[str, Paired]:
    """Each measure of one judge minus that of another, on the answers that have a label in `verdicts`."""
    ours, by_id = [v for v in verdicts if v.answer.label], {verdict.answer.id: verdict for verdict in others}
    if missing := [verdict.answer.id for verdict in ours if verdict.answer.id not in by_id]:
        raise InputError(f"the other judge has no verdict for id {missing[0]}. Judge the same answers with both.")
    theirs = [by_id[verdict.answer.id] for verdict in ours]
    by_speaker = resamples_speakers(verdict.answer.speaker for verdict in ours)
    units, groups = np.unique([str(v.answer.speaker if by_speaker else v.answer.id) for v in ours], return_inverse=True)
    figures = _Figures(
        [verdict.answer.label for verdict in ours if verdict.answer.label] * 2,
        [verdict.accept for verdict in (*ours, *theirs)],
        [*_ranks(ours), *_ranks(theirs)],
        np.concatenate([groups, groups + len(units)]),
    )
    return compare(figures, [1] * len(units), "speakers" if by_speaker else "answers")


def _ranks(verdicts: Sequence[Verdict]) -> Floats:
    """Two judges' probabilities may be on different scales, so only their order can be swapped between them."""
    _, places, ties = np.unique([v.probability for v in verdicts], return_inverse=True, return_counts=True)
    return (ties.cumsum() - ties / 2)[places]


class _Figures:
    """The measures of many resamples at once, from how often each group of answers counts in each."""

    def __init__(
        self, labels: Sequence[Label], accepts: Sequence[bool], probabilities: Sequence[float] | None, groups: Integers
    ) -> None:
        outcomes = np.array([COUNTS.index(outcome(*pair)) for pair in zip(labels, accepts, strict=True)], dtype=int)
        self.tallies = np.zeros((groups.max(initial=-1) + 1, len(COUNTS)))
        np.add.at(self.tallies, (groups, outcomes), 1)
        self._area = None if probabilities is None else _Area(labels, probabilities, groups)

    def __call__(self, times: Integers) -> dict[str, Floats]:
        return measures(*(times @ self.tallies).T) | ({"AUC": self._area(times)} if self._area else {})


class _Area:
    """Under the ROC curve: the chance that a right answer ranks above a wrong one. A tie counts half."""

    def __init__(self, labels: Sequence[Label], probabilities: Sequence[float], groups: Integers) -> None:
        order = np.argsort(probabilities)
        ranked, right = np.asarray(probabilities)[order], np.array([label.language for label in labels], bool)[order]
        self._rights, self._wrongs = groups[order][right], groups[order][~right]
        # For each right answer, how many wrong ones rank below it, without and with its ties.
        self._below = np.searchsorted(ranked[~right], ranked[right], "left")
        self._up_to = np.searchsorted(ranked[~right], ranked[right], "right")

    def __call__(self, times: Integers) -> Floats:
        rights, wrongs = times.take(self._rights, axis=1), np.zeros((len(times), len(self._wrongs) + 1), dtype=int)
        times.take(self._wrongs, axis=1).cumsum(axis=1, out=wrongs[:, 1:])
        beaten = wrongs.take(self._below, axis=1) + wrongs.take(self._up_to, axis=1)
        with np.errstate(invalid="ignore"):
            return (rights * beaten).sum(axis=1) / (2 * rights.sum(axis=1) * wrongs[:, -1])
