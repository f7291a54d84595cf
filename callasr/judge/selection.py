"""Picking the hypothesis that is closest to a prompt's responses (Nguyen et al., section 3.4)."""

from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extractOne

from callasr.records import Hypothesis, NBest

TOP = 2


def select(nbest: NBest, responses: Sequence[str], top: int = TOP) -> Hypothesis:
    """Of the first `top` hypotheses, the one fewest word edits from a response. Ties go to the recogniser's order."""
    candidates = [hypothesis for hypothesis in nbest[:top] if hypothesis.text]
    if len(candidates) < 2 or not nbest[0].text:
        return nbest[0]
    references = [response.split() for response in responses]

    def distance(hypothesis: Hypothesis) -> float:
        nearest = extractOne(hypothesis.text.split(), references, scorer=Levenshtein.distance)
        return nearest[1] if nearest else 0

    return min(candidates, key=distance)
