"""What the rules that make mistakes share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from callasr.judge.english.train.sentence import Change, Sentence, Word
from callasr.judge.english.train.usage import Usage


@dataclass(frozen=True, slots=True)
class Place:
    """One word of a right sentence, where a rule may make a mistake."""

    sentence: Sentence
    at: int
    word: Word
    usage: Usage
    random: Random

    @property
    def before(self) -> Word:
        return self.sentence.at(self.at - 1)

    @property
    def after(self) -> Word:
        return self.sentence.at(self.at + 1)

    @property
    def head(self) -> Word:
        return self.word.head or Word("")

    def child(self, *relations: str) -> Word | None:
        return self.sentence.child(self.word, *relations)

    def replace(self, *texts: str, word: Word | None = None) -> Iterator[Change]:
        """Each text in place of this word, or of the given one. An empty text drops it."""
        at = self.sentence.index(word) if word else self.at
        return (Change(at, at + 1, text) for text in texts if text != self.sentence[at].text)

    def insert(self, *texts: str, at: int | None = None) -> Iterator[Change]:
        at = self.at if at is None else at
        return (Change(at, at, text) for text in texts)

    def swap(self, start: int, middle: int, end: int) -> Iterator[Change]:
        """Two neighbouring stretches in the other order."""
        if start < middle < end and not any(w.clitic in ("n't", w.text) for w in self.sentence[start : end + 1]):
            yield Change(start, end, f"{self.sentence.text(middle, end)} {self.sentence.text(start, middle)}")


Rule = Callable[[Place], Iterator[Change]]
