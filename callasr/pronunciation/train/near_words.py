"""Words that are one sound apart. Swapping them in a text makes a mistake whose place is known."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from callasr.lm.general import commonest_words
from callasr.phonetics.dictionary import cmu_pronunciations
from callasr.phonetics.phones import Pronunciation

_COMMON_WORDS = 15_000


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
