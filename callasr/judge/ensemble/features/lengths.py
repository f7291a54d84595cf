"""Lengths (6)."""

from collections.abc import Sequence
from statistics import fmean

from callasr.judge.ensemble.features.group import Group
from callasr.judge.ensemble.reference import Reference, Response


class Lengths(Group):
    names = ("tokens", "tokens_kept_ratio", "unrecognised", "unrecognised_ratio", "length_ratio", "has_words")

    def measure(self, responses: Sequence[Response], reference: Reference) -> list[list[float]]:
        usual = fmean(map(len, reference.responses))
        return [
            [
                len(response.words),
                len(response.words) / max(len(response.raw), 1),
                response.unrecognised,
                response.unrecognised / max(len(response.raw), 1),
                len(response.words) / usual,
                bool(response.words),
            ]
            for response in responses
        ]
