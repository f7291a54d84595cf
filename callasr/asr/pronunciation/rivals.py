"""How much better the DNN-HMM would like each phone's frames as another phone, or without that phone."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from callasr.asr.listening.trellis import Segment
from callasr.asr.phone_ids import ROOTS, SILENCE_ID
from callasr.onnx_graph import Matrix

_BORROWED = 4  # frames that a rival may take from each neighbour
_SYMBOLS = np.array(ROOTS[1:]).T  # by place in the word, then phone
PLACES = len(_SYMBOLS)


def phone_and_place(symbol: int) -> tuple[int, int]:
    """Its number in `phonetics.phones.PHONES`, and whether it begins, ends, is inside or is all of its word."""
    return divmod(symbol - SILENCE_ID - 1, PLACES)


def rival_gains(loglikes: Matrix, pdfs: NDArray[np.int64], segments: Sequence[Segment]) -> Matrix:
    """A row for each phone, and a column for each rival and last for none: its log likelihood less the phone's own.

    Each rival is aligned afresh between the phone's neighbours, since a wrong phone is squeezed into too few frames.
    """
    frames = np.pad(loglikes, ((1, 1), (0, 0)))  # a free frame at each end, so that every phone has two neighbours
    edge = Segment(0, SILENCE_ID, None, -1, 0), Segment(0, SILENCE_ID, None, len(loglikes), len(loglikes) + 1)
    row = [edge[0], *segments, edge[1]]
    table = np.array([(max(s.left, 0), s.symbol, s.start + 1, s.end + 1) for s in row])
    at = np.flatnonzero([segment.word is not None for segment in row])
    (far_left, left, left_start, _), (_, own, start, end), (_, right, _, right_end) = (
        table[at + n].T for n in (-1, 0, 1)
    )
    first, last = np.maximum(left_start, start - _BORROWED), np.minimum(right_end, end + _BORROWED)
    phones, places = np.array([phone_and_place(symbol) for symbol in own]).T
    rivals = np.column_stack([_SYMBOLS[places], left])  # without the phone, its right neighbour follows its left one
    left_pdfs, rival_pdfs, right_pdfs = pdfs[far_left, left], pdfs[left[:, None], rivals], pdfs[rivals, right[:, None]]

    in_left = frames[first, np.where(first == left_start, *left_pdfs.T)]
    in_rival, in_right = np.full((2, *rivals.shape), -np.inf, np.float32)
    in_rival[:, -1] = in_left
    for step in range(1, (last - first).max()):
        on = np.flatnonzero(first + step < last)
        now = (first[on] + step)[:, None, None]
        rival, following = frames[now, rival_pdfs[on]], frames[now, right_pdfs[on]]
        in_right[on] = np.maximum(in_rival[on] + following[..., 0], in_right[on] + following[..., 1])
        in_rival[on] = np.maximum(in_left[on, None] + rival[..., 0], in_rival[on] + rival[..., 1])
        in_left[on] += frames[now[:, 0, 0], left_pdfs[on, 1]]
        in_rival[on, -1] = in_left[on]
    return np.asarray(in_right - in_right[np.arange(len(at)), phones, None])
