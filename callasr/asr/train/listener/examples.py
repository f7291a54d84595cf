"""Batches of recordings as the second listener hears them, changed anew in each epoch."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from callasr.asr.listening.ctc import HOP, log_mel
from callasr.asr.listening.stretches import learner_pieces
from callasr.asr.train.listener.settings import ListenerSettings
from callasr.audio import SAMPLE_RATE, read_utterance
from callasr.augment import augment
from callasr.onnx_graph import Matrix
from callasr.records import Utterance
from callasr.training.batches import shuffled_batches

_POOL = 300  # recordings that are in memory at once, and are sorted by length


class Example(NamedTuple):
    mel: Matrix
    text: str


def _frames(example: Example) -> int:
    return len(example.mel)


def _examples(pool: Sequence[Utterance], settings: ListenerSettings, rng: np.random.Generator) -> Iterator[Example]:
    """A recording is left out if it has no speech, or more than one piece holds."""
    recordings = [read_utterance(utterance) for utterance in pool]
    babble = [samples[::-1] for samples in recordings]  # backwards, so that it has no words
    for utterance, samples in zip(pool, recordings, strict=True):
        piece = next(learner_pieces([augment(samples, babble, settings.augment, rng).samples]), None)
        if piece and piece.is_whole:
            yield Example(log_mel(piece.samples), utterance.text or "")


def epoch_batches(
    utterances: Sequence[Utterance], settings: ListenerSettings, epoch: int
) -> Iterator[tuple[float, list[Example]]]:
    """Each with the share of the epoch that is done before it. Only `epoch` decides the order and the changes."""
    rng = np.random.default_rng(epoch)
    pools = np.array_split(rng.permutation(len(utterances)), -(-len(utterances) // _POOL))
    for done, pool in enumerate(pools):
        examples = sorted(_examples([utterances[at] for at in pool], settings, rng), key=_frames)
        batches = shuffled_batches(examples, _frames, settings.batch_seconds * SAMPLE_RATE / HOP, rng)
        for step, batch in enumerate(batches):
            yield (done + (step + 0.5) / len(batches)) / len(pools), batch
