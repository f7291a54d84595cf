"""What labels teach: a ruling on each labelled wording and, if they are many, weights for cues."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from callasr.judge.default.comparing.comparison import Reading
from callasr.judge.default.labels.cues import PENALTIES, REMEMBERING, cues, kind
from callasr.judge.default.labels.examples import Example
from callasr.judge.default.odds.logistic import fit_logistic
from callasr.judge.default.reading.plain import spelt_out

_SMALLEST_WEIGHT = 0.002


@dataclass(frozen=True)
class LabelModel:
    weights: dict[str, float] = field(default_factory=dict)  # of cues, added to the log odds without labels
    rulings: dict[str, bool] = field(default_factory=dict)  # is it right? By prompt and wording
    settles_heard_text: bool = True  # whether a ruling holds even where the recogniser may have misheard

    def shift(self, reading: Reading, course_odds: float) -> float:
        if not self.weights:
            return 0.0
        return sum(self.weights.get(cue, 0) * value for cue, value in cues(reading, course_odds).items())

    def ruling(self, reading: Reading) -> bool | None:
        """A wording that is ruled right may also be said with another polite opening."""
        if not self.rulings:
            return None
        own = self.rulings.get(_key(reading))
        if own is None and not reading.comparison.misspelt:
            return self.rulings.get(_plain_key(reading)) or None
        return own


def _key(reading: Reading) -> str:
    return f"{reading.prompt}\t{spelt_out(reading.comparison.said)[0]}"


def _plain_key(reading: Reading) -> str:
    return f"{reading.prompt}\t{reading.comparison.text}"


def rulings(examples: Iterable[Example]) -> dict[str, bool]:
    """By the majority of the labels on each wording."""
    votes: dict[str, float] = defaultdict(float)
    unlisted = {}
    for example in examples:
        reading = example.reading
        if example.vote and reading.comparison.text:
            votes[_key(reading)] += example.vote if example.right else -example.vote
            if reading.comparison.match.edits and not reading.comparison.misspelt:
                unlisted[_key(reading)] = _plain_key(reading)
    ruled = {key: vote > 0 for key, vote in votes.items() if abs(vote) >= 1}
    return {plain: True for key, plain in unlisted.items() if ruled.get(key)} | ruled


class CueTable:
    """The examples as a sparse matrix of cues, on any part of which weights can be fitted."""

    def __init__(self, examples: Sequence[Example], without: Collection[str] = ()) -> None:
        from scipy.sparse import csr_array

        self._offsets = np.array([row.course_odds for row in examples])
        found = [cues(row.reading, row.course_odds, without) for row in examples]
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

    def fit(self, chosen: NDArray[np.bool_]) -> dict[str, float]:
        """The cues' weights, from the chosen answers."""
        rows = chosen[self._answers]
        if not rows.any():
            return {}
        fitted = fit_logistic(
            self._matrix[rows], self._right[rows], self._penalties, self._offsets[rows], self._weights[rows]
        )
        pairs = zip(self._cues, fitted.round(3).tolist(), strict=True)
        return {cue: weight for cue, weight in pairs if abs(weight) >= _SMALLEST_WEIGHT}
