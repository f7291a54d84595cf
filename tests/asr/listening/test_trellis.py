from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from callasr.asr.listening.trellis import START, Spelling, Trellis

WORDS = {"a": [(1,)], "b": [(2, 1), (2, 2)], "c": [(1, 3), (3,)]}
sentences = st.lists(st.sampled_from("abc"), max_size=4).map(tuple)


class Toy(Spelling):
    """Like the HMM, a symbol's columns depend on the one before. Like CTC, a symbol cannot follow itself."""

    pause = 0

    def __init__(self, is_ctc):
        self.pauses_within_words = is_ctc

    def of(self, word):
        return WORDS[word]

    def columns(self, left, symbol):
        if left == symbol and (self.pauses_within_words or symbol == self.pause):
            return None
        return (symbol + 4 * (left % 2), symbol + 8)


def frame_by_frame(scores, spelling, sentence):
    @cache
    def best(frame, left, staying, symbols, words):
        if frame == len(scores):
            return -np.inf if symbols or words else 0
        ways = [] if staying is None else [scores[frame, staying] + best(frame + 1, left, staying, symbols, words)]
        onward = [(symbols, words)] if symbols else [(way, words[1:]) for word in words[:1] for way in WORDS[word]]
        if spelling.pauses_within_words or not symbols:
            onward.append(((spelling.pause, *symbols), words))
        for (symbol, *rest), later in onward:
            if columns := spelling.columns(left, symbol):
                ways.append(scores[frame, columns[0]] + best(frame + 1, symbol, columns[1], tuple(rest), later))
        return max(ways, default=-np.inf)

    return -best(0, START, None, (), sentence)


@given(st.integers(1, 12), st.booleans(), sentences, st.lists(sentences, min_size=1, max_size=4), st.integers(0, 99))
def test_costs_and_alignments_are_those_of_a_plain_viterbi_search(frames, is_ctc, anchor, others, seed):
    scores, spelling = -5 * np.random.default_rng(seed).random((frames, 12)), Toy(is_ctc)
    trellis = Trellis(scores, spelling)
    trellis.anchor(anchor)
    for sentence in [other[:2] + anchor[2:] for other in others]:
        cost = trellis.cost(sentence)
        assert cost == pytest.approx(frame_by_frame(scores, spelling, sentence))
        if cost < np.inf:
            segments = trellis.align(sentence)
            assert all(first.end == second.start for first, second in pairwise(segments))
            assert {segment.word for segment in segments} - {None} == set(range(len(sentence)))
            total = 0
            for left, symbol, _, start, end in segments:
                entering, staying = spelling.columns(left, symbol)
                total += scores[start, entering] + scores[start + 1 : end, staying].sum()
            assert -total == pytest.approx(cost)
