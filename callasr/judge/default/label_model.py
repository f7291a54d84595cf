"""The part of the judge that learns from labelled answers: weights for cues, added to the course model's log odds."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from callasr.judge.default.comparison import Reading, Reference
from callasr.judge.default.course_model import CourseModel
from callasr.judge.default.cues import GROUPS, PENALTIES, REMEMBERING, cues, kind
from callasr.judge.default.logistic import Floats, fit_logistic
from callasr.records import Answer, Hypothesis

PARTS = (*GROUPS, "transcripts", "other recognisers")
_TRANSCRIPT_WEIGHT = 0.5
_UNNAMED_WEIGHT = 0.5  # beside named speakers, as the folds cannot keep an unnamed one's answers together
_FULL_VOICE = 150  # a speaker's further answers count for less and less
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


@dataclass(frozen=True, slots=True)
class _Row:
    answer: int
    reading: Reading
    weight: float


def _rows(answers: Sequence[Answer], reference: Callable[[str], Reference], without: Sequence[str]) -> Iterator[_Row]:
    """One row for each recogniser's best hypothesis, and one for the transcript."""
    spoken_by = Counter(answer.speaker for answer in answers)
    for index, answer in enumerate(answers):
        if answer.speaker:
            weight = min(1.0, (_FULL_VOICE / spoken_by[answer.speaker]) ** 0.5)
        else:
            weight = _UNNAMED_WEIGHT if len(spoken_by) > 1 else 1.0
        read = reference(answer.prompt).read
        others = () if "other recognisers" in without else answer.others
        for hypothesis in dict.fromkeys(nbest[0] for nbest in (answer.nbest, *others) if nbest[0].text):
            yield _Row(index, read(hypothesis, exact=False), weight)
        if answer.transcription and "transcripts" not in without:
            yield _Row(index, read(Hypothesis(answer.transcription), exact=True), weight * _TRANSCRIPT_WEIGHT)


class Training:
    """The labelled answers as a sparse matrix of cues, on any part of which weights can be fitted."""

    def __init__(
        self,
        answers: Sequence[Answer],
        model: CourseModel,
        reference: Callable[[str], Reference],
        without: Sequence[str] = (),
    ) -> None:
        from scipy.sparse import csr_array

        rows = list(_rows(answers, reference, without))
        self._offsets = np.array([model.log_odds(row.reading) for row in rows])
        found = [cues(row.reading, odds, without) for row, odds in zip(rows, self._offsets, strict=True)]
        counts = Counter(cue for row in found for cue in row)
        self._cues = [cue for cue, count in counts.items() if count > 1 or kind(cue) in REMEMBERING]
        column = {cue: index for index, cue in enumerate(self._cues)}
        kept = [{column[cue]: value for cue, value in row.items() if cue in column} for row in found]
        values = np.array([value for row in kept for value in row.values()], dtype=float)
        columns = np.array([index for row in kept for index in row], dtype=np.int32)
        self._matrix = csr_array((values, columns, np.cumsum([0, *map(len, kept)])), shape=(len(rows), len(column)))
        self._answers = np.array([row.answer for row in rows], dtype=np.intp)
        # Without a transcript, the main recogniser's text is all that tells what was said.
        said = {row.answer: row.reading for row in reversed(rows) if answers[row.answer].transcription is None}
        said |= {row.answer: row.reading for row in rows if row.reading.exact}
        self._said = [(index, _key(reading), not reading.comparison.match.edits) for index, reading in said.items()]
        self._votes = [1 if answer.label and answer.label.language else -1 for answer in answers]
        self._right = np.array(self._votes)[self._answers] > 0
        self._weights = np.array([row.weight for row in rows])
        self._penalties = np.array([PENALTIES[kind(cue)] for cue in self._cues], dtype=float)
        self._remembering = np.array([kind(cue) in REMEMBERING for cue in self._cues], dtype=bool)

    def fit(self, chosen: NDArray[np.bool_], consistent: bool) -> LabelModel:
        """Learn from the chosen answers. With `consistent`, a label or two settle the verdict on an answer."""
        rows = chosen[self._answers]
        if not rows.any() or not self._cues:
            return LabelModel()
        penalties = np.where(self._remembering & consistent, _CONSISTENT_MEMORY, 1) * self._penalties
        fitted: Floats = fit_logistic(
            self._matrix[rows], self._right[rows], penalties, self._offsets[rows], self._weights[rows]
        ).round(3)
        pairs = zip(self._cues, fitted.tolist(), strict=True)
        weights = {cue: weight for cue, weight in pairs if abs(weight) >= _SMALLEST_WEIGHT}
        return LabelModel(weights, self._rulings(chosen))

    def _rulings(self, chosen: NDArray[np.bool_]) -> dict[str, bool]:
        votes: Counter[tuple[str, bool]] = Counter()
        for index, key, listed in self._said:
            votes[key, listed] += self._votes[index] if chosen[index] else 0
        return {key: not listed for (key, listed), vote in votes.items() if (vote < 0 if listed else vote > 0)}
