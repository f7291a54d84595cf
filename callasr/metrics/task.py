"""The Spoken CALL Shared Task's measures of a judge, with bootstrap intervals."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from callasr.metrics.bootstrap import resamples_speakers
from callasr.records import Label, Verdict

COUNTS = ("CA", "FR", "CR", "PFA", "GFA")
GROSS_WEIGHT = 3  # accepting a wrong meaning costs as much as accepting three faults of language
IREJ_FLOOR = 0.25  # the task disqualifies a judge that rejects less of the wrong answers
_RESAMPLES = 1000
_ANSWERS_AT_ONCE = 1 << 14  # enough to hide the cost of a numpy call, few enough for the processor's cache

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]


@dataclass(frozen=True)
class Scores:
    """CA, FR, CR, PFA, GFA, IRej, CRej, D, DA, Dfull, F1 (the macro average) and, given probabilities, AUC.

    A ratio is infinite if only its denominator is zero, as D is without false rejects, and NaN if both parts are.
    """

    values: dict[str, float]
    intervals: dict[str, tuple[float, float]]  # 95%; empty without resampling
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
    outcomes = np.array([COUNTS.index(outcome(*pair)) for pair in zip(labels, accepts, strict=True)], dtype=int)
    groups = np.arange(len(labels)) if speakers is None else np.unique(speakers, return_inverse=True)[1]
    tallies = np.zeros((groups.max(initial=-1) + 1, len(COUNTS)))
    np.add.at(tallies, (groups, outcomes), 1)
    area = None if probabilities is None else _Area(labels, probabilities, groups)

    counts, areas = [], []
    for times in _times_drawn(len(tallies), resamples, block=1 + _ANSWERS_AT_ONCE // (len(labels) + 1)):
        counts.append(times @ tallies)
        if area:
            areas.append(area(times))

    columns = np.concatenate(counts).T
    draws = measures(*columns) | ({"AUC": np.concatenate(areas)} if areas else {})
    values: dict[str, float] = {name: int(column[0]) for name, column in zip(COUNTS, columns, strict=True)}
    values |= {name: float(column[0]) for name, column in draws.items()}
    intervals = {name: _interval(column[1:]) for name, column in draws.items() if resamples}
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


def _times_drawn(groups: int, resamples: int, block: int) -> Iterator[Integers]:
    """Blocks with a row for each resample and a column for each group. The first row is the data as it stands."""
    yield np.ones((1, groups), dtype=int)
    random = np.random.default_rng(0)
    for done in range(0, resamples, block):
        rows = min(block, resamples - done)
        drawn = random.integers(max(1, groups), size=(rows, groups)) + groups * np.arange(rows)[:, None]
        yield np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)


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


def _interval(draws: Floats) -> tuple[float, float]:
    # Order statistics, since interpolating between infinite draws would give NaN.
    defined = np.sort(draws[~np.isnan(draws)])
    if not len(defined):
        return math.nan, math.nan
    tail = int(0.025 * len(defined))
    return float(defined[tail]), float(defined[-1 - tail])
