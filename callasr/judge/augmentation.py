"""Widening a prompt's responses without looking at any learner's answer (Nguyen et al., section 3.3)."""

from collections.abc import Iterable

from callasr.judge.cleaning import without_greetings
from callasr.text.short_forms import contract, expand_contractions


def augment(responses: Iterable[str]) -> tuple[str, ...]:
    """The responses, then their new forms: contracted, written out, and without leading greetings."""
    responses = list(responses)
    forms = responses + [change(response) for response in responses for change in (expand_contractions, contract)]
    return tuple(dict.fromkeys(forms + [without_greetings(form) for form in forms]))
