"""The task's baseline: accept exactly the responses that the course lists."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, Self

from callasr.course import Course
from callasr.judge.base import Judge, Scored, exercise_of
from callasr.judge.selection import SelectionSettings, select
from callasr.records import Answer, Feedback, Hypothesis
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
            responses = exercise_of(answer).responses
            selected = select(answer.nbest, responses, self.settings.top)
            scores.append(Scored(selected, float(selected.text in responses and not _has_stray_spaces(selected))))
        return scores

    def explain(self, scored: Scored, answer: Answer) -> Feedback:
        feedback = super().explain(scored, answer)
        if scored.selected.text in exercise_of(answer).responses:
            return replace(feedback, message="The words are right, but look-up rejects a RecResult with stray spaces.")
        return feedback

    def write(self, folder: Path) -> None:
        (folder / "settings.json").write_text(json.dumps(asdict(self.settings)))

    @classmethod
    def read(cls, folder: Path, course: Course) -> Self:
        return cls.fit(course, (), json.loads((folder / "settings.json").read_bytes()))


def _has_stray_spaces(hypothesis: Hypothesis) -> bool:
    """The task's baseline compares a sheet's cell as it stands, and its counts depend on that."""
    return hypothesis.raw is not None and hypothesis.raw != " ".join(hypothesis.raw.split())
