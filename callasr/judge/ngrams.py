"""Runs of neighbouring words."""

from collections.abc import Sequence

Ngram = tuple[str, ...]


def ngrams(words: Sequence[str], order: int) -> list[Ngram]:
    return list(zip(*(words[start:] for start in range(order)), strict=False))
