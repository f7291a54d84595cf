"""The generic LM and a prompt's LM, interpolated word by word, through kenlm."""

import math
from pathlib import Path

import kenlm

from callasr.lm.ngram import END
from callasr.text.normalise import UNKNOWN


def load_arpa(path: Path) -> kenlm.Model:
    config = kenlm.Config()
    config.show_progress = False
    config.arpa_complain = kenlm.ARPALoadComplain.NONE
    return kenlm.Model(bytes(path), config)


class Interpolation:
    """Probabilities are added, not their logs. Histories are small numbers; 0 is the start of a sentence.

    The prompt's LM gives nothing to words that it lacks, so the sum over the generic vocabulary is one.
    """

    def __init__(self, generic: kenlm.Model, prompt: kenlm.Model | None = None, prompt_weight: float = 0.2) -> None:
        self._generic, self._prompt, self._prompt_weight = generic, prompt, prompt_weight
        start = kenlm.State(), kenlm.State()
        generic.BeginSentenceWrite(start[0])
        (prompt or generic).BeginSentenceWrite(start[1])
        self._histories = [start]
        self._numbers = {start: 0}
        self._steps: dict[tuple[int, str], tuple[float, int]] = {}

    def advance(self, history: int, word: str) -> tuple[float, int]:
        """The word's cost (its negative natural log probability), and the history after it."""
        if (step := self._steps.get((history, word))) is None:
            before, after = self._histories[history], (kenlm.State(), kenlm.State())
            probability = 10 ** self._generic.BaseScore(before[0], word, after[0])
            if self._prompt is not None:
                own = 10 ** self._prompt.BaseScore(before[1], word, after[1])
                known = word in self._prompt or word == UNKNOWN
                probability += self._prompt_weight * (own * known - probability)
            number = self._numbers.setdefault(after, len(self._histories))
            if number == len(self._histories):
                self._histories.append(after)
            step = self._steps[history, word] = -math.log(probability), number
        return step

    def end_cost(self, history: int) -> float:
        return self.advance(history, END)[0]
