"""The Spoken CALL Shared Task's measures of a judge, with bootstrap intervals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from callasr.records import Label, Verdict

COUNTS = ("CA", "FR", "CR", "PFA", "GFA")
GROSS_WEIGHT = 3  # accepting a wrong meaning costs as much as accepting three faults of language
IREJ_FLOOR = 0.25  # the task disqualifies a judge that rejects less of the wrong answers
_RESAMPLES = 1000
_FEWEST_SPEAKERS = 10

Floats = NDArray[np.float64]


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
    right = np.array([label.language for label in labels], dtype=bool)
    ranks = None if probabilities is None else np.unique(probabilities, return_inverse=True)[1]
    groups = np.arange(len(labels)) if speakers is None else np.unique(speakers, return_inverse=True)[1]
    size = int(groups.max(initial=-1)) + 1

    random = np.random.default_rng(0)
    counts, areas = [], []
    for draw in range(1 + resamples):  # the first is the data as it stands
        times = np.bincount(random.integers(size, size=size), minlength=size) if draw and size else np.ones(size)
        weights = times[groups]
        counts.append(np.bincount(outcomes, weights, minlength=len(COUNTS)))
        if ranks is not None:
            areas.append(_area_under_curve(ranks, right, weights))

    columns = np.transpose(counts)
    draws = measures(*columns) | ({"AUC": np.array(areas)} if areas else {})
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
    """As reports show them. The bootstrap draws speakers if every labelled answer names one, and there are enough."""
    speakers = {verdict.answer.speaker for verdict in verdicts if verdict.answer.label}
    return score_verdicts(verdicts, _RESAMPLES, None not in speakers and len(speakers) >= _FEWEST_SPEAKERS)


def _area_under_curve(ranks: NDArray[np.intp], right: NDArray[np.bool_], weights: NDArray[np.number]) -> float:
    """The chance that a right answer ranks above a wrong one; a tie counts half."""
    rights, wrongs = np.bincount(ranks, weights * right), np.bincount(ranks, weights * ~right)
    pairs = rights.sum() * wrongs.sum()
    return float(rights @ (wrongs.cumsum() - wrongs / 2) / pairs) if pairs else math.nan


def _interval(draws: Floats) -> tuple[float, float]:
    # Order statistics, since interpolating between infinite draws would give NaN.
    defined = np.sort(draws[~np.isnan(draws)])
    if not len(defined):
        return math.nan, math.nan
    tail = int(0.025 * len(defined))
    return float(defined[tail]), float(defined[-1 - tail])
