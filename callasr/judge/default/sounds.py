"""Text as a string of phones, one character each, so that sentences can be compared by ear."""

from functools import lru_cache

from callasr.text.dictionary import cmu_pronunciations

_PHONES = "AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW B CH D DH F G HH JH K L M N NG P R S SH T TH V W Y Z ZH"
_LETTERS = dict(zip(_PHONES.split(), "aAVOQIEReiYoqUubCdDfghJklmnNprsStTvwyzZ", strict=True))


@lru_cache(maxsize=1 << 16)
def _word_sounds(word: str) -> str:
    known = cmu_pronunciations([word]).get(word)
    # The letters above are chosen so that spelling is a fair guess.
    return "".join(_LETTERS[phone] for phone in known[0]) if known else word


def sounds(text: str) -> str:
    return "".join(map(_word_sounds, text.split()))
