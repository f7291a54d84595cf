import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from callasr.asr.dnn.examples import make_example
from callasr.asr.dnn.feature_store import Clip
from callasr.asr.hmm import Alignment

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
