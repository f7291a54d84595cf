"""Numbers without a unit: counts, ordinals, fractions, years, sums and telephone numbers."""

import re

from callasr.text.numbers.context import Context, Readings, Rule
from callasr.text.numbers.dates import MONTHS, years
from callasr.text.numbers.words import MINUS, WHOLE, cardinals, decimals, each_digit, is_code, name, pair, signed, value

_BEFORE_A_YEAR = "|".join(("in", "since", "year", "until", "till", *MONTHS))
_BEFORE_A_CODE = re.compile(
    r"\b(?:number|phone|code|pin|postcode)(?: is|'s)$|\b(?:call|dial|phone)(?: \w+ (?:on|at))?$"
)
_OPERATORS = {"=": ["equals", "is", "makes"], "-": ["minus"], "+": ["plus", "and"], "÷": ["divided by"]}


def _code(groups: list[str]) -> Readings:
    """Digit by digit, with "zero" or "oh", with "double", or with groups of two digits as numbers."""
    readings: Readings = []
    for zero in ("zero", "oh"):
        singly = [each_digit(group, zero) for group in groups]
        doubled = [re.sub(r"\b(\w+) \1\b", r"double \1", text) for text in singly]
        tripled = [re.sub(r"double (\w+) \1\b", r"triple \1", text) for text in doubled]
        for style in (singly, doubled, tripled):
            paired = [pair(g) if len(g) == 2 and g[0] != "0" else text for g, text in zip(groups, style, strict=True)]
            readings += [" ".join(style), " ".join(paired)]
    return readings


def _telephone(match: re.Match[str], context: Context) -> Readings | None:
    groups = re.findall("[0-9]+", match[0])
    looks_like_one = re.match(
        r"\(?(?:\+|0[0-9](?!\.[0-9]{2}-))|\([0-9]{3}\)|(?:[0-9]{3}-){1,2}(?![0-9]{2}00)[0-9]{4}$", match[0]
    )
    if sum(map(len, groups)) < 6 or not (looks_like_one or _BEFORE_A_CODE.search(context.before(3))):
        return None
    return ["plus " * ("+" in match[0]) + text for text in _code(groups)]


def _ordinal(match: re.Match[str], context: Context) -> Readings | None:
    if is_code(match[1]):
        return None
    text = name(value(match[1]), "ordinal")
    return [text, text.replace(" and ", " "), re.sub("^one ", "", text)]


def _fraction(match: re.Match[str], context: Context) -> Readings | None:
    above, below = int(match["above"]), int(match["below"])
    if above >= below:
        return None
    parts = {2: ["half"], 4: ["quarter", "fourth"]}.get(below, [name(below, "ordinal")])
    if above > 1:
        readings = [f"{name(above)} {part}s" for part in parts]
    else:
        readings = [f"{one} {part}" for one in ("an" if below == 8 else "a", "one") for part in parts]
    if match["whole"]:
        return [f"{name(int(match['whole']))} and {text}" for text in readings]
    if below == 2:
        return ["half"] if context.next_word in ("a", "an", "past") or context.after_determiner else [*readings, "half"]
    return readings


def dash(first: str, context: Context) -> Readings:
    """Between two numbers, it makes a range or a score. `context` is the second one's."""
    if "between" in context.before(4).split():
        return ["and"]
    is_score = re.match(r"[0-9]\b", context.number) and first in map(name, range(int(context.number[0]), 10))
    return ["", "to"] if is_score and "from" not in context.before(2) else ["to", ""]


def _sum(match: re.Match[str], context: Context) -> Readings:
    first, operator, second, result = match.groups()
    return [
        f"{name(int(first))} {verb} {name(int(second))} {equals} {name(int(result))}"
        for verb in _OPERATORS.get(operator, ["times", "multiplied by"])
        for equals in _OPERATORS["="]
    ]


def _decimal(match: re.Match[str], context: Context) -> Readings:
    whole, fraction = match["whole"], match["fraction"]
    readings = decimals(whole, fraction, context)
    if len(fraction) == 2 and whole != "0" and not context.before_noun:  # a price, perhaps
        readings.append(f"{cardinals(whole, context)[0]} {pair(fraction)}")
    return signed(readings, match["minus"])


def _number(whole: str, context: Context) -> Readings:
    if is_code(whole):
        return _code([whole])
    readings = cardinals(whole, context)
    if len(whole) < 3 or not whole.isdigit():
        return readings
    if _BEFORE_A_CODE.search(context.before(3)):
        return readings + _code([whole]) if "call" not in context.before() else _code([whole])
    if context.is_label and len(whole) < 5:
        return readings + _code([whole]) + [f"{name(int(whole[:-2]))} {pair(whole[-2:])}"] * (whole[-2:] != "00")
    if 1000 < (year := int(whole)) < 2100:
        if context.follows(_BEFORE_A_YEAR) and not (context.before_noun and context.next_word.endswith("s")):
            return years(year)
        if not context.before_noun or context.after_determiner:
            return years(year) + readings if year >= 1900 else readings + years(year)
    return readings


def _whole(match: re.Match[str], context: Context) -> Readings:
    is_score = match[0] == "0" and match.string.endswith("-", 0, match.start())
    return signed(_number(match["whole"], context), match["minus"]) + ["nil"] * is_score


RULES: list[Rule] = [
    (r"([0-9]{1,6}) ?([-+x×*÷]) ?([0-9]{1,6}) ?= ?([0-9]{1,9})\b(?![.,][0-9])", _sum),
    (r"\(?\+?[0-9]{1,8}+(?:(?:\) ?| ?\(|[ ./-])[0-9]{1,8}+){1,6}\b|\+[0-9]{6,15}\b", _telephone),
    (rf"({WHOLE})(?:st|nd|rd|th)\b", _ordinal),
    (r"(?:(?P<whole>[0-9]{1,6}) )?(?P<above>[1-9])/(?P<below>10|[2-9])\b(?!/)", _fraction),
    (rf"{MINUS}(?P<whole>{WHOLE})\.(?P<fraction>[0-9]++)\b", _decimal),
    (rf"{MINUS}(?P<whole>{WHOLE})\b", _whole),
]
