"""A piece's best sentences with their words' times and confidences, and a recording's from those of its pieces."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from heapq import nsmallest
from typing import Any

import numpy as np

from callasr.asr.decode.candidates import Costs
from callasr.asr.decode.edits import edits
from callasr.asr.hmm import FRAME_SECONDS
from callasr.asr.listening.stretches import Piece
from callasr.asr.listening.trellis import Segment, Sentence
from callasr.records import Hypothesis, NBest, Word

_NOTHING_SAID: NBest = (Hypothesis("", 0.0, 0.0, 0.0),)
_WITNESSES = 30  # the sentences that vote on confidences, however many are asked for
_TRUST, _TRUST_IN_ONE_LISTENER = 0.11, 0.35  # the costs claim more certainty than they have


def hypothesis_of(
    sentence: Sentence, segments: Sequence[Segment], scored: Mapping[Sentence, Costs], piece: Piece
) -> Hypothesis:
    """A word's confidence is the posterior of the sentences that have it too. `scored` is in order, best first."""
    support, total, best = np.zeros(len(sentence)), 0.0, next(iter(scored.values())).total
    trust = _TRUST_IN_ONE_LISTENER if scored[sentence].ctc is None else _TRUST
    for (other, costs), _ in zip(scored.items(), range(_WITNESSES), strict=False):
        total += (weight := math.exp(trust * (best - costs.total)))
        support += weight
        for edit in edits(sentence, other):
            support[edit.start : edit.end] -= weight
    starts = {segment.word: segment.start * FRAME_SECONDS for segment in reversed(segments)}
    ends = {segment.word: segment.end * FRAME_SECONDS for segment in segments}
    words = tuple(
        Word(word, piece.time(starts[at]), piece.time(ends[at], is_end=True), min(max(float(share), 0.0), 1.0))
        for at, (word, share) in enumerate(zip(sentence, support / total, strict=True))
    )
    costs = scored[sentence]
    return Hypothesis(" ".join(sentence), costs.acoustic, costs.lm, costs.total, words, ctc_cost=costs.ctc)


def _joined(parts: Sequence[Hypothesis]) -> Hypothesis:
    names = [name for name in ("acoustic_cost", "lm_cost", "cost", "ctc_cost") if getattr(parts[0], name) is not None]
    sums: dict[str, Any] = {name: sum(getattr(part, name) for part in parts) for name in names}
    words = tuple(word for part in parts for word in part.words)
    return replace(parts[0], text=" ".join(word.text for word in words), words=words, **sums)


def whole_nbest(pieces: Sequence[NBest], count: int) -> NBest:
    """The best of every piece, and then that with one piece read otherwise."""
    if not pieces:
        return _NOTHING_SAID
    best = [nbest[0] for nbest in pieces]
    others = [(at, other) for at, nbest in enumerate(pieces) for other in nbest[1:]]
    closest = nsmallest(count - 1, others, key=lambda pair: (pair[1].cost or 0) - (best[pair[0]].cost or 0))
    distinct: dict[str, Hypothesis] = {}
    for hypothesis in map(_joined, [best, *([*best[:at], other, *best[at + 1 :]] for at, other in closest)]):
        distinct.setdefault(hypothesis.text, hypothesis)
    return tuple(distinct.values())
