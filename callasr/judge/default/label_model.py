"""The part of the judge that learns from any labels: weights for cues, added to the course model's log odds."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from callasr.judge.default.comparison import Reading
from callasr.judge.default.course_model import CourseModel
from callasr.judge.default.cues import PENALTIES, REMEMBERING, cues, kind
from callasr.judge.default.examples import Example
from callasr.judge.default.logistic import fit_logistic

_CONSISTENT_MEMORY = 0.02  # scales the penalties on remembering where labels agree with one another
_SMALLEST_WEIGHT = 0.002


@dataclass(frozen=True)
class LabelModel:
    weights: dict[str, float] = field(default_factory=dict)  # of cues
    rulings: dict[str, bool] = field(default_factory=dict)  # is it right? For answers where labels overrule the course

    def shift(self, reading: Reading, course_odds: float) -> float:
        if not self.weights:
            return 0.0
        return sum(self.weights.get(cue, 0) * value for cue, value in cues(reading, course_odds).items())

    def ruling(self, reading: Reading) -> bool | None:
        return self.rulings.get(_key(reading))


def _key(reading: Reading) -> str:
    return f"{reading.prompt}\t{reading.comparison.text}"


class CueTable:
    """The examples as a sparse matrix of cues, on any part of which weights can be fitted."""

    def __init__(self, examples: Sequence[Example], model: CourseModel, without: Collection[str] = ()) -> None:
        from scipy.sparse import csr_array

        self._offsets = np.array([model.log_odds(row.reading) for row in examples])
        found = [cues(row.reading, odds, without) for row, odds in zip(examples, self._offsets, strict=True)]
        counts = Counter(cue for row in found for cue in row)
        self._cues = [cue for cue, count in counts.items() if count > 1 or kind(cue) in REMEMBERING]
        column = {cue: index for index, cue in enumerate(self._cues)}
        kept = [{column[cue]: value for cue, value in row.items() if cue in column} for row in found]
        values = np.array([value for row in kept for value in row.values()], dtype=float)
        columns = np.array([index for row in kept for index in row], dtype=np.int32)
        self._matrix = csr_array((values, columns, np.cumsum([0, *map(len, kept)])), shape=(len(kept), len(column)))
        self._answers = np.array([row.answer for row in examples], dtype=np.intp)
        self._right = np.array([row.right for row in examples], dtype=bool)
        self._weights = np.array([row.weight for row in examples])
        self._penalties = np.array([PENALTIES[kind(cue)] for cue in self._cues], dtype=float)
        self._remembering = np.array([kind(cue) in REMEMBERING for cue in self._cues], dtype=bool)
        # Without a transcript, the main recogniser's text is all that tells what was said.
        self._said = {row.answer: row for row in reversed(examples) if row.said is None}
        self._said |= {row.answer: row for row in examples if row.reading.exact}
        self._misheard = np.array([self._is_misheard(row) for row in examples], dtype=bool)

    def _is_misheard(self, example: Example) -> bool:
        said = self._said.get(example.answer)
        return said is None or said.reading.comparison.text != example.reading.comparison.text

    def fit(self, chosen: NDArray[np.bool_], consistent: bool) -> LabelModel:
        """Learn from the chosen answers. With `consistent`, a label or two settle the verdict on what was said."""
        rows = chosen[self._answers]
        if not rows.any() or not self._cues:
            return LabelModel()
        matrix, penalties = self._matrix[rows], self._penalties
        if consistent:
            penalties = np.where(self._remembering, _CONSISTENT_MEMORY, 1) * penalties
            # A label on a misheard recording settles nothing about the words that were heard.
            matrix.data[np.repeat(self._misheard[rows], np.diff(matrix.indptr)) & self._remembering[matrix.indices]] = 0
        fitted = fit_logistic(matrix, self._right[rows], penalties, self._offsets[rows], self._weights[rows]).round(3)
        pairs = zip(self._cues, fitted.tolist(), strict=True)
        weights = {cue: weight for cue, weight in pairs if abs(weight) >= _SMALLEST_WEIGHT}
        return LabelModel(weights, self._rulings(chosen))

    def _rulings(self, chosen: NDArray[np.bool_]) -> dict[str, bool]:
        votes: Counter[tuple[str, bool]] = Counter()
        for answer, said in self._said.items():
            if chosen[answer]:
                votes[_key(said.reading), not said.reading.comparison.match.edits] += 1 if said.right else -1
        return {key: not listed for (key, listed), vote in votes.items() if (vote < 0 if listed else vote > 0)}
