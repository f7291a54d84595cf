"""Training examples: a clip's features with the phones that it holds, in batches of like length."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from callasr.asr.hmm import FRAME_SECONDS, Alignment
from callasr.asr.train.dnn.feature_store import Clip, FeatureStore
from callasr.training.batches import shuffled_batches


@dataclass(frozen=True)
class Example:
    store: FeatureStore
    clip: Clip
    pdfs: NDArray[np.int64]  # for each phone, the pdf of its first frame and that of the rest
    bounds: NDArray[np.int64]  # each phone's first frame, then the clip's length
    silence: tuple[int, int]  # its pdfs

    def frame_pdfs(self) -> NDArray[np.int64]:
        targets = np.repeat(self.pdfs[:, 1], np.diff(self.bounds))
        targets[self.bounds[:-1]] = self.pdfs[:, 0]
        return targets


def make_example(store: FeatureStore, clip: Clip, alignment: Alignment, silence: tuple[int, int]) -> Example | None:
    """The original's alignment, moved to where the clip has it. None if the clip has fewer frames than phones."""
    pdfs, starts = list(alignment.pdfs), [clip.start + start / clip.speed for start in alignment.starts]
    if pdfs[0] != silence and clip.start >= FRAME_SECONDS:
        pdfs, starts = [silence, *pdfs], [0, *starts]
    if pdfs[-1] != silence and clip.frames - clip.end / FRAME_SECONDS >= 2:
        pdfs, starts = [*pdfs, silence], [*starts, clip.end]
    if len(pdfs) > clip.frames:
        return None
    # Give every phone a frame: less one frame for each phone before it, the starts must never fall.
    earlier = np.arange(len(pdfs))
    slack = np.round(np.array([0, *starts[1:]]) / FRAME_SECONDS).astype(int) - earlier
    bounds = np.minimum(np.maximum.accumulate(slack), clip.frames - len(pdfs)) + earlier
    return Example(store, clip, np.array(pdfs), np.append(bounds, clip.frames), silence)


def read_examples(
    store: FeatureStore, alignments: Mapping[str, Alignment], silence: tuple[int, int]
) -> list[list[Example]]:
    """The copies of each aligned utterance."""
    copies = defaultdict(list)
    for clip in store.clips:
        alignment = Alignment([silence], [0]) if clip.id is None else alignments.get(clip.id)
        if alignment and (example := make_example(store, clip, alignment, silence)):
            copies[clip.id or (clip.file, clip.copy % 2)].append(example)
    return list(copies.values())


def excerpt(example: Example, rng: np.random.Generator) -> Example | None:
    """The words between two pauses, with some or none of each pause. None if there is no pause within."""
    pauses = np.flatnonzero((example.pdfs == example.silence).all(axis=1))
    stretches = [(before, after) for before, after in pairwise(pauses) if after > before + 1]
    if len(stretches) < 2:
        return None
    before, after = stretches[rng.integers(len(stretches))]
    bounds, clip = example.bounds[before : after + 2].copy(), example.clip
    bounds[0], bounds[-1] = rng.integers(bounds[0], bounds[1] + 1), rng.integers(bounds[-2], bounds[-1] + 1)
    cut = replace(clip, first_frame=clip.first_frame + int(bounds[0]), frames=int(bounds[-1] - bounds[0]))
    pdfs = example.pdfs[before : after + 1][np.diff(bounds) > 0]
    return replace(example, clip=cut, pdfs=pdfs, bounds=np.unique(bounds - bounds[0]))


def epoch_batches(
    utterances: Sequence[Sequence[Example]], epoch: int, batch_frames: int, excerpts: float = 0.0
) -> list[list[Example]]:
    """One copy of each utterance, the next copy each epoch, in an order that only `epoch` decides."""
    rng = np.random.default_rng(epoch)
    chosen = [copies[(number + epoch) % len(copies)] for number, copies in enumerate(utterances)]
    for copies in utterances if excerpts else ():
        if rng.random() < excerpts and (words := excerpt(copies[int(rng.integers(len(copies)))], rng)):
            chosen.append(words)
    chosen.sort(key=lambda example: example.clip.frames * rng.uniform(0.95, 1.05))
    return shuffled_batches(chosen, lambda example: example.clip.frames, batch_frames, rng)
