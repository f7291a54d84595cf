import numpy as np
import pytest

from callasr.asr.listening.hybrid import AcousticModel, PhoneSpelling
from callasr.asr.listening.trellis import Trellis
from callasr.asr.model import Model
from callasr.asr.pronunciation.rivals import rival_gains
from callasr.phonetics.phones import PHONES


@pytest.fixture(scope="module")
def acoustic():
    return AcousticModel(Model.load())


@pytest.mark.parametrize("seed", range(5))
def test_a_gain_is_what_aligning_the_changed_word_would_gain(acoustic, seed):
    rng = np.random.default_rng(seed)
    loglikes = -rng.uniform(0, 5, (6, acoustic.hmm.pdf_count)).astype(np.float32)
    loglikes[:, acoustic.hmm.silence()] = -1000  # so that the word fills all frames, which are within a rival's reach
    first, own, last = rng.choice(PHONES, 3).tolist()

    def trellis(*middle):
        return Trellis(loglikes, PhoneSpelling(acoustic, {"X": [[first, *middle, last]]}))

    gains = rival_gains(loglikes, np.array(acoustic.pdfs), trellis(own).align(("X",)))[1]
    costs = [trellis(*middle).cost(("X",)) for middle in [*([phone] for phone in PHONES), []]]
    assert gains == pytest.approx(trellis(own).cost(("X",)) - np.array(costs), abs=1e-3)
