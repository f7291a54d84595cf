"""How close a transcript is to a prompt's responses (Ateeq et al., equations 2 to 5)."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

_NEAREST = 10  # responses whose tags are compared; tagging thousands for each prompt would take minutes


def jaccard(tags: Sequence[str], reference: Sequence[str]) -> float:
    return len(set(tags) & set(reference)) / max(len({*tags, *reference}), 1)


def normalised_edit_distance(tags: Sequence[str], reference: Sequence[str]) -> float:
    """Despite the paper's name for it, a similarity: 1 for equal sequences, 0 for ones that share no tag."""
    shared = len(set(tags) & set(reference))
    return shared / max(shared + Levenshtein.distance(tags, reference), 1)


class Responses:
    """One prompt's responses, ready to be compared with transcripts."""

    def __init__(self, responses: Sequence[str]) -> None:
        self._sentences = [response.split() for response in responses]
        holders = Counter(word for words in self._sentences for word in dict.fromkeys(words))
        self._columns = {word: column for column, word in enumerate(holders)}
        self._weights = np.array(list(holders.values())) / len(responses)
        self._vectors = np.array([self._vector(words) for words in self._sentences])

    def cosine(self, text: str) -> float:
        """The greatest cosine with a response. A term weighs its count times the share of responses that hold it."""
        return float((self._vectors @ self._vector(text.split())).max())

    def nearest(self, text: str) -> list[str]:
        matches = extract(text.split(), self._sentences, scorer=Levenshtein.distance, limit=_NEAREST)
        return [" ".join(words) for words, _, _ in matches]

    def _vector(self, words: Sequence[str]) -> np.ndarray:
        columns = np.array([self._columns[word] for word in words if word in self._columns], dtype=int)
        vector = np.bincount(columns, minlength=len(self._columns)) * self._weights
        return vector / (np.linalg.norm(vector) or 1.0)
