import numpy as np
import pytest

from callasr.asr.listening.ctc import FRAME_SECONDS, open_ctc
from callasr.asr.model import Model
from callasr.audio import SAMPLE_RATE


@pytest.mark.parametrize("seconds", [0.1, 4, 31.1])  # from the shortest piece to the longest
def test_the_frames_cover_the_piece_and_are_the_same_each_time(say, seconds):
    model = Model.load()
    listener = open_ctc(model.second_listener.name, model.listener_adapters)
    sound = np.resize(say("when is the next train"), round(seconds * SAMPLE_RATE))
    scores, layers = listener.listen(sound)
    assert len(scores) == len(layers) == pytest.approx(seconds / FRAME_SECONDS, abs=1)
    assert np.isfinite(scores).all() and np.array_equal(scores, listener.listen(sound)[0])
