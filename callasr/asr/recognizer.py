"""The recogniser as programs use it."""

import threading
from os import PathLike
from pathlib import Path
from typing import Self

import numpy as np

from callasr.asr.decoder import Decoder
from callasr.asr.language import language_folder
from callasr.asr.model import Model
from callasr.audio import MAX_SECONDS, SAMPLE_RATE, Samples, read_audio
from callasr.errors import AudioError, CallasrError
from callasr.formats.course import Course
from callasr.records import NBest


class Recognizer:
    """`model` is a model's folder, or the bundled one by default. With a course, the LMs are built from it.

    It works on one thread. Calls from several threads take turns.
    """

    def __init__(self, model: str | PathLike[str] | None = None, course: Course | None = None, nbest: int = 10) -> None:
        if nbest < 1:
            raise CallasrError("nbest must be 1 or more.")
        loaded = Model.load(model)
        self._course, self._nbest = course, nbest
        self._decoder = Decoder(loaded, language_folder(loaded, course))
        self._turn = threading.Lock()

    def recognize(self, audio: str | PathLike[str] | bytes | Samples, prompt: str | None = None) -> NBest:
        """The hypotheses for a recording: its path, its bytes, or its samples (mono floats at 16 kHz)."""
        if prompt is not None and self._course is not None:
            prompt = self._course.find(prompt).prompt
        if isinstance(audio, np.ndarray):
            samples = _checked(audio)
        else:
            samples = read_audio(audio if isinstance(audio, bytes) else Path(audio))
        with self._turn:
            return self._decoder.decode(samples, prompt, self._nbest)[0]

    def close(self) -> None:
        """End Kaldi's process."""
        self._decoder.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _checked(samples: Samples) -> Samples:
    if samples.ndim != 1 or len(samples) > MAX_SECONDS * SAMPLE_RATE or not np.isfinite(samples).all():
        raise AudioError(f"samples must be one row of finite numbers, at 16 kHz, for at most {MAX_SECONDS} seconds.")
    return samples.astype(np.float32, copy=False)
