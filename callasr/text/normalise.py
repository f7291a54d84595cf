"""The one normaliser for transcripts, answers and hypotheses.

It works in two steps. `written_form` leaves the words and nothing else. `normalise` goes on to give one spelling to
words that sound the same however they are written, such as "forty-one" and "forty one".
"""

import re
import unicodedata
from functools import lru_cache

from callasr.text.marks import without_marks
from callasr.text.numbers import spell_numbers

UNKNOWN = "<unk>"

_PLAIN = re.compile(r"[a-z]++(?:[ '][a-z]++)*+")
_SIGNS = str.maketrans(
    dict.fromkeys("’‘‛ʼ`´′", "'")
    | dict.fromkeys("‐‑", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff", "")
    | {"−": "-", "º": "°", "˚": "°", "½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⅓": " 1/3", "⅔": " 2/3"}
)
_SPOKEN_SIGNS = str.maketrans({"&": " and ", "%": " percent ", "+": " plus ", "@": " at ", "°": " degrees "})
_MARK_SIGN = re.compile(r"[<\[({*!%+:]")
_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"})

# Only the capitals around them tell what these stand for.
_TITLES = (
    (re.compile(r"(\b(?!The\b|To\b|Is\b)[A-Z][a-z]+ )St\b(?!\.? [A-Z][a-z])"), r"\1street"),
    (re.compile(r"\bSt\b\.? (?=[A-Z][a-z])"), "saint "),
    (re.compile(r"\bDr\b\.? (?=[A-Z][a-z])"), "doctor "),
)
_INITIALS = re.compile(r"(?<![\w'.])[a-z](?:\._?[a-z])+\b(?!')")
_DIGITS = re.compile("'?([0-9]+)'?")
_WORD = re.compile(r"<unk>|[^ '/<>-]+(?:['/-][^ '/<>-]+)*")

_HOURS = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen|twenty|thirty|forty|fifty|o'clock"
_RESPELLINGS = (  # each with a word that it needs, which is quicker to look for
    ("clock", re.compile(r"(?<!\S)o clock(?!\S)"), "o'clock"),
    ("am", re.compile(rf"(?<!\S)({_HOURS}) am(?! i(?!\S))(?!\S)"), r"\1 a m"),
    ("shirt", re.compile(r"(?<!\S)(?:t|tee) shirt(s?)(?!\S)"), r"t-shirt\1"),
    ("mail", re.compile(r"(?<!\S)e mail(s?)(?!\S)"), r"email\1"),
    ("fi", re.compile(r"(?<!\S)wi fi(?!\S)"), "wifi"),
)
_SPELLINGS = {
    "pm": "p m",
    "ok": "okay",
    "mr": "mister",
    "oclock": "o'clock",
    "tshirt": "t-shirt",
    "tshirts": "t-shirts",
    "ggg": "",
    "xxx": UNKNOWN,
}
_RESPELT = {*_SPELLINGS, "am", "shirt", "shirts", "mail", "mails", "fi", "clock"}


@lru_cache(maxsize=4096)
def _character(character: str) -> str:
    """Letters, digits and the signs that join words stay. All else separates words."""
    return character if character in "'/<>-0123456789" or unicodedata.category(character)[0] in "LM" else " "


def _fold(text: str) -> str:
    """Lower case, and Latin letters without their accents, as in CMUdict."""
    text = text.translate(_SIGNS)
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    text = text.translate(_SIGNS).translate(_LETTERS)
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), re.sub(r"(?<![^\s0-9])–(?=[0-9])", "-", text))
    # Greek and Cyrillic letters keep theirs: й is not и.
    return unicodedata.normalize("NFC", re.sub("(?<![α-ωа-яі])[\u0300-\u036f]+", "", text))


def _is_plain(text: str) -> bool:
    return "ggg" not in text and "xxx" not in text and _PLAIN.fullmatch(text) is not None


def _with_titles(text: str) -> str:
    if "St" in text or "Dr" in text:
        for pattern, title in _TITLES:
            text = pattern.sub(title, text)
    return text


def folded(text: str) -> str:
    """Lower case and without transcript marks, but still with its figures and punctuation."""
    text = " ".join(_fold(_with_titles(text)).split())
    return " ".join(without_marks(text, "xxx").split()) if _MARK_SIGN.search(text) else text


def written_form(text: str) -> str:
    """The words in lower case, without punctuation and transcript marks, and with numbers spelt out."""
    if _is_plain(text):
        return text
    simple = _with_titles(text).lower().replace("’", "'").replace(", ", " ").rstrip(" .?!")
    if _is_plain(simple):
        return simple
    text = spell_numbers(folded(text)).translate(_SPOKEN_SIGNS)
    text = _INITIALS.sub(lambda match: "a m" if match[0] in ("a.m", "a._m") else re.sub("[._]", "", match[0]), text)
    words = _WORD.findall("".join(map(_character, text)))
    return " ".join(UNKNOWN if word == "xxx" else word for word in words if word != "ggg")


def normalise(text: str) -> str:
    """The words as they are spoken: lower case, single spaces, one spelling each. Unrecognised ones become UNKNOWN."""
    if not _PLAIN.fullmatch(text):
        text = written_form(text).replace("-", " ").replace("/", " ")
        text = " ".join(_DIGITS.sub(lambda match: spell_numbers(f" {match[1]} "), text).split())
    if _RESPELT.isdisjoint(words := text.split()):
        return text
    text = " ".join(filter(None, map(_SPELLINGS.get, words, words)))
    for word, pattern, spelling in _RESPELLINGS:
        if word in text:
            text = pattern.sub(spelling, text)
    return text
