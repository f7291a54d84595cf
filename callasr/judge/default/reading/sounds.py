"""Text as a string of phones, one character each, so that sentences can be compared by ear."""

from functools import lru_cache

from callasr.phonetics.dictionary import cmu_pronunciations
from callasr.phonetics.phones import PHONES

_LETTERS = dict(zip(PHONES, "aAVOQIbCdDERefghiYJklmnNoqprsStTUuvwyzZ", strict=True))


@lru_cache(maxsize=1 << 14)
def _word_sounds(word: str) -> str:
    known = cmu_pronunciations([word]).get(word)
    # The letters above are chosen so that spelling is a fair guess.
    return "".join(_LETTERS[phone] for phone in known[0]) if known else word


def sounds(text: str) -> str:
    return "".join(map(_word_sounds, text.split()))
