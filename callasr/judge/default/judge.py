"""Training, storing and using the default judge."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np

from callasr import files
from callasr.errors import InputError
from callasr.formats.course import Course, Exercise
from callasr.judge.base import Judge, Scored
from callasr.judge.cleaning import clean
from callasr.judge.default import thresholds
from callasr.judge.default.course_model import CourseModel
from callasr.judge.default.label_model import LabelModel, Training
from callasr.judge.default.logistic import Floats
from callasr.judge.default.phrasing import canonical, in_words_of
from callasr.judge.default.scorer import Scorer
from callasr.judge.feedback import explain
from callasr.judge.folds import speaker_folds
from callasr.records import Answer, Feedback

_COURSE_FILE, _LABEL_FILE = "course.json", "labels.json"
_FOLDS = 5
_MOST_DOUBT = 0.25  # of an unlisted answer that feedback may suggest
_LEAST_NAMED = 0.25
_CHANCE_LOSS = 2.0  # a difference in summed log loss that says nothing


class DefaultJudge(Judge):
    method = "default"

    def __init__(self, course: Course, model: CourseModel, labels: LabelModel, limits: dict[str, float]) -> None:
        super().__init__(course)
        references = cache(lambda prompt: model.reference(course.find(prompt)))
        self._scorer = Scorer(model, labels, lambda prompt: references(course.find(prompt).prompt))
        self._thresholds = limits

    @classmethod
    def fit(cls, course: Course, answers: Sequence[Answer], settings: Mapping[str, Any]) -> Self:
        if settings:
            raise InputError(f'the default judge has no settings. Remove "{min(settings)}".')
        judge = cls(course, _cached_course_model(course), LabelModel(), thresholds.WITHOUT_LABELS)
        if answers:
            judge._learn(answers)
        return judge

    def _learn(self, answers: Sequence[Answer]) -> None:
        training = Training(answers, self._scorer.model, self._scorer.reference)
        folds = speaker_folds(answers, _FOLDS)
        # Only named speakers can be kept out of training, so where enough answers have one, those alone steer.
        named = np.array([answer.speaker is not None for answer in answers])
        spoken = np.array([bool(answer.nbest[0].text) for answer in answers])
        steering = np.flatnonzero(spoken & named if named.mean() >= _LEAST_NAMED else spoken)
        held_out = [replace(answers[row], others=()) for row in steering.tolist()]
        right = np.array([bool(answer.label and answer.label.language) for answer in held_out])

        def out_of_fold(consistent: bool) -> Floats:
            scorers = [replace(self._scorer, labels=training.fit(folds != fold, consistent)) for fold in range(_FOLDS)]
            pairs = zip(held_out, folds[steering], strict=True)
            return np.array([scorers[fold].score(answer).probability for answer, fold in pairs])

        probabilities = {consistent: out_of_fold(consistent) for consistent in (True, False)}
        loss = {consistent: -np.log(np.where(right, p, 1 - p) + 1e-4).sum() for consistent, p in probabilities.items()}
        consistent = bool(loss[True] < loss[False] + _CHANCE_LOSS)
        self._scorer = replace(self._scorer, labels=training.fit(np.ones(len(answers), dtype=bool), consistent))
        self._thresholds = thresholds.choose(held_out, probabilities[consistent])

    def score(self, answers: Sequence[Answer]) -> list[Scored]:
        return [self._scorer.score(answer) for answer in answers]

    def threshold(self, strictness: str) -> float:
        return self._thresholds[strictness]

    def explain(self, scored: Scored, exercise: Exercise) -> Feedback:
        heard, reference = scored.selected.text, self._scorer.reference(exercise.prompt)
        comparison, responses = reference.compare(heard), exercise.responses
        if comparison.match.edits:
            # Corrections keep to the learner's own phrasing, and false starts are no faults.
            if comparison.faults.get("doubt", 0) < _MOST_DOUBT:
                rephrased = in_words_of(heard, comparison.match.expected)
                responses += (rephrased,) if rephrased and not reference.is_listed_mistake(rephrased) else ()
            if "restart" in comparison.faults:
                heard = clean(heard).text
        elif self._scorer.labels.ruling(reference.read(scored.selected, exact=True)) is False:
            # The labels overrule the course, so this answer must not be suggested.
            others = tuple(
                other for other in responses if other.removesuffix(" please") != heard.removesuffix(" please")
            )
            responses = tuple(other for other in others if canonical(other) != comparison.text) or others or responses
        return explain(heard, replace(exercise, responses=responses))

    def write(self, folder: Path) -> None:
        _write_course_model(self._scorer.model, folder)
        labels = self._scorer.labels
        learned = {"thresholds": self._thresholds, "rulings": labels.rulings, "weights": labels.weights}
        (folder / _LABEL_FILE).write_text(json.dumps(learned, indent=0))

    @classmethod
    def read(cls, folder: Path, course: Course) -> Self:
        learned = json.loads((folder / _LABEL_FILE).read_bytes())
        labels = LabelModel(learned["weights"], learned["rulings"])
        return cls(course, _read_course_model(folder), labels, learned["thresholds"])


def _write_course_model(model: CourseModel, folder: Path) -> None:
    (folder / _COURSE_FILE).write_text(json.dumps(model.to_json()))


def _read_course_model(folder: Path) -> CourseModel:
    return CourseModel.from_json(json.loads((folder / _COURSE_FILE).read_bytes()))


def _cached_course_model(course: Course) -> CourseModel:
    package = Path(__file__).parents[2]
    code = [
        files.file_digest(path) for part in ("judge/default", "text") for path in sorted(package.glob(f"{part}/*.py"))
    ]
    name = f"judges/{files.digest(course.digest, code)}"
    folder = files.cached(name, lambda folder: _write_course_model(CourseModel.fit(course), folder))
    try:
        return _read_course_model(folder)
    except (OSError, ValueError):  # a damaged cache costs time only
        return CourseModel.fit(course)
