"""Other speeds, rooms, noises and telephone bandwidth for a recording."""

from collections.abc import Sequence
from dataclasses import dataclass

import librosa
import numpy as np
from numpy.random import Generator
from scipy.signal import butter, fftconvolve, sosfilt

from callasr.audio import SAMPLE_RATE, Samples


@dataclass(frozen=True)
class AugmentSettings:
    """`reverberation`, `noise`, `narrowband` and `padding` are the shares of recordings that get each."""

    speed: tuple[float, float] = (0.88, 1.12)
    reverberation: float = 0.3
    noise: float = 0.6
    snr: tuple[float, float] = (5, 30)
    narrowband: float = 0.35
    padding: float = 0.3


@dataclass(frozen=True)
class Augmented:
    """What was at time t in the original is at `offset + t / speed`."""

    samples: Samples
    speed: float = 1.0
    offset: float = 0.0


def resample(samples: Samples, rate: float, new_rate: float) -> Samples:
    return librosa.resample(samples, orig_sr=rate, target_sr=new_rate, res_type="soxr_mq")


def augment(samples: Samples, talkers: Sequence[Samples], settings: AugmentSettings, rng: Generator) -> Augmented:
    """`talkers` are other recordings, from which the babble of a classroom is made."""
    speed = round(rng.uniform(*settings.speed), 2)
    samples = resample(samples, SAMPLE_RATE * speed, SAMPLE_RATE)
    level = _level(samples)
    before, after = rng.integers(SAMPLE_RATE, size=2) if rng.random() < settings.padding else (0, 0)
    samples = np.pad(samples, (before, after))
    if rng.random() < settings.reverberation:
        samples = _reverberate(samples, rng)
    if rng.random() < settings.noise:
        samples = samples + noise(len(samples), talkers, rng) * level * 10 ** (-rng.uniform(*settings.snr) / 20)
    if rng.random() < settings.narrowband:
        samples = narrowband(samples, rng)
    return Augmented(samples.astype(np.float32), speed, int(before) / SAMPLE_RATE)


def noise(length: int, talkers: Sequence[Samples], rng: Generator) -> Samples:
    """Hiss, rumble or babble at unit level, at times with hum or knocks."""
    if talkers and rng.random() < 0.4:
        voices = [talkers[number] for number in rng.integers(len(talkers), size=rng.integers(5, 12))]
        looped = [np.resize(np.roll(voice, rng.integers(len(voice))), length) / _level(voice) for voice in voices]
        sound = _reverberate(np.sum(looped, axis=0), rng)
    else:
        spectrum = np.fft.rfft(rng.standard_normal(1 << length.bit_length()))
        hertz = np.linspace(30, SAMPLE_RATE / 2, len(spectrum))
        sound = np.fft.irfft(spectrum / hertz ** rng.uniform(0, 1))[:length].astype(np.float32)
    sound /= _level(sound)
    if rng.random() < 0.15:
        pitch = np.exp(rng.uniform(np.log(50), np.log(2000)))
        sound += rng.uniform(0.5, 3) * np.sin(2 * np.pi * pitch * np.arange(length) / SAMPLE_RATE)
    for start in rng.integers(length, size=rng.poisson(0.2 * length / SAMPLE_RATE)):
        knock = sound[start : start + 1600]
        knock += rng.uniform(3, 20) * rng.standard_normal(len(knock)) * np.exp(-np.arange(len(knock)) / 250)
    return sound / _level(sound)


def narrowband(samples: Samples, rng: Generator) -> Samples:
    """Through 8 kHz, half of the time with a telephone's loss of bass."""
    narrow = resample(resample(samples, SAMPLE_RATE, 8000), 8000, SAMPLE_RATE)
    if rng.random() < 0.5:
        narrow = sosfilt(butter(2, 300, "highpass", fs=SAMPLE_RATE, output="sos"), narrow).astype(np.float32)
    return narrow


def _reverberate(samples: Samples, rng: Generator) -> Samples:
    length = int(rng.uniform(0.15, 0.6) * SAMPLE_RATE)  # the time in which the echo falls by 60 dB
    response = rng.standard_normal(length) * 10 ** (-3 * np.arange(length) / length)
    response *= rng.uniform(0.2, 1) / np.linalg.norm(response)
    response[0] = 1
    return np.asarray(fftconvolve(samples, response.astype(np.float32))[: len(samples)])


def _level(samples: Samples) -> float:
    return max(float(np.sqrt(np.mean(np.square(samples)))), 1e-6)
