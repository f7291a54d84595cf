"""Other vocal tracts and microphones, and lost bands, drawn anew at each training step on the log-mel frames."""

import torch
from torch import Tensor, nn

_DISTORTED = 0.8  # the share of recordings
_WARP = 4.0  # bands by which the middle of the spectrum may move
_COLOURING = 0.1  # the spread of the microphone's curve: 4 dB
_HIDDEN_BANDS = 14  # at most, in each of two stretches


def distort(mel: Tensor) -> Tensor:
    """Of a batch x frames x bands tensor. No stretch of time is hidden: that would teach it to supply missing words."""
    batch, _, bands = mel.shape
    band = torch.arange(bands, device=mel.device)

    def uniform() -> Tensor:
        return torch.rand(batch, 1, 1, device=mel.device)

    source = band + _WARP * (2 * uniform() - 1) * torch.sin(torch.pi * band / (bands - 1))
    warped = mel @ (1 - (band[:, None] - source).abs()).relu()
    knots = _COLOURING * torch.randn(batch, 1, 6, device=mel.device)
    changed = warped + nn.functional.interpolate(knots, bands, mode="linear", align_corners=True)
    for _ in range(2):
        hidden = (band - bands * uniform()).abs() < _HIDDEN_BANDS * uniform() / 2
        changed = torch.where(hidden, changed.mean(1, keepdim=True), changed)
    return torch.where(uniform() < _DISTORTED, changed, mel)
