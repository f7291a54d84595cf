"""Labelled answers as the weighted readings from which the judge learns."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from callasr.judge.default.comparing.comparison import Reading
from callasr.judge.default.odds import mishearing
from callasr.records import Answer, Hypothesis

_TRANSCRIPT_WEIGHT = 0.5
_UNNAMED_WEIGHT = 0.5  # beside named speakers, as the folds cannot keep an unnamed one's answers together
_FULL_VOICE = 150  # a speaker's further answers count for less and less
_UNHEARD_VOTE = 0.5  # a label on a recording whose words nobody wrote down may be about other words


@dataclass(frozen=True, slots=True)
class Example:
    answer: int  # its place among the labelled answers
    reading: Reading
    course_odds: float  # the log odds without labels
    said: str | None  # the answer's transcript
    right: bool
    weight: float
    vote: float  # how far its label tells whether these very words are right


def examples_of(answers: Sequence[Answer], read: Callable[[Answer, Hypothesis], Reading]) -> Iterator[Example]:
    """One for each recogniser's best hypothesis, and then one for the transcript."""
    spoken_by = Counter(answer.speaker for answer in answers)
    for index, answer in enumerate(answers):
        if answer.speaker:
            weight = min(1.0, (_FULL_VOICE / spoken_by[answer.speaker]) ** 0.5)
        else:
            weight = _UNNAMED_WEIGHT if len(spoken_by) > 1 else 1.0
        said, right = answer.transcription, bool(answer.label and answer.label.language)
        for hypothesis in dict.fromkeys(nbest[0] for nbest in (answer.nbest, *answer.others) if nbest[0].text):
            reading = read(answer, replace(hypothesis, cost=None))  # without its rivals, it is a guess
            vote = (said is None and hypothesis is answer.nbest[0]) * (_UNHEARD_VOTE if answer.typed is False else 1)
            yield Example(index, reading, mishearing.log_odds(reading), said, right, weight, vote)
        if said:
            reading = read(replace(answer, typed=False), Hypothesis(said, cost=0.0))
            yield Example(index, reading, mishearing.log_odds(reading), said, right, weight * _TRANSCRIPT_WEIGHT, 1)
