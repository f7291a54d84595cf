"""What every judge offers, and the folder in which it is stored.

To add a method, subclass `Judge`, implement `fit`, `score`, `write` and `read`, and name the class in `METHODS`.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

from callasr.errors import InputError
from callasr.files import atomic_folder, damaged_file, folder_digests
from callasr.records import Answer, Exercise, Feedback, Hypothesis, Verdict
from callasr.text.readings import has_figures, nearest_reading

if TYPE_CHECKING:
    from callasr.course import Course

# Imported on first use, so that no method pays for another's libraries.
METHODS = {
    "default": "callasr.judge.default:DefaultJudge",
    "lookup": "callasr.judge.lookup:LookupJudge",
    "rules": "callasr.judge.rules:RulesJudge",
    "ensemble": "callasr.judge.ensemble:EnsembleJudge",
}
STRICTNESSES = ("balanced", "lenient")
_HEADER = "judge.json"


@dataclass(frozen=True, slots=True)
class Scored:
    """The hypothesis that a method chose to judge, and the probability that the answer is right."""

    selected: Hypothesis
    probability: float
    unclear: bool = False  # a right reading of the recording is nearly as likely as the wrong one
    barred: bool = False  # it says something else, which no strictness accepts


class Judge(ABC):
    """Accepts or rejects answers to a course's prompts. Make one with `Judge.train` or `Judge.load`."""

    method: ClassVar[str]
    version: ClassVar[int] = 1  # of the method's stored files

    def __init__(self, course: "Course") -> None:
        self.course = course

    @staticmethod
    def train(
        course: "Course",
        answers: Iterable[Answer] = (),
        method: str = "default",
        settings: Mapping[str, Any] | None = None,
    ) -> "Judge":
        """Learn from the course and from those of the answers that have a label."""
        labelled = [with_exercise(answer, course) for answer in answers if answer.label is not None]
        return _method_class(method).fit(course, labelled, settings or {})

    @staticmethod
    def load(folder: Path | str, course: "Course") -> "Judge":
        """Open a saved judge. The course may have changed since it was trained."""
        folder = Path(folder)
        if not (folder / _HEADER).is_file():
            raise InputError(f"this is not a judge, as it has no {_HEADER}. Make one with callasr train-judge.", folder)
        try:
            header = json.loads((folder / _HEADER).read_bytes())
            method, version, digests = header["method"], header["version"], dict(header["files"])
            is_newer = method not in METHODS or version > _method_class(method).version
        except (ValueError, KeyError, TypeError) as error:
            raise _damaged(folder, _HEADER) from error
        if is_newer:
            raise InputError("a newer callasr wrote this judge. Upgrade callasr, or train the judge again.", folder)
        if name := damaged_file(folder, digests):
            raise _damaged(folder, name)
        return _method_class(method).read(folder, course)

    def save(self, folder: Path | str) -> None:
        with atomic_folder(Path(folder)) as partial:
            self.write(partial)
            header = {"method": self.method, "version": self.version, "files": folder_digests(partial)}
            (partial / _HEADER).write_text(json.dumps(header, indent=1))

    def judge(self, answers: Iterable[Answer], strictness: str = "balanced") -> list[Verdict]:
        """One verdict for each answer, in order. Rejects carry feedback. Threads may share a judge."""
        verdicts = []
        for verdict, scored, answer in self._decisions(answers, strictness):
            feedback = self._objection(verdict, scored, answer)
            verdicts.append(replace(verdict, accept=False, feedback=feedback) if feedback else verdict)
        return verdicts

    def decide(self, answers: Iterable[Answer], strictness: str = "balanced") -> list[Verdict]:
        """The verdicts on the words alone and without feedback, which is quicker."""
        return [verdict for verdict, _, _ in self._decisions(answers, strictness)]

    def _decisions(self, answers: Iterable[Answer], strictness: str) -> Iterator[tuple[Verdict, Scored, Answer]]:
        if strictness not in STRICTNESSES:
            raise InputError(f"there is no strictness {strictness!r}. Choose {' or '.join(STRICTNESSES)}.")
        answers = list(answers)
        found = [with_exercise(answer, self.course) for answer in answers]
        spoken = [answer for answer in found if answer.nbest[0].text]
        scores = iter(self.score(spoken) if spoken else ())
        for answer, placed in zip(answers, found, strict=True):
            scored = next(scores) if placed.nbest[0].text else Scored(answer.nbest[0], 0.0)
            yield verdict_on(answer, scored, self.threshold(strictness)), scored, placed

    def _objection(self, verdict: Verdict, scored: Scored, answer: Answer) -> Feedback | None:
        from callasr.judge import feedback

        if not verdict.accept:
            return feedback.unclear(scored.selected.text) if scored.unclear else self.explain(scored, answer)
        least, scores = exercise_of(answer).least_pronunciation, verdict.pronunciation
        if least is not None and scores is not None and scores.total < least:
            return feedback.mispronounced(scored.selected.text, scores)
        return None

    def threshold(self, strictness: str) -> float:
        """The least probability that is accepted."""
        return 0.5

    def explain(self, scored: Scored, answer: Answer) -> Feedback:
        """Why the answer was rejected."""
        from callasr.judge.feedback import explain

        return explain(scored.selected.text, exercise_of(answer))

    @classmethod
    @abstractmethod
    def fit(cls, course: "Course", answers: Sequence[Answer], settings: Mapping[str, Any]) -> Self:
        """Train on answers that all have a label and an exercise. There may be none."""

    @abstractmethod
    def score(self, answers: Sequence[Answer]) -> Sequence[Scored]:
        """Score one or more answers, each with its exercise and with words in its 1-best."""

    @abstractmethod
    def write(self, folder: Path) -> None:
        """Store the method's files, none of them pickled, in an empty folder."""

    @classmethod
    @abstractmethod
    def read(cls, folder: Path, course: "Course") -> Self:
        """Open what `write` stored. The files have been checked against their digests."""


