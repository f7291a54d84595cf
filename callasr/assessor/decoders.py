"""Recognisers that threads take turns with."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from os import PathLike
from pathlib import Path
from queue import LifoQueue
from typing import TYPE_CHECKING

from callasr.course import Course
from callasr.errors import InputError, KaldiError
from callasr.records import Exercise, NBest

if TYPE_CHECKING:
    from callasr.asr.recognizer import Recognizer
    from callasr.audio import Audio


class Decoders:
    """Decodes up to `count` recordings at once. Each recogniser is loaded when it is first needed.

    One recogniser serves all courses, unless the model has a language of its own that was made for one of them.
    """

    def __init__(self, model: str | PathLike[str] | None, count: int, fast: bool) -> None:
        self._model, self._count, self._fast = model, count, fast
        # Each place holds its recognisers by whether they use the model's own language.
        self._idle: LifoQueue[dict[bool, Recognizer]] = LifoQueue()
        for _ in range(count):
            self._idle.put({})

    def recognize(self, audio: "Audio", exercise: Exercise, course: Course) -> NBest:
        """`course` is the exercise's, or an empty one."""
        from callasr.audio import samples_of

        if not self._count:
            raise InputError("only typed answers are judged here. Send text in place of audio.")
        samples = samples_of(audio)
        with self._borrowed(course) as recognizer:
            try:
                return recognizer.recognize(samples, exercise)
            except KaldiError:  # Kaldi died during this recording, and the next call replaces it
                return recognizer.recognize(samples, exercise)

    def warm_up(self, course: Course) -> None:
        with ExitStack() as stack:
            for _ in range(self._count):
                stack.enter_context(self._borrowed(course)).warm_up()

    def close(self) -> None:
        for place in [self._idle.get() for _ in range(self._idle.qsize())]:
            for recognizer in place.values():
                recognizer.close()
            self._idle.put({})

    @contextmanager
    def _borrowed(self, course: Course) -> Iterator["Recognizer"]:
        from callasr.asr.language.folder import is_made_for
        from callasr.asr.model import LANGUAGE
        from callasr.asr.recognizer import Recognizer

        is_own = self._model is not None and is_made_for(course, Path(self._model) / LANGUAGE)
        place = self._idle.get()
        try:
            if is_own not in place:
                place[is_own] = Recognizer(self._model, course, fast=self._fast)
            yield place[is_own]
        finally:
            self._idle.put(place)
