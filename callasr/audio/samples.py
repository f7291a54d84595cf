"""Samples as the recogniser takes them: one channel at 16 kHz, at a usable level."""

from collections import defaultdict
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from callasr.errors import AudioError

SAMPLE_RATE = 16000
_QUIET_PEAK = 0.1
_FRAME = 320  # samples, in which loudness is measured

Samples = NDArray[np.float32]


class _Meter:
    """Measures each channel of some blocks and, in a last row, their mean."""

    def __init__(self) -> None:
        self.energy, self.peaks = np.zeros(1), np.zeros(1)
        self.loudness: list[Samples] = []

    def add(self, block: Samples) -> None:
        rows = np.vstack([block, block.mean(axis=0)]) if len(block) > 1 else block
        self.peaks = np.maximum(self.peaks, np.abs(rows).max(axis=1))
        if not np.isfinite(self.peaks).all():
            raise AudioError("some samples are not numbers. Export the recording again.")
        if len(block) > 1:
            self.energy = self.energy + rows.var(axis=1, dtype=np.float64) * rows.shape[1]
        whole = rows.shape[1] // _FRAME
        self.loudness.append(rows[:, : whole * _FRAME].reshape(len(rows), whole, _FRAME).std(axis=2))

    @cached_property
    def row(self) -> int:
        """The mean of the channels, or the loudest one where the others are silent or would cancel it."""
        return -1 if self.energy[-1] > 0.75**2 * self.energy.max() else int(self.energy.argmax())


class Mixer:
    """Makes one levelled channel of a recording's blocks, once it has measured them all."""

    def __init__(self) -> None:
        self._meters: dict[int, _Meter] = defaultdict(_Meter)  # by the number of channels, which joined files change
        self.samples = 0

    def measure(self, block: Samples) -> None:
        self._meters[len(block)].add(block)
        self.samples += block.shape[1]

    def mix(self, block: Samples) -> Samples:
        row = self._meters[len(block)].row
        samples = block.mean(axis=0) if row < 0 else block[row]
        return samples / np.float32(self._divisor)

    def ends_in_silence(self) -> bool:
        """Whether the last fifth of a second is much quieter than the speech."""
        return len(self._loudness) > 10 and self._loudness[-10:].max() < 0.1 * np.quantile(self._loudness, 0.95)

    @cached_property
    def _loudness(self) -> Samples:
        return np.concatenate([block[meter.row] for meter in self._meters.values() for block in meter.loudness])

    @cached_property
    def _divisor(self) -> float:
        """Bring very quiet speech up and overloud floats down. Steady noise stays, lest it be taken for speech."""
        peak = max(float(meter.peaks[meter.row]) for meter in self._meters.values())
        if 1e-4 < peak < _QUIET_PEAK and len(self._loudness) >= 5:
            pauses, speech = np.quantile(self._loudness, [0.1, 0.95])
            if speech > 3 * pauses:
                return peak / _QUIET_PEAK
        return max(peak, 1)
