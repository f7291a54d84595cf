"""Sentences as vectors."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]


def word_counts(sentences: Sequence[Sequence[str]], columns: Mapping[str, int]) -> Matrix:
    """A row for each sentence. Words without a column are left out."""
    counts = np.zeros((len(sentences), len(columns)))
    for row, words in zip(counts, sentences, strict=True):
        for word in words:
            if word in columns:
                row[columns[word]] += 1
    return counts


def cosines(rows: Matrix, others: Matrix) -> Matrix:
    """Between each of `rows` and each of `others`; zero for an empty vector."""
    rows, others = (part / np.maximum(np.linalg.norm(part, axis=1, keepdims=True), 1e-12) for part in (rows, others))
    return rows @ others.T


def columns_of(sentences: Sequence[Sequence[str]]) -> dict[str, int]:
    return {word: column for column, word in enumerate(sorted({word for words in sentences for word in words}))}
