"""Samples as the recogniser takes them: one channel at 16 kHz, at a usable level."""

import numpy as np
from numpy.typing import NDArray

from callasr.errors import AudioError

SAMPLE_RATE = 16000
_QUIET_PEAK = 0.1

Samples = NDArray[np.float32]


def mono(channels: Samples) -> Samples:
    """The mean of the channels, or the loudest one where the others are silent or would cancel it."""
    if not np.isfinite(channels).all():
        raise AudioError("some samples are not numbers. Export the recording again.")
    if len(channels) == 1:
        return channels[0]
    mean, spread = channels.mean(axis=0), channels.std(axis=1, dtype=np.float64)
    return mean if mean.std(dtype=np.float64) > 0.75 * spread.max() else channels[spread.argmax()].copy()


def levelled(samples: Samples) -> Samples:
    """Bring very quiet speech up and overloud floats down. Steady noise stays as it is, lest it be taken for speech."""
    peak = float(np.abs(samples).max(initial=0))
    if peak > 1:
        return samples / np.float32(peak)
    if 1e-4 < peak < _QUIET_PEAK and len(samples) >= 1600:
        loudness = samples[: len(samples) // 320 * 320].reshape(-1, 320).std(axis=1)
        pauses, speech = np.quantile(loudness, [0.1, 0.95])
        if speech > 3 * pauses:
            return samples * np.float32(_QUIET_PEAK / peak)
    return samples
