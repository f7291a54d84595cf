"""The part of the judge that learns from the course alone."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from callasr.course import Exercise
from callasr.judge.default.comparison import FAULTS, Comparison, Reading, Reference, word_pairs
from callasr.judge.default.inference import Habits, find_habits
from callasr.judge.default.logistic import below, fit_logistic
from callasr.judge.default.phrasing import canonical
from callasr.judge.default.simulation import Simulator

_SIMULATED_ANSWERS = 4000
_SIMULATED_PROMPTS = 200
_INFERRED_SHARE = 0.2
# Whatever the simulation yields, a match is accepted, balanced accepts no changed word, and lenient no changed meaning.
_MATCH_FLOOR, _EDIT_CEILING, MEANING_CEILING = 0.2, 0.0, -1.4
_PENALTY = 0.3
_INTERCEPT = "intercept"


@dataclass(frozen=True)
class CourseModel:
    habits: Habits
    pairs: frozenset[str]  # the word pairs of all responses
    heard_weights: dict[str, float]  # for text that a recogniser may have got wrong
    exact_weights: dict[str, float]  # for text that is taken to be just what was said

    @classmethod
    def fit(cls, exercises: Iterable[Exercise]) -> Self:
        prompts = [list(dict.fromkeys(map(canonical, exercise.responses))) for exercise in exercises]
        habits = find_habits(prompts)
        pairs = frozenset(pair for responses in prompts for response in responses for pair in word_pairs(response))
        said, heard, right = zip(*_simulate(prompts, habits, pairs), strict=True)
        return cls(habits, pairs, _fit_weights(heard, right), _fit_weights(said, right))

    def reference(self, exercise: Exercise) -> Reference:
        return Reference(exercise, self.habits, self.pairs)

    def log_odds(self, reading: Reading) -> float:
        weights, faults = self.exact_weights if reading.exact else self.heard_weights, reading.comparison.faults
        log_odds = weights[_INTERCEPT] + sum(
            weights.get(name, 0) * math.log2(1 + size) for name, size in faults.items()
        )
        # A text of which the recogniser is unsure says less, either way.
        log_odds *= (1 + min(1, max(0, min(reading.confidences, default=1)))) / 2
        if reading.comparison.changes_meaning:
            return below(log_odds, MEANING_CEILING)
        if "edited" in faults:
            return below(log_odds, _EDIT_CEILING)
        return -below(-log_odds, -_MATCH_FLOOR) if faults.get("doubt", 0) < 0.5 else log_odds

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"habits": self.habits._asdict(), "pairs": sorted(self.pairs)}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(
            Habits(**stored["habits"]), frozenset(stored["pairs"]), stored["heard_weights"], stored["exact_weights"]
        )


def _simulate(
    prompts: Sequence[list[str]], habits: Habits, pairs: frozenset[str]
) -> Iterator[tuple[Comparison, Comparison, bool]]:
    """Made-up answers as said and as heard, and whether each is right."""
    simulator = Simulator([response for responses in prompts for response in responses], pairs)
    random = simulator.random
    chosen = random.sample(prompts, min(len(prompts), _SIMULATED_PROMPTS))
    for responses in chosen:
        # No course lists every right answer. Holding one back shows what the missing ones look like.
        held_back, *others = random.sample(responses, len(responses))
        kept = others or responses
        reference = Reference(Exercise("", tuple(kept)), habits, pairs)
        inferred = list(reference.inferred.items())
        # One that cannot be told from a wrong answer must not teach that its faults are harmless.
        unlisted = reference.compare(held_back)
        recognisable = not unlisted.changes_meaning and "typical mistake" not in unlisted.faults
        for _ in range(_SIMULATED_ANSWERS // len(chosen)):
            sentence = intended = random.choice(kept)
            right = simulator.gets_right(intended)
            if not right:
                if canonical(sentence := simulator.mistake(intended)) in responses:
                    continue
            elif recognisable and random.random() < 1 / len(responses):
                sentence = held_back
            elif inferred and random.random() < _INFERRED_SHARE:
                sentence, chance = random.choice(inferred)
                right = random.random() < chance
            said = simulator.spoken(sentence)
            if heard := simulator.heard(said, intended):
                yield reference.compare(said), reference.compare(heard), right


def _fit_weights(comparisons: Sequence[Comparison], right: Sequence[bool]) -> dict[str, float]:
    rows = np.array([[1, *(comparison.faults.get(name, 0) for name in FAULTS)] for comparison in comparisons], float)
    weights = fit_logistic(np.log2(1 + rows), right, _PENALTY, highest=np.array([np.inf] + [0] * len(FAULTS)))
    return dict(zip((_INTERCEPT, *FAULTS), weights.round(4).tolist(), strict=True))
