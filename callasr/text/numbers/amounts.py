"""Money and measures."""

import re
from typing import NamedTuple

from callasr.text.numbers.context import Context, Readings, Rule
from callasr.text.numbers.words import MINUS, WHOLE, cardinals, decimals, name, pair, signed


class _Currency(NamedTuple):
    """Names are written as for units, below."""

    main: str
    small: str


_POUND, _DOLLAR = _Currency("pound+", "pence|p"), _Currency("dollar+", "cent+")
_EURO, _FRANC = _Currency("euro+", "cent+"), _Currency("franc+|swiss franc+", "centime+")
_CURRENCIES = {
    **dict.fromkeys(("£", "gbp", "pounds"), _POUND),
    **dict.fromkeys(("$", "us$", "usd", "dollars"), _DOLLAR),
    **dict.fromkeys(("€", "eur", "euros"), _EURO),
    **dict.fromkeys(("chf", "fr.", "francs"), _FRANC),
    "¥": _Currency("yen|yuan", "sen"),
    "₹": _Currency("rupee+", "paise"),
}
CURRENCY = r"(?:[£$€¥₹]|us\$|(?:chf|eur|usd|gbp)(?![a-z])|fr\.)"
_SCALES = {"k": "thousand", "m": "million", "bn": "billion"}

# "|" separates a unit's names, and "+" stands where the plural has its s.
_UNITS = {
    "km/h|kph|kmh": "kilometre+ per hour|kilometre+ an hour",
    "mph": "mile+ per hour|mile+ an hour",
    "km2": "square kilometre+",
    "m2": "square metre+",
    "km": "kilometre+",
    "cm": "centimetre+",
    "mm": "millimetre+",
    "m": "metre+",
    "mi": "mile+",
    "ft": "feet",
    "kg": "kilogram+|kilo+",
    "mg": "milligram+",
    "g": "gram+",
    "lb|lbs": "pound+",
    "oz": "ounce+",
    "ml": "millilitre+",
    "cl": "centilitre+",
    "dl": "decilitre+",
    "l": "litre+",
    "h|hr|hrs": "hour+",
    "min|mins": "minute+",
    "sec|secs": "second+",
    "gb": "gigabyte+",
    "mb": "megabyte+",
    "p": "pence|p",
    "¢|ct": "cent+",
    "%": "percent|per cent",
    "°c|° c": "degree+ celsius|degree+ centigrade",
    "°f|° f": "degree+ fahrenheit",
    "°": "degree+",
}
_UNIT_NAMES = {sign: names for signs, names in _UNITS.items() for sign in signs.split("|")}
_UNIT = "|".join(sorted(_UNIT_NAMES, key=len, reverse=True))

_NUMBER = rf"(?P<whole>{WHOLE})(?:[.,](?P<fraction>[0-9]++)|\.-{{1,2}})?"
_SCALE = r"(?P<scale>(?:k|m|bn)\b| (?:thousand|million|billion|trillion|bn)\b)?"


def _names(names: str, one: bool, context: Context) -> Readings:
    """The unit's names, in British and American spelling."""
    if one or context.describes_noun:
        names = names.replace("+", "").replace("feet", "foot")
    if one:
        names = names.replace("pence", "penny")
    british = names.replace("+", "s").split("|")
    return [*british, *(text.replace("tre", "ter") for text in british)]


def _counted(whole: str, fraction: str | None, names: str, context: Context) -> Readings:
    units = _names(names, one := whole == "1" and not fraction, context)
    readings = [f"{number} {unit}" for number in decimals(whole, fraction, context) for unit in units]
    if one and not context.after_determiner:
        readings += [f"{'an' if unit.startswith(('hour', 'ounce')) else 'a'} {unit}" for unit in units if unit != "p"]
    return readings


def _price(match: re.Match[str], context: Context) -> Readings:
    currency, whole, fraction = _CURRENCIES[match["currency"]], match["whole"], match["fraction"] or ""
    if scale := (match.groupdict().get("scale") or "").strip():
        numbers = decimals(whole, fraction, context) + ["a"] * (
            whole == "1" and not (fraction or context.after_determiner)
        )
        units = _names(currency.main, False, context)
        readings = [f"{number} {_SCALES.get(scale, scale)} {unit}" for number in numbers for unit in units]
    elif len(fraction) == 3 and whole != "0" and len(whole) <= 3:  # €1.500, as most of Europe writes thousands
        readings = _counted(whole + fraction, None, currency.main, context)
    elif len(fraction) > 2:
        readings = _counted(whole, fraction, currency.main, context)
    else:
        readings = _with_cents(whole, int(fraction.ljust(2, "0")), currency, context)
    return signed(readings, match["minus"])


def _with_cents(whole: str, cents: int, currency: _Currency, context: Context) -> Readings:
    main = _counted(whole, None, currency.main, context)
    if not cents:
        return main
    small = [f"{name(cents)} {unit}" for unit in _names(currency.small, cents == 1, context)]
    if whole == "0":
        return small
    endings = [name(cents), *small, *(f"and {text}" for text in small)]
    readings = [f"{start} {ending}" for start in main for ending in endings]
    return readings + [f"{start} {pair(f'{cents:02}')}" for start in cardinals(whole, context) if context.brief]


def _measure(match: re.Match[str], context: Context) -> Readings | None:
    whole, fraction, sign = match["whole"], match["fraction"], match["unit"]
    if sign.isalpha() and (context.is_label or (sign == "p" and (len(whole) > 2 or context.next_word == "m"))):
        return None  # "seat 12G", "7 p m"
    if sign == "degrees" and not match["minus"]:
        return None
    names = _UNIT_NAMES.get(sign, sign)
    if sign.startswith("°") and context.brief:
        names += "|degree+"
    readings = _counted(whole, fraction, names, context)
    if sign == "m" and len(fraction or "") == 2 and whole != "0":  # a person's height
        readings += [f"{metres} {pair(fraction)}" for metres in _counted(whole, None, names, context)]
    below_zero = [f"{text} below zero" for text in readings if match["minus"] and text.endswith(("degree", "degrees"))]
    return signed(readings, match["minus"]) + below_zero


RULES: list[Rule] = [
    (rf"{MINUS}(?P<currency>{CURRENCY}) ?{_NUMBER}{_SCALE}", _price),
    (rf"{MINUS}{_NUMBER}{_SCALE} ?(?P<currency>{CURRENCY})(?![0-9])", _price),
    (rf"{MINUS}(?P<whole>{WHOLE})[.,](?P<fraction>[0-9]{{2}}) (?P<currency>pounds|dollars|euros|francs)\b", _price),
    (rf"{MINUS}{_NUMBER}[ -]?(?P<unit>{_UNIT}|degrees)(?:(?<!\w)|(?![\w']|[.-]_?[a-z]))", _measure),
]
