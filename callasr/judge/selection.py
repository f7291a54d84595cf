"""Picking the hypothesis that is closest to a prompt's responses (Nguyen et al., section 3.4)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extractOne

from callasr.errors import InputError
from callasr.records import Hypothesis, NBest

TOP = 2


@dataclass(frozen=True)
class SelectionSettings:
    top: int = TOP  # how many hypotheses to choose from

    def __post_init__(self) -> None:
        if self.top < 1:
            raise InputError(f'the setting "top" is {self.top}. Give 1 or more.')


def select(nbest: NBest, responses: Sequence[str], top: int = TOP, prepare: Callable[[str], str] = str) -> Hypothesis:
    """Of the first `top` hypotheses, the one fewest word edits from a response. Ties go to the recogniser's order."""
    candidates = [hypothesis for hypothesis in nbest[:top] if hypothesis.text]
    if len(candidates) < 2 or not nbest[0].text:
        return nbest[0]
    references = [response.split() for response in responses]

    def distance(hypothesis: Hypothesis) -> float:
        nearest = extractOne(prepare(hypothesis.text).split(), references, scorer=Levenshtein.distance)
        return nearest[1] if nearest else 0

    return min(candidates, key=distance)
