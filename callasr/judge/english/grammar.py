"""Whether a sentence is right English by itself, and where and how it is not."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from callasr.judge.english.edits import Edit, edit_for
from callasr.judge.english.encoder import Network, tagger_network
from callasr.judge.english.pretrained import Matrix
from callasr.judge.english.weights import BUNDLED

_WINDOW, _CONTEXT = 32, 8  # a long answer is read so many words at a time, with so many more on each side
_MOST_PLACES, _TAGS_PER_PLACE = 4, 4
_LEAST_PROBABILITY = 0.02  # of an edit that is worth listing


@dataclass(frozen=True, slots=True)
class Check:
    log_odds: float  # that the sentence is right
    wrong: tuple[float, ...]  # the probability that a repair is needed at each word, and lastly at the end
    edits: tuple[Edit, ...]  # the likeliest first


def _logits(words: Sequence[str], network: Network) -> Matrix:
    """A row for each word, and one for the end."""
    rows, start = [], 0
    while start <= len(words):
        is_last = start + _WINDOW + _CONTEXT >= len(words)
        end = len(words) + 1 if is_last else start + _WINDOW
        first = max(start - _CONTEXT, 0)
        tokens, starts = network.vocabulary.encode(words[first : end + _CONTEXT])
        rows.append(network.run(tokens)[starts[start - first : end - first]])
        start = end
    return np.concatenate(rows)


@lru_cache(maxsize=65536)
def check(sentence: str, weights: Path = BUNDLED) -> Check:
    """The sentence is normalised. A phrase that could answer a question, such as "by bus", counts as right."""
    words, network = sentence.split(), tagger_network(weights)
    logits = _logits(words, network).astype(np.float64)
    wrong = np.exp(-np.logaddexp(0, -logits[:, 0]))
    edits: dict[tuple[int, int, tuple[str, ...]], Edit] = {}
    for at in np.argsort(-wrong)[:_MOST_PLACES].tolist():
        chances = wrong[at] * np.exp(logits[at, 1:] - np.logaddexp.reduce(logits[at, 1:]))
        for tag in np.argsort(-chances)[:_TAGS_PER_PLACE]:
            chance = float(chances[tag])
            if chance >= _LEAST_PROBABILITY and (edit := edit_for(network.tags[tag], words, at, chance)):
                edits.setdefault((edit.start, edit.end, edit.words), edit)
    ranked = sorted(edits.values(), key=lambda edit: -edit.probability)
    return Check(-float(np.logaddexp.reduce(logits[:, 0])), tuple(wrong.tolist()), tuple(ranked))
