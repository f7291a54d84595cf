"""Hesitations, repeats and self-corrections, none of which count against a learner."""

from collections.abc import Sequence

from callasr.text.inflection import related
from callasr.text.normalise import UNKNOWN
from callasr.text.word_classes import FILLERS, FUNCTION_CLASSES, word_class

_TAKING_BACK = (("i", "mean"), ("no",), ("sorry",), ("wait",))
_LONGEST_RESTART = 12  # words
_LONGEST_SLIP = 4


def attempts(text: str) -> list[str]:
    """What a listener may take the answer for: all of its words, or what is left after the learner's corrections."""
    words = [word for word in text.split() if word != UNKNOWN]
    return list(dict.fromkeys([without_fillers(words), without_fillers(_corrected(words))]))


def without_fillers(words: Sequence[str]) -> str:
    return " ".join([word for at, word in enumerate(words) if word not in FILLERS or _is_zero(words, at)])


def _is_zero(words: Sequence[str], at: int) -> bool:
    return words[at] == "oh" and any(word_class(word) == "number" for word in words[max(at - 2, 0) : at + 3])


def _corrected(words: Sequence[str]) -> list[str]:
    kept: list[str] = []
    at = 0
    while at < len(words):
        pause, takes_back = _pause(words, at)
        ahead = words[at + pause : at + pause + _LONGEST_RESTART]
        abandoned = _repeated(kept, ahead) or (_replaced(kept, ahead, takes_back) if pause else 0)
        if abandoned:
            del kept[-abandoned:]
            at += pause
        kept.append(words[at])
        at += 1
    return kept


def _pause(words: Sequence[str], start: int) -> tuple[int, bool]:
    """How many words of hesitation begin here, and whether they take back what came before."""
    at, takes_back = start, False
    while at < min(len(words), start + _LONGEST_SLIP):
        if term := next((term for term in _TAKING_BACK if tuple(words[at : at + len(term)]) == term), None):
            at, takes_back = at + len(term), True
        elif words[at] in FILLERS and not _is_zero(words, at):
            at += 1
        else:
            break
    return at - start, takes_back


def _repeated(kept: Sequence[str], ahead: Sequence[str]) -> int:
    """How many of the last words are said again, with one change at most. "a cat a dog" is two guesses instead."""
    for length in range(1, min(len(kept), len(ahead)) + 1):
        if kept[-length] != ahead[0]:
            if length == 1 and word_class(ahead[0]) == "content" and related(kept[-1], ahead[0]):
                return 1
            continue
        changes = [pair for pair in zip(kept[-length:], ahead, strict=False) if pair[0] != pair[1]]
        is_restart = not changes or (len(changes) == 1 and (length > 2 or _are_alternatives(*changes[0])))
        if is_restart and not _is_dictated(kept, ahead, length):
            return length
    return 0


def _is_dictated(kept: Sequence[str], ahead: Sequence[str], length: int) -> bool:
    """Digits and letters may well repeat. Only a lone number before its noun is a stutter: "two two dogs"."""
    if not all(word_class(word) == "number" or word == "oh" or len(word) == 1 for word in kept[-length:]):
        return False
    before, after = kept[-2] if len(kept) > 1 else "", ahead[1] if len(ahead) > 1 else ""
    if ahead[0] in ("a", "i"):
        return len(after) == 1 and after not in ("a", "i")
    return length > 1 or word_class(before) == "number" or len(after) < 2 or word_class(after) != "content"


def _replaced(kept: Sequence[str], ahead: Sequence[str], takes_back: bool) -> int:
    """How many of the last words the learner replaces after a pause."""
    if not kept or not ahead:
        return 0
    for length in range(1, min(len(kept), _LONGEST_RESTART) + 1):
        old, new = kept[-length], ahead[0]
        if word_class(old) == "number" and not takes_back:  # "twenty, um, three" is one number
            continue
        if old == new or (length <= _LONGEST_SLIP and _are_alternatives(old, new)):
            return length
        if length == 1 and takes_back and word_class(old) == word_class(new) != "content":
            return 1
    return int(takes_back and word_class(kept[-1]) == word_class(ahead[0]))


def _are_alternatives(word: str, other: str) -> bool:
    return related(word, other) or (word_class(word) == word_class(other) and word_class(word) in FUNCTION_CLASSES)
