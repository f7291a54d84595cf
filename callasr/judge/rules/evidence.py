"""What the rules need to know about each recogniser's transcript of each answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from callasr.judge.base import exercise_of
from callasr.judge.cleaning import clean
from callasr.judge.parsing import parse
from callasr.judge.rules.grammar_check import grammar_errors
from callasr.judge.rules.similarity import Responses, jaccard, normalised_edit_distance
from callasr.records import Answer, Exercise
from callasr.text.short_forms import expand_contractions


@dataclass(frozen=True)
class Evidence:
    texts: list[tuple[str, ...]]  # answer, recogniser
    similarities: NDArray[np.float64]  # answer, measure (cosine, Jaccard, edit), recogniser
    ungrammatical: NDArray[np.bool_]  # answer, recogniser

    @property
    def recognisers(self) -> int:
        return self.similarities.shape[2]

    def apart(self) -> "Evidence":
        """Each transcript as an answer of its own, one recogniser after the other."""
        return Evidence(
            [(texts[recogniser],) for recogniser in range(self.recognisers) for texts in self.texts],
            self.similarities.transpose(2, 0, 1).reshape(-1, 3, 1),
            self.ungrammatical.T.reshape(-1, 1),
        )


def prepare(text: str) -> str:
    return expand_contractions(clean(text).text)


class Examiner:
    """Gathers evidence, and keeps that many exercises ready."""

    def __init__(self, exercises: int) -> None:
        self._of = lru_cache(exercises)(_responses_of)

    def examine(self, answers: Sequence[Answer]) -> Evidence:
        """The answers must have equally many recognisers."""
        texts = [tuple(prepare(nbest[0].text) for nbest in (answer.nbest, *answer.others)) for answer in answers]
        keys = [(exercise_of(answer), text) for answer, heard in zip(answers, texts, strict=True) for text in heard]
        nearest = {(exercise, text): self._of(exercise).nearest(text) for exercise, text in dict.fromkeys(keys)}
        parse(sentence for (_, text), responses in nearest.items() for sentence in (text, *responses))
        measured = {key: self._measure(*key, responses) for key, responses in nearest.items()}
        table = np.array([measured[key] for key in keys]).reshape(len(answers), -1, 4)
        return Evidence(texts, table[:, :, :3].transpose(0, 2, 1), table[:, :, 3] > 0)

    def _measure(self, exercise: Exercise, text: str, nearest: list[str]) -> tuple[float, float, float, float]:
        heard, *responses = parse([text, *nearest])
        return (
            self._of(exercise).cosine(text),
            max(jaccard(heard.tags, response.tags) for response in responses),
            max(normalised_edit_distance(heard.tags, response.tags) for response in responses),
            0 if text in nearest else len(grammar_errors(heard)),  # the teacher outranks the checker
        )


def _responses_of(exercise: Exercise) -> Responses:
    return Responses(list(dict.fromkeys(map(prepare, exercise.responses))))
