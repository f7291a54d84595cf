"""The part of the judge that learns from the course alone."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from callasr.formats.course import Exercise
from callasr.judge.default.comparison import FAULTS, Comparison, Reference, word_pairs
from callasr.judge.default.logistic import fit_logistic
from callasr.judge.default.phrasing import Swaps, canonical, find_swaps
from callasr.judge.default.simulation import RIGHT_SHARE, Simulator

_SIMULATED_ANSWERS = 4000
_SIMULATED_PROMPTS = 200
_UNLISTED_SHARE = 0.15  # of right answers, where the prompt has a response to hold back
_PENALTY = 0.3
_INTERCEPT = "intercept"


@dataclass(frozen=True)
class CourseModel:
    swaps: Swaps
    pairs: frozenset[str]  # the word pairs of all responses
    heard_weights: dict[str, float]  # for text that a recogniser may have got wrong
    exact_weights: dict[str, float]  # for text that is taken to be just what was said

    @classmethod
    def fit(cls, exercises: Iterable[Exercise]) -> Self:
        prompts = [list(dict.fromkeys(map(canonical, exercise.responses))) for exercise in exercises]
        swaps = find_swaps(prompts)
        pairs = frozenset(pair for responses in prompts for response in responses for pair in word_pairs(response))
        said, heard, right = zip(*_simulate(prompts, swaps, pairs), strict=True)
        return cls(swaps, pairs, _fit_weights(heard, right), _fit_weights(said, right))

    def reference(self, exercise: Exercise) -> Reference:
        return Reference(exercise, self.swaps, self.pairs)

    def log_odds(self, comparison: Comparison, exact: bool) -> float:
        weights = self.exact_weights if exact else self.heard_weights
        return weights[_INTERCEPT] + sum(weights.get(name, 0) * value for name, value in comparison.faults.items())

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"pairs": sorted(self.pairs)}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(**stored | {"pairs": frozenset(stored["pairs"])})


def _simulate(
    prompts: Sequence[list[str]], swaps: Swaps, pairs: frozenset[str]
) -> Iterator[tuple[Comparison, Comparison, bool]]:
    """Made-up answers as said and as heard, and whether each is right."""
    simulator = Simulator([response for responses in prompts for response in responses])
    random = simulator.random
    chosen = random.sample(prompts, min(len(prompts), _SIMULATED_PROMPTS))
    for responses in chosen:
        # No course lists every right answer. Holding some back shows what the missing ones look like.
        shuffled = random.sample(responses, len(responses))
        held_back, kept = shuffled[: len(shuffled) // 3], shuffled[len(shuffled) // 3 :]
        reference = Reference(Exercise("", tuple(kept)), swaps, pairs)
        for _ in range(_SIMULATED_ANSWERS // len(chosen)):
            right = random.random() < RIGHT_SHARE
            sentence = random.choice(held_back if right and held_back and random.random() < _UNLISTED_SHARE else kept)
            if not right and canonical(sentence := simulator.mistake(sentence)) in responses:
                continue
            said = simulator.spoken(sentence)
            heard = simulator.heard(said)
            if heard:
                yield reference.compare(said), reference.compare(heard), right


def _fit_weights(comparisons: Sequence[Comparison], right: Sequence[bool]) -> dict[str, float]:
    rows = np.array([[1, *(comparison.faults.get(name, 0) for name in FAULTS)] for comparison in comparisons], float)
    weights = fit_logistic(rows, right, _PENALTY, highest=np.array([np.inf] + [0] * len(FAULTS)))
    return dict(zip((_INTERCEPT, *FAULTS), weights.round(4).tolist(), strict=True))
