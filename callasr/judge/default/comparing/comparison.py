"""The records of an answer that has been set against its exercise."""

from dataclasses import dataclass, field

from callasr.judge.default.odds.weights import SURE, both
from callasr.judge.word_edits import Match
from callasr.records import Exercise, Hypothesis


@dataclass(frozen=True, slots=True)
class Comparison:
    said: str  # the learner's last attempt, in their own words and spelling
    text: str  # its plain form, rightly spelt
    match: Match  # with the nearest response, which is plain and has its slots filled
    response: str  # that response as the exercise lists it
    faults: dict[str, float] = field(default_factory=dict)  # what the edits and the models show; zeros are left out
    meaning: float = SURE  # the log odds that the text says what was asked
    language: float = SURE  # and that it is right English
    breach: str | None = None  # what it changes of the things that stay strict
    misspelt: tuple[tuple[str, str], ...] = ()  # each word as typed, and as it should be
    mistake: str | None = None  # the listed mistake that it is
    unfit_slot: str | None = None

    @property
    def log_odds(self) -> float:
        """That the answer is right, if these are the very words that the learner gave."""
        return both(self.meaning, self.language)

    @property
    def changes_meaning(self) -> bool:
        return self.meaning < 0


@dataclass(frozen=True, slots=True)
class Reading:
    """A hypothesis or a transcript, with its comparison."""

    exercise: Exercise
    hypothesis: Hypothesis
    comparison: Comparison
    exact: bool  # taken to be just what was said or typed, not a recogniser's guess at it

    @property
    def prompt(self) -> str:
        return self.exercise.key

    @property
    def confidences(self) -> list[float]:
        words = () if self.exact else self.hypothesis.words
        return [word.confidence for word in words if word.confidence is not None]
