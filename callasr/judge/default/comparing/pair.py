"""An answer beside one response, with the words that each lacks."""

from collections.abc import Sequence
from typing import NamedTuple

from callasr.judge.default.comparing.dialects import are_synonyms
from callasr.judge.default.comparing.task import Task
from callasr.judge.default.reading.spelling import is_near
from callasr.judge.word_edits import Edit, Match, is_same_word
from callasr.text.word_classes import carries_meaning, word_class


class Pair(NamedTuple):
    said: list[str]
    right: list[str]
    edits: tuple[Edit, ...]
    task: Task
    lost: list[str]  # the response's words of meaning that the answer has in no form
    added: list[str]  # and the reverse

    @classmethod
    def of(cls, text: str, match: Match, task: Task) -> "Pair":
        said, right = text.split(), match.expected.split()
        return cls(said, right, match.edits, task, _lacking(right, said), _lacking(said, right))

    @property
    def is_reworded(self) -> bool:
        return bool(self.lost and self.added)

    def stands_alone(self, edit: Edit) -> bool:
        """Amid other changes, an edit is part of another phrasing, and says little by itself."""
        end = edit.heard_at + bool(edit.heard)
        return not any(
            other is not edit and other.heard_at <= end and edit.heard_at <= other.heard_at + bool(other.heard)
            for other in self.edits
        )

    def is_lookalike(self, edit: Edit) -> bool:
        """Such as "pill" for "bill". Synonyms seldom rhyme."""
        word, other = edit.heard, edit.expected
        return other in self.lost and word in self.added and is_near(word, other) and word != other + other[-1] + "y"


def _lacking(words: Sequence[str], others: Sequence[str]) -> list[str]:
    candidates = [word for word in words if word not in others and word_class(word) != "negation"]
    meaningful = [word for word in candidates if carries_meaning(word) or word_class(word) == "request verb"]
    return [
        word
        for word in meaningful
        if not any(is_same_word(word, other) or are_synonyms(word, other) for other in others)
    ]
