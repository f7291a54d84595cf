"""The part of the judge that needs many transcripts: would a right or a wrong answer better explain the text?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from callasr.judge.default.comparing.comparison import Reading
from callasr.judge.default.labels.examples import Example
from callasr.judge.default.labels.precedents import Precedents
from callasr.judge.default.reading.sounds import sounds
from callasr.judge.trees import Trees

LEAST_TRANSCRIPTS = 2000
_BOOSTING = {
    "n_estimators": 150,
    "learning_rate": 0.06,
    "max_depth": 4,
    "min_samples_leaf": 50,
    "subsample": 0.5,
    "max_features": 0.2,
    "init": "zero",
    "random_state": 0,
}


@dataclass(frozen=True)
class SecondOpinion:
    precedents: Precedents
    measures: list[str]  # the trees' columns
    trees: Trees  # boosted: their values add up to the log odds

    @classmethod
    def fit(cls, examples: Sequence[Example], folds: Sequence[int]) -> Self:
        """`folds` has each answer's. An example is measured against the other folds, as a new speaker's would be."""
        from sklearn.ensemble import GradientBoostingClassifier

        heard = [example for example in examples if not example.reading.exact]
        without = {
            fold: Precedents.count(example for example in examples if folds[example.answer] != fold)
            for fold in {folds[example.answer] for example in heard}
        }
        rows = [_measures(one.reading, one.course_odds, without[folds[one.answer]]) for one in heard]
        names = sorted({name for row in rows for name in row})
        boosted = GradientBoostingClassifier(**_BOOSTING)
        boosted.fit(_table(rows, names), [one.right for one in heard], [one.weight for one in heard])
        trees = Trees.of(boosted.estimators_[:, 0])
        return cls(Precedents.count(examples), names, trees._replace(values=boosted.learning_rate * trees.values))

    def log_odds(self, reading: Reading, course_odds: float) -> float:
        row = _measures(reading, course_odds, self.precedents)
        return float(self.trees.leaf_values(_table([row], self.measures)).sum())

    def to_json(self) -> dict[str, Any]:
        trees = {name: array.tolist() for name, array in self.trees._asdict().items()}
        return {"precedents": self.precedents.to_json(), "measures": self.measures, "trees": trees}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        trees = Trees(**{name: np.array(values) for name, values in stored["trees"].items()})
        return cls(Precedents.from_json(stored["precedents"]), stored["measures"], trees)


def _table(rows: Sequence[Mapping[str, float]], names: Sequence[str]) -> np.ndarray:
    return np.array([[row.get(name, 0) for name in names] for row in rows], np.float32)


def _measures(reading: Reading, course_odds: float, precedents: Precedents) -> dict[str, float]:
    heard, confidences = reading.hypothesis.text, reading.confidences or [2]  # 2 stands for none
    return {
        **reading.comparison.faults,
        **precedents.measures(reading.prompt, heard, reading.exercise.responses),
        "course odds": course_odds,
        "meaning odds": reading.comparison.meaning,
        "language odds": reading.comparison.language,
        "edit cost": reading.comparison.match.cost,
        "words heard": heard.count(" ") + 1,
        "sounds heard": len(sounds(heard)),
        "least confidence": min(confidences),
        "mean confidence": sum(confidences) / len(confidences),
    }
