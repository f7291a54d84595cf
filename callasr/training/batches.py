"""Batches of examples that are about equally long, so that little of a batch is padding."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import numpy as np

_Example = TypeVar("_Example")


def shuffled_batches(
    shortest_first: Iterable[_Example], length: Callable[[_Example], int], most: float, rng: np.random.Generator
) -> list[list[_Example]]:
    """With its padding, a batch has a length of at most `most`, unless one example alone is longer."""
    batches: list[list[_Example]] = []
    for example in shortest_first:
        if not batches or (len(batches[-1]) + 1) * length(example) > most:
            batches.append([])
        batches[-1].append(example)
    return [batches[at] for at in rng.permutation(len(batches))]
