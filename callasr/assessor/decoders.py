"""Recognisers that threads take turns with."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from os import PathLike
from queue import LifoQueue
from typing import TYPE_CHECKING

from callasr.errors import InputError, KaldiError
from callasr.records import Exercise, NBest

if TYPE_CHECKING:
    from callasr.asr.recognizer import Recognizer
    from callasr.audio import Audio


class Decoders:
    """Decodes up to `count` recordings at once. Each recogniser is loaded when it is first needed."""

    def __init__(self, model: str | PathLike[str] | None, count: int, fast: bool) -> None:
        self._model, self._count, self._fast = model, count, fast
        self._idle: LifoQueue[Recognizer | None] = LifoQueue()  # None is a place for one that is not loaded yet
        for _ in range(count):
            self._idle.put(None)

    def recognize(self, audio: "Audio", exercise: Exercise) -> NBest:
        from callasr.audio import samples_of

        if not self._count:
            raise InputError("only typed answers are judged here. Send text in place of audio.")
        samples = samples_of(audio)
        with self._borrowed() as recognizer:
            try:
                return recognizer.recognize(samples, exercise)
            except KaldiError:  # Kaldi died during this recording, and the next call replaces it
                return recognizer.recognize(samples, exercise)

    def warm_up(self, exercise: Exercise) -> None:
        import numpy as np

        hiss = np.random.default_rng(0).normal(0, 0.01, 16000).astype(np.float32)
        with ExitStack() as stack:
            for _ in range(self._count):
                stack.enter_context(self._borrowed()).recognize(hiss, exercise)

    def close(self) -> None:
        for recognizer in [self._idle.get() for _ in range(self._idle.qsize())]:
            if recognizer is not None:
                recognizer.close()
            self._idle.put(None)

    @contextmanager
    def _borrowed(self) -> Iterator["Recognizer"]:
        from callasr.asr.recognizer import Recognizer

        recognizer = self._idle.get()
        try:
            recognizer = recognizer or Recognizer(self._model, fast=self._fast)
            yield recognizer
        finally:
            self._idle.put(recognizer)
