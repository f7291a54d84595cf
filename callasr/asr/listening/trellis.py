"""Forced alignment of many similar sentences to one listener's frames.

A sound is one frame of entering and any number of staying. Scores are kept for every frame at once, so a sound costs
a few vector operations. What sentences have in common at their start or end is worked out once.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from callasr.onnx_graph import Matrix

Sentence = tuple[str, ...]
Symbols = tuple[int, ...]
Scores = NDArray[np.float64]  # log likelihoods, one for each number of frames from none to all

START = -1  # what stands left of the first symbol


class Segment(NamedTuple):
    """A symbol and its frames, the end excluded."""

    left: int
    symbol: int
    word: int | None  # its place in the sentence; a pause has none
    start: int
    end: int


class Spelling(ABC):
    """How words map to a listener's symbols, and those to the columns of its scores."""

    pause: int
    pauses_within_words: bool

    @abstractmethod
    def of(self, word: str) -> Sequence[Symbols]:
        """Each way to say the word. None is empty."""

    @abstractmethod
    def columns(self, left: int, symbol: int) -> tuple[int, int] | None:
        """Of the symbol's first frame and of its further frames, or None if it cannot follow `left`."""


class _Sound:
    def __init__(self, entering: Matrix, staying: Matrix) -> None:
        self._stayed = np.zeros(len(staying) + 1)
        np.cumsum(staying, dtype=np.float64, out=self._stayed[1:])
        self._entered = entering - self._stayed[1:]

    def forward(self, before: Scores) -> Scores:
        after = np.empty(len(before))
        after[0] = -np.inf
        np.maximum.accumulate(before[:-1] + self._entered, out=after[1:])
        after += self._stayed
        return after

    def backward(self, after: Scores) -> Scores:
        before = np.empty(len(after))
        before[-1] = -np.inf
        np.maximum.accumulate((after + self._stayed)[:0:-1], out=before[-2::-1])
        before[:-1] += self._entered
        return before

    def best_end(self, start: int, after: Scores) -> tuple[float, int]:
        ends = after[start + 1 :] + self._stayed[start + 1 :]
        return ends.max() + self._entered[start], start + 1 + int(ends.argmax())


_Place = tuple[int, Symbols, Sentence]  # the last symbol, the rest of its word, and the words after that


class Trellis:
    def __init__(self, scores: Matrix, spelling: Spelling) -> None:
        self._columns, self._spelling = scores.T, spelling
        self._sounds: dict[tuple[int, int], _Sound] = {}
        self._over = np.append(np.full(len(scores), -np.inf), 0)
        self._starts: dict[Sentence, dict[int, Scores]] = {(): {START: self._over[::-1]}}
        self._ends: dict[_Place, Scores] = {}
        self._anchored: set[Sentence] = {()}

    def anchor(self, sentence: Sentence) -> None:
        """Make it cheap to score other sentences that end as this one does."""
        for at in reversed(range(len(sentence))):
            if sentence[at:] not in self._anchored:
                self._anchored.add(sentence[at:])
                self._ahead((self._spelling.pause, (), sentence[at:]))

    def cost(self, sentence: Sentence) -> float:
        """The negative log likelihood of the best alignment. It is infinite if the sentence does not fit in."""
        at = len(sentence)
        while at and sentence[at - 1 :] in self._anchored:
            at -= 1
        ways = self._behind(sentence[:at]).items()
        return -float(max((scores + self._ahead((left, (), sentence[at:]))).max() for left, scores in ways))

    def fits(self, sentence: Sentence) -> bool:
        """Whether there are frames enough for the sentence."""
        return sum(min(map(len, self._spelling.of(word))) for word in sentence) < len(self._over)

    def align(self, sentence: Sentence) -> list[Segment]:
        """The best alignment of a sentence whose cost is finite."""
        self.anchor(sentence)
        place: _Place = (START, (), sentence)
        segments, frame = [], 0
        while frame < len(self._over) - 1:
            (_, end), then = max((s.best_end(frame, self._ahead(then)), then) for s, then in self._steps(place))
            word = None if then[0] == self._spelling.pause else len(sentence) - len(then[2]) - 1
            segments.append(Segment(place[0], then[0], word, frame, end))
            place, frame = then, end
        return segments

    def _sound(self, left: int, symbol: int) -> _Sound | None:
        if (columns := self._spelling.columns(left, symbol)) is None:
            return None
        if columns not in self._sounds:
            self._sounds[columns] = _Sound(self._columns[columns[0]], self._columns[columns[1]])
        return self._sounds[columns]

    def _steps(self, place: _Place) -> Iterator[tuple[_Sound, _Place]]:
        left, symbols, words = place
        if symbols:
            onward = [(symbols[0], symbols[1:], words)]
        else:
            onward = [(way[0], way[1:], words[1:]) for way in self._spelling.of(words[0])] if words else []
        if not symbols or self._spelling.pauses_within_words:
            onward.append((self._spelling.pause, symbols, words))
        for then in onward:
            if sound := self._sound(left, then[0]):
                yield sound, then

    def _ahead(self, place: _Place) -> Scores:
        """The best score from each frame to the end."""
        if (scores := self._ends.get(place)) is None:
            ways = [sound.backward(self._ahead(then)) for sound, then in self._steps(place)]
            scores = self._ends[place] = reduce(np.maximum, ways if place[1] or place[2] else [self._over, *ways])
        return scores

    def _behind(self, words: Sentence) -> dict[int, Scores]:
        """The best score up to each frame, by the last symbol."""
        known = len(words)
        while words[:known] not in self._starts:
            known -= 1
        for at in range(known, len(words)):
            before = self._paused(self._starts[words[:at]])
            after: dict[int, Scores] = {}
            for way in self._spelling.of(words[at]):
                reached = {way[0]: self._advance(before, way[0])}
                for symbol in way[1:]:
                    reached = self._paused(reached) if self._spelling.pauses_within_words else reached
                    reached = {symbol: self._advance(reached, symbol)}
                last = reached[way[-1]]
                after[way[-1]] = np.maximum(after[way[-1]], last) if way[-1] in after else last
            self._starts[words[: at + 1]] = after
        return self._starts[words]

    def _advance(self, reached: dict[int, Scores], symbol: int) -> Scores:
        ways = (sound.forward(scores) for left, scores in reached.items() if (sound := self._sound(left, symbol)))
        return reduce(np.maximum, ways)

    def _paused(self, reached: dict[int, Scores]) -> dict[int, Scores]:
        return reached | {self._spelling.pause: self._advance(reached, self._spelling.pause)}
