import numpy as np
import pytest

from callasr.augment import AugmentSettings, augment

NOTHING = {"speed": (1, 1), "reverberation": 0, "noise": 0, "narrowband": 0, "padding": 0}
HISS = np.random.default_rng(0).standard_normal(32000).astype(np.float32)


def changed(samples, seed=0, **settings):
    return augment(samples, [HISS], AugmentSettings(**NOTHING | settings), np.random.default_rng(seed))


@pytest.mark.parametrize("seed", range(5))
def test_a_click_lands_where_speed_and_offset_say(seed):
    click = np.zeros(32000, np.float32)
    click[16000] = 1
    result = changed(click, seed, speed=(0.8, 1.2), padding=1, reverberation=1)
    assert np.abs(result.samples).argmax() / 16000 == pytest.approx(result.offset + 1 / result.speed, abs=0.001)


@pytest.mark.parametrize("seed", range(5))
def test_noise_has_the_asked_level(seed):
    added = changed(HISS, seed, noise=1, snr=(20, 20)).samples - HISS
    assert np.sqrt(np.mean(added**2)) == pytest.approx(0.1, rel=0.02)


def test_narrowband_has_nothing_above_4_khz():
    power = np.abs(np.fft.rfft(changed(HISS, narrowband=1).samples)) ** 2
    assert power[8200:].sum() < 1e-3 * power.sum()
