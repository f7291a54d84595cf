"""Phones as a learner can be told about them, and which of them to practise."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from callasr.records import PhoneScore, PronunciationScores, WordScore


class Sound(NamedTuple):
    ipa: str
    letters: str  # those that spell it in the example
    example: str

    def __str__(self) -> str:
        return f'/{self.ipa}/, the "{self.letters}" in "{self.example}"'


SOUNDS = {
    "AA": Sound("ɑ", "a", "father"),
    "AE": Sound("æ", "a", "cat"),
    "AH": Sound("ʌ", "u", "sun"),
    "AO": Sound("ɔ", "aw", "saw"),
    "AW": Sound("aʊ", "ow", "now"),
    "AY": Sound("aɪ", "y", "my"),
    "B": Sound("b", "b", "book"),
    "CH": Sound("tʃ", "ch", "chair"),
    "D": Sound("d", "d", "dog"),
    "DH": Sound("ð", "th", "this"),
    "EH": Sound("ɛ", "e", "bed"),
    "ER": Sound("ɝ", "ir", "bird"),
    "EY": Sound("eɪ", "ay", "day"),
    "F": Sound("f", "f", "fish"),
    "G": Sound("ɡ", "g", "go"),
    "HH": Sound("h", "h", "hat"),
    "IH": Sound("ɪ", "i", "sit"),
    "IY": Sound("i", "ee", "see"),
    "JH": Sound("dʒ", "j", "jump"),
    "K": Sound("k", "k", "key"),
    "L": Sound("l", "l", "leg"),
    "M": Sound("m", "m", "man"),
    "N": Sound("n", "n", "no"),
    "NG": Sound("ŋ", "ng", "sing"),
    "OW": Sound("oʊ", "o", "go"),
    "OY": Sound("ɔɪ", "oy", "boy"),
    "P": Sound("p", "p", "pen"),
    "R": Sound("r", "r", "red"),
    "S": Sound("s", "s", "sun"),
    "SH": Sound("ʃ", "sh", "shoe"),
    "T": Sound("t", "t", "tea"),
    "TH": Sound("θ", "th", "think"),
    "UH": Sound("ʊ", "oo", "book"),
    "UW": Sound("u", "oo", "food"),
    "V": Sound("v", "v", "very"),
    "W": Sound("w", "w", "we"),
    "Y": Sound("j", "y", "yes"),
    "Z": Sound("z", "z", "zoo"),
    "ZH": Sound("ʒ", "s", "measure"),
}
_LEAST_HEARD = 3  # times, before a sound's mean says anything
_GOOD_MEAN = 1.8


def weakest_phone(word: WordScore) -> PhoneScore:
    return min(word.phones, key=lambda phone: phone.score)


def words_to_practise(scores: PronunciationScores, most: int = 2) -> list[WordScore]:
    """The weakest of the marked words, in the order in which they were said."""
    weakest = sorted((word for word in scores.words if word.marked), key=lambda word: word.score)
    return sorted(weakest[:most], key=lambda word: word.start)


def weakest_sounds(recordings: Iterable[PronunciationScores], most: int = 3) -> list[tuple[str, float, int]]:
    """The phones that are weak on average, weakest first, each with its mean score and how often it was heard."""
    heard = defaultdict(list)
    for phone in (phone for scores in recordings for word in scores.words for phone in word.phones):
        heard[phone.phone].append(phone.score)
    means = [(phone, fmean(scores), len(scores)) for phone, scores in heard.items() if len(scores) >= _LEAST_HEARD]
    return sorted((row for row in means if row[1] < _GOOD_MEAN), key=lambda row: row[1])[:most]
