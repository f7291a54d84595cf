"""Which words sound alike, and which differences an accent alone would explain."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from callasr.phonetics.dictionary import cmu_pronunciations
from callasr.phonetics.phones import PHONES, Pronunciation

_LETTERS = {phone: chr(ord("A") + number) for number, phone in enumerate(PHONES)}
# Contrasts that many first languages lack.
_MERGED = "IY IH, EH AE, EH EY, EH IH, AH IH, AH AE, AH AA, AH ER, AA AO, AO OW, UH UW, "
_MERGED += "TH S, TH F, TH T, DH D, DH Z, V W, L R, N NG, S Z, SH ZH, CH JH"
_ACCENT = {frozenset(pair.split()) for pair in _MERGED.split(", ")}
_DEVOICED = {frozenset(pair.split()) for pair in ("D T", "G K", "B P", "V F")}  # at the end of a word


def _letters(phones: Pronunciation) -> str:
    return "".join(map(_LETTERS.__getitem__, phones))


def is_accent(phones: Pronunciation, other: Pronunciation) -> bool:
    """Whether a learner who means the one might well say the other."""
    if len(phones) != len(other):
        return False
    *inner, last = (frozenset(pair) for pair in zip(phones, other, strict=True))
    return all(len(pair) == 1 or pair in _ACCENT for pair in (*inner, *({last} - _DEVOICED)))


class SoundAlikes:
    """Finds the words of a vocabulary that are one sound away."""

    def __init__(self, vocabulary: Iterable[str]) -> None:
        entries = cmu_pronunciations(word for word in vocabulary if len(word) > 1 or word in "ai")
        self._words, self._sounds = list(entries), [_letters(ways[0]) for ways in entries.values()]
        self.near = lru_cache(maxsize=4096)(self._near)

    def _near(self, phones: Pronunciation) -> Sequence[str]:
        found = process.extract(_letters(phones), self._sounds, scorer=Levenshtein.distance, score_cutoff=1, limit=None)
        return [self._words[number] for _, distance, number in found if distance]
