"""Weighing a recogniser's hypotheses by how well each fits the audio."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from callasr.records import Hypothesis, NBest

_RANK_COST = 1.5  # where a recogniser gives only the order


class Evidence(NamedTuple):
    log_odds: float  # that the answer is right
    right: Hypothesis  # the best reading if it is
    wrong: Hypothesis  # and if it is not


def is_scored(nbest: NBest) -> bool:
    return all(hypothesis.cost is not None for hypothesis in nbest)


def weigh(nbest: NBest, log_odds: Sequence[float]) -> Evidence:
    """Set the right readings against the wrong ones, given each hypothesis's log odds of being a right answer."""
    if len(nbest) == 1:
        return Evidence(log_odds[0], nbest[0], nbest[0])
    costs = np.array([h.cost for h in nbest], float) if is_scored(nbest) else _RANK_COST * np.arange(len(nbest))
    odds = np.array(log_odds)
    right, wrong = -costs - np.logaddexp(0, -odds), -costs - np.logaddexp(0, odds)
    total = float(np.logaddexp.reduce(right) - np.logaddexp.reduce(wrong))
    return Evidence(total, nbest[right.argmax()], nbest[wrong.argmax()])
