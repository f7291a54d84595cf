"""Times of day."""

import re

from callasr.text.numbers.context import Context, Readings, Rule
from callasr.text.numbers.words import decimals, name, pair

_HOUR = r"(?P<hour>2[0-4]|[01]?[0-9])"
_HALF_DAY = r" ?(?P<half>[ap])(?:\._?| )?m\b"


def _hour_name(hour: int) -> str:
    return name(hour % 12 or 12)


def _in_figures(hour: str, minutes: int) -> str:
    return f"{hour} {pair(f'{minutes:02}')}" if minutes else hour


def on_the_dial(hour: int, minutes: int) -> Readings:
    """The readings that do not say which half of the day it is."""
    if not minutes:
        return [f"{_hour_name(hour)} o'clock", _hour_name(hour)]
    distance = min(minutes, 60 - minutes)
    spans = {30: ["half"], 15: ["quarter", "a quarter"]}.get(distance, [name(distance)] * (distance % 5 == 0))
    if distance < 30:
        spans.append(f"{name(distance)} minute{'s' * (distance > 1)}")
    links = ["to"] if minutes > 30 else ["past"] if minutes == 30 else ["past", "after"]
    nearest = _hour_name(hour + (minutes > 30))
    return [_in_figures(_hour_name(hour), minutes), *(f"{span} {link} {nearest}" for link in links for span in spans)]


def _with_half_day(hour: int, minutes: int) -> Readings:
    readings = [f"{_in_figures(_hour_name(hour), minutes)} {'a' if hour < 12 else 'p'} m"]
    parts = {
        "in the morning": hour < 12,
        "in the afternoon": 12 <= hour <= 17,
        "in the evening": hour >= 17,
        "at night": hour >= 20 or hour < 4,
    }
    if not minutes and hour % 12 == 0:
        return [*readings, *(["noon", "midday", "twelve noon"] if hour else ["midnight", "twelve midnight"])]
    return readings + [f"{text} {part}" for part, fits in parts.items() if fits for text in on_the_dial(hour, minutes)]


def _twelve_hour(match: re.Match[str], context: Context) -> Readings:
    hour = int(match["hour"]) % 12 + 12 * (match["half"] == "p")
    readings = _with_half_day(hour, int(match["minutes"] or 0))
    return readings[:1] if context.before_noun else readings


def _time(match: re.Match[str], context: Context) -> Readings:
    hour, minutes = int(match["hour"]) % 24, int(match["minutes"])
    readings = on_the_dial(hour, minutes)
    if hour > 12:
        readings.insert(0 if minutes else 2, _in_figures(name(hour), minutes) + " hundred" * (not minutes))
    if (hour > 12 or hour == 0 or (hour, minutes) == (12, 0)) and context.next_word not in ("in", "at"):
        readings += _with_half_day(hour, minutes)
    return readings


def _time_or_decimal(match: re.Match[str], context: Context) -> Readings | None:
    """7.30 may be either."""
    if match["oclock"] or (context.follows("at|until|till|by|before|after|since") and not context.before_noun):
        return _time(match, context)
    if match["hour"] == "0" or context.follows("cost|costs|pay|paid") or context.next_word.endswith("s"):
        return None
    time, decimal = _time(match, context), decimals(match["hour"], match["minutes"], context)
    return time + decimal if int(match["minutes"]) % 5 == 0 else decimal + time


_OCLOCK = r"(?P<oclock>(?<=00) o'clock)?"
RULES: list[Rule] = [
    (rf"{_HOUR}(?:[:.](?P<minutes>[0-5][0-9]))?{_HALF_DAY}", _twelve_hour),
    (rf"{_HOUR}:(?P<minutes>[0-5][0-9])\b{_OCLOCK}", _time),
    (rf"{_HOUR}\.(?P<minutes>[0-5][0-9])\b(?!\.[0-9]){_OCLOCK}", _time_or_decimal),
]
