"""Giving normalised words their capitals and punctuation back."""

import re
from collections.abc import Mapping

from callasr.text.normalise import normalise
from callasr.text.slots import SLOT, is_slot
from callasr.text.word_classes import (
    ARTICLES,
    AUXILIARIES,
    COURTESIES,
    DAYS,
    DETERMINERS,
    MONTHS,
    NUMBERS,
    ORDINALS,
    SUBJECTS,
    YES,
)

_ALWAYS = frozenset((*DAYS[:7], *MONTHS, "i"))
_INNER_WORD = re.compile(r"(?<=[^\s.!?:\"“] )[^\W\d_][\w'’-]*")
_TENS_AND_UNITS = re.compile(rf"\b({'|'.join(NUMBERS[20:28])}) ({'|'.join((*NUMBERS[1:10], *ORDINALS[:9]))})\b", re.I)
_COMMA = re.compile(r"([\w'’]+)([,.!?;:]) +([\w'’]+)")
_AUXILIARY = f"(?:(?:{'|'.join(word for word in AUXILIARIES if not word.startswith('be'))})(?:n't)?|can't|cannot|won't)"
_SUBJECT = f"(?:{'|'.join((*SUBJECTS, 'there'))})"
_WH = "(?:what|where|when|who|why|how|which|whose)"
_NO_QUESTION = (
    rf"do not |don't (?!you )|have (?:a|an|some|fun)\b|what an? "  # orders and exclamations
    rf"|when (?:{_SUBJECT}|{'|'.join((*ARTICLES, *DETERMINERS))})\b"
)
_QUESTION = re.compile(
    rf"(?:(?:{'|'.join(COURTESIES)}|and|but|so) )*(?!{_NO_QUESTION})"
    rf"(?:{_AUXILIARY} |(?:(?:at|in|to|for|from|with) )?{_WH}\b"
    rf"|(?!(?:{_SUBJECT}|no|yes|so|neither)\b)\S+ (?:{_WH} )?{_AUXILIARY} (?:i|you|we) )"  # after a name
)


def names_in(written: str) -> dict[str, str]:
    """The words that have a capital though they open no sentence, by their normalised forms."""
    if written.isupper():
        return {}
    return {normalise(word): word for word in _INNER_WORD.findall(written) if not word.islower()}


def is_question(sentence: str) -> bool:
    """Told from the word order alone, after any greeting or name."""
    return bool(_QUESTION.match(sentence))


def in_print(written: str) -> str:
    """Joins what is two words to a recogniser and one to a teacher: "twenty-four", "p.m."."""
    return re.sub(r"\b([ap]) m\b\.?", r"\1.m.", _TENS_AND_UNITS.sub(r"\1-\2", written))


def with_capital(word: str, names: Mapping[str, str]) -> str:
    return word.capitalize() if word.partition("'")[0] in _ALWAYS else names.get(word, word)


def as_written(sentence: str, model: str, names: Mapping[str, str], asks: bool) -> str:
    """One token for each word. Commas and the last mark follow the teacher's `model` sentence. A slot becomes "…"."""
    spelt = dict(names) | names_in(SLOT.sub("x", model))
    marks = {}
    for at in range(len(model)):
        if (found := _COMMA.match(model, at)) and not model[at - 1 : at].isalnum():
            marks[normalise(found[1]), normalise(found[3]).partition("'")[0]] = found[2]
    words, tokens = sentence.split(), list[str]()
    for word, after in zip(words, [*words[1:], ""], strict=True):
        token = "…" if is_slot(word) else with_capital(word, spelt)
        if not tokens or tokens[-1][-1] in ".!?":
            token = token[0].upper() + token[1:]
        is_reply = not tokens and word in (*YES, "no") and after.partition("'")[0] in (*SUBJECTS, "thank", "thanks")
        is_aside = is_reply or (after == "please" and len(tokens) == len(words) - 2)
        tokens.append(token + marks.get((word, after.partition("'")[0]), "," if is_aside else ""))
    last = "?" if asks else "!" if model.endswith("!") else "" if is_slot(words[-1]) else "."
    return " ".join(tokens) + last
