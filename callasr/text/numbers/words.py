"""The names of bare numbers."""

import re
from functools import lru_cache

from callasr.text.numbers.context import Context, Readings

WHOLE = r"(?:[1-9][0-9]{0,2}(?:(?:[,'][0-9]{3}){1,4}|(?: [0-9]{3}){0,2} 000)(?![0-9])|[0-9]++)"
MINUS = r"(?P<minus>(?<![^\s(=])-)?"

_LONGEST_CARDINAL = 9  # digits; longer runs are telephone or card numbers
_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


@lru_cache(maxsize=4096)
def name(number: int, kind: str = "cardinal") -> str:
    from num2words import num2words

    return re.sub("[ ,-]+", " ", num2words(number, to=kind))


def each_digit(digits: str, zero: str = "zero") -> str:
    return " ".join(zero if digit == "0" else _DIGITS[int(digit)] for digit in digits)


def is_code(whole: str) -> bool:
    return whole.isdigit() and (len(whole) > _LONGEST_CARDINAL or (whole[0] == "0" and len(whole) > 1))


def value(whole: str) -> int:
    return int(re.sub("[,' ]", "", whole))


def cardinals(whole: str, context: Context) -> Readings:
    """With the British "and", without it, and with "a hundred" for "one hundred"."""
    if is_code(whole):
        return [each_digit(whole), each_digit(whole, "oh")]
    if (number := value(whole)) < 100:
        return [name(number)]
    readings = [name(number), name(number).replace(" and ", " ")]
    article = "" if context.after_determiner else "a "
    readings += [article + text[4:] for text in readings if text.startswith("one ")]
    if 1000 < number < 10_000 and number % 100 == 0 and number % 1000:
        readings.append(f"{name(number // 100)} hundred")
    return readings


def decimals(whole: str, fraction: str | None, context: Context) -> Readings:
    if not fraction:
        return cardinals(whole, context)
    starts = ["zero ", "nought ", "oh ", ""] if whole == "0" else [f"{text} " for text in cardinals(whole, context)]
    readings = [f"{start}point {each_digit(fraction, zero)}" for start in starts for zero in ("zero", "oh")]
    return readings + [f"{start}and a half" for start in starts if fraction == "5" and whole != "0"]


def pair(digits: str) -> str:
    """Two digits, as in the minutes of a time: "oh five", "forty"."""
    return each_digit(digits, "oh") if digits[0] == "0" else name(int(digits))


def signed(readings: Readings, minus: str | None) -> Readings:
    return [f"{sign} {text}" for sign in ("minus", "negative") for text in readings] if minus else readings
