"""How likely a recogniser is to write one sentence when another was said."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Self

from rapidfuzz.distance import Levenshtein

from callasr.judge.default.reading.sounds import sounds

# Before any counts, each word is misheard at this rate, most often as a common word that sounds like it.
_ERROR_RATE, _RATE_PRIOR, _CONFUSION_PRIOR, _SOUND_PULL = 0.2, 3, 6, 5
_LONE_ERROR, _FURTHER_ERROR = -0.7, 1.6  # natural logs; errors come in runs
_REMEMBERED = 1 << 14


def _errors(said: str, heard: str) -> list[tuple[str, str, int]]:
    """The word said, the word heard, and the place. One of the words may be ""."""
    old, new = said.split(), heard.split()
    return [
        ("" if op.tag == "insert" else old[op.src_pos], "" if op.tag == "delete" else new[op.dest_pos], op.src_pos)
        for op in Levenshtein.editops(old, new)
    ]


class Confusions:
    def __init__(self, spoken: dict[str, float], misheard: dict[str, dict[str, float]]) -> None:
        """How often each word was said, and how often it was heard as each other one."""
        self.spoken, self.misheard = spoken, misheard
        self._written: dict[str, float] = defaultdict(float)  # in error
        for others in misheard.values():
            for other, count in others.items():
                self._written[other] += count
        self._total = sum(self._written.values()) + 100
        self._faultless = lru_cache(_REMEMBERED)(lambda said: sum(math.log(1 - self._rate(w)) for w in said.split()))
        self._log_odds = lru_cache(_REMEMBERED)(self._error_log_odds)
        self._lost = {word: sum(others.values()) for word, others in misheard.items()}

    @classmethod
    def count(cls, pairs: Iterable[tuple[str, str, float]]) -> Self:
        """From sentences as said and as heard, each with a weight."""
        spoken: dict[str, float] = defaultdict(float)
        misheard: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for said, heard, weight in pairs:
            words = said.split()
            spoken[""] += weight * (len(words) + 1)  # the gaps, where a word may be inserted
            for word in words:
                spoken[word] += weight
            for word, other, _ in _errors(said, heard):
                misheard[word][other] += weight
        return cls(spoken, misheard)

    def log_likelihood(self, said: str, heard: str) -> float:
        total, last = self._faultless(said), -2
        for word, other, at in _errors(said, heard):
            total += self._log_odds(word, other) + (_FURTHER_ERROR if at - last < 2 else _LONE_ERROR)
            last = at
        return min(total, 0)  # a long run of very common errors could gain more than it costs

    def _rate(self, word: str) -> float:
        rate = (self._lost.get(word, 0) + _RATE_PRIOR * _ERROR_RATE) / (self.spoken.get(word, 0) + _RATE_PRIOR)
        return min(rate, 0.99)  # insertions can outnumber the gaps

    def _error_log_odds(self, word: str, other: str) -> float:
        guess = (self._written.get(other, 0) + 0.3) / self._total
        if word and other:
            guess *= math.exp(_SOUND_PULL * Levenshtein.normalized_similarity(sounds(word), sounds(other)) - 1)
        seen = self.misheard.get(word, {}).get(other, 0)
        share = (seen + _CONFUSION_PRIOR * guess) / (self._lost.get(word, 0) + _CONFUSION_PRIOR)
        return math.log(share * self._rate(word) / (1 - self._rate(word)))
