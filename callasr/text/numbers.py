"""Numbers, prices and times of day, spelt as they are spoken."""

import re

_CURRENCIES = {
    "£": ("pound", "pounds", "pence"),
    "$": ("dollar", "dollars", "cents"),
    "€": ("euro", "euros", "cents"),
    "chf": ("franc", "francs", "centimes"),
}
_FRACTIONS = {"1/2": "a half", "1/4": "a quarter", "3/4": "three quarters"}
_LONGEST_CARDINAL = 9  # digits; longer runs are telephone or card numbers

_WHOLE = r"(?:[0-9]{1,3}(?:[,'][0-9]{3})+(?![0-9])|[0-9]+)"
_AMOUNT = rf"(?P<whole>{_WHOLE})(?:[.,](?P<cents>[0-9]{{1,2}})(?![0-9]))?"
_CURRENCY = r"(?P<currency>[£$€]|\bchf(?![a-z]))"
_HALF_DAY = r" ?(?P<half>[ap])(?:\._?| )?m\b"


def _digits(digits: str) -> str:
    return " ".join(_spell(digit) for digit in digits)


def _spell(number: str, kind: str = "cardinal") -> str:
    from num2words import num2words

    digits = re.sub("[,']", "", number)
    if len(digits) > (_LONGEST_CARDINAL if digits == number else 15) or (digits[0] == "0" and len(digits) > 1):
        return _digits(digits)
    return re.sub("[ ,-]+", " ", num2words(int(digits), to=kind))


def _price(match: re.Match[str]) -> str:
    one, many, small = _CURRENCIES[match["currency"]]
    cents = (match["cents"] or "").ljust(2, "0").lstrip("0")
    if cents and match["whole"] == "0":
        return f"{_spell(cents)} {small}"
    return f"{_spell(match['whole'])} {one if match['whole'] == '1' else many} {_spell(cents) if cents else ''}"


def _time(match: re.Match[str]) -> str:
    half, minutes = match.groupdict().get("half"), (match["minutes"] or "").lstrip("0")
    words = [_spell(str(int(match["hour"])))]
    if minutes:
        words += ["oh"] * (len(minutes) == 1) + [_spell(minutes)]
    elif not half:
        words.append("o'clock")
    return " ".join([*words, half, "m"] if half else words)


def _plain(number: str) -> str:
    return _spell(number, "year" if re.fullmatch("(19|20)[0-9][0-9]", number) else "cardinal")


_RULES = (
    (rf"(?<![0-9]){_CURRENCY} ?{_AMOUNT}", _price),
    (rf"(?<![0-9]){_AMOUNT} ?{_CURRENCY}", _price),
    (r"\b(?P<hour>[01]?[0-9])(?:[:.](?P<minutes>[0-5][0-9]))?" + _HALF_DAY, _time),
    (r"\b(?P<hour>[0-2]?[0-9]):(?P<minutes>[0-5][0-9])\b(?: o'clock)?", _time),
    (r"\b([0-9]{1,2})p\b", lambda match: f"{_spell(match[1])} pence"),
    (rf"\b({_WHOLE})(?:st|nd|rd|th)\b", lambda match: _spell(match[1], "ordinal")),
    (r"\b([0-9]{1,3}0)'?s\b", lambda match: re.sub("ys$", "ies", _plain(match[1]) + "s")),
    (
        r"\b([0-9]+ )?(1/2|1/4|3/4)\b(?!/)",
        lambda m: (f"{_spell(m[1].strip())} and " if m[1] else "") + _FRACTIONS[m[2]],
    ),
    (rf"\b({_WHOLE})\.([0-9]+)\b", lambda match: f"{_spell(match[1])} point {_digits(match[2])}"),
    (rf"\b{_WHOLE}\b", lambda match: _plain(match[0])),
)


def spell_numbers(text: str) -> str:
    """Spell out the numbers of lower-case text. Digits inside a word, as in "b12", stay."""
    for pattern, spell in _RULES:
        if not re.search("[0-9]", text):
            break
        text = re.sub(pattern, lambda match, spell=spell: f" {spell(match)} ", text)  # type: ignore[misc]
    return text
