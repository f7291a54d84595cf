"""Setting the right readings of a recording against the wrong ones."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from callasr.records import Exercise, Hypothesis, NBest

_RANK_COST = 1.5  # where a recogniser gives only the order
_TRUST = 0.5  # a recogniser's margins claim about twice the certainty that they have


class Evidence(NamedTuple):
    log_odds: float  # that the answer is right
    right: Hypothesis  # the best reading if it is
    wrong: Hypothesis  # and if it is not
    unclear: bool = False  # the wrong reading leads too narrowly to be corrected


def is_scored(nbest: NBest) -> bool:
    return all(hypothesis.cost is not None for hypothesis in nbest)


def weigh(nbest: NBest, exercise: Exercise, log_odds: Callable[[Hypothesis], float]) -> Evidence:
    """`log_odds` says how likely a hypothesis is to be a right answer, if it is what was said."""
    scored = is_scored(nbest)
    trust = _TRUST if scored else 1.0
    if len(nbest) == 1:
        return Evidence(trust * log_odds(nbest[0]), nbest[0], nbest[0])
    costs = np.array([h.cost for h in nbest], float) if scored else _RANK_COST * np.arange(len(nbest))
    odds = np.array([log_odds(hypothesis) for hypothesis in nbest])
    right, wrong = -costs - np.logaddexp(0, -odds), -costs - np.logaddexp(0, odds)
    margin = float(np.logaddexp.reduce(right) - np.logaddexp.reduce(wrong))
    return Evidence(trust * margin, nbest[right.argmax()], nbest[wrong.argmax()])
