"""The odds of an answer of which only a recogniser's guess is known, with no costs to say how good a guess it is.

Doubt about the guess weakens a verdict, and never turns it. The constants are round figures, chosen on the shared
task's training sets.
"""

import numpy as np

from callasr.judge.default.comparing.comparison import Reading
from callasr.judge.default.odds.weights import features

# How sure each verdict is, and what each doubling of a fault adds. A recogniser repairs small words, so a long right
# text says less. It also loses words, so a wrong text that only lacks some says less.
_IF_RIGHT = {"any": 3.5, "length": -0.25, "prepositions": -0.5, "unlisted": -1.25, "key word lost": -0.5, "doubt": -1.0}
_IF_WRONG = {
    "any": -0.75,
    "length": 0.25,
    "sound edits": 0.25,
    "doubt": 0.25,
    "only lost words": -0.75,
    **dict.fromkeys(["stray article", "dropped article", "dropped preposition"], 0.75),
}
_FLUENT, _DOUBTFUL = 6.0, 2.0  # the tagger's log odds at a doubt of 0 and of 1


def log_odds(reading: Reading) -> float:
    """Where the reading is exact, these are its comparison's own odds."""
    at_its_word = reading.comparison.log_odds
    if reading.exact:
        return at_its_word
    faults = features(reading.comparison.faults)
    faults["doubt"] = max(_FLUENT - faults.get("grammar", _FLUENT), 0) / (_FLUENT - _DOUBTFUL)
    sign, weights = (1, _IF_RIGHT) if at_its_word >= 0 else (-1, _IF_WRONG)
    sureness = float(np.logaddexp(0, sum(weight * faults.get(name, 0) for name, weight in weights.items())))
    # A text of which the recogniser is unsure says less, either way.
    confidence = min(1, max(0, min(reading.confidences, default=1)))
    return sign * min(sureness, abs(at_its_word)) * (1 + confidence) / 2
