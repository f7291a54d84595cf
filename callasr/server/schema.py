"""The service's replies. The descriptions here are the OpenAPI docs."""

from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from callasr import records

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
    cost: Rounded | None = Field(description="The weighted sum by which the recogniser ranks.")


class Difference(_Reply):
    heard_span: tuple[int, int] = Field(description="Words of `heard`, counted from 0, end excluded.")
    expected_span: tuple[int, int] = Field(description="Words of `expected`, counted likewise.")
    error_type: str = Field(description='In plain words, such as "missing article".')


class Feedback(_Reply):
    kind: str = Field(description='"no speech", "meaning" or "language".')
    message: str = Field(description="A sentence for the learner.")
    heard: str
    expected: str = Field(description="The nearest right answer.")
    differences: list[Difference]


class Assessment(_Reply):
    prompt: str
    accept: bool
    probability: Rounded = Field(description="That the answer is right, from 0 to 1.")
    transcript: str = Field(description="The hypothesis that was judged.")
    words: list[Word] = Field(description="The transcript's words. A typed answer has no times or confidences.")
    nbest: list[Hypothesis] = Field(description="Best first: the first is the recogniser's own choice.")
    feedback: Feedback | None = Field(description="Why the answer was rejected; null if it was accepted.")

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
            }
        )


class Prompts(_Reply):
    prompts: list[str] = Field(description="In the course's order.")
    audio: bool = Field(description="False if the service takes typed answers only.")


class Health(_Reply):
    status: str


class Problem(_Reply):
    detail: str = Field(description="The cause, and the fix if there is one.")
