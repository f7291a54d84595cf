"""Making, storing and opening the default judge."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from callasr import files
from callasr.cache import cached
from callasr.course import Course, Exercise
from callasr.errors import InputError
from callasr.judge.base import Judge, Scored, exercise_of
from callasr.judge.default import thresholds
from callasr.judge.default.advice import advise
from callasr.judge.default.course_model import CourseModel
from callasr.judge.default.label_model import LabelModel
from callasr.judge.default.scorer import Scorer
from callasr.judge.default.second_opinion import SecondOpinion
from callasr.judge.default.training import learn
from callasr.records import Answer, Feedback

_COURSE_FILE, _LABEL_FILE = "course.json", "labels.json"


class DefaultJudge(Judge):
    method = "default"

    def __init__(self, course: Course, scorer: Scorer, limits: dict[str, float]) -> None:
        super().__init__(course)
        self.scorer, self._thresholds = scorer, limits

    @classmethod
    def fit(cls, course: Course, answers: Sequence[Answer], settings: Mapping[str, Any]) -> Self:
        if settings:
            raise InputError(f'the default judge has no settings. Remove "{min(settings)}".')
        scorer = _untaught(course, _cached_course_model(course))
        return cls(course, *learn(scorer, answers)) if answers else cls(course, scorer, thresholds.WITHOUT_LABELS)

    def score(self, answers: Sequence[Answer]) -> list[Scored]:
        return [self.scorer.score(answer) for answer in answers]

    def threshold(self, strictness: str) -> float:
        return self._thresholds[strictness]

    def explain(self, scored: Scored, answer: Answer) -> Feedback:
        return advise(self.scorer, scored.selected.text, exercise_of(answer))

    def write(self, folder: Path) -> None:
        scorer = self.scorer
        _write_course_model(scorer.model, folder)
        learned = {
            "thresholds": self._thresholds,
            "meaning ceiling": scorer.meaning_ceiling,
            "rulings": scorer.labels.rulings,
            "weights": scorer.labels.weights,
            "second opinion": scorer.second_opinion and scorer.second_opinion.to_json(),
        }
        (folder / _LABEL_FILE).write_text(json.dumps(learned))

    @classmethod
    def read(cls, folder: Path, course: Course) -> Self:
        learned = json.loads((folder / _LABEL_FILE).read_bytes())
        scorer = _untaught(course, _read_course_model(folder))
        opinion = learned.get("second opinion")
        scorer = replace(
            scorer,
            labels=LabelModel(learned["weights"], learned["rulings"]),
            second_opinion=opinion and SecondOpinion.from_json(opinion),
            meaning_ceiling=learned.get("meaning ceiling", scorer.meaning_ceiling),
        )
        return cls(course, scorer, learned["thresholds"])


def _untaught(course: Course, model: CourseModel) -> Scorer:
    return Scorer(model, LabelModel(), lru_cache(len(course) + 8)(model.reference))


def _write_course_model(model: CourseModel, folder: Path) -> None:
    (folder / _COURSE_FILE).write_text(json.dumps(model.to_json()))


def _read_course_model(folder: Path) -> CourseModel:
    return CourseModel.from_json(json.loads((folder / _COURSE_FILE).read_bytes()))


def _cached_course_model(course: Course) -> CourseModel:
    if not len(course):
        return CourseModel.fit([Exercise("", ("i would like a cup of tea",))])
    package = Path(__file__).parents[2]
    sources = sorted(path for part in ("judge", "judge/default", "text") for path in package.glob(f"{part}/*.py"))
    name = f"judges/{files.digest(course.digest, [files.file_digest(path) for path in sources])}"
    folder = cached(name, lambda folder: _write_course_model(CourseModel.fit(course), folder))
    try:
        return _read_course_model(folder)
    except (OSError, ValueError):  # a damaged cache costs time only
        return CourseModel.fit(course)
