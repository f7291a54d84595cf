"""The figures behind a report's charts: the judge's trade-off and calibration, and the recogniser's confusions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from callasr.metrics.task import COUNTS, measures, outcome
from callasr.metrics.wer import WordErrors
from callasr.metrics.wer_alignment import Pair
from callasr.records import Verdict

_CURVE_POINTS = 300
_BINS = 10


@dataclass(frozen=True)
class Bin:
    probability: float  # the mean
    right: float  # the share of its answers that are
    count: int


@dataclass(frozen=True)
class Calibration:
    bins: list[Bin]
    error: float  # the expected calibration error


def has_probabilities(verdicts: Sequence[Verdict]) -> bool:
    """A sheet without them is read as if each were 0 or 1."""
    return any(0 < verdict.probability < 1 for verdict in verdicts)


def trade_off(verdicts: Sequence[Verdict]) -> list[tuple[float, float]]:
    """CRej and IRej as the threshold rises. It is empty for a judge that gives only two probabilities."""
    ranked = sorted(verdicts, key=lambda verdict: verdict.probability)
    accepted = np.array([outcome(label, True) for verdict in ranked if (label := verdict.answer.label)])
    cuts = np.unique([verdict.probability for verdict in ranked], return_index=True)[1]
    if len(cuts) < 3:
        return []
    cuts = np.append(cuts[:: len(cuts) // _CURVE_POINTS + 1], len(ranked))
    below = {name: np.append(0, np.cumsum(accepted == name))[cuts] for name in COUNTS}
    ca, pfa, gfa = (below[name][-1] - below[name] for name in ("CA", "PFA", "GFA"))
    rates = measures(ca, below["CA"], below["PFA"] + below["GFA"], pfa, gfa)
    return [(crej, irej) for crej, irej in zip(rates["CRej"], rates["IRej"], strict=True) if crej + irej >= 0]


def calibration(verdicts: Sequence[Verdict]) -> Calibration:
    probabilities = np.array([verdict.probability for verdict in verdicts])
    right = np.array([label.language for verdict in verdicts if (label := verdict.answer.label)])
    places = np.minimum((probabilities * _BINS).astype(int), _BINS - 1)
    members = [places == place for place in np.unique(places)]
    bins = [Bin(probabilities[inside].mean(), right[inside].mean(), int(inside.sum())) for inside in members]
    return Calibration(bins, sum(abs(one.probability - one.right) * one.count for one in bins) / len(verdicts))


def worst_utterances(errors: WordErrors) -> list[str]:
    """The ids that have errors, those with the most first."""
    wrong = [name for name, counts in errors.utterances.items() if counts.errors]
    return sorted(wrong, key=lambda name: -errors.utterances[name].errors)


def confusions(errors: WordErrors) -> dict[str, Counter[Pair]]:
    found: dict[str, Counter[Pair]] = {"Substituted": Counter(), "Deleted": Counter(), "Inserted": Counter()}
    for name in worst_utterances(errors):
        for said, heard in errors.alignment(name):
            if said != heard:
                found["Substituted" if said and heard else "Deleted" if said else "Inserted"][said, heard] += 1
    return found
