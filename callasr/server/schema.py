"""The service's replies. The descriptions here are the OpenAPI docs."""

from dataclasses import asdict
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from callasr import records
from callasr.pronunciation.sounds import SOUNDS, weakest_phone, words_to_practise

# The last bits depend on the order of sums, and the same recording should always get the same reply.
Rounded = Annotated[float, AfterValidator(lambda value: round(value, 6))]


class _Reply(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class Word(_Reply):
    text: str
    start: Rounded | None = Field(description="Seconds from the start of the recording.")
    end: Rounded | None = Field(description="Seconds from the start of the recording.")
    confidence: Rounded | None = Field(description="The recogniser's belief in this word, from 0 to 1.")


class Hypothesis(_Reply):
    text: str
    acoustic_cost: Rounded | None = Field(description="Costs are negative natural logs, so lower is better.")
    lm_cost: Rounded | None
    ctc_cost: Rounded | None = Field(description="The second listener's; null with --fast.")
    cost: Rounded | None = Field(description="The weighted sum by which the recogniser ranks.")


class Difference(_Reply):
    heard_span: tuple[int, int] = Field(description="Words of `heard`, counted from 0, end excluded.")
    expected_span: tuple[int, int] = Field(description="Words of `expected`, counted likewise.")
    error_type: str = Field(description='In plain words, such as "missing article".')


class Feedback(_Reply):
    kind: str = Field(description='"no speech", "unclear" (say it again), "meaning", "language" or "pronunciation".')
    message: str = Field(description="A sentence for the learner.")
    heard: str
    expected: str = Field(description='A right answer that is near it. Empty if the kind is "unclear".')
    differences: list[Difference]


class PhoneScore(_Reply):
    phone: str = Field(description="As CMUdict writes it, without stress.")
    start: Rounded
    end: Rounded
    score: Rounded = Field(description="From 0 (wrong or missing) to 2 (right).")


class WordScore(_Reply):
    text: str
    start: Rounded
    end: Rounded
    score: Rounded = Field(description="From 0 to 10.")
    status: str = Field(description='"said", "skipped" or "added".')
    marked: bool = Field(description="Whether it is weak enough to be worth practising.")
    phones: list[PhoneScore]


class Practice(_Reply):
    word: str
    start: Rounded
    end: Rounded
    phone: str = Field(description="The word's weakest sound.")
    ipa: str
    example: str = Field(description="A word that has the sound.")
    letters: str = Field(description="Those that spell the sound in the example.")

    @classmethod
    def of(cls, word: records.WordScore) -> Self:
        phone = weakest_phone(word).phone
        return cls(word=word.text, start=word.start, end=word.end, phone=phone, **SOUNDS[phone]._asdict())


class Pronunciation(_Reply):
    total: Rounded = Field(description="From 0 to 10, as are the next three.")
    accuracy: Rounded
    fluency: Rounded
    prosody: Rounded
    words_per_minute: Rounded
    pauses: list[tuple[Rounded, Rounded]] = Field(description="Their starts and ends, in seconds.")
    words: list[WordScore] = Field(description="Those of the recogniser's own choice, `nbest[0]`.")
    practise: list[Practice] = Field(description="The one or two words that are most worth practising, if any.")

    @classmethod
    def of(cls, scores: records.PronunciationScores) -> Self:
        practise = [Practice.of(word) for word in words_to_practise(scores) if word.phones]
        return cls(**asdict(scores), practise=practise)


class Assessment(_Reply):
    prompt: str
    accept: bool
    probability: Rounded = Field(description="That the answer is right, from 0 to 1.")
    transcript: str = Field(description="The hypothesis that was judged.")
    words: list[Word] = Field(description="The transcript's words. A typed answer has no times or confidences.")
    nbest: list[Hypothesis] = Field(description="Best first: the first is the recogniser's own choice.")
    feedback: Feedback | None = Field(description="Why the answer was rejected; null if it was accepted.")
    pronunciation: Pronunciation | None = Field(description="Null for a typed answer, and where it cannot be scored.")

    @classmethod
    def of(cls, verdict: records.Verdict) -> Self:
        selected = verdict.selected
        return cls.model_validate(
            {
                "prompt": verdict.answer.prompt,
                "accept": verdict.accept,
                "probability": verdict.probability,
                "transcript": selected.text,
                "words": selected.words or [records.Word(word) for word in selected.text.split()],
                "nbest": verdict.answer.nbest,
                "feedback": verdict.feedback,
                "pronunciation": verdict.pronunciation and Pronunciation.of(verdict.pronunciation),
            }
        )


class Prompts(_Reply):
    prompts: list[str] = Field(description="Of all courses, in their order. An id stands in for a shared prompt.")
    audio: bool = Field(description="False if the service takes typed answers only.")


class CourseSummary(_Reply):
    id: str
    title: str
    size: int = Field(description="The number of its exercises.")
    problem: str | None = Field(description="Why the file's latest edit is not in use, if it is faulty.")


class CourseList(_Reply):
    courses: list[CourseSummary]
    audio: bool = Field(description="False if the service takes typed answers only.")


class Exercise(_Reply):
    key: str = Field(description="Its id, or else its prompt. Send this as `prompt`.")
    prompt: str
    hint: str | None
    image: str | None = Field(description="The picture's address, relative to the service's.")
    slots: list[str] = Field(description='What the learner fills in with words of their own, such as "a name".')


class Course(CourseSummary):
    exercises: list[Exercise] = Field(description="In the course's order, without their answers.")


class Health(_Reply):
    status: str


class Problem(_Reply):
    detail: str = Field(description="The cause, and the fix if there is one.")
