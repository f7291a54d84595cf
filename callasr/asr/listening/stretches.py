"""Finding the learner's voice in a recording, and cutting it into pieces that can be decoded at once."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from callasr.audio import SAMPLE_RATE, Samples
from callasr.onnx_graph import open_session

_STEP, _CONTEXT = 512, 64  # Silero VAD's frame of 32 ms, and the samples before it that it also sees
_STEPS_A_SECOND = SAMPLE_RATE / _STEP


def _steps(seconds: float) -> int:
    return round(seconds * _STEPS_A_SECOND)


_LIKELY_SPEECH = 0.3
_FAINTER = 17.0  # dB below the learner's loud syllables, from which a voice is somebody else's
_SOFTEST, _FADING = 23.0, _steps(1)  # but where nobody else speaks, a sentence may fade that far, for that long
_BEFORE, _AFTER = _steps(0.3), _steps(0.4)  # kept around the voice, for soft beginnings and endings
_LONGEST_PIECE, _SENTENCE_PAUSE = _steps(31), _steps(0.7)
_SHORTEST_PIECE = _steps(10)  # both listeners need context
_ONE_SPEAKER = _steps(62)  # a longer recording may have several, so levels are compared only nearby
_NEARBY = _steps(4)

_Span = tuple[int, int]


@dataclass(frozen=True)
class Piece:
    """Stretches of a recording, joined."""

    samples: Samples
    spans: tuple[_Span, ...]  # where they lie in the recording, in samples
    is_whole: bool  # the recording has no other piece

    def time(self, seconds: float, *, is_end: bool = False) -> float:
        """From a time in the piece to that in the recording. An end belongs to the stretch before it."""
        rest = round(seconds * SAMPLE_RATE)
        for start, end in self.spans:
            if rest < end - start + is_end:
                return round((start + rest) / SAMPLE_RATE, 2)
            rest -= end - start
        return round(self.spans[-1][1] / SAMPLE_RATE, 2)


_detector = cache(lambda: open_session(Path(__file__).with_name("silero_vad.onnx")))


def _spread(values: NDArray[Any], before: int, after: int) -> NDArray[Any]:
    """Each value also stands for those that many steps before and after it, where it is greater."""
    return sliding_window_view(np.pad(values, (after, before), "edge"), before + after + 1).max(axis=1)


def _measure(samples: Samples) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """For each step, the probability of speech and the level in dB."""
    frames = sliding_window_view(np.pad(samples, (_CONTEXT, -len(samples) % _STEP)), _CONTEXT + _STEP)[::_STEP]
    state = np.zeros((1, 1, 128), np.float32)
    speech = _detector().run(["speech_probs"], {"input": np.ascontiguousarray(frames), "h": state, "c": state})[0]
    return speech, 10 * np.log10(frames.var(axis=1) + 1e-12)


def _voice(speech: NDArray[np.float32], levels: NDArray[np.float32], one_speaker: bool) -> NDArray[np.bool_]:
    """The steps in which the learner is heard."""
    spoken = speech > _LIKELY_SPEECH
    # Three steps in a row, so that a click or a knock does not set the learner's level.
    held = np.where(spoken, -_spread(-levels, 1, 1), -np.inf)
    loud = held.max() if one_speaker else _spread(held, _NEARBY, _NEARBY)
    clear = _spread(spoken, 3, 0) & (levels > loud - _FAINTER)
    beside = _spread(clear, _FADING, _FADING)
    another_voice = _spread(~_spread(beside | ~spoken, 2, 2), _NEARBY, _NEARBY)
    voice = clear.copy()
    for start, end in _runs(spoken):
        if clear[start:end].any() and beside[start:end].all() and not another_voice[start:end].any():
            voice[start:end] |= (levels > loud - _SOFTEST)[start:end]
    return np.asarray(voice)


def _runs(marks: NDArray[Any]) -> list[_Span]:
    edges = np.flatnonzero(np.diff(marks, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def _kept(voice: NDArray[np.bool_]) -> NDArray[Any]:
    return _spread(voice, _BEFORE, _AFTER)


def _best_cut(voice: NDArray[np.bool_], levels: NDArray[np.float32], start: int, end: int) -> int:
    """The quietest moment of the longest pause in the middle half."""
    start, end = start + (end - start) // 4, end - (end - start) // 4
    first, last = max(_runs(~voice[start:end]), key=lambda run: run[1] - run[0], default=(0, end - start))
    start, end = start + first + (last - first) // 3, start + last - (last - first) // 3
    return start + int(_spread(levels[start:end], 1, 1).argmin())


def _cuts(voice: NDArray[np.bool_], levels: NDArray[np.float32], by_sentence: bool) -> list[int]:
    pauses = [(start, end) for start, end in _runs(~voice) if start and end < len(voice)] if by_sentence else []
    cuts = [0]
    for start, end in pauses:
        if end - start >= _SENTENCE_PAUSE and start - cuts[-1] >= _SHORTEST_PIECE:
            cuts.append((start + end + 1) // 2)
    cuts.append(len(voice))
    kept = _kept(voice)
    while long := [span for span in pairwise(cuts) if kept[span[0] : span[1]].sum() > _LONGEST_PIECE]:
        cuts = sorted([*cuts, *(_best_cut(voice, levels, *span) for span in long)])
    return cuts


def _window_pieces(samples: Samples, offset: int, is_last: bool) -> tuple[list[Piece], int]:
    """The pieces of a part of the recording, and how many of its samples they account for."""
    speech, levels = _measure(samples)
    is_all = is_last and not offset
    voice = _voice(speech, levels, is_all)
    kept = _kept(voice)
    is_whole = is_all and kept.sum() <= _LONGEST_PIECE
    cuts = _cuts(voice, levels, not is_all)
    if not is_last:  # the last piece may go on, so it waits for the next window
        cuts[-1:] = [] if cuts[-2] > len(voice) // 2 else [_best_cut(voice, levels, cuts[-2], len(voice))]
    pieces = []
    for first, last in pairwise(cuts):
        spans = [((first + a) * _STEP, min((first + b) * _STEP, len(samples))) for a, b in _runs(kept[first:last])]
        if voice[first:last].any():
            joined = np.concatenate([samples[start:end] for start, end in spans])
            pieces.append(Piece(joined, tuple((offset + start, offset + end) for start, end in spans), bool(is_whole)))
    return pieces, cuts[-1] * _STEP


def learner_pieces(blocks: Iterable[Samples]) -> Iterator[Piece]:
    """An answer is one piece, and silence none. A long recording is split at its pauses, a minute at a time."""
    waiting, offset, window = np.zeros(0, np.float32), 0, _ONE_SPEAKER * _STEP
    for block in blocks:
        waiting = np.concatenate([waiting, block])
        while len(waiting) > window:
            pieces, used = _window_pieces(waiting[:window], offset, is_last=False)
            yield from pieces
            waiting, offset = waiting[used:], offset + used
    if len(waiting):
        yield from _window_pieces(waiting, offset, is_last=True)[0]
