"""The two things that every feature compares: a learner's response and the prompt's reference."""

import random
from dataclasses import dataclass
from functools import cached_property, lru_cache

from callasr.course import Exercise
from callasr.judge.augmentation import augment
from callasr.judge.cleaning import clean
from callasr.judge.ngrams import Ngram, ngrams
from callasr.judge.parsing import Parse

_SAMPLE = 25


@dataclass(frozen=True)
class Response:
    raw: list[str]
    words: list[str]  # after cleaning
    unrecognised: int
    parse: Parse  # of the cleaned words


@dataclass(frozen=True)
class Reference:
    """An exercise's augmented responses, and the parses of its sample and of its translated prompts."""

    exercise: Exercise
    sample: list[Parse]
    translations: list[Parse]

    @cached_property
    def responses(self) -> list[list[str]]:
        return [response.split() for response in right_answers(self.exercise)]


@lru_cache(maxsize=512)
def right_answers(exercise: Exercise) -> list[str]:
    """Cleaned as answers are, so that a listed response always matches itself."""
    return list(dict.fromkeys(clean(response).text or response for response in augment(exercise.responses)))


def sample_of(exercise: Exercise) -> list[str]:
    """The responses to parse, as a prompt may have thousands: a fixed draw, and enough more to hold every bigram."""
    responses = sorted(right_answers(exercise))
    random.Random(0).shuffle(responses)
    sample: list[str] = []
    seen: set[Ngram] = set()
    for response in responses:
        pairs = ngrams(["", *response.split(), ""], 2)
        if len(sample) < _SAMPLE or not seen.issuperset(pairs):
            sample.append(response)
            seen.update(pairs)
    return sample


def translations_of(exercise: Exercise) -> list[str]:
    """The prompt in English. Where the course has none, its shortest response serves."""
    return list(exercise.translations) or [min(exercise.responses, key=len)]
