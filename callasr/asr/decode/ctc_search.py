"""The second listener's own best sentences: a beam search over its tokens, with the LM at each word's end."""

from heapq import nsmallest

import numpy as np

from callasr.asr.language.general import GeneralLm
from callasr.asr.listening.ctc import WORD_START, CtcModel
from callasr.lm.ngram import START
from callasr.onnx_graph import Matrix

_BEAM = 12
_LEAST_LIKELY = -6.0  # log probability, below which a token is not tried
_LM_WEIGHT = 0.4
_WORD_COST = 6.0  # stands in for the LM's cost of a word until it is finished


def ctc_texts(scores: Matrix, ctc: CtcModel, lm: GeneralLm) -> list[str]:
    """The text of each frame's best token comes first. They are spelt as the model spells them."""
    tokens = [token.replace(WORD_START, " ") for token in ctc.tokens]
    tokens[0] = tokens[ctc.pause] = ""  # the first is the unknown token
    beam = {("", ctc.pause): 0.0}  # the cost of each text with its last token
    for frame in scores:
        likely = np.flatnonzero(frame > _LEAST_LIKELY)
        grown: dict[tuple[str, int], float] = {}
        for token, score in zip(likely.tolist(), frame[likely].tolist(), strict=True):
            for (text, last), cost in beam.items():
                added = "" if token == last else tokens[token]
                if text[-1:].strip() and added.startswith(" "):
                    cost += _LM_WEIGHT * (lm.word_cost(*[START, START, *text.split()][-3:]) - _WORD_COST)
                key = (text + added, token)
                grown[key] = min(cost - score, grown.get(key, np.inf))
        beam = dict(nsmallest(_BEAM, grown.items(), key=lambda entry: entry[1])) or beam
    best = scores.argmax(axis=1)
    greedy = "".join(tokens[token] for token in best[np.diff(best, prepend=-1) != 0])
    return list(dict.fromkeys(text.strip() for text in (greedy, *(text for text, _ in beam))))
