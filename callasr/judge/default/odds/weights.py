"""The shipped weights, which turn a comparison's faults into the odds of its meaning and of its language.

local/judge/fit_weights.py rebuilds weights.json.
"""

import json
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

FILE = Path(__file__).with_name("weights.json")
SURE = 8.0  # the log odds of what a rule settles
_LOG_ODDS = ("entails", "entailed", "contradicts", "grammar", "slot misfit")  # the other faults are counts


class Weights(NamedTuple):
    meaning: dict[str, float]
    language: dict[str, float]

    def log_odds(self, faults: Mapping[str, float]) -> tuple[float, float]:
        values = features(faults)
        meaning, language = (sum(part.get(name, 0) * value for name, value in values.items()) for part in self)
        return max(-SURE, min(meaning, SURE - 1)), max(-SURE, min(language, SURE - 1))


@cache
def shipped() -> Weights:
    return Weights(**json.loads(FILE.read_bytes()))


def features(faults: Mapping[str, float]) -> dict[str, float]:
    return {"any": 1.0} | {name: size if name in _LOG_ODDS else math.log2(1 + size) for name, size in faults.items()}


def both(first: float, second: float) -> float:
    """The log odds that two independent things both hold."""
    return -math.log(math.exp(-first) + math.exp(-second) + math.exp(-first - second))
