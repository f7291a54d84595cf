"""The recogniser as programs use it."""

import threading
from os import PathLike
from typing import Self

from callasr.asr.decode.decoder import Decoder
from callasr.asr.language.folder import language_folder
from callasr.asr.model import Model
from callasr.audio import Audio, samples_of
from callasr.course import Course
from callasr.errors import CallasrError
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

    def recognize(self, audio: Audio, prompt: str | None = None) -> NBest:
        """The hypotheses for a recording: its path, its bytes, an open file, or mono samples at 16 kHz."""
        if prompt is not None and self._course is not None:
            prompt = self._course.find(prompt).prompt
        samples = samples_of(audio)
        with self._turn:
            return self._decoder.decode(samples, prompt, self._nbest)[0]

    def close(self) -> None:
        """End Kaldi's process."""
        self._decoder.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
