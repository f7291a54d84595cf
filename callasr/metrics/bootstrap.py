"""Intervals and paired tests for any measure of a test set, by seeded resampling of its units.

A unit is a speaker or an utterance. Units with the same figures may be given as one kind with a size, so that the
cost does not grow with the test set.
"""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Times: TypeAlias = "NDArray[np.intp]"  # how often each kind counts: a row for each resample, a column for each kind
Measures: TypeAlias = "Callable[[Times], dict[str, NDArray[np.float64]]]"

RESAMPLES = 2000
_FEWEST_SPEAKERS = 10
_FEW_UNITS = 500  # resampled in less time than numpy takes to load
_DRAWS_AT_ONCE = 1 << 14  # enough to hide the cost of a numpy call, few enough for the processor's cache


@dataclass(frozen=True)
class Paired:
    """One system's figure minus another's, on the same test set. A single unit gives no interval and no p-value."""

    difference: float
    interval: tuple[float, float] | None  # 95%
    p_value: float | None  # two-sided: how often chance would give so large a difference if the systems were alike
    resampled: str

    def __str__(self) -> str:
        if self.interval is None:
            return f"{self.difference:+.2f}"
        low, high = self.interval
        return f"{self.difference:+.2f}, 95% interval {low:+.2f} to {high:+.2f}, p = {self.p_value:.4f}"


def resamples_speakers(speakers: Iterable[str | None]) -> bool:
    """One speaker's errors go together, so speakers are resampled where every item has one and there are enough."""
    distinct = set(speakers)
    return None not in distinct and len(distinct) >= _FEWEST_SPEAKERS


def interval(draws: Iterable[float]) -> tuple[float, float]:
    """The middle 95%, by order, since interpolating between infinite draws would give NaN."""
    defined = sorted(draw for draw in draws if not math.isnan(draw))
    tail = len(defined) // 40
    return (float(defined[tail]), float(defined[-1 - tail])) if defined else (math.nan, math.nan)


def times_drawn(sizes: Sequence[int], resamples: int) -> Iterator[Times]:
    """Blocks of resamples, in each of which as many units are drawn as there are."""
    import numpy as np

    generator, units, block = np.random.default_rng(0), sum(sizes), 1 + _DRAWS_AT_ONCE // (len(sizes) + 1)
    for done in range(0, resamples, block):
        rows = min(block, resamples - done)
        if units > len(sizes):
            yield generator.multinomial(units, np.divide(sizes, units), rows)
        else:  # the same, in a fifth of the time
            drawn = generator.integers(max(1, units), size=(rows, units)) + units * np.arange(rows)[:, None]
            yield np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)


def resampled_sums(kinds: Counter[tuple[int, int]]) -> Iterable[Sequence[int]]:
    """The sums of both counts in each resample, from how many units have each pair of counts."""
    if kinds.total() <= _FEW_UNITS:
        choices, packed = random.Random(0).choices, sorted(first << 32 | second for first, second in kinds.elements())
        return (divmod(sum(choices(packed, k=len(packed))), 1 << 32) for _ in range(RESAMPLES))
    pairs = sorted(kinds)
    return (sums for times in times_drawn([kinds[p] for p in pairs], RESAMPLES) for sums in (times @ pairs).tolist())


def compare(measures: Measures, sizes: Sequence[int], resampled: str) -> dict[str, Paired]:
    """Each measure of a first system against a second. `measures` gets the first's kinds, then the second's.

    The interval draws the same units for both. The p-value comes from swapping the two systems' results on a random
    half of the units, which stays valid for the smallest sets, where a bootstrap is too sure.
    """
    import numpy as np

    def differences(kept: Times, swapped: Times) -> dict[str, "NDArray[np.float64]"]:
        first, second = measures(np.hstack([kept, swapped])), measures(np.hstack([swapped, kept]))
        with np.errstate(invalid="ignore"):
            return {name: first[name] - second[name] for name in first}

    whole, generator = np.array([sizes]), np.random.default_rng(1)
    observed = {name: float(value[0]) for name, value in differences(whole, 0 * whole).items()}
    if sum(sizes) < 2:
        return {name: Paired(difference, None, None, resampled) for name, difference in observed.items()}
    drawn, by_chance = [], []
    for times in times_drawn(sizes, RESAMPLES):
        swapped = generator.binomial(whole, 0.5, times.shape)
        drawn.append(differences(times, 0 * times))
        by_chance.append(differences(whole - swapped, swapped))
    results = {}
    for name, difference in observed.items():
        smaller = sum(int((abs(block[name]) < abs(difference) - 1e-9).sum()) for block in by_chance)
        ends = interval(np.concatenate([block[name] for block in drawn]).tolist())
        p_value = math.nan if math.isnan(difference) else 1 - smaller / (RESAMPLES + 1)
        results[name] = Paired(difference, ends, p_value, resampled)
    return results
