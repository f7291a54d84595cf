"""Following a reader through a given text: which of its words were skipped, and which others were added."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

from callasr.asr.listening.trellis import Sentence

# How much better the recording must fit without a word of the text, or with another, before the reader is blamed.
_MARGIN = 10.0
_MISCOUNTED = 2  # words: an accent makes the second listener split and join some


class Step(NamedTuple):
    word: str
    status: str  # "said", "skipped" or "added"


Steps = list[Step]


def steps_of(words: Sentence, status: str) -> Steps:
    return [Step(word, status) for word in words]


def spoken_words(steps: Sequence[Step]) -> Sentence:
    return tuple(step.word for step in steps if step.status != "skipped")


def _stretches(text: Sentence, heard: Sentence) -> Iterator[tuple[Sentence, Sentence]]:
    """The two, cut into stretches in which they agree or differ throughout."""
    blocks = Indel.opcodes(text, heard).as_matching_blocks()
    edges = [(0, 0), *((block.a + n, block.b + n) for block in blocks for n in (0, block.size))]
    return ((text[start:end], heard[first:last]) for (start, first), (end, last) in pairwise(edges))


def _readings(text: Sentence, heard: Sentence) -> Iterator[Steps]:
    """Ways in which a stretch may have been read. The first has as many words as were heard, the last is the text."""
    surplus = abs(len(text) - len(heard))
    for count in range(surplus, max(surplus - _MISCOUNTED - 1, 0), -1):
        for at in range(max(len(text), len(heard)) - count + 1):
            if len(text) > len(heard):
                changed, rest = steps_of(text[at : at + count], "skipped"), text[at + count :]
            else:
                changed, rest = steps_of(heard[at : at + count], "added"), text[at:]
            yield [*steps_of(text[:at], "said"), *changed, *steps_of(rest, "said")]
    yield steps_of(text, "said")


def follow(text: Sentence, heard: Sentence, cost: Callable[[Sentence], float]) -> Steps:
    """The likeliest reading. `heard` is a recogniser's text, which suggests the changes, and `cost` decides them."""
    options = [list(_readings(*stretch)) for stretch in _stretches(text, heard)]
    chosen = [readings[0] for readings in options]

    def cost_with(at: int, reading: Steps) -> float:
        steps = [step for part in (*chosen[:at], reading, *chosen[at + 1 :]) for step in part]
        return cost(spoken_words(steps)) + _MARGIN * sum(step.status != "said" for step in reading)

    for at, readings in enumerate(options):
        if len(readings) > 1:
            chosen[at] = readings[int(np.argmin([cost_with(at, reading) for reading in readings]))]
    return [step for part in chosen for step in part]


def share_out(text: Sentence, pieces: Sequence[Sentence]) -> list[Sentence]:
    """The part of the text that belongs to each piece of a long recording, given what was heard in each."""
    heard = tuple(word for piece in pieces for word in piece)
    cuts, waiting = [0], list(accumulate(map(len, pieces[:-1])))
    in_text = in_heard = 0
    for own, other in _stretches(text, heard):
        while waiting and waiting[0] <= in_heard + len(other):
            # Where the two differ, letters measure speech better than words do.
            share = len("".join(other[: waiting.pop(0) - in_heard])) / max(len("".join(other)), 1)
            letters = np.cumsum([0, *map(len, own)])
            cuts.append(in_text + int(np.abs(letters - share * letters[-1]).argmin()))
        in_text, in_heard = in_text + len(own), in_heard + len(other)
    return [text[start:end] for start, end in pairwise([*cuts, len(text)])]
