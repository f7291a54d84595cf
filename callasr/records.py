"""The records in which recognisers, judges and files meet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Exercise:
    """A prompt as the learner sees it, and its answers. Those are normalised, but for slots such as {a name}."""

    prompt: str
    responses: tuple[str, ...]
    translations: tuple[str, ...] = ()  # of the prompt, without its "Ask for:" or "Say:"
    mistakes: tuple[str, ...] = ()  # wrong answers that the teacher expects
    id: str | None = None  # tells apart exercises whose prompts are alike
    exact: bool = False  # only the listed wording is right, as for reading aloud
    hint: str | None = None
    mistake_hints: tuple[tuple[str, str], ...] = ()  # a listed mistake, and its hint
    image: Path | None = None
    least_pronunciation: float | None = None  # the total, from 0 to 10, below which a spoken answer is rejected
    written: tuple[str, ...] = field(default=(), compare=False, repr=False)  # each response as the teacher spelt it
    # The course's, as phones for each word.
    pronunciations: Mapping[str, Sequence[tuple[str, ...]]] = field(default_factory=dict, compare=False, repr=False)

    @property
    def key(self) -> str:
        """What `Course.find` finds it by."""
        return self.id or self.prompt


@dataclass(frozen=True, slots=True)
class Utterance:
    """A recording, or a part of one, to train on or to decode."""

    id: str
    audio: Path | str  # a string is a shell command that prints the recording
    start: float = 0.0
    end: float | None = None
    speaker: str | None = None
    text: str | None = None  # the normalised transcript
    prompt: str | None = None  # as the input spells it
    exercise: Exercise | None = field(default=None, repr=False)  # once the prompt is found in a course


@dataclass(frozen=True, slots=True)
class Word:
    """A recognised word. Times are in seconds; a recogniser may give neither times nor confidences."""

    text: str
    start: float | None = None
    end: float | None = None
    confidence: float | None = None


@dataclass(frozen=True, slots=True)
class PhoneScore:
    phone: str
    start: float
    end: float
    score: float  # from 0 (wrong or missing) to 2 (right)


@dataclass(frozen=True, slots=True)
class WordScore:
    """How a word was pronounced. One that was skipped, or added to the text, has no phones."""

    text: str
    start: float
    end: float
    score: float  # from 0 to 10
    phones: tuple[PhoneScore, ...] = ()
    status: str = "said"  # or "skipped" or "added"
    marked: bool = False  # it is weak enough to be worth practising


@dataclass(frozen=True, slots=True)
class PronunciationScores:
    """The first four are from 0 to 10."""

    accuracy: float
    fluency: float
    prosody: float
    total: float
    words: tuple[WordScore, ...]
    words_per_minute: float
    pauses: tuple[tuple[float, float], ...] = ()  # their starts and ends


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """One reading of a recording. Costs are negative natural logs, so lower is better."""

    text: str
    acoustic_cost: float | None = None
    lm_cost: float | None = None
    cost: float | None = None  # the weighted sum by which the recogniser ranks
    words: tuple[Word, ...] = ()
    raw: str | None = field(default=None, compare=False, repr=False)  # a sheet's cell, where it differs from `text`
    ctc_cost: float | None = None  # the second listener's, where the model has one
    pronunciation: PronunciationScores | None = field(default=None, compare=False, repr=False)  # of the best only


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
    exercise: Exercise | None = field(default=None, repr=False)  # without one, a judge finds the prompt in its course
    typed: bool | None = None  # whether the learner wrote the text; None where the input does not say


@dataclass(frozen=True, slots=True)
class Difference:
    """Where an answer departs from the nearest right one. Spans count words, end excluded."""

    heard_span: tuple[int, int]
    expected_span: tuple[int, int]
    error_type: str  # in plain words: "missing article"


@dataclass(frozen=True, slots=True)
class Feedback:
    """Why an answer was rejected."""

    kind: str  # "no speech", "unclear", "meaning", "language" or "pronunciation"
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
    teacher: str | None = None  # "confirmed" or "overruled", once a teacher has given the verdict

    @property
    def pronunciation(self) -> PronunciationScores | None:
        """Of a spoken answer, as the recogniser heard it."""
        return self.answer.nbest[0].pronunciation
