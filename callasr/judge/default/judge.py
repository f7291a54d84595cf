"""Joins the course model and the acoustic evidence."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Self

from callasr import files
from callasr.formats.course import Course
from callasr.judge.base import Judge, Scored
from callasr.judge.default import acoustic
from callasr.judge.default.course_model import CourseModel
from callasr.judge.default.logistic import sigmoid
from callasr.records import Answer


class DefaultJudge(Judge):
    method = "default"

    def __init__(self, course: Course, model: CourseModel) -> None:
        super().__init__(course)
        self._model = model
        self._reference = cache(lambda prompt: model.reference(course.find(prompt)))

    @classmethod
    def fit(cls, course: Course, answers: Sequence[Answer], settings: Mapping[str, Any]) -> Self:
        code = [files.file_digest(path) for path in sorted(Path(__file__).parent.glob("*.py"))]
        name = f"judges/{files.digest(course.digest, code)}"
        return cls.read(files.cached(name, lambda folder: cls(course, CourseModel.fit(course)).write(folder)), course)

    def threshold(self, strictness: str) -> float:
        return 0.5 if strictness == "balanced" else 0.15

    def score(self, answers: Sequence[Answer]) -> list[Scored]:
        scores = []
        for answer in answers:
            reference, exact = self._reference(answer.prompt), acoustic.is_scored(answer.nbest)
            odds = [
                -9
                if not h.text or reference.is_listed_mistake(h.text)
                else self._model.log_odds(reference.compare(h.text), exact)
                for h in answer.nbest
            ]
            probability, right, wrong = acoustic.weigh(answer.nbest, sigmoid(odds).tolist())
            scores.append(Scored(answer.nbest[right if probability >= 0.5 else wrong], probability))
        return scores

    def write(self, folder: Path) -> None:
        (folder / "course.json").write_text(json.dumps(self._model.to_json()))

    @classmethod
    def read(cls, folder: Path, course: Course) -> Self:
        return cls(course, CourseModel.from_json(json.loads((folder / "course.json").read_bytes())))
