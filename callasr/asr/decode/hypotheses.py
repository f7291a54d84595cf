"""From a rescored lattice to hypotheses with scores, word times and confidences."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from callasr.asr.decode.lattice import Arc, Lattice, best_paths
from callasr.asr.hmm import FRAME_SECONDS, Hmm
from callasr.asr.phone_ids import SILENCE_ID, begins_word
from callasr.records import Hypothesis, NBest, Word

NOTHING_SAID: NBest = (Hypothesis("", 0.0, 0.0, 0.0),)
_WITNESSES = 20  # the paths that vote on confidences, however many are asked for

_Span = tuple[int, int]


class WordTimer:
    def __init__(self, hmm: Hmm) -> None:
        # For each transition that ends the word before it: whether it also begins one.
        self._boundaries = {
            str(id_): begins_word(phone)
            for id_, phone in hmm.entered_phones.items()
            if phone == SILENCE_ID or begins_word(phone)
        }

    def spans(self, path: Sequence[Arc], count: int) -> list[_Span]:
        """The frames of the path's `count` words."""
        ids = "_".join(arc.transition_ids for arc in path if arc.transition_ids).split("_")
        marks = [(frame, self._boundaries[id_]) for frame, id_ in enumerate(ids) if id_ in self._boundaries]
        ends = [frame for frame, _ in marks[1:]] + [len(ids)]
        spans = [(start, end) for (start, is_word), end in zip(marks, ends, strict=False) if is_word]
        # A recording that breaks off within a word can leave the two counts one apart.
        return (spans + [(len(ids) - 1, len(ids))] * count)[:count]


def hypotheses(lattice: Lattice, words: Sequence[str], count: int, timer: WordTimer | None = None) -> NBest:
    """A word's confidence is the posterior of the best paths that have the same word at the same time."""
    paths = list(islice(best_paths(lattice), max(count, _WITNESSES) if timer else count))
    texts = [[words[arc.word] for arc in path if arc.word] for path in paths]
    costs = [sum(arc.cost for arc in path) for path in paths]
    timed: list[tuple[Word, ...]] = [() for _ in paths]
    if timer:
        spans = [timer.spans(path, len(text)) for path, text in zip(paths, texts, strict=True)]
        timed = _timed_words(texts, spans, costs, count)
    return tuple(
        Hypothesis(" ".join(text), sum(arc.acoustic for arc in path), sum(arc.lm for arc in path), cost, spoken)
        for path, text, cost, spoken in zip(paths[:count], texts, costs, timed, strict=False)
    )


def _timed_words(
    texts: Sequence[Sequence[str]], spans: Sequence[Sequence[_Span]], costs: Sequence[float], count: int
) -> list[tuple[Word, ...]]:
    weights = [math.exp(costs[0] - cost) for cost in costs[:_WITNESSES]]
    total = sum(weights)
    votes: dict[str, dict[_Span, float]] = defaultdict(lambda: defaultdict(float))
    for text, frames, weight in zip(texts, spans, weights, strict=False):
        for word, span in zip(text, frames, strict=True):
            votes[word][span] += weight / total

    def timed(word: str, span: _Span) -> Word:
        middle = (span[0] + span[1] - 1) / 2
        confidence = min(1.0, sum((vote for (start, end), vote in votes[word].items() if start <= middle < end), 0.0))
        return Word(word, round(span[0] * FRAME_SECONDS, 2), round(span[1] * FRAME_SECONDS, 2), confidence)

    return [tuple(map(timed, text, frames)) for text, frames in zip(texts[:count], spans, strict=False)]
