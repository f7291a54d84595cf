"""Ways of saying the same thing that hold throughout English."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from callasr.judge.augmentation import expand_contractions
from callasr.judge.cleaning import clean
from callasr.text.normalise import UNKNOWN
from callasr.text.word_classes import FILLERS, NUMBERS, carries_meaning, word_class

_THING = rf"(?= (?:a|an|the|some|my|this|that|these|those|another|{'|'.join(NUMBERS)})\b)"
_NO_VERB = r"(?= (?!to\b))"
# Each pattern comes after a text that all its matches hold: looking for that first is several times faster.
_REWRITES = [
    (sign, re.compile(pattern), replacement)
    for sign, pattern, replacement in [
        ("please", r"^please | please$", ""),
        ("please ", r" please(?:(?<=^can i please)|(?<=^may i please)|(?<=^could i please)|(?<= you please))", ""),
        ("could ", r"^could (?=you\b|i\b|we\b)", "can "),
        ("may ", r"^may (?=i\b|we\b)", "can "),
        ("can not", r"\bcan not\b", "cannot"),
        ("wanna", r"\bwanna\b", "want to"),
        ("ould ", r"^(i|we) (?:(?:would|should) (?:like|love)|would want)\b", r"\1 want"),
        (" wish to", r"^(i|we) wish(?= to)", r"\1 want"),
        (" got ", rf"\b(i|we|you|they|he|she|it) (have|has) got{_NO_VERB}", r"\1 \2"),
        (" got ", rf"\b(i|we) have not got{_NO_VERB}", r"\1 do not have"),
        (" got ", rf"^have you got{_NO_VERB}", "do you have"),
        (" have ", rf"^(?:can (i|we) have|(i|we) want to have){_NO_VERB}", r"\1\2 want"),
        (" need ", rf"^(i|we) need{_NO_VERB}", r"\1 want"),
        (" get ", rf"^can (i|we) get{_THING}", r"\1 want"),
        (" will ", rf"^(i|we) will (?:have|take){_THING}", r"\1 want"),
        ("can you ", rf"^can you (?:give|bring|get) me{_THING}", "i want"),
    ]
]
_LONGEST_OPENING = 4  # words
_ASIDES = re.compile(
    r"^(?:well|so|and) |^no (?=i .*\b(?:not|no)\b)|(?<= )(?:also|just|really) "
    r"| (?:thank you(?: very much)?|thanks|sir|madam|sorry|okay|now|then)$"
)


@lru_cache(maxsize=1 << 14)
def canonical(text: str) -> str:
    """One form for all that English treats alike: "could i have a tea please" is "i want a tea"."""
    text = expand_contractions(text.replace("'s got ", " has got "))
    for sign, pattern, replacement in _REWRITES:
        if sign in text:
            text = pattern.sub(replacement, text)
    return text


def in_words_of(heard: str, sentence: str) -> str | None:
    """A canonical sentence with the opening that the learner chose, if that opening fits it."""
    words = clean(heard).text.split()
    rests = sentence.split()
    for kept in range(min(len(words), _LONGEST_OPENING), 0, -1):
        for dropped in range(1, min(len(rests), _LONGEST_OPENING) + 1):
            if canonical(rephrased := " ".join(words[:kept] + rests[dropped:])) == sentence:
                return rephrased
    return None


def readings(heard: str) -> list[str]:
    """What a listener might take the answer for: all of it, all but repeats and asides, or its last attempt."""
    whole = canonical(" ".join(word for word in heard.split() if word != UNKNOWN and word not in FILLERS))
    if whole == "yes no":  # here "yes" is no greeting
        return [whole]
    tidy = canonical(clean(heard).text)
    bare = canonical(_ASIDES.sub("", tidy))
    return list(dict.fromkeys([whole, tidy, bare, *_last_attempt(bare.split())]))


def _last_attempt(words: Sequence[str]) -> Iterator[str]:
    """A learner who starts again comes back to the first word, or to the subject of a request."""
    for start in range(len(words) - 2, 0, -1):
        rest = canonical(" ".join(words[start:]))
        if rest.partition(" ")[0] == words[0]:
            if words[start - 1] in ("can", "could", "may"):
                rest = canonical(" ".join(words[start - 1 :]))
            dropped = set(words[:start]).difference(words[start:])
            # More than a corrected word, or an "and" or a "not", makes it a longer sentence instead.
            joined = any(word_class(word) in ("conjunction", "negation") for word in dropped)
            if not joined and sum(map(carries_meaning, dropped)) <= 1:
                yield rest
            return
