"""The records in which recognisers, judges and files meet."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Utterance:
    """A recording, or a part of one, to train on or to decode."""

    id: str
    audio: Path | str  # a string is a shell command that prints the recording
    start: float = 0.0
    end: float | None = None
    speaker: str | None = None
    text: str | None = None  # the normalised transcript
    prompt: str | None = None


@dataclass(frozen=True, slots=True)
class Word:
    """A recognised word. Times are in seconds; a recogniser may give neither times nor confidences."""

    text: str
    start: float | None = None
    end: float | None = None
    confidence: float | None = None


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """One reading of a recording. Costs are negative natural logs, so lower is better."""

    text: str
    acoustic_cost: float | None = None
    lm_cost: float | None = None
    cost: float | None = None  # the weighted sum by which the recogniser ranks
    words: tuple[Word, ...] = ()
    raw: str | None = field(default=None, compare=False, repr=False)  # a sheet's cell, where it differs from `text`


NBest = tuple[Hypothesis, ...]  # best first and never empty: silence is one hypothesis without text


@dataclass(frozen=True, slots=True)
class Label:
    """The gold standard: is the answer fully right, and is at least its meaning right?"""

    language: bool
    meaning: bool


@dataclass(frozen=True, slots=True)
class Answer:
    """What a learner said to a prompt, as one or more recognisers heard it."""

    id: str
    prompt: str
    nbest: NBest
    others: tuple[NBest, ...] = ()  # further recognisers, in the order that the user named them
    speaker: str | None = None
    transcription: str | None = None
    label: Label | None = None
    origin: str | None = None  # "file, line N", for error messages


@dataclass(frozen=True, slots=True)
class Difference:
    """Where an answer departs from the nearest right one. Spans count words, end excluded."""

    heard_span: tuple[int, int]
    expected_span: tuple[int, int]
    error_type: str  # in plain words: "missing article"


@dataclass(frozen=True, slots=True)
class Feedback:
    """Why an answer was rejected."""

    kind: str  # "no speech", "meaning" or "language"
    message: str
    heard: str
    expected: str
    differences: tuple[Difference, ...] = ()


@dataclass(frozen=True, slots=True)
class Verdict:
    """A judge's decision on an answer."""

    answer: Answer
    accept: bool
    probability: float  # that the answer is right
    selected: Hypothesis  # the one that was judged; answer.nbest[0] is the recogniser's own choice
    feedback: Feedback | None = None
