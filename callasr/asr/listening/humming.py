"""Telling a hum from a word. The voice detector takes it for speech, and the listeners make "nine" or "oh" of it."""

import re
from collections.abc import Sequence

import numpy as np

from callasr.audio import SAMPLE_RATE, Samples

_WRITTEN = re.compile("[ua]?[hm]{2,}|[uea]h+|um+|erm?")
_FRAME = 512
_SHORTEST = 0.4  # seconds; "new" and "moon" are as dull as a hum, but not for so long
_DULLNESS = {500: -10, 1000: -18}  # with closed lips, the sound above each frequency stays this many dB below the rest
_MOST_WORDS = 2  # more are speech, however dull the microphone


def is_hum(words: Sequence[str], samples: Samples) -> bool:
    """`words` are what the listeners made of the samples. None at all count too."""
    if all(map(_WRITTEN.fullmatch, words)):
        return True
    if len(words) > _MOST_WORDS:
        return False
    frames = np.lib.stride_tricks.sliding_window_view(samples, _FRAME)[:: _FRAME // 2]
    frequencies = np.fft.rfftfreq(_FRAME, 1 / SAMPLE_RATE)
    power = np.abs(np.fft.rfft(frames * np.hanning(_FRAME))) ** 2 * ((frequencies > 80) & (frequencies < 4000))
    loud = power[power.sum(axis=1) > power.sum(axis=1).max() / 30]
    return len(loud) * _FRAME / 2 >= _SHORTEST * SAMPLE_RATE and all(
        np.mean(loud @ (frequencies >= edge) < loud @ (frequencies < edge) * 10 ** (decibels / 10)) >= 0.9
        for edge, decibels in _DULLNESS.items()
    )
