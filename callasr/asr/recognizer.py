"""The recogniser as programs use it."""

import threading
from os import PathLike
from typing import Self

from callasr.asr.decode.decoder import Decoder
from callasr.asr.language.folder import is_made_for, language_folder
from callasr.asr.model import Model
from callasr.audio import Audio, stream_of
from callasr.course import Course
from callasr.errors import CallasrError
from callasr.records import Exercise, NBest


class Recognizer:
    """`model` is a model's folder, or the bundled one by default. `fast` leaves its second listener out.

    It works on one thread. Calls from several threads take turns, and several recognisers share the large weights.
    """

    def __init__(
        self,
        model: str | PathLike[str] | None = None,
        course: Course | None = None,
        nbest: int = 10,
        fast: bool = False,
    ) -> None:
        if nbest < 1:
            raise CallasrError("nbest must be 1 or more.")
        loaded = Model.load(model, fast=fast)
        language = language_folder(loaded, course)
        self._course, self._nbest = course, nbest
        self._decoder = Decoder(loaded, language, is_made_for(course, language))
        self._turn = threading.Lock()

    def recognize(self, audio: Audio, prompt: str | Exercise | None = None) -> NBest:
        """The hypotheses for a recording: its path, its bytes, an open file, or mono samples at 16 kHz.

        `prompt` is one of the course's, or any exercise.
        """
        if isinstance(prompt, str) and self._course is not None:
            prompt = self._course.find(prompt)
        blocks = stream_of(audio)
        with self._turn:
            return self._decoder.decode(blocks, prompt, self._nbest)[0]

    def warm_up(self) -> None:
        """Load all that the first recording would have to wait for."""
        with self._turn:
            self._decoder.warm_up()

    def close(self) -> None:
        """End Kaldi's process."""
        self._decoder.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
