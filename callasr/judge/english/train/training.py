"""Fitting the tagger to examples, in one pass over them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from callasr.files import atomic_file
from callasr.judge.english.edits import OTHER
from callasr.judge.english.train.examples import Example
from callasr.judge.english.train.network import Tagger
from callasr.judge.english.train.settings import TaggerSettings
from callasr.judge.english.vocabulary import Vocabulary
from callasr.judge.english.weights import write_weights
from callasr.progress import log
from callasr.training.descent import Descent
from callasr.training.low_rank import adapters_of

_UNTAGGED, _KEEP = -2, -1  # a token that starts no word, and a word that is right; repairs count from 0
_STEPS_PER_REPORT = 100


class _Batch(NamedTuple):
    tokens: NDArray[np.int64]
    targets: NDArray[np.int64]


def _batches(examples: Sequence[Example], tags: list[str], vocabulary: Vocabulary, size: int) -> list[_Batch]:
    """Each holds sentences of one length, so nothing is padded."""
    number_of = {tag: number for number, tag in enumerate(tags)}
    by_length = defaultdict(list)
    for example in examples:
        tokens, starts = vocabulary.encode(example.text.split())
        targets = [_UNTAGGED] * len(tokens)
        for at, start in enumerate(starts):
            targets[start] = number_of.get(example.tags[at], number_of[OTHER]) if at in example.tags else _KEEP
        by_length[len(tokens)].append((tokens, targets))
    return [
        _Batch(part[:, 0], part[:, 1])
        for length, rows in by_length.items()
        for part in np.array_split(np.array(rows), -(-len(rows) // max(size // length, 1)))
    ]


def _losses(logits: Tensor, targets: Tensor) -> Tensor:
    """Sums over the batch: whether each sentence is wrong, which words are, and how to repair those."""
    is_word, is_wrong, detection = targets != _UNTAGGED, targets > _KEEP, logits[..., 0]
    whole = detection.masked_fill(~is_word, -torch.inf).logsumexp(1)
    return torch.stack(
        [
            functional.binary_cross_entropy_with_logits(whole, is_wrong.any(1).float(), reduction="sum"),
            functional.binary_cross_entropy_with_logits(detection[is_word], is_wrong[is_word].float(), reduction="sum"),
            functional.cross_entropy(logits[is_wrong][:, 1:], targets[is_wrong], reduction="sum"),
        ]
    )


def train_tagger(examples: Sequence[Example], path: Path, settings: TaggerSettings, threads: int = 1) -> None:
    torch.set_num_threads(threads)
    torch.manual_seed(settings.seed)
    uses = Counter(tag for example in examples for tag in example.tags.values())
    tags = sorted({OTHER} | {tag for tag, count in uses.items() if count >= settings.fewest_uses})
    vocabulary, tagger = Vocabulary(), Tagger(len(tags), settings.rank)
    batches = _batches(examples, tags, vocabulary, settings.batch_tokens)
    Random(settings.seed).shuffle(batches)
    optimiser = torch.optim.AdamW(adapters_of(tagger).values(), betas=(0.9, 0.98), fused=True)
    descent = Descent(optimiser, settings.learning_rate, warm_up=settings.warm_up)
    recent, sentences = torch.zeros(3), 0
    for step, batch in enumerate(batches, 1):
        losses = _losses(tagger(torch.from_numpy(vocabulary.vectors(batch.tokens))), torch.from_numpy(batch.targets))
        descent.step(losses @ torch.tensor([1.0, 1.0, 0.5]) * len(batches) / len(examples), (step - 0.5) / len(batches))
        recent, sentences = recent + losses.detach(), sentences + len(batch.tokens)
        if step % _STEPS_PER_REPORT == 0 or step == len(batches):
            whole, words, repairs = (recent / sentences).tolist()
            log.info(f"Step {step} of {len(batches)}: sentence {whole:.3f}, words {words:.3f}, repairs {repairs:.3f}")
            recent, sentences = torch.zeros(3), 0
    with atomic_file(path) as partial:
        write_weights(partial, tagger.weights(), tags)
