from itertools import pairwise

import numpy as np
import pytest

from callasr.asr.listening.stretches import learner_pieces

SENTENCE = "i would like a room for three nights"


def quiet(seconds):
    return np.zeros(int(seconds * 16000), np.float32)


def test_a_faint_voice_before_and_after_is_left_out(say):
    learner, other = say(SENTENCE), say("my father works at home") * 10 ** (-25 / 20)
    (piece,) = learner_pieces([np.concatenate([other, learner, other])])
    ((start, end),) = piece.spans
    loud = len(other) + np.flatnonzero(abs(learner) > 0.01)
    assert loud[0] - 8000 < start <= loud[0] and loud[-1] <= end < loud[-1] + 8000


def test_a_word_ten_decibels_softer_is_kept(say):
    first, soft = say(SENTENCE), say("please") * 10 ** (-10 / 20)
    (piece,) = learner_pieces([np.concatenate([first, quiet(2), soft])])
    assert len(piece.spans) == 2
    assert piece.spans[1][0] <= len(first) + 32000 + np.flatnonzero(abs(soft) > 0.01)[0]


def test_a_sentence_that_fades_keeps_its_last_word(say):
    whole = np.append(say("i would like a room for three nights tomorrow"), quiet(1))
    end = np.flatnonzero(abs(whole) > 0.01)[-1]
    level = [
        np.lib.stride_tricks.sliding_window_view(part, 1536)[::256].std(axis=1).max()
        for part in np.split(whole, [end - 12000])
    ]
    whole[end - 12000 :] *= level[0] / level[1] * 10 ** (-20 / 20)
    (piece,) = learner_pieces([whole])
    assert piece.spans[-1][1] >= end


@pytest.mark.parametrize("seed", range(3))
def test_a_long_recording_loses_and_repeats_nothing_however_it_arrives(say, seed):
    rng, sentence = np.random.default_rng(seed), say(SENTENCE)
    sentence = sentence[slice(*np.flatnonzero(abs(sentence) > 0.01)[[0, -1]])]
    pauses = rng.choice([0, 0.1, 1, 9], 45, p=[0.4, 0.3, 0.2, 0.1]) * (seed > 0)  # the first never pauses
    whole = np.concatenate([part for pause in pauses for part in (sentence, quiet(pause))])
    pieces = list(learner_pieces(np.split(whole, np.sort(rng.integers(0, len(whole), 20)))))
    spans = [span for piece in pieces for span in piece.spans]
    assert spans == [span for piece in learner_pieces([whole]) for span in piece.spans]
    assert all(first[1] <= second[0] for first, second in pairwise(spans))
    assert all(len(piece.samples) <= 31.1 * 16000 and not piece.is_whole for piece in pieces)
    assert sum((abs(piece.samples) > 0.01).sum() for piece in pieces) == (abs(whole) > 0.01).sum()
    for piece in pieces:
        assert np.array_equal(piece.samples, np.concatenate([whole[start:end] for start, end in piece.spans]))
