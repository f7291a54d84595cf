"""Judging one answer at a time, with the models kept loaded."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from os import PathLike
from queue import LifoQueue
from typing import TYPE_CHECKING, Self

from callasr.course import Course
from callasr.errors import InputError, KaldiError
from callasr.formats.nbest import check_length
from callasr.judge.base import Judge
from callasr.records import Answer, Hypothesis, NBest, Verdict
from callasr.text.normalise import normalise

if TYPE_CHECKING:
    from callasr.asr.recognizer import Recognizer
    from callasr.audio import Audio

AnyPath = str | PathLike[str]


def open_judge(judge: Judge | AnyPath | None, course: Course) -> Judge:
    """A judge as it is, the one in a folder, or else the default one, which needs only the course."""
    if judge is None:
        return Judge.train(course)
    return judge if isinstance(judge, Judge) else Judge.load(str(judge), course)


class Assessor:
    """Judges spoken and typed answers to a course's prompts. Threads may share one.

    `model` and `judge` default to the bundled recogniser and the default judge. Each is loaded when it is first
    needed, so typed answers need neither Kaldi nor a model. Up to `decoders` recordings are decoded at once.
    """

    def __init__(
        self,
        course: Course | AnyPath,
        model: AnyPath | None = None,
        judge: Judge | AnyPath | None = None,
        strictness: str = "balanced",
        decoders: int = 1,
    ) -> None:
        self.course = course if isinstance(course, Course) else Course.load(course)
        self.decoders = decoders
        self._model, self._judge, self._strictness = model, judge, strictness
        self._judging = threading.Lock()
        self._idle: LifoQueue[Recognizer | None] = LifoQueue()  # None is a place for one that is not loaded yet
        for _ in range(decoders):
            self._idle.put(None)

    def assess(self, prompt: str, audio: "Audio | None" = None, *, text: str | None = None) -> Verdict:
        """Judge a recording (its path, its bytes, an open file, or mono samples at 16 kHz), or else a typed answer."""
        prompt = self.course.find(prompt).prompt
        if audio is not None and text is None:
            nbest = self._recognize(audio, prompt)
        elif text is not None and audio is None:
            nbest = (Hypothesis(normalise(check_length(text))),)
        else:
            raise InputError("an answer is either audio or text. Give exactly one of them.")
        with self._judging:
            self._judge = open_judge(self._judge, self.course)
            return self._judge.judge([Answer("answer", prompt, nbest)], self._strictness)[0]

    def warm_up(self) -> None:
        """Load and run everything now, so that the first learner does not wait."""
        import numpy as np

        exercise = next(iter(self.course))
        self.assess(exercise.prompt, text=f"{exercise.responses[0]} is it")
        hiss = np.random.default_rng(0).normal(0, 0.01, 16000).astype(np.float32)
        with ExitStack() as stack:
            for _ in range(self.decoders):
                stack.enter_context(self._recognizer()).recognize(hiss, exercise.prompt)

    def close(self) -> None:
        """End the Kaldi processes that are idle. They start again if another recording comes."""
        for recognizer in [self._idle.get() for _ in range(self._idle.qsize())]:
            if recognizer is not None:
                recognizer.close()
            self._idle.put(None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _recognize(self, audio: "Audio", prompt: str) -> NBest:
        from callasr.audio import samples_of

        if not self.decoders:
            raise InputError("only typed answers are judged here. Send text in place of audio.")
        samples = samples_of(audio)
        with self._recognizer() as recognizer:
            try:
                return recognizer.recognize(samples, prompt)
            except KaldiError:  # Kaldi died during this recording, and the next call replaces it
                return recognizer.recognize(samples, prompt)

    @contextmanager
    def _recognizer(self) -> Iterator["Recognizer"]:
        from callasr.asr.recognizer import Recognizer

        recognizer = self._idle.get()
        try:
            recognizer = recognizer or Recognizer(self._model, self.course)
            yield recognizer
        finally:
            self._idle.put(recognizer)
