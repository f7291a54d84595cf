"""Labelled answers as the weighted readings from which the judge learns."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from callasr.judge.base import exercise_of
from callasr.judge.default.comparison import Reading, Reference
from callasr.records import Answer, Exercise, Hypothesis

_TRANSCRIPT_WEIGHT = 0.5
_UNNAMED_WEIGHT = 0.5  # beside named speakers, as the folds cannot keep an unnamed one's answers together
_FULL_VOICE = 150  # a speaker's further answers count for less and less


@dataclass(frozen=True, slots=True)
class Example:
    answer: int  # its place among the labelled answers
    reading: Reading
    said: str | None  # the answer's transcript
    right: bool
    weight: float


def examples_of(answers: Sequence[Answer], reference: Callable[[Exercise], Reference]) -> Iterator[Example]:
    """One for each recogniser's best hypothesis, and then one for the transcript."""
    spoken_by = Counter(answer.speaker for answer in answers)
    for index, answer in enumerate(answers):
        if answer.speaker:
            weight = min(1.0, (_FULL_VOICE / spoken_by[answer.speaker]) ** 0.5)
        else:
            weight = _UNNAMED_WEIGHT if len(spoken_by) > 1 else 1.0
        read, said = reference(exercise_of(answer)).read, answer.transcription
        right = bool(answer.label and answer.label.language)
        for hypothesis in dict.fromkeys(nbest[0] for nbest in (answer.nbest, *answer.others) if nbest[0].text):
            yield Example(index, read(hypothesis, exact=False), said, right, weight)
        if said:
            yield Example(index, read(Hypothesis(said), exact=True), said, right, weight * _TRANSCRIPT_WEIGHT)
