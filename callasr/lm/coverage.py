"""The words of a test set that a vocabulary lacks."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from callasr.text.normalise import UNKNOWN


@dataclass(frozen=True)
class UnknownWords:
    counts: Counter[str]
    spoken: int  # all of the set's words

    def __str__(self) -> str:
        share = 100 * self.counts.total() / max(self.spoken, 1)
        return f"Unknown words (OOV): {share:.1f}% of the test set's, {self.counts.total():,} of {self.spoken:,}"


def unknown_words(texts: Iterable[str], vocabulary: Collection[str]) -> UnknownWords:
    """Of normalised transcripts. Their unintelligible stretches are no words."""
    spoken, known = [word for text in texts for word in text.split() if word != UNKNOWN], set(vocabulary)
    return UnknownWords(Counter(word for word in spoken if word not in known), len(spoken))
