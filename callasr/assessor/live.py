"""Judging one answer at a time, with the models kept loaded."""

import copy
import threading
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Self

from callasr.assessor.decoders import Decoders
from callasr.course import Course, make_exercise
from callasr.errors import InputError
from callasr.formats.nbest import check_length
from callasr.formats.problems import quoted
from callasr.judge.base import Judge
from callasr.records import Answer, Exercise, Hypothesis, NBest, Verdict
from callasr.text.normalise import normalise

if TYPE_CHECKING:
    from callasr.audio import Audio

AnyPath = str | PathLike[str]

MAX_OWN_SENTENCES = 1000  # that the patterns of one call may stand for; more would keep other learners waiting
_NO_PROMPT = "…"


def open_judge(judge: Judge | AnyPath | None, course: Course) -> Judge:
    """A judge as it is, the one in a folder, or else the default one, which needs only the course."""
    if judge is None:
        return Judge.train(course)
    return judge if isinstance(judge, Judge) else Judge.load(str(judge), course)


class Assessor:
    """Judges spoken and typed answers, to a course's prompts or to an exercise that comes with the answer.

    `model` and `judge` default to the bundled recogniser and the default judge. Each is loaded when it is first
    needed, so typed answers need neither Kaldi nor a recogniser. Threads may share an Assessor, and up to `decoders`
    recordings are decoded at once. `fast` leaves out the second listener.
    """

    def __init__(
        self,
        course: Course | AnyPath | None = None,
        model: AnyPath | None = None,
        judge: Judge | AnyPath | None = None,
        strictness: str = "balanced",
        decoders: int = 1,
        fast: bool = False,
    ) -> None:
        self.course = Course([]) if course is None else course if isinstance(course, Course) else Course.load(course)
        self.decoders = decoders
        self._decoders = Decoders(model, decoders, fast)
        self._named_judge, self._strictness = judge, strictness
        self._judge: Judge | None = None
        self._opening = threading.Lock()

    def with_course(self, course: Course) -> Self:
        """An Assessor for another course, which shares this one's recognisers."""
        other = copy.copy(self)
        other.course, other._judge, other._opening = course, None, threading.Lock()
        return other

    def assess(
        self,
        prompt: str | Exercise,
        audio: "Audio | None" = None,
        *,
        text: str | None = None,
        responses: Sequence[str] = (),
        mistakes: Sequence[str] = (),
        strictness: str | None = None,
    ) -> Verdict:
        """Judge a recording (its path, its bytes, an open file, or mono samples at 16 kHz), or else a typed answer.

        `prompt` is a prompt or an id of the course, or an Exercise. With `responses`, it is any text, and the course
        is not asked. They and `mistakes` are written as in a course.
        """
        exercise = self._exercise(prompt, responses, mistakes)
        nbest: NBest
        if audio is not None and text is None:
            is_listed = isinstance(prompt, str) and not responses
            nbest = self._decoders.recognize(audio, exercise, self.course if is_listed else Course([]))
        elif text is not None and audio is None:
            nbest = (Hypothesis(normalise(check_length(text)), raw=text),)
        else:
            raise InputError("an answer is either audio or text. Give exactly one of them.")
        answer = Answer("answer", exercise.prompt, nbest, exercise=exercise, typed=audio is None)
        return self._opened_judge().judge([answer], strictness or self._strictness)[0]

    def warm_up(self) -> None:
        """Load and run everything now, so that the first learner does not wait."""
        exercise = make_exercise("Order a drink", ["I would like two cups of tea"])
        if self._opened_judge().method != "default":  # it may know only its course's exercises
            exercise = next(iter(self.course), exercise)
        for text in ("Could I get 2 teas?", "I wants two cup of tee"):  # between them, they need all of the judge
            self.assess(exercise, text=text)
        self._decoders.warm_up(self.course)

    def close(self) -> None:
        """End the Kaldi processes that are idle. They start again if another recording comes."""
        self._decoders.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _opened_judge(self) -> Judge:
        with self._opening:
            self._judge = self._judge or open_judge(self._named_judge, self.course)
            return self._judge

    def _exercise(self, prompt: str | Exercise, responses: Sequence[str], mistakes: Sequence[str]) -> Exercise:
        if responses:
            shown = prompt if isinstance(prompt, str) else prompt.prompt
            return make_exercise(shown.strip() or _NO_PROMPT, responses, mistakes, max_sentences=MAX_OWN_SENTENCES)
        if isinstance(prompt, str) and not len(self.course):
            raise InputError("there is no course to find the prompt in. Give the right answers as responses.")
        exercise = self.course.find(prompt) if isinstance(prompt, str) else prompt
        if not mistakes:
            return exercise
        added = make_exercise(exercise.prompt, mistakes, max_sentences=MAX_OWN_SENTENCES).responses
        if both := set(added).intersection(exercise.responses):
            raise InputError(f"{quoted(min(both))} is both a response and a mistake. Give the responses too.")
        return replace(exercise, mistakes=(*exercise.mistakes, *added))
