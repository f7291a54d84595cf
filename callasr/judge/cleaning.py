"""Removing what a listener would overlook: fillers, repeats, greetings and unrecognised tokens (Nguyen et al., 3.3)."""

import re
from dataclasses import dataclass

from callasr.text.normalise import UNKNOWN
from callasr.text.word_classes import FILLERS, GREETINGS, YES

_GREETING = re.compile(f"({'|'.join((*GREETINGS, *YES))}) ")
_LONGEST_REPEAT = 12  # words


@dataclass(frozen=True, slots=True)
class Cleaned:
    text: str
    unrecognised: int  # how many such tokens there were before cleaning


def clean(text: str) -> Cleaned:
    """Clean a normalised transcript."""
    words = text.split()
    spoken = [word for word in words if word != UNKNOWN and word not in FILLERS]
    return Cleaned(without_greetings(" ".join(without_repeats(spoken))), words.count(UNKNOWN))


def without_repeats(words: list[str]) -> list[str]:
    """Keep one of each word or phrase that is said twice running: "i want i want a a room" is "i want a room"."""
    kept: list[str] = []
    for word in words:
        kept.append(word)
        for length in range(1, min(len(kept) // 2, _LONGEST_REPEAT) + 1):
            if kept[-length:] == kept[-2 * length : -length]:
                del kept[-length:]
                break
    return kept


def without_greetings(text: str) -> str:
    """Drop leading greetings, but for one that is all that is left: "yes thank you" is "thank you"."""
    while text != "thank you very much" and (greeting := _GREETING.match(text)):
        text = text[greeting.end() :]
    return text
