"""The three rules over fused recognisers (Ateeq et al., algorithm 1), and the list of incorrect bigrams.

A chromosome holds each recogniser's weight for the cosine, then for Jaccard, then for the edit measure, and last the
three measures' thresholds in that order.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from callasr.judge.ngrams import ngrams
from callasr.judge.rules.evidence import Evidence

_ROUNDING = 1e-9  # weights sum to one only nearly, and a listed response must pass any threshold


@dataclass(frozen=True)
class Rules:
    chromosome: list[float]
    bigrams: list[str]

    def accepts(self, evidence: Evidence) -> NDArray[np.bool_]:
        listed = set(self.bigrams)
        flagged = np.array([[not listed.isdisjoint(bigrams(text)) for text in texts] for texts in evidence.texts])
        similar = similar_enough(evidence.similarities, np.array([self.chromosome]))[:, 0]
        return similar & ~rejected_outright(evidence) & ~majority(flagged)


def bigrams(text: str) -> list[str]:
    return [" ".join(pair) for pair in ngrams(text.split(), 2)]


def majority(votes: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Whether more than half of the recognisers, along axis 1, agree: the paper's two of three."""
    return 2 * votes.sum(axis=1) > votes.shape[1]


def rejected_outright(evidence: Evidence) -> NDArray[np.bool_]:
    """Rule 1, and answers in which the main recogniser heard no word."""
    return majority(evidence.ungrammatical) | np.array([not texts[0] for texts in evidence.texts])


def similar_enough(similarities: NDArray[np.float64], population: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Rules 2 and 3, with a row for each answer and a column for each chromosome."""
    weights = population[:, :-3].reshape(len(population), 3, -1)
    cosine, jaccard, edit = (
        np.dot(similarities[:, measure], weights[:, measure].T) >= population[:, measure - 3] - _ROUNDING
        for measure in range(3)
    )
    return (jaccard | edit) & cosine
