"""Fitting the scorer's networks. Each leaves some speakers out, and those choose which words are marked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from callasr.asr.pronunciation.features import PhoneFeatures
from callasr.progress import track
from callasr.pronunciation.train.examples import Example
from callasr.pronunciation.train.network import Member, export
from callasr.pronunciation.train.projection import Projection
from callasr.pronunciation.train.ratings import WELL_SAID

_MEMBERS, _EPOCHS, _BATCH = 10, 20, 32
_LEARNING_RATE, _WEIGHT_DECAY = 6e-3, 0.2
_SHARES = {"corpus": 0.5, "dictionary": 0.5, "swapped": 0.1, "confused": 0.1}  # of each kind, that an epoch sees
# Made-up faults teach where in a word a fault lies. At full weight they make the scorer stricter than the experts.
_MADE_UP_WEIGHT, _SENTENCE_WEIGHT, _IDENTITY_WEIGHT = 0.5, 0.04, 0.1
_USUAL_PHONES = 19  # in a sentence
_WRONGLY_MARKED = 0.01  # of the words that the experts found well said


class _Batch(NamedTuple):
    features: list[Tensor]
    phones: Tensor
    sentences: Tensor
    is_made_up: Tensor

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "_Batch":
        return cls(
            [torch.from_numpy(np.stack(tables)) for tables in zip(*(e.features for e in examples), strict=True)],
            torch.from_numpy(np.stack([np.concatenate(e.word_scores) for e in examples])),
            torch.tensor([e.sentence for e in examples]),
            torch.tensor([[e.is_made_up] for e in examples]),
        )


def _epoch(examples: Sequence[Example], rng: np.random.Generator) -> list[list[Example]]:
    """Batches whose sentences have equally many phones, so that none is padded."""
    by_length = defaultdict(list)
    for at in rng.permutation(len(examples)):
        if rng.random() < _SHARES[examples[at].kind]:
            by_length[len(examples[at].features.names)].append(examples[at])
    counts = ((group, -(-len(group) // _BATCH)) for group in by_length.values())
    batches = [group[first::count] for group, count in counts for first in range(count)]
    return [batches[at] for at in rng.permutation(len(batches))]


def _loss(member: Member, batch: _Batch) -> Tensor:
    phones, sentences, identity = member(*batch.features)
    weights = torch.where(batch.is_made_up & (batch.phones == 0), _MADE_UP_WEIGHT, 1.0) * ~batch.phones.isnan()
    by_phone = weights * (phones - batch.phones.nan_to_num()) ** 2
    by_phone = by_phone - _IDENTITY_WEIGHT * identity * (batch.phones >= WELL_SAID)
    by_sentence = ((sentences - batch.sentences) ** 2 * ~batch.is_made_up).mean(1)
    loss: Tensor = (by_phone.sum() / _USUAL_PHONES + _SENTENCE_WEIGHT * by_sentence.sum()) / _BATCH
    return loss


def _fit_member(examples: Sequence[Example], sample: PhoneFeatures, seed: int) -> Member:
    torch.manual_seed(seed)
    member, rng = Member(sample), np.random.default_rng(seed)
    batches = [batch for _ in range(_EPOCHS) for batch in _epoch(examples, rng)]
    optimiser = torch.optim.AdamW(member.parameters(), _LEARNING_RATE, weight_decay=_WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _LEARNING_RATE, len(batches), pct_start=0.15)
    for batch in batches:
        optimiser.zero_grad()
        _loss(member, _Batch.of(batch)).backward()
        torch.nn.utils.clip_grad_norm_(member.parameters(), 1, foreach=True)
        optimiser.step()
        schedule.step()
    return member.eval()


@torch.no_grad()
def _lowest_in_good_words(member: Member, examples: Sequence[Example]) -> Iterator[float]:
    for example in (example for example in examples if example.kind == "dictionary"):
        scores = member(*_Batch.of([example]).features)[0][0].split([len(word) for word in example.word_scores])
        pairs = zip(scores, example.word_scores, strict=True)
        yield from (float(ours.min()) for ours, experts in pairs if not (experts < WELL_SAID).any())


def fit(examples: Sequence[Example], projection: Projection, path: Path) -> float:
    """Write the network, and return the phone score below which a word is to be marked."""
    torch.set_num_threads(1)  # quicker for so small a network
    real = [example.features for example in examples if not example.is_made_up]
    sample = PhoneFeatures(*map(np.concatenate, zip(*real, strict=True)))
    speakers = sorted({example.speaker for example in examples})
    count = min(_MEMBERS, len(speakers))
    members, lowest = [], list[float]()
    for number in track(range(count), "Training"):
        left_out = speakers[number::count]
        members.append(_fit_member([e for e in examples if e.speaker not in left_out], sample, number))
        lowest += _lowest_in_good_words(members[-1], [e for e in examples if e.speaker in left_out])
    export(members, projection, sample, path)
    return round(float(np.quantile(lowest, _WRONGLY_MARKED)), 2)
