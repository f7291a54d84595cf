"""The places in which two sentences differ."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from callasr.asr.listening.trellis import Sentence


class Edit(NamedTuple):
    """The words from `start` to before `end` give way to others, which begin at `at` in the new sentence."""

    start: int
    end: int
    words: Sentence
    at: int

    def applied(self, sentence: Sentence) -> Sentence:
        return sentence[: self.start] + self.words + sentence[self.end :]


def edits(sentence: Sentence, other: Sentence) -> list[Edit]:
    """One for each run of differing words."""
    found, start, at = [], 0, 0
    for end, until, size in Levenshtein.editops(sentence, other).as_matching_blocks():
        if end > start or until > at:
            found.append(Edit(start, end, other[at:until], at))
        start, at = end + size, until + size
    return found


def spliced(sentence: Sentence, others: Iterable[Sentence]) -> Iterator[Sentence]:
    """The sentence with one stretch, or one word of a stretch, as another sentence has it."""
    for other in others:
        for edit in edits(sentence, other):
            yield edit.applied(sentence)
            if edit.words and edit.end > edit.start:
                yield Edit(edit.start, edit.start + 1, edit.words[:1], 0).applied(sentence)
                yield Edit(edit.end - 1, edit.end, edit.words[-1:], 0).applied(sentence)
