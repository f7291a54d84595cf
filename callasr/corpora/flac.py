"""Storing the recordings that a recipe makes."""

import io
from pathlib import Path

import numpy as np
import soundfile

from callasr.audio import SAMPLE_RATE, Samples


def write_flac(path: Path, samples: Samples) -> None:
    buffer = io.BytesIO()  # libsndfile's own writer would not say that the disk is full
    soundfile.write(buffer, samples / max(1, np.abs(samples).max()), SAMPLE_RATE, format="FLAC")
    path.write_bytes(buffer.getvalue())
