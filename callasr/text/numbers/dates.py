"""Dates and decades."""

import re

from callasr.text.numbers.context import Context, Readings, Rule
from callasr.text.numbers.words import name, pair

MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
MONTH = rf"(?:{'|'.join(MONTHS)}|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.?)"

_DAY = r"(?P<day>3[01]|[12][0-9]|0?[1-9])(?P<ending>st|nd|rd|th)?"
_YEAR = r"(?:,? (?P<year>1[0-9]{3}|20[0-9]{2})\b)?"


def years(year: int) -> Readings:
    readings = [name(year, "year")]
    if 2000 < year < 2100:
        readings += [name(year), name(year).replace(" and ", " "), f"twenty {pair(str(year)[2:])}"]
    return readings


def days(day: int, month: int) -> Readings:
    ordinal, month_name = name(day, "ordinal"), MONTHS[month - 1]
    return [f"the {ordinal} of {month_name}", f"{month_name} {ordinal}", f"{month_name} the {ordinal}"]


def _in_year(readings: Readings, year: str | None) -> Readings:
    return [f"{day} {text}" for day in readings for text in years(int(year))] if year else readings


def _with_month_name(match: re.Match[str], context: Context) -> Readings | None:
    if match["month"] in ("may", "march") and context.before_noun and not (match["ending"] or match["year"]):
        return None  # "May 3 people come?"
    if match["month"] == "may" and "." in match[0] and context.next_word in ("i", "we", "he", "she", "they"):
        return None  # "I am 12. May I go?"
    month = next(n for n, month in enumerate(MONTHS, 1) if month.startswith(match["month"][:3]))
    readings = days(int(match["day"]), month)
    if match.start("month") < match.start("day"):  # the written order comes first
        readings.insert(0, readings[2 if " the " in match[0] else 1])
        if context.after_determiner:
            readings = readings[:1]
    return _in_year(readings, match["year"])


def _in_figures(match: re.Match[str], context: Context) -> Readings | None:
    """Britain and America read 3/5/2020 differently, so it has the readings of both."""
    if not (match["year"] or (context.follows("on") and match["mark"] == "/")):
        return None
    first, second = int(match["first"]), int(match["second"])
    orders = [(first, second), (second, first)][: 1 if match["mark"] == "." else 2]
    readings = [text for day, month in orders if 0 < day < 32 and 0 < month < 13 for text in days(day, month)]
    return _in_year(readings, match["year"])


def _iso(match: re.Match[str], context: Context) -> Readings:
    return _in_year(days(int(match["day"]), int(match["month"])), match["year"])


def _decade(match: re.Match[str], context: Context) -> Readings:
    number = int(match[1])
    return [re.sub("ys$", "ies", name(number, "year" if number > 1000 else "cardinal") + "s")]


RULES: list[Rule] = [
    (rf"(?P<month>{MONTH}) (?:the )?{_DAY}\b(?![.:,][0-9]|[%°/-]){_YEAR}", _with_month_name),
    (rf"(?:the )?{_DAY}\.? (?:of )?(?P<month>{MONTH})(?![\w']){_YEAR}", _with_month_name),
    (r"(?P<year>[12][0-9]{3})-(?P<month>0[1-9]|1[0-2])-(?P<day>3[01]|[12][0-9]|0[1-9])\b", _iso),
    (r"(?P<first>[0-9]{1,2})(?P<mark>[./-])(?P<second>[0-9]{1,2})(?:(?P=mark)(?P<year>[12][0-9]{3}))?\b", _in_figures),
    (r"([1-9][0-9]{0,2}0)'?s\b", _decade),
]
