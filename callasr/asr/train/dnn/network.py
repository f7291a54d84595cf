"""The time-delay network that scores the HMM's pdfs."""

import logging
import warnings
from pathlib import Path

import torch
from torch import Tensor, nn

# The MMI scores alone are as accurate, but the classifier's sharper peaks make the search three times quicker.
SCORE_SHARE, CLASSIFIER_SHARE = 0.6, 0.25


class _Layer(nn.Module):
    """Looks at three frames. They are stacked for a linear layer, as int8 has no quick convolution."""

    def __init__(self, width: int, spacing: int, dropout: float) -> None:
        super().__init__()
        self.spacing = spacing
        self.norm = nn.LayerNorm(width)
        self.linear = nn.Linear(3 * width, width)
        self.dropout = dropout

    def forward(self, x: Tensor, mask: Tensor | None) -> Tensor:
        y = self.norm(x) if mask is None else self.norm(x) * mask
        padded = nn.functional.pad(y, (0, 0, self.spacing, self.spacing))
        stacked = torch.cat([padded[:, : -2 * self.spacing], y, padded[:, 2 * self.spacing :]], dim=2)
        return x + _drop(self.linear(stacked).relu(), self.dropout, self.training)


def _drop(x: Tensor, share: float, training: bool) -> Tensor:
    """Drops a channel for a whole utterance. Neighbouring frames are alike, so dropping per frame would hide little."""
    return x * nn.functional.dropout(x.new_ones(len(x), 1, x.shape[2]), share) if training else x


def _hide_frames(x: Tensor, share: float) -> Tensor:
    """Blanks pairs of frames, about half of `share` in all, and blurs the rest."""
    hidden = torch.rand_like(x[:, :, :1]) < share / 4
    return (x + share * x.detach().std() * torch.randn_like(x)) * ~(hidden | hidden.roll(1, 1))


class Network(nn.Module):
    def __init__(self, dimension: int, pdfs: int, width: int, spacings: tuple[int, ...], dropout: float) -> None:
        super().__init__()
        self.dropout = dropout
        self.register_buffer("mean", torch.zeros(dimension))
        self.register_buffer("scale", torch.ones(dimension))
        self.register_buffer("handicap", torch.zeros(pdfs))  # for the classifier's priors, and pdfs never trained
        self.entry = nn.Linear(dimension, width)
        self.layers = nn.ModuleList(_Layer(width, spacing, dropout) for spacing in spacings)
        self.norm = nn.LayerNorm(width)
        self.scores = nn.Linear(width, pdfs)
        self.classifier = nn.Linear(width, pdfs)

    mean: Tensor
    scale: Tensor
    handicap: Tensor

    def forward(self, features: Tensor, mask: Tensor | None = None) -> Tensor | tuple[Tensor, Tensor]:
        """Log-likelihoods for the search. A padded batch comes with a mask, and gets the two outputs apart."""
        x = self.entry(_drop((features - self.mean) * self.scale, self.dropout, self.training))
        if self.training:
            x = _hide_frames(x, self.dropout)
        for layer in self.layers:
            x = layer(x, mask)
        x = self.norm(x)
        if mask is not None:
            return self.scores(x), self.classifier(x)
        return SCORE_SHARE * self.scores(x) + CLASSIFIER_SHARE * self.classifier(x) - self.handicap


def export(network: Network, path: Path) -> None:
    """Write the network as int8 ONNX, so that decoding needs no torch."""
    from onnxruntime.quantization import quantize_dynamic

    example = torch.zeros(1, 50, len(network.mean))
    logging.disable(logging.WARNING)  # both tools give advice that does not apply
    try:
        with warnings.catch_warnings(action="ignore"):
            options = {"input_names": ["features"], "dynamic_axes": {"features": {1: "frames"}}, "opset_version": 17}
            torch.onnx.export(network.cpu().eval(), (example,), path, dynamo=False, **options)  # type: ignore[arg-type]
            quantize_dynamic(path, path, op_types_to_quantize=["MatMul"], per_channel=True, reduce_range=True)
    finally:
        logging.disable(logging.NOTSET)
