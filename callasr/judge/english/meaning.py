"""Whether one sentence says what another does."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from callasr.judge.english.encoder import entailment_network
from callasr.judge.english.vocabulary import END, START

_MOST_TOKENS = 250  # of each text: the encoder was trained on at most 512 in all


@dataclass(frozen=True, slots=True)
class Entailment:
    entails: float
    neutral: float
    contradicts: float

    @property
    def log_odds(self) -> float:
        return math.log(self.entails / (self.neutral + self.contradicts))


@lru_cache(maxsize=65536)
def entailment(premise: str, hypothesis: str) -> Entailment:
    """How likely it is that the hypothesis holds if the premise does. Both are normalised."""
    network = entailment_network()
    vocabulary, tokens = network.vocabulary, [START]
    for text in (premise, hypothesis):
        pieces = [piece for word in text.split()[:_MOST_TOKENS] for piece in vocabulary.pieces(word)]
        tokens += [*pieces[:_MOST_TOKENS], vocabulary.full_stop, END]
    logits = network.run(tokens)[0].astype(np.float64)
    contradicts, entails, neutral = np.exp(logits - np.logaddexp.reduce(logits)).tolist()
    return Entailment(entails, neutral, contradicts)
