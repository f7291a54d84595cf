"""The scorer's networks. They are small, as 2,500 sentences are soon learned by heart, and several are averaged."""

import warnings
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from callasr.asr.pronunciation.features import NO_PHONE, PhoneFeatures
from callasr.asr.pronunciation.rivals import PLACES
from callasr.phonetics.phones import PHONES
from callasr.pronunciation.train.projection import Projection

_WIDTH = 48
_DROPOUT, _INPUT_DROPOUT, _VOICE_NOISE = 0.15, 0.2, 0.3
# The DNN-HMM was trained on these very recordings, and took their mistakes for right. So it is often left out.
_HYBRID_DROPOUT = 0.5


class _Standardised(nn.Module):
    def __init__(self, sample: Tensor) -> None:
        super().__init__()
        self.mean, self.scale = nn.Buffer(sample.mean(0)), nn.Buffer(1 / sample.std(0).clamp(min=1e-3))

    def forward(self, values: Tensor) -> Tensor:
        return (values - self.mean) * self.scale


def _head(inputs: int, outputs: int, bias: float) -> nn.Module:
    last = nn.Linear(_WIDTH, outputs)
    nn.init.constant_(last.bias, bias)
    return nn.Sequential(nn.Linear(inputs, _WIDTH), nn.GELU(), last)


class Member(nn.Module):
    """Takes a batch of sentences with equally many phones. `sample` gives the features' sizes and scales."""

    def __init__(self, sample: PhoneFeatures) -> None:
        super().__init__()
        hybrid, measures, encoded = (torch.from_numpy(table) for table in sample[1:])
        self.hybrid = nn.Sequential(_Standardised(hybrid), nn.Linear(hybrid.shape[1], _WIDTH, bias=False))
        self.measures = nn.Sequential(_Standardised(measures), nn.Linear(measures.shape[1], _WIDTH))
        self.sound, self.identify = nn.Linear(encoded.shape[1], _WIDTH), nn.Linear(encoded.shape[1], len(PHONES))
        self.identified = nn.Linear(len(PHONES) + 2, _WIDTH)
        self.offsets = nn.Buffer(torch.tensor([0, len(PHONES), len(PHONES) + PLACES]))
        self.names = nn.Embedding(len(PHONES) + PLACES + NO_PHONE + 1, _WIDTH)
        self.gate = nn.Embedding(len(PHONES), _WIDTH)  # which properties of the sound matter for each phone
        for embedding in (self.names, self.gate):
            nn.init.normal_(embedding.weight, std=0.3)
        self.norm, self.refine = nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, _WIDTH)
        self.context = nn.Conv1d(_WIDTH, _WIDTH, 3, padding=1)
        self.phone_head, self.sentence_head = _head(3 * _WIDTH, 1, 2.5), _head(2 * _WIDTH + 1, 4, 0)

    def forward(self, names: Tensor, hybrid: Tensor, measures: Tensor, encoded: Tensor) -> tuple[Tensor, ...]:
        """The phones' scores, the sentences' four, and the log probability that each sound is its phone."""
        by_hybrid = self.hybrid(hybrid)
        if self.training:  # each change holds for a whole sentence, as another voice would
            per_sentence = torch.ones(len(encoded), 1, encoded.shape[2])
            encoded = encoded * functional.dropout(per_sentence, _INPUT_DROPOUT)
            encoded = encoded + _VOICE_NOISE * torch.randn_like(per_sentence)
            by_hybrid = by_hybrid * (torch.rand(len(encoded), 1, 1) > _HYBRID_DROPOUT)
        likely = self.identify(encoded).log_softmax(2)
        own = likely.gather(2, names[..., :1])
        identified = torch.cat([0.6 - 0.3 * torch.log(1 - likely), -torch.log(1 - own), own.exp()], 2).detach()
        x = self.sound(encoded) * (1 + self.gate(names[..., 0])) + self.names(names + self.offsets).sum(2)
        x = x + by_hybrid + self.measures(measures) + self.identified(identified)
        x = functional.dropout(functional.gelu(self.norm(x)), _DROPOUT, self.training)
        x = x + functional.gelu(self.refine(x))
        near = functional.gelu(self.context(x.transpose(1, 2))).transpose(1, 2)
        whole = near.mean(1, keepdim=True)
        phones = 2 * self.phone_head(torch.cat([x, near, whole.expand_as(near)], 2))[..., 0].sigmoid()
        summary = torch.cat([whole[:, 0], x.mean(1), 4 * (phones.detach().mean(1, keepdim=True) - 1.8)], 1)
        return phones, 7.5 + 2 * self.sentence_head(summary), own[..., 0]


class _Ensemble(nn.Module):
    """Takes one sentence's features as `PhoneDescriber` gives them."""

    def __init__(self, members: Sequence[Member], projection: Projection) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)
        self.mean, self.axes = (nn.Buffer(torch.from_numpy(table)) for table in projection)

    def forward(self, names: Tensor, hybrid: Tensor, measures: Tensor, encoded: Tensor) -> tuple[Tensor, Tensor]:
        layers = (encoded - self.mean).reshape(-1, *self.axes.shape[:2]).transpose(0, 1)
        projected = (layers @ self.axes).transpose(0, 1).flatten(1)
        results = [member(names[None], hybrid[None], measures[None], projected[None]) for member in self.members]
        phones, sentence = (torch.cat([result[part] for result in results]).mean(0) for part in (0, 1))
        return phones, sentence.clamp(0, 10)


def export(members: Sequence[Member], projection: Projection, sample: PhoneFeatures, path: Path) -> None:
    """Write the members' average as ONNX, so that scoring needs no torch."""
    example = (*(torch.from_numpy(table[:5]) for table in sample[:3]), torch.zeros(5, len(projection.mean)))
    with warnings.catch_warnings(action="ignore"):  # that a newer exporter exists, which needs another library
        torch.onnx.export(
            _Ensemble(members, projection).eval(),
            example,
            path,
            dynamo=False,
            input_names=list(PhoneFeatures._fields),
            dynamic_axes={name: {0: "phones"} for name in PhoneFeatures._fields},
            opset_version=17,
        )
