"""Prompt-based features (7): the words of the translated prompt that the response lacks."""

from collections.abc import Sequence

from callasr.judge.ensemble.features.group import Group
from callasr.judge.ensemble.reference import Reference, Response

_TAGS = {"nouns": ("NN",), "verbs": ("VB",), "modals": ("MD",), "determiners": ("DT",), "prepositions": ("IN", "TO")}


class PromptWords(Group):
    names = ("missing_words", "missing_ratio", *(f"missing_{kind}" for kind in _TAGS))

    def measure(self, responses: Sequence[Response], reference: Reference) -> list[list[float]]:
        return [self._missing(response, reference) for response in responses]

    def _missing(self, response: Response, reference: Reference) -> list[float]:
        said = {token.word for token in response.parse.tokens}
        gaps = [[token.tag for token in prompt.tokens if token.word not in said] for prompt in reference.translations]
        fewest = min(gaps, key=len)
        mean = sum(map(len, gaps)) / len(gaps)
        by_kind = (sum(tag.startswith(start) for tag in fewest) for start in _TAGS.values())
        return [len(fewest), mean / max(len(response.words), 1), *by_kind]