def with_exercise(answer: Answer, course: "Course") -> Answer:
    """An answer keeps its own exercise, even one that the course lacks. Figures are read as the exercise reads them."""
    exercise = answer.exercise or course.find(answer.prompt, answer.origin)
    if any(hypothesis.raw and has_figures(hypothesis.raw) for hypothesis in answer.nbest):
        answer = replace(answer, nbest=tuple(_with_figures_read(one, exercise) for one in answer.nbest))
    return answer if answer.exercise else replace(answer, exercise=exercise)


def _with_figures_read(hypothesis: Hypothesis, exercise: Exercise) -> Hypothesis:
    text = nearest_reading(hypothesis.raw, exercise.responses) if hypothesis.raw else hypothesis.text
    return hypothesis if text == hypothesis.text else replace(hypothesis, text=text, words=())


def exercise_of(answer: Answer) -> Exercise:
    """Of an answer that `Judge.train` or `Judge.judge` has handed to a method."""
    assert answer.exercise
    return answer.exercise


def verdict_on(answer: Answer, scored: Scored, threshold: float) -> Verdict:
    """Without feedback. Silence is rejected whatever its score."""
    spoken = bool(scored.selected.text)
    probability = float(scored.probability) if spoken else 0.0
    return Verdict(answer, spoken and not scored.barred and probability >= threshold, probability, scored.selected)


def require_labels(answers: Sequence[Answer], method: str, least: int) -> None:
    """Stop unless there are that many right answers to learn from, and that many wrong ones."""
    right = sum(answer.label is not None and answer.label.language for answer in answers)
    if min(right, len(answers) - right) < least:
        raise InputError(
            f"{method} learns from labelled answers, at least {least} right and {least} wrong, but has {right} and "
            f"{len(answers) - right}. Give it sheets with labels, or use the default method, which needs none."
        )


def _method_class(method: str) -> type[Judge]:
    if method not in METHODS:
        raise InputError(f"there is no method {method!r}. Choose one of {', '.join(METHODS)}.")
    module, name = METHODS[method].split(":")
    return getattr(import_module(module), name)


def _damaged(folder: Path, name: str) -> InputError:
    return InputError(
        f"this judge's {name} is missing or damaged. Copy the folder again, or train the judge again.", folder
    )
