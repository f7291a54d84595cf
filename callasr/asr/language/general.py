"""The cost of any sentence under the whole general trigram, and under a model's own LM if it has one."""

import math
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from pocketsphinx import NGramModel

from callasr.lm.general import trie_path
from callasr.lm.ngram import END, START

if TYPE_CHECKING:
    import kenlm

_LOG_BASE = math.log(1.0001)  # pocketsphinx's
_IMPOSSIBLE = 100.0  # the trigram's own cost for a word that it lacks is far above this
_RARE = 11.5  # about what the 5,000th commonest word costs
_RAREST, _UNKNOWN = 18.0, 22.0  # what a word costs at most, and one outside the vocabulary


class GeneralLm:
    def __init__(self, own: "kenlm.Model | None" = None) -> None:
        self._trigram, self._own = NGramModel.readfile(str(trie_path())), own
        self.word_cost = lru_cache(maxsize=1 << 15)(self._word_cost)

    def knows(self, word: str) -> bool:
        return -_LOG_BASE * self._trigram.prob([word]) < _IMPOSSIBLE

    def is_rare(self, word: str) -> bool:
        return -_LOG_BASE * self._trigram.prob([word]) > _RARE

    def _word_cost(self, earlier: str, last: str, word: str) -> float:
        cost = -_LOG_BASE * self._trigram.prob([word, last] if last == START else [word, last, earlier])
        if self._own is not None and word in self._own:
            history = [known for known in (earlier, last) if known != START]
            *_, (own, _, _) = self._own.full_scores(" ".join([*history, word]), bos=len(history) < 2, eos=False)
            cost = -math.log((math.exp(-cost) + 10**own) / 2)
        return _UNKNOWN if cost > _IMPOSSIBLE else min(cost, _RAREST)

    def advance(self, history: Any, word: str) -> tuple[float, Any]:
        """For rescoring a lattice, in which the first history is 0."""
        earlier, last = history or (START, START)
        return self.word_cost(earlier, last, word), (last, word)

    def end_cost(self, history: Any) -> float:
        return self.advance(history, END)[0]

    def costs(self, words: tuple[str, ...]) -> list[float]:
        """Of each word, and last of ending there."""
        padded = (START, START, *words, END)
        return list(map(self.word_cost, padded, padded[1:], padded[2:]))
