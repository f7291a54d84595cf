"""The part of the judge that needs many transcripts: would a right or a wrong answer better explain the text?"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from callasr.judge.default.comparison import Reading, Reference
from callasr.judge.default.course_model import CourseModel
from callasr.judge.default.examples import Example
from callasr.judge.default.precedents import Precedents
from callasr.judge.default.sounds import sounds
from callasr.judge.default.trees import Trees
from callasr.records import Exercise

LEAST_TRANSCRIPTS = 2000


@dataclass(frozen=True)
class SecondOpinion:
    precedents: Precedents
    trees: Trees

    @classmethod
    def fit(
        cls,
        examples: Sequence[Example],
        folds: Sequence[int],
        model: CourseModel,
        reference: Callable[[Exercise], Reference],
    ) -> Self:
        """`folds` has each answer's. An example is measured against the other folds, as a new speaker's would be."""
        heard = [example for example in examples if not example.reading.exact]
        without = {
            fold: Precedents.count(example for example in examples if folds[example.answer] != fold)
            for fold in {folds[example.answer] for example in heard}
        }
        rows = [
            _measures(reading, model.log_odds(reading), reference(reading.exercise), without[folds[answer]])
            for answer, reading in ((example.answer, example.reading) for example in heard)
        ]
        trees = Trees.fit(rows, [example.right for example in heard], [example.weight for example in heard])
        return cls(Precedents.count(examples), trees)

    def log_odds(self, reading: Reading, course_odds: float, reference: Reference) -> float:
        return self.trees.log_odds(_measures(reading, course_odds, reference, self.precedents))

    def to_json(self) -> dict[str, Any]:
        return {"precedents": self.precedents.to_json(), "trees": self.trees.stored}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(Precedents.from_json(stored["precedents"]), Trees(stored["trees"]))


def _measures(reading: Reading, course_odds: float, reference: Reference, precedents: Precedents) -> dict[str, float]:
    heard, confidences = reading.hypothesis.text, reading.confidences or [2]  # 2 stands for none
    return {
        **reading.comparison.faults,
        **precedents.measures(reading.prompt, heard, reference.responses),
        "course odds": course_odds,
        "edit cost": reading.comparison.match.cost,
        "words heard": heard.count(" ") + 1,
        "sounds heard": len(sounds(heard)),
        "least confidence": min(confidences),
        "mean confidence": sum(confidences) / len(confidences),
    }
