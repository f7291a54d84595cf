"""The odds of an answer of which only a recogniser's guess is known, with no costs to say how good a guess it is.

The constants are round figures, chosen on the shared task's training sets.
"""

from callasr.judge.default.comparing.comparison import Reading
from callasr.judge.default.odds.logistic import logit, sigmoid
from callasr.judge.default.odds.weights import features

# The log odds that a right text is what was said, and how much each doubling of a fault lowers them. A recogniser
# repairs small words, and the judge overlooks some.
_FAITHFUL = 3.5
_LESS_FAITHFUL = {
    "length": 0.25,
    "prepositions": 0.5,
    "unlisted": 0.25,
    "extra word": 0.5,
    "extra article": 0.5,
    "stray article": 2.0,
    "dropped article": 1.5,
}
# The same for a wrong text being a right answer misheard. That is taken to be at most as likely as not.
_GARBLED = 3.0
_LESS_GARBLED = {
    "length": 0.5,
    "words added": 1.5,
    "key word lost": 0.5,
    "stray word": 1.0,
    "stray article": 1.5,
    "dropped article": 1.0,
}


def log_odds(reading: Reading) -> float:
    """Where the reading is exact, these are its comparison's own odds."""
    comparison = reading.comparison
    if reading.exact:
        return comparison.log_odds
    faults = features(comparison.faults)
    faithful, garbled = (
        sigmoid(start - sum(weight * faults.get(name, 0) for name, weight in weights.items()))
        for start, weights in ((_FAITHFUL, _LESS_FAITHFUL), (_GARBLED, _LESS_GARBLED))
    )
    right = sigmoid(comparison.log_odds)
    odds = float(logit(right * faithful + (1 - right) * garbled / 2))
    # A text of which the recogniser is unsure says less, either way.
    return odds * (1 + min(1, max(0, min(reading.confidences, default=1)))) / 2
