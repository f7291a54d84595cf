"""The task's baseline: accept exactly the responses that the course lists."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Self

from callasr.formats.course import Course
from callasr.judge.base import Judge, Scored
from callasr.judge.selection import SelectionSettings, select
from callasr.records import Answer
from callasr.settings import build


class LookupJudge(Judge):
    method = "lookup"

    def __init__(self, course: Course, settings: SelectionSettings) -> None:
        super().__init__(course)
        self.settings = settings

    @classmethod
    def fit(cls, course: Course, answers: Sequence[Answer], settings: Mapping[str, Any]) -> Self:
        return cls(course, build(SelectionSettings, settings))

    def score(self, answers: Sequence[Answer]) -> list[Scored]:
        scores = []
        for answer in answers:
            responses = self.course.find(answer.prompt).responses
            selected = select(answer.nbest, responses, self.settings.top)
            scores.append(Scored(selected, float(selected.text in responses)))
        return scores

    def write(self, folder: Path) -> None:
        (folder / "settings.json").write_text(json.dumps(asdict(self.settings)))

    @classmethod
    def read(cls, folder: Path, course: Course) -> Self:
        return cls.fit(course, (), json.loads((folder / "settings.json").read_bytes()))
