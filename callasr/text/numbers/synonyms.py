"""Times and dates that are said in different words: "eight fifteen" is "quarter past eight"."""

from collections.abc import Iterator, Sequence
from functools import cache

from callasr.text.numbers.clock import on_the_dial
from callasr.text.numbers.dates import MONTHS, days
from callasr.text.word_classes import NUMBERS

_LONGEST = 5  # words: "twenty five minutes past eight"
_TELLING = frozenset((*NUMBERS[1:13], *MONTHS))  # every time and date has one of these

_Meaning = tuple[str, int, int]


@cache
def _meanings() -> dict[str, _Meaning]:
    times = {text: ("time", h, m) for h in range(12) for m in range(1, 60) for text in on_the_dial(h, m)}
    return times | {text: ("date", d, m) for d in range(1, 32) for m in range(1, 13) for text in days(d, m)}


def _phrases(text: str) -> Iterator[tuple[str, _Meaning | None]]:
    """The text in pieces: the longest times and dates, and single words."""
    words, start = text.split(), 0
    while start < len(words):
        spans = (" ".join(words[start : start + length]) for length in range(_LONGEST, 1, -1))
        phrase = next((span for span in spans if span in _meanings()), words[start])
        yield phrase, _meanings().get(phrase)
        start += phrase.count(" ") + 1


def reworded(text: str, responses: Sequence[str]) -> str:
    """A normalised text, with each time and date that a response also has in that response's words."""
    if _TELLING.isdisjoint(text.split()):
        return text
    pieces = list(_phrases(text))
    if not any(meaning for _, meaning in pieces):
        return text
    listed: dict[_Meaning | None, list[str]] = {}
    for response in responses:
        if not _TELLING.isdisjoint(response.split()):
            for phrase, meaning in _phrases(response):
                if meaning:
                    listed.setdefault(meaning, []).append(phrase)
    return " ".join(
        phrase if phrase in (known := listed.get(meaning, [phrase])) else known[0] for phrase, meaning in pieces
    )
