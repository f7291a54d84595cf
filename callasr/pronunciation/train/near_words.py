"""Words that are one sound apart. Swapping them in a text makes a mistake whose place is known."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from callasr.lm.general import commonest_words
from callasr.phonetics.dictionary import cmu_pronunciations
from callasr.phonetics.phones import Pronunciation

_COMMON_WORDS = 15_000
# Sounds that learners of many first languages confuse, and that native speakers keep apart.
_PAIRS = "TH S, TH F, TH T, DH D, DH Z, V W, V F, V B, P F, P B, L R, L N, S SH, CH SH, JH Y, IY IH, EH AE"
_CONFUSED = [pair.split()[::order] for pair in _PAIRS.split(", ") for order in (1, -1)]


class NearWord(NamedTuple):
    word: str
    phones: Pronunciation
    position: int  # of the phone that differs


def _gapped(phones: Pronunciation) -> Iterator[Pronunciation]:
    return ((*phones[:at], "", *phones[at + 1 :]) for at in range(len(phones)))


@cache
def _words_by_gapped_phones() -> dict[Pronunciation, list[NearWord]]:
    words = defaultdict(list)
    for word, (phones, *others) in cmu_pronunciations(commonest_words(_COMMON_WORDS)).items():
        if not others and len(phones) > 1:
            for position, key in enumerate(_gapped(phones)):
                words[key].append(NearWord(word, phones, position))
    return words


def near_words(word: str, phones: Pronunciation) -> list[NearWord]:
    """Common words with a single pronunciation, which has one other phone than the word as it was said."""
    own = {phones, *cmu_pronunciations([word]).get(word, ())}
    return [
        near for key in _gapped(phones) for near in _words_by_gapped_phones().get(key, ()) if near.phones not in own
    ]


def confusions(word: str, phones: Pronunciation) -> list[NearWord]:
    """The word itself, as if one of its phones should have been another.

    The second listener then agrees with the text, as it does when it repairs a learner's "wiss" to "with".
    """
    return [
        NearWord(word, (*phones[:at], meant, *phones[at + 1 :]), at)
        for at, phone in enumerate(phones)
        for said, meant in _CONFUSED
        if said == phone
    ]
