"""Scoring sentences for one piece of a recording with the listeners and the LM."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from callasr.asr.decode.edits import spliced
from callasr.asr.listening.trellis import Sentence, Trellis
from callasr.asr.model import Model

_SPLICING_ROUNDS = 2


class Costs(NamedTuple):
    total: float
    acoustic: float
    ctc: float | None
    lm: float


class Candidates:
    """`respelt` gives, for runs of words, others that sound the same and that the second listener would write.

    `sureness` scales that listener's costs, and `for_a_word` adds to them.
    """

    def __init__(
        self,
        model: Model,
        phones: Trellis,
        tokens: Trellis | None,
        lm_cost: Callable[[Sentence], float],
        respelt: Mapping[Sentence, Sentence] | None = None,
        sureness: float = 1.0,
        for_a_word: float = 0.0,
    ) -> None:
        self.phones, self.tokens, self._lm_cost, self._respelt = phones, tokens, lm_cost, respelt or {}
        self._ctc_scale, self._penalty = sureness * model.second_listener.weight, model.decoding.word_penalty
        self._acoustic_scale = (model.second_listener.hybrid_share if tokens else 1) / model.decoding.lm_weight
        self._for_a_word = for_a_word
        self.costs: dict[Sentence, Costs] = {}

    def add(self, sentences: Iterable[Sentence], like: Sentence) -> None:
        """Score sentences that are much like one."""
        self.phones.anchor(like)
        if self.tokens:
            self.tokens.anchor(self._as_written(like))
        for sentence in sentences:
            if sentence not in self.costs:
                acoustic, lm = self.phones.cost(sentence), self._lm_cost(sentence)
                ctc = self._ctc_cost(sentence, self.tokens) if self.tokens else None
                heard = self._acoustic_scale * acoustic + (ctc or 0)
                self.costs[sentence] = Costs(heard + lm + self._penalty * len(sentence), acoustic, ctc, lm)

    def best(self, among: Iterable[Sentence] | None = None) -> Sentence:
        return min(self.costs if among is None else among, key=lambda sentence: self.costs[sentence].total)

    def ranked(self) -> dict[Sentence, Costs]:
        """Those that fit into the piece, best first."""
        fitting = (entry for entry in self.costs.items() if entry[1].total < math.inf)
        return dict(sorted(fitting, key=lambda entry: entry[1].total))

    def splice(self, heard: Sequence[Sentence]) -> None:
        """Each listener may be right about another part of the sentence."""
        for _ in range(_SPLICING_ROUNDS):
            best = self.best()
            self.add(spliced(best, heard), best)
            if self.best() == best:
                return

    def _ctc_cost(self, sentence: Sentence, tokens: Trellis) -> float:
        return self._ctc_scale * tokens.cost(self._as_written(sentence)) + self._for_a_word * len(sentence)

    def _as_written(self, sentence: Sentence) -> Sentence:
        if not self._respelt:
            return sentence
        text = " ".join(("", *sentence, ""))
        for words, written in self._respelt.items():
            text = text.replace(f" {' '.join(words)} ", f" {' '.join(written)} ")
        return tuple(text.split())
