"""Training, storing and applying the rules."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from callasr.course import Course
from callasr.errors import InputError
from callasr.judge.base import Judge, Scored, require_labels
from callasr.judge.rules.decision import Rules
from callasr.judge.rules.evidence import Evidence, Examiner
from callasr.judge.rules.genetic import Search
from callasr.judge.rules.tuning import Tuner, incorrect_bigrams
from callasr.metrics.task import IREJ_FLOOR
from callasr.records import Answer
from callasr.settings import build


@dataclass(frozen=True)
class RulesSettings(Search):
    system: int = 3  # 1: thresholds from a grid; 2: the genetic search; 3: that and the incorrect bigrams
    irej_floor: float = IREJ_FLOOR

    def __post_init__(self) -> None:
        if self.system not in (1, 2, 3) or min(self.population, self.tournament) < 1:
            raise InputError("rules needs system 1, 2 or 3, and a population and tournament of at least 1.")


class RulesJudge(Judge):
    """Holds rules for one recogniser and, if it was trained on several, rules that fuse that many."""

    method = "rules"

    def __init__(self, course: Course, rules: dict[int, Rules]) -> None:
        super().__init__(course)
        self.rules = rules  # by the number of recognisers
        self._examiner = Examiner(len(course) + 1)

    @classmethod
    def fit(cls, course: Course, answers: Sequence[Answer], settings: Mapping[str, Any]) -> Self:
        chosen = build(RulesSettings, settings)
        require_labels(answers, cls.method, least=1)
        if len({len(answer.others) for answer in answers}) > 1:
            raise InputError("rules needs the same recognisers for every answer that it trains on.")
        labels = [answer.label for answer in answers if answer.label]
        candidates = incorrect_bigrams(course, answers) if chosen.system == 3 else []
        judge = cls(course, {})

        def tune(evidence: Evidence) -> Rules:
            tuner = Tuner(evidence, labels * (len(evidence.texts) // len(labels)), chosen, chosen.irej_floor)
            return tuner.thresholds() if chosen.system == 1 else tuner.refine(tuner.weights(), candidates)

        evidence = judge._examiner.examine(answers)
        # The single-recogniser rules see every recogniser's output, as they may later be given any of them.
        judge.rules[1] = tune(evidence.apart())
        if evidence.recognisers > 1:
            judge.rules[evidence.recognisers] = tune(evidence)
        return judge

    def score(self, answers: Sequence[Answer]) -> list[Scored]:
        accepted: dict[int, bool] = {}
        for count in {1 + len(answer.others) for answer in answers}:
            if count not in self.rules:
                raise InputError(
                    f"this judge takes the output of {' or '.join(map(str, self.rules))} recognisers, not {count}. "
                    "Give it the same --transcripts as in training, or none."
                )
            rows = [row for row, answer in enumerate(answers) if 1 + len(answer.others) == count]
            evidence = self._examiner.examine([answers[row] for row in rows])
            accepted.update(zip(rows, self.rules[count].accepts(evidence), strict=True))
        return [Scored(answer.nbest[0], float(accepted[row])) for row, answer in enumerate(answers)]

    def write(self, folder: Path) -> None:
        stored = {count: asdict(rules) for count, rules in self.rules.items()}
        (folder / "rules.json").write_text(json.dumps(stored, indent=1))

    @classmethod
    def read(cls, folder: Path, course: Course) -> Self:
        stored = json.loads((folder / "rules.json").read_bytes())
        return cls(course, {int(count): Rules(**rules) for count, rules in stored.items()})
