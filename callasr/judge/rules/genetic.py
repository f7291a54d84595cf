"""The genetic algorithm of Ateeq et al. A population is a matrix with a row for each chromosome."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Population = NDArray[np.float64]


@dataclass(frozen=True)
class Search:
    population: int = 100
    generations: int = 1000
    crossover: float = 0.7
    mutation: float = 0.3
    tournament: int = 3  # the paper gives no size


def evolve(
    population: Population,
    fitness: Callable[[Population], NDArray[np.float64]],
    mutate: Callable[[NDArray[np.float64]], NDArray[np.float64]],
    search: Search,
    random: np.random.Generator,
    repair: Callable[[Population], Population] = lambda population: population,
) -> NDArray[np.float64]:
    """The fittest chromosome of any generation. `mutate` maps genes to new values; `repair` restores constraints."""
    size, length = population.shape
    population = repair(population)
    scores = fitness(population)
    best, best_score = population[scores.argmax()].copy(), scores.max()
    for _ in range(search.generations):
        rivals = random.integers(size, size=(size, search.tournament))
        parents = population[rivals[np.arange(size), scores[rivals].argmax(axis=1)]]
        population = _cross(parents, search.crossover, random)
        mutants = np.flatnonzero(random.random(size) < search.mutation)
        genes = random.integers(length, size=len(mutants))
        population[mutants, genes] = mutate(population[mutants, genes])
        population = repair(population)
        scores = fitness(population)
        if scores.max() > best_score:
            best, best_score = population[scores.argmax()].copy(), scores.max()
    return best


def _cross(parents: Population, probability: float, random: np.random.Generator) -> Population:
    """Two-point crossover of neighbouring rows."""
    pairs, length = len(parents) // 2, parents.shape[1]
    cuts = np.sort(random.integers(length + 1, size=(pairs, 2)), axis=1)
    positions = np.arange(length)
    swapped = (positions >= cuts[:, :1]) & (positions < cuts[:, 1:]) & (random.random((pairs, 1)) < probability)
    first, second = slice(0, 2 * pairs, 2), slice(1, 2 * pairs, 2)
    children = parents.copy()
    children[first] = np.where(swapped, parents[second], parents[first])
    children[second] = np.where(swapped, parents[first], parents[second])
    return children
