"""The inflected forms of English words."""

import gzip
import re
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from callasr.text.word_classes import BE


class Paradigm(NamedTuple):
    """A noun has (singular, plural), a verb (base, past, participle, -ing, -s), an adjective (base, -er, -est)."""

    part_of_speech: str  # "noun", "verb" or "adj"
    forms: tuple[str, ...]


@cache
def _rows_by_initial() -> dict[str, list[str]]:
    # Importing lemminflect would import spaCy and torch, which takes seconds, so only its table is read.
    spec = find_spec("lemminflect")
    assert spec and spec.origin
    table = Path(spec.origin).parent / "resources" / "infl_lu.csv.gz"
    rows: dict[str, list[str]] = {}
    for row in gzip.decompress(table.read_bytes()).decode().splitlines():
        rows.setdefault(row[0], []).append(row)
    return rows


@cache
def _paradigms_by_form(initial: str) -> dict[str, list[Paradigm]]:
    """The paradigms of the lemmas with that initial. Most runs meet only some letters."""
    found: dict[str, list[Paradigm]] = {}
    for row in _rows_by_initial().get(initial, ()):
        lemma, part_of_speech, *columns = row.split(",")
        if part_of_speech != "adv" and any(columns) and lemma != "be":
            usual = [column.partition("/")[0] for column in columns]
            paradigm = Paradigm(part_of_speech, (lemma, *(form or usual[0] for form in usual)))
            for form in dict.fromkeys(paradigm.forms):
                found.setdefault(form, []).append(paradigm)
    return found


_LEMMA_INITIAL = {"went": "g", "better": "g", "best": "g", "worse": "b", "worst": "b", "ate": "e"}


@lru_cache(maxsize=65536)
def paradigms(word: str) -> tuple[Paradigm, ...]:
    """Every paradigm that holds the word."""
    if word in BE:
        return (Paradigm("verb", ("be", "was", "been", "being", "is", "am", "are", "were")),)
    return tuple(_paradigms_by_form(_LEMMA_INITIAL.get(word, word[:1])).get(word, ()))


def forms(word: str, part_of_speech: str) -> tuple[str, ...]:
    """The word's paradigm as that part of speech, or nothing if it cannot be one."""
    return next((found.forms for found in paradigms(word) if found.part_of_speech == part_of_speech), ())


@lru_cache(maxsize=65536)
def family(word: str) -> frozenset[str]:
    """The word and its other inflections. A word that the table lacks is taken for a regular noun."""
    if found := paradigms(word):
        return frozenset(form for paradigm in found for form in paradigm.forms)
    return frozenset((word, word.removesuffix("s"), word + "s") if len(word) > 3 and "'" not in word else (word,))


def related(word: str, other: str) -> bool:
    """Whether the two are forms of one word."""
    return other in family(word) or word in family(other)


_ENDINGS = {"noun": ("", "s"), "verb": ("", "ed", "ed", "ing", "s"), "adj": ("", "er", "est")}


def regular_form(lemma: str, part_of_speech: str, index: int) -> str:
    """That place in the paradigm as the rule alone would fill it: "goed", "childs", "swiming"."""
    ending = _ENDINGS[part_of_speech][index]
    if ending in ("", "ing"):
        return (re.sub("(?<=[^eyo])e$", "", lemma) if ending else lemma) + ending
    if re.search("[^aeiou]y$", lemma):
        return lemma[:-1] + ("ies" if ending == "s" else "i" + ending)
    if ending == "s":
        return lemma + ("es" if lemma.endswith(("s", "x", "z", "ch", "sh")) else "s")
    return lemma.removesuffix("e") + ending


def reinflect(word: str, part_of_speech: str, index: int) -> str | None:
    """The word at that place in its paradigm. It may be a wrongly built form, such as "goed" or "homeworks"."""
    stems = [word]
    for ending in ("s", "es", "d", "ed", "ing", "r", "er", "st", "est"):
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 1:
            stems += [stem, stem + "e", re.sub("i$", "y", stem), re.sub(r"(.)\1$", r"\1", stem)]
    found = (p.forms[index] for stem in stems for p in paradigms(stem) if p.part_of_speech == part_of_speech)
    return next((form for form in found if form != word), None)
