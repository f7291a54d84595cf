"""Numbers as people write them, and the ways in which they are read aloud.

num2words names a number. It gives one reading and knows no context, so the rest is here, one module for each kind.
"""

import re

from callasr.text.numbers import amounts, clock, dates, plain
from callasr.text.numbers.context import Context, Readings

# The first rule that matches, and does not decline, reads the number.
_RULES = [(re.compile(pattern), read) for pattern, read in (*dates.RULES, *amounts.RULES, *clock.RULES, *plain.RULES)]
_START = re.compile(rf"(?:(?<!\w)|(?=[£$€¥₹]))(?:the |{dates.MONTH} |[-+(]|{amounts.CURRENCY} ?){{0,2}}[0-9]")
_DIGIT = re.compile("[0-9]")


def split_numbers(text: str, brief: bool = False) -> list[Readings]:
    """Lower-case text in parts: words as they are, then a number's readings with the plainest first, and so on.

    `brief` adds readings that leave the unit to the listener, as "four fifty" does. Digits in a word ("b12") stay.
    """
    parts: list[Readings] = []
    done = position = 0
    while start := _START.search(text, position):
        position = start.start() + 1
        for pattern, read in _RULES:
            if (match := pattern.match(text, start.start())) and (
                readings := read(match, context := Context(match, brief))
            ):
                between = text[done : match.start()]
                parts.append(plain.dash(parts[-1][0], context) if parts and between == "-" else [between])
                parts.append(list(dict.fromkeys(readings)))
                done = position = match.end()
                break
    return [*parts, [text[done:]]]


def spell_numbers(text: str) -> str:
    """Lower-case text with each number in its plainest reading."""
    return " ".join(part[0] for part in split_numbers(text)) if _DIGIT.search(text) else text
