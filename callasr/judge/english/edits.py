"""Repairs of a sentence, and the tags by which the tagger names them.

A tag belongs to one word, or to the end of the sentence: `insert the` (before it), `delete`, `replace doesn't`,
`form verb 1` (a place in its paradigm), `ending y ily`, `swap 1 2` (so many words from it on, with so many after
them), or `other`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Postfix, Prefix

from callasr.text.inflection import reinflect, related
from callasr.text.word_classes import FUNCTION_CLASSES, word_class

OTHER = "other"  # something is wrong here, but no tag says how to repair it

_FORMS = [("verb", index) for index in range(5)] + [("noun", 0), ("noun", 1)] + [("adj", index) for index in range(3)]
_NO_ENDING = "-"


@dataclass(frozen=True, slots=True)
class Edit:
    """`words` take the place of the words from `start` up to `end`."""

    start: int
    end: int
    words: tuple[str, ...]
    kind: str  # "missing", "extra", "order", "form" (of the same word) or "word" (another one)
    probability: float = 1.0

    def apply(self, sentence: str) -> str:
        words = sentence.split()
        return " ".join((*words[: self.start], *self.words, *words[self.end :]))


def edit_for(tag: str, words: Sequence[str], at: int, probability: float = 1.0) -> Edit | None:
    """What the tag does to the word at that position, if it can apply there."""
    action, *details = tag.split()
    if action == "insert":
        return Edit(at, at, tuple(details), "missing", probability)
    if action == OTHER or at == len(words):
        return None
    word = words[at]
    if action == "delete":
        return Edit(at, at + 1, (), "extra", probability)
    if action == "swap":
        middle, end = at + int(details[0]), at + sum(map(int, details))
        swapped = (*words[middle:end], *words[at:middle])
        return Edit(at, end, swapped, "order", probability) if end <= len(words) else None
    if action == "replace":
        return Edit(at, at + 1, tuple(details), "word", probability) if details != [word] else None
    if action == "form":
        form = reinflect(word, details[0], int(details[1]))
    else:
        old, new = (ending.strip(_NO_ENDING) for ending in details)
        form = word.removesuffix(old) + new if word.endswith(old) else None
    return Edit(at, at + 1, (form,), "form", probability) if form else None


def _inserting(word: str) -> str:
    """Which noun or verb was lost cannot be known from the sentence."""
    return OTHER if word_class(word) in ("content", "request verb") and word != "old" else f"insert {word}"


def _replacing(wrong: str, right: str, part_of_speech: str) -> str:
    if word_class(right) not in (*FUNCTION_CLASSES, "question word"):
        for part, index in sorted(_FORMS, key=lambda form: form[0] != part_of_speech):
            if reinflect(wrong, part, index) == right:
                return f"form {part} {index}"
        if (shared := Prefix.similarity(wrong, right)) > 2:
            return f"ending {wrong[shared:] or _NO_ENDING} {right[shared:] or _NO_ENDING}"
    return f"replace {right}"


def tags_between(wrong: Sequence[str], right: Sequence[str], part_of_speech: str = "") -> dict[int, str]:
    """The tags, by position in `wrong`, of the next steps towards `right`. The two differ in one stretch.

    `part_of_speech` decides between tags that do the same, as a noun's plural and a verb's -s do.
    """
    start = Prefix.similarity(wrong, right)
    tail = Postfix.similarity(wrong[start:], right[start:])
    old, new = list(wrong[start : len(wrong) - tail]), list(right[start : len(right) - tail])
    last = start + len(old) - 1
    if not new:
        return dict.fromkeys(range(start, last + 1), "delete")
    if not old or old == new[1:-1]:
        return {start: _inserting(new[0])}
    if sorted(old) == sorted(new):
        turns = (cut for cut in range(1, len(old)) if new == old[cut:] + old[:cut])
        return {start: next((f"swap {cut} {len(old) - cut}" for cut in turns), OTHER)}
    if len(old) > 1 and len(new) >= len(old) and old[1:] == new[: len(old) - 1]:
        return {start: "delete", last + 1: f"insert {new[len(old) - 1]}"}
    if len(old) == 1 and len(new) > 1:
        return {start: _inserting(new[0]) if related(old[0], new[-1]) else f"replace {' '.join(new)}"}
    tags = {last: _replacing(old[-1], new[-1], part_of_speech)}
    if len(old) < len(new):
        return tags | {start: _inserting(new[0])}
    extra = len(old) - len(new)
    for at, (word, other) in enumerate(zip(old[extra:-1], new, strict=False), start + extra):
        if word != other:
            tags[at] = _replacing(word, other, part_of_speech)
    return tags | dict.fromkeys(range(start, start + extra), "delete")
