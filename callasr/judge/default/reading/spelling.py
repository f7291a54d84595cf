"""Words that are a response's word in another spelling, and words that English lacks."""

import re
from collections.abc import Iterable
from functools import lru_cache
from string import ascii_lowercase

from rapidfuzz.distance import OSA

from callasr.judge.default.reading.sounds import sounds
from callasr.judge.word_edits import align, is_same_word
from callasr.phonetics.dictionary import cmu_pronunciations
from callasr.text.inflection import paradigms, reinflect
from callasr.text.slots import is_slot
from callasr.text.word_classes import word_class

# Where British and American spelling part.
_AMERICAN = {
    r"(?<=..)our": "or",
    r"(?<=...[iy])s(?=e|ing|ation)": "z",
    r"(?<=...)ll(?=ed|ing|er)": "l",
    r"(?<=..[tb])re(?=s?$)": "er",
}
_OTHER_VARIANTS = {"grey": "gray", "programme": "program", "practise": "practice", "tyre": "tire", "pyjamas": "pajamas"}
_GUESSED = range(4, 20)  # letters


@lru_cache(maxsize=1 << 14)
def is_english(word: str) -> bool:
    stem = word.removesuffix("'s")
    return _is_common(stem) or bool(
        cmu_pronunciations([stem, re.sub("our", "or", stem), re.sub("is(?=[ea])", "iz", stem)])
    )


def _is_common(word: str) -> bool:
    """The pronouncing dictionary would not do here, as it is full of names that look like typos."""
    return word_class(word) != "content" or bool(paradigms(word))


def are_variants(word: str, other: str) -> bool:
    """Whether both spell one word rightly, as "colour" and "color" do."""
    american = _american(word)
    if american != _american(other) or not is_english(word):
        return False
    is_british = word != american and bool(cmu_pronunciations([word]))  # the tables lack "travelling"
    return is_british or _is_common(word) or not _is_common(other)


def _american(word: str) -> str:
    word = _OTHER_VARIANTS.get(word, word)
    for british, letters in _AMERICAN.items():
        word = re.sub(british, letters, word)
    return word


def is_same_text(text: str, other: str, typed: bool) -> bool:
    """A compound may be written apart: "sea shells". By ear, all that sounds alike is alike."""
    if text.replace(" ", "") == other.replace(" ", ""):
        return not typed or len(text) > len(other)
    return not typed and sounds(text) == sounds(other)


def is_near(word: str, other: str) -> bool:
    """Whether a slip of the hand or the tongue could make one of the other."""
    return OSA.distance(word, other) <= 1 or OSA.distance(sounds(word), sounds(other)) <= 1


def changes(said: str, responses: Iterable[str], typed: bool) -> dict[int, str]:
    """By place, the responses' words for which the learner's stand. Only a typed word can be a typo."""
    return {
        at: expected
        for response in responses
        for word, expected, at, _ in align(said, response).edits
        if word
        and expected
        and not is_slot(expected)
        and (sounds(word) == sounds(expected) or are_variants(word, expected) or (typed and _is_typo(word, expected)))
    }


def guess(word: str) -> str | None:
    """The one common word that is a letter away from an unknown one. "goed" is a matter of grammar instead."""
    if len(word) not in _GUESSED or any(reinflect(word, part, 0) for part in ("verb", "noun", "adj")):
        return None
    cuts = [(word[:at], word[at:]) for at in range(1, len(word) + 1)]
    near = {head + letter + tail[skip:] for head, tail in cuts for letter in ("", *ascii_lowercase) for skip in (0, 1)}
    near |= {head + tail[1::-1] + tail[2:] for head, tail in cuts}
    found = [other for other in near if _is_common(other)]
    return found[0] if len(found) == 1 else None


def _is_typo(word: str, expected: str) -> bool:
    if "'" in word + expected:
        return word.replace("'", "") == expected.replace("'", "")
    is_long_and_near = len(expected) > 5 and OSA.distance(word, expected) <= 2
    is_other_word = _is_common(word) or is_same_word(word, expected) or (is_english(word) and not _is_common(expected))
    return not is_other_word and word[0] == expected[0] and (is_near(word, expected) or is_long_and_near)
