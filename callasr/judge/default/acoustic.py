"""Setting the right readings of a recording against the wrong ones.

The costs, in natural logs, were chosen on held-out training speakers with benchmarks/mistakes.py.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from callasr.judge.default.comparison import Comparison
from callasr.records import Hypothesis, NBest
from callasr.text.word_classes import FACT_CLASSES, word_class

_RANK_COST = 1.5  # where a recogniser gives only the order
# An n-gram LM overrates strings of words that merely sound alike, beside the mistakes that learners do make.
_UNTYPICAL_COST, _FURTHER_EDIT_COST = 2.0, 1.0
_TRUST = 0.5  # a recogniser's margins claim about twice the certainty that they have


class Evidence(NamedTuple):
    log_odds: float  # that the answer is right
    right: Hypothesis  # the best reading if it is
    wrong: Hypothesis  # and if it is not


def is_scored(nbest: NBest) -> bool:
    return all(hypothesis.cost is not None for hypothesis in nbest)


def oddness(comparison: Comparison) -> float:
    """What a wrong reading costs beyond the recogniser's own score for it."""
    edits, faults = comparison.match.edits, comparison.faults
    if not edits or not comparison.text:
        return 0.0
    # A learner leaves "five" out or says another number, but hardly says "fine" for it.
    other_fact = "fact" in faults and (not edits[0].heard or word_class(edits[0].heard) in FACT_CLASSES)
    if len(edits) == 1 and (other_fact or "typical mistake" in faults or "inflection" in faults):
        return 0.0
    return _UNTYPICAL_COST + _FURTHER_EDIT_COST * (len(edits) - 1)


def weigh(nbest: NBest, log_odds: Sequence[float], surcharges: Sequence[float]) -> Evidence:
    """Each hypothesis comes with its log odds of being a right answer, and its oddness."""
    scored = is_scored(nbest)
    trust = _TRUST if scored else 1.0
    if len(nbest) == 1:
        return Evidence(trust * log_odds[0], nbest[0], nbest[0])
    costs = np.array([h.cost for h in nbest], float) if scored else _RANK_COST * np.arange(len(nbest))
    odds = np.array(log_odds)
    costs = costs + np.where(scored & (odds < 0), surcharges, 0)
    right, wrong = -costs - np.logaddexp(0, -odds), -costs - np.logaddexp(0, odds)
    margin = float(np.logaddexp.reduce(right) - np.logaddexp.reduce(wrong))
    return Evidence(trust * margin, nbest[right.argmax()], nbest[wrong.argmax()])
