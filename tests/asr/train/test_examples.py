import re

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from callasr.asr.hmm import Alignment
from callasr.asr.train.dnn.examples import Example, excerpt, make_example
from callasr.asr.train.dnn.feature_store import Clip

SILENCE = (0, 1)


def test_a_padded_faster_copy_gets_silence_and_earlier_phones():
    clip = Clip("a", 1, speed=2, start=0.08, end=0.28, file="", first_frame=0, frames=10)
    example = make_example(None, clip, Alignment([(2, 3), (4, 5)], [0, 0.24]), SILENCE)
    assert example.frame_pdfs().tolist() == [0, 1, 2, 3, 3, 4, 5, 0, 1, 1]


@given(st.lists(st.integers(1, 20), min_size=1, max_size=20), st.floats(0.8, 1.2))
def test_every_phone_gets_a_frame(centiseconds, speed):
    *starts, end = np.cumsum([0, *centiseconds]) / 100
    clip = Clip("a", 1, speed, 0, end / speed, "", 0, int(np.ceil(end / speed / 0.04)))
    example = make_example(None, clip, Alignment([(2, 3)] * len(starts), starts), SILENCE)
    assert (example is None) == (len(starts) > clip.frames)
    if example:
        assert (example.bounds[0], example.bounds[-1]) == (0, clip.frames)
        assert np.diff(example.bounds).min() >= 1


@given(st.lists(st.tuples(st.booleans(), st.integers(1, 5)), min_size=1, max_size=12), st.integers(0, 99))
def test_an_excerpt_is_one_whole_stretch_of_speech_in_its_place(phones, seed):
    pdfs = [SILENCE if silent else (2 * n + 2, 2 * n + 3) for n, (silent, _) in enumerate(phones)]
    bounds = np.cumsum([0, *(frames for _, frames in phones)])
    whole = Example(None, Clip("a", 0, 1, 0, 1, "", 100, bounds[-1]), np.array(pdfs), bounds, SILENCE)
    part = excerpt(whole, np.random.default_rng(seed))
    stretches = re.findall("(?<=_)x+(?=_)", "".join("_" if silent else "x" for silent, _ in phones))
    assert (part is None) == (len(stretches) < 2)
    if part:
        there = whole.frame_pdfs()[part.clip.first_frame - 100 :][: part.clip.frames]
        assert np.array_equal(np.maximum(part.frame_pdfs(), 1), np.maximum(there, 1))
        assert "x" * int((part.pdfs[:, 0] > 0).sum()) in stretches
