"""Weighing a recogniser's hypotheses by how well each fits the audio."""

from collections.abc import Sequence

import numpy as np

from callasr.judge.default.logistic import Floats
from callasr.records import NBest

_RANK_COST = 1.5  # where a recogniser gives only the order


def is_scored(nbest: NBest) -> bool:
    return all(hypothesis.cost is not None for hypothesis in nbest)


def shares(nbest: NBest) -> Floats:
    """The probability of each hypothesis."""
    costs = np.array([h.cost for h in nbest], float) if is_scored(nbest) else _RANK_COST * np.arange(len(nbest))
    weights = np.exp(costs.min() - costs)
    return weights / weights.sum()


def weigh(nbest: NBest, probabilities: Sequence[float]) -> tuple[float, int, int]:
    """The probability that the answer is right, and the places of the best right and the best wrong reading."""
    right = shares(nbest) * probabilities
    wrong = shares(nbest) - right
    return float(right.sum()), int(right.argmax()), int(wrong.argmax())
