"""Setting the right readings of a recording against the wrong ones.

The numbers were fitted together with the recogniser's costs for rivals.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from callasr.records import Exercise, Hypothesis, NBest
from callasr.text.short_forms import contract, expand_contractions

_RANK_COST = 1.5  # where a recogniser gives only the order
_TRUST, _TRUST_IN_ONE_LISTENER = 0.52, 0.6  # the costs claim more certainty than they have
_FOR_LENGTH, _FOR_SURENESS, _FOR_AGREEMENT = 1.12, 2.55, 0.82  # in log odds
_MOST_ALLOWED = 1.73  # or another language would pass for a strong accent
_FOR_BEING_RIGHT = 1.5  # the recogniser expects near mistakes, and cannot know which other wordings are right
_MOST_ASKED = 3  # unlisted readings, since judging one is slow
_CLEARLY_RIGHT = 3.0  # log odds
_CLOSE = -1.5  # log odds above which a wrong reading is too uncertain to be corrected
_NEGLIGIBLE = 0.1  # of the likeliest reading's weight


class Evidence(NamedTuple):
    log_odds: float  # that the answer is right
    right: Hypothesis  # the best reading if it is
    wrong: Hypothesis  # and if it is not
    unclear: bool = False  # the wrong reading leads too narrowly to be corrected


def is_scored(nbest: NBest) -> bool:
    return all(hypothesis.cost is not None for hypothesis in nbest)


def _is_listed(text: str, exercise: Exercise) -> bool:
    """The recogniser expects "it's" as much as a listed "it is", so both must beat their rivals."""
    return any(form in exercise.responses for form in {text, contract(text), expand_contractions(text)})


def _allowance(nbest: NBest, listed: Sequence[int]) -> float:
    """What the listed readings gain, in log odds, for the ways in which a rival can look better than it is."""
    costs = np.array([(one.ctc_cost, one.acoustic_cost) for one in nbest], float).clip(0)
    if not listed or np.isnan(costs).any():
        return 0.0
    least, words = costs.min(axis=0), len(nbest[0].text.split()) + 1
    sureness = 1 / (1 + 3 * least[0] / words)  # an accent shows in the second listener's cost for each word
    by_length = _FOR_LENGTH * math.log(min(max(words, 3), 12))  # each word brings rivals
    both_hear_a_rival = any(at not in listed for at in np.flatnonzero((costs == least).all(axis=1)))
    allowed = by_length - _FOR_SURENESS * sureness - _FOR_AGREEMENT * both_hear_a_rival
    return float(min(allowed, _MOST_ALLOWED))


def _log_weights(nbest: NBest) -> np.ndarray:
    if not is_scored(nbest):
        return -_RANK_COST * np.arange(len(nbest), dtype=float)
    costs = np.array([hypothesis.cost for hypothesis in nbest], float)
    return (_TRUST_IN_ONE_LISTENER if nbest[0].ctc_cost is None else _TRUST) * (costs.min() - costs)


def weigh(nbest: NBest, exercise: Exercise, log_odds: Callable[[Hypothesis], float]) -> Evidence:
    """`log_odds` says how likely a hypothesis is to be a right answer, if it is what was said."""
    odds = np.full(len(nbest), -np.inf)
    listed = [at for at, hypothesis in enumerate(nbest) if _is_listed(hypothesis.text, exercise)]
    odds[listed] = [log_odds(nbest[at]) for at in listed]
    if 0 not in listed:
        odds[0] = log_odds(nbest[0])
        if len(nbest) == 1 or (odds[0] > 0 and is_scored(nbest)):  # its rivals were not weighed against it
            return Evidence(float(odds[0]), nbest[0], nbest[0])
    weights = _log_weights(nbest)
    weights[listed] += _allowance(nbest, listed)

    # A rival counts as wrong until it is judged, and is judged only if the verdict may turn on it.
    rivals = [
        at for at in range(1, len(nbest)) if at not in listed and weights[at] + _FOR_BEING_RIGHT > math.log(_NEGLIGIBLE)
    ]
    for at in rivals[: _MOST_ASKED - (0 not in listed)]:
        if _margin(weights, odds) < 0:
            odds[at] = log_odds(nbest[at])
            weights[at] += _FOR_BEING_RIGHT * (odds[at] > _CLEARLY_RIGHT)
    margin = _margin(weights, odds)
    right, wrong = (int(np.where(side, weights, -np.inf).argmax()) for side in (odds > 0, odds <= 0))
    if margin >= 0:
        return Evidence(min(margin, float(odds[right])), nbest[right], nbest[wrong])
    likely = [nbest[at] for at in (wrong, *rivals) if odds[at] <= 0]
    unclear = is_scored(nbest) and bool(margin > _CLOSE or odds[0] > 0)  # a right best reading is never corrected
    return Evidence(max(margin, float(odds[wrong])), nbest[right], _least_wrong(likely, exercise), unclear)


def _margin(weights: np.ndarray, odds: np.ndarray) -> float:
    """The log odds that one of the right readings was said."""
    return float(np.logaddexp.reduce(weights[odds > 0]) - np.logaddexp.reduce(weights[odds <= 0]))


def _least_wrong(likely: list[Hypothesis], exercise: Exercise) -> Hypothesis:
    """A word is corrected only if no likely reading has it right."""
    if len(likely) == 1:
        return likely[0]
    target = process.extractOne(likely[0].text, exercise.responses, scorer=fuzz.ratio)[0].split()
    return min(likely, key=lambda hypothesis: Levenshtein.distance(hypothesis.text.split(), target))
