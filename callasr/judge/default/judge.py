"""Making, storing and opening the default judge."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Self

from callasr.course import Course
from callasr.judge.base import Judge, Scored
from callasr.judge.default.advice.repair import advise
from callasr.judge.default.labels import thresholds
from callasr.judge.default.labels.label_model import LabelModel
from callasr.judge.default.labels.migration import from_version_1
from callasr.judge.default.labels.second_opinion import SecondOpinion
from callasr.judge.default.scorer import Scorer
from callasr.judge.default.training import learn
from callasr.records import Answer, Feedback
from callasr.settings import build

_LABEL_FILE = "labels.json"


@dataclass(frozen=True)
class DefaultSettings:
    # Lets lenient accept another number, day or item, which may be a right answer misheard. That raises the shared
    # task's D, and does not suit a classroom.
    excuse_meaning: bool = False


class DefaultJudge(Judge):
    method = "default"
    version = 2

    def __init__(self, course: Course, settings: DefaultSettings, scorer: Scorer, limits: dict[str, float]) -> None:
        super().__init__(course)
        self.settings, self.scorer, self.thresholds = settings, scorer, limits

    @classmethod
    def fit(cls, course: Course, answers: Sequence[Answer], settings: Mapping[str, Any]) -> Self:
        chosen, scorer = build(DefaultSettings, settings), Scorer.untaught(course)
        return cls(course, chosen, *(learn(scorer, answers) if answers else (scorer, thresholds.WITHOUT_LABELS)))

    def score(self, answers: Sequence[Answer]) -> list[Scored]:
        scores = [self.scorer.score(answer) for answer in answers]
        return [replace(scored, barred=False) for scored in scores] if self.settings.excuse_meaning else scores

    def threshold(self, strictness: str) -> float:
        return self.thresholds[strictness]

    def explain(self, scored: Scored, answer: Answer) -> Feedback:
        return advise(self.scorer, self.scorer.read(answer, scored.selected))

    def write(self, folder: Path) -> None:
        learned = {
            "version": self.version,
            "settings": asdict(self.settings),
            "thresholds": self.thresholds,
            "labels": vars(self.scorer.labels),
            "second opinion": self.scorer.second_opinion and self.scorer.second_opinion.to_json(),
        }
        (folder / _LABEL_FILE).write_text(json.dumps(learned))

    @classmethod
    def read(cls, folder: Path, course: Course) -> Self:
        learned = json.loads((folder / _LABEL_FILE).read_bytes())
        if "version" not in learned:
            learned = from_version_1(learned)
        opinion = learned["second opinion"] and SecondOpinion.from_json(learned["second opinion"])
        scorer = replace(Scorer.untaught(course), labels=LabelModel(**learned["labels"]), second_opinion=opinion)
        return cls(course, build(DefaultSettings, learned["settings"]), scorer, learned["thresholds"])
