"""Interpolated Witten-Bell estimation, which copes with a single sentence."""

from collections.abc import Iterable, Sequence

import numpy as np

from callasr.lm.ngram import END, START, Level, NgramModel, pack
from callasr.text.normalise import UNKNOWN


def estimate(
    sentences: Iterable[Sequence[str]],
    order: int = 3,
    counts: Sequence[float] | None = None,
    vocabulary: Iterable[str] = (),
) -> NgramModel:
    """`counts` says how often each sentence occurs. Unseen words of `vocabulary` get as much as `<unk>`."""
    padded = [[START, *sentence, END] for sentence in sentences] or [[START, END]]
    words = sorted({UNKNOWN, *vocabulary, *(word for sentence in padded for word in sentence)})
    base = len(words)
    numbers = {word: number for number, word in enumerate(words)}
    tokens = np.array([numbers[word] for sentence in padded for word in sentence])
    lengths = np.array([len(sentence) for sentence in padded])
    positions = np.arange(len(tokens)) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    weights = np.repeat(np.array(counts or [1] * len(padded), float), lengths)

    seen = np.bincount(tokens, weights * (positions > 0), base)
    types = np.count_nonzero(seen)
    unigrams = (seen + types / (base - 1)) / (seen.sum() + types)
    unigrams[numbers[START]] = 0
    model = NgramModel(words, [Level(np.arange(base), unigrams, np.ones(base))])
    for length in range(2, order + 1):
        ends = np.flatnonzero(positions >= length - 1)
        keys, which = np.unique(
            pack([tokens[ends - back] for back in reversed(range(length))], base), return_inverse=True
        )
        histories = model.levels[-1]
        places = histories.find(keys // base)[0]
        seen = np.bincount(which, weights[ends], len(keys))
        followers = np.bincount(places, minlength=len(histories.keys))
        totals = np.bincount(places, seen, len(histories.keys)) + followers
        histories.backoffs = np.where(followers > 0, followers / np.maximum(totals, 1e-9), 1.0)
        shorter = model.probability(keys % base ** (length - 1), length - 1)
        probabilities = seen / totals[places] + histories.backoffs[places] * shorter
        model.levels.append(Level(keys, probabilities, np.ones(len(keys))))
    return model
