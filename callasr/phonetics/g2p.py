"""Pronunciations for words that CMUdict lacks, from an n-gram model of its letters paired with their sounds.

The model reads a word backwards, since English endings decide how the vowels before them sound.
"""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from callasr import files
from callasr.cache import cached
from callasr.phonetics.dictionary import cmu_pronunciations, cmu_words, cmudict_file
from callasr.phonetics.g2p_alignment import SOUNDS, align_letters, phones_of
from callasr.phonetics.phones import Pronunciation
from callasr.text.normalise import normalise

_ORDER = 7
_BITS = 9  # for each letter-sound pair, so that seven of them make one 64-bit key
_EDGE = 1  # the pair that stands before and after a word; no pair is 0
_DISCOUNT = 0.9
_BEAM = 20
_LONGEST_WORD = 60
_VOWEL = ("AH",)

Keys = NDArray[np.int64]


class LetterSoundModel:
    """Interpolated Kneser-Ney. Each order is a sorted array of n-grams with a running total of their counts."""

    def __init__(self, arrays: Mapping[str, NDArray[np.integer]]) -> None:
        self.arrays = arrays

    @classmethod
    def train(cls, lexicon: Mapping[str, Pronunciation]) -> "LetterSoundModel":
        aligned = align_letters(lexicon)
        letters = np.frombuffer("".join(aligned).encode(), np.uint8).astype(np.int64)
        lengths = np.array([len(word) for word in aligned])
        kinds, inverse, counts = np.unique(
            letters * SOUNDS + np.concatenate(list(aligned.values())), return_inverse=True, return_counts=True
        )
        common = np.sort(np.argsort(-counts, kind="stable")[: (1 << _BITS) - 2])
        numbers = np.zeros(len(kinds), np.int64)
        numbers[common] = np.arange(len(common)) + 2
        pairs = numbers[inverse]
        usable = np.minimum.reduceat(pairs, lengths.cumsum() - lengths) > 0
        pairs, lengths = pairs[np.repeat(usable, lengths)], lengths[usable]
        stream = np.insert(pairs, np.repeat([0, *lengths.cumsum()], _ORDER - 1), _EDGE)[::-1]
        keys = np.zeros(len(stream) - _ORDER + 1, np.int64)
        for offset in range(_ORDER):
            keys = keys << _BITS | stream[offset : offset + len(keys)]
        keys = keys[keys & _mask(2) != (_EDGE << _BITS | _EDGE)]
        arrays = {"pairs": kinds[common]}
        for order in range(_ORDER, 0, -1):
            keys, counts = np.unique(keys & _mask(order), return_counts=True)
            arrays |= {f"keys{order}": keys, f"totals{order}": np.append(0, counts.cumsum()).astype(np.int32)}
        return cls(arrays)

    def _log_probabilities(self, keys: Keys) -> NDArray[np.float64]:
        probabilities = np.full(keys.shape, 1 / (1 << _BITS))
        for order in range(1, _ORDER + 1):
            known, totals, ngrams = self.arrays[f"keys{order}"], self.arrays[f"totals{order}"], keys & _mask(order)
            first, last = known.searchsorted(ngrams & ~_mask(1)), known.searchsorted(ngrams | _mask(1), "right")
            count = totals[known.searchsorted(ngrams, "right")] - totals[known.searchsorted(ngrams)]
            mixed = np.maximum(count - _DISCOUNT, 0) + _DISCOUNT * (last - first) * probabilities
            np.divide(mixed, totals[last] - totals[first], out=probabilities, where=last > first)
        return np.log(probabilities)

    def pronounce(self, word: str) -> Pronunciation:
        """The likeliest phones for a word of the letters a to z and apostrophes."""
        letters, sounds = np.divmod(self.arrays["pairs"], SOUNDS)
        steps = [np.flatnonzero(letters == ord(letter)) + 2 for letter in reversed(word)]
        keys, scores = np.array([_mask(_ORDER - 1) // _mask(1) * _EDGE], np.int64), np.zeros(1)
        paths = np.zeros((1, 0), np.int64)
        for pairs in [*filter(len, steps), np.array([_EDGE])]:
            longer = (keys[:, None] & _mask(_ORDER - 1)) << _BITS | pairs
            totals = (scores[:, None] + self._log_probabilities(longer)).ravel()
            best = np.argsort(-totals, kind="stable")[:_BEAM]
            keys, scores = longer.ravel()[best], totals[best]
            paths = np.column_stack([pairs[best % len(pairs)], paths[best // len(pairs)]])
        spoken = (tuple(phone for sound in sounds[path[1:] - 2] for phone in phones_of(sound)) for path in paths)
        return next(filter(None, spoken), ())


def _mask(order: int) -> int:
    return (1 << _BITS * order) - 1


def training_lexicon() -> dict[str, Pronunciation]:
    words = (word for word in cmu_words() if re.fullmatch("[a-z']+", word))
    return {word: variants[0] for word, variants in cmu_pronunciations(words).items()}


@cache
def _model() -> LetterSoundModel:
    def build(folder: Path) -> None:
        for name, array in LetterSoundModel.train(training_lexicon()).arrays.items():
            np.save(folder / name, array)

    folder = cached("g2p", build, files.file_digest(cmudict_file()))
    return LetterSoundModel({file.stem: np.asarray(np.load(file, mmap_mode="r")) for file in folder.glob("*.npy")})


def _romanised(word: str) -> str:
    from anyascii import anyascii

    return normalise(anyascii(word))


@lru_cache(maxsize=4096)
def guess_pronunciation(word: str) -> Pronunciation:
    """CMUdict phones, without stress, for any word. Never empty."""
    phones: list[str] = []
    for part in re.findall(
        "[a-z']+", word if word.isascii() and word.isalpha() and word.islower() else _romanised(word)
    ):
        if known := cmu_pronunciations([part]):
            phones += known[part][0]
        elif not re.search("[aeiouy]", part):  # "sbb" is spelt out
            names = cmu_pronunciations(part.replace("'", ""))
            phones += [phone for letter in part if letter != "'" for phone in names[letter][0]]
        else:
            phones += _model().pronounce(part[:_LONGEST_WORD])
    return tuple(phones) or _VOWEL
