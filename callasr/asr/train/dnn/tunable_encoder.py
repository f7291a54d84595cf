"""Whisper's encoder in torch, with low-rank adapters that train along with the network.

Whisper's own weights stay frozen. For decoding, `encoders.whisper` adds the adapters to them, so they cost no time.
"""

from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file
from torch import Tensor, nn
from transformers import WhisperConfig
from transformers.models.whisper.modeling_whisper import WhisperEncoder

from callasr.asr.encoders.front_end import FrontEndSettings
from callasr.asr.encoders.prepared import checked_source
from callasr.asr.train.dnn.mel_distortion import distort
from callasr.errors import InputError
from callasr.training.low_rank import add_adapters


class TunableEncoder(nn.Module):
    """`adapters` is a file of earlier ones to go on from, and then decides the rank."""

    def __init__(self, settings: FrontEndSettings, rank: int, adapters: Path | None = None) -> None:
        super().__init__()
        self._settings = settings
        self.whisper = _frozen_whisper(checked_source(settings.encoder, settings.weights), max(settings.layers))
        earlier = load_file(adapters) if adapters else {}
        rank = len(earlier["layers.0.fc1.down"]) if earlier else rank
        add_adapters(self.whisper, rank)
        self.whisper.load_state_dict(earlier, strict=False)

    def forward(self, features: Tensor, mask: Tensor) -> Tensor:
        """From a padded batch of the `mel` front end's frames to what the `encoder` front end gives."""
        whisper, (batch, frames, _) = self.whisper, features.shape
        if 2 * frames > whisper.max_source_positions:
            raise InputError("the encoder trains on recordings of up to 30 seconds. Split the longer ones.")
        mel = features.view(batch, -1, whisper.num_mel_bins)
        if self.training:
            mel = (distort(mel).view_as(features) * mask).view_as(mel)
        x = nn.functional.gelu(whisper.conv2(nn.functional.gelu(whisper.conv1(mel.mT)))).mT
        x = x + whisper.embed_positions.weight[: 2 * frames]
        padding, taps = mask.log().mT[:, None], []
        for depth, layer in enumerate(whisper.layers, 1):
            if depth == self._settings.merge_after + 1:
                x = x.view(batch, frames, 2, -1).mean(2)
            x = layer(x, padding.repeat_interleave(x.shape[1] // frames, dim=3))
            if depth in self._settings.layers:
                taps.append(nn.functional.layer_norm(x, x.shape[2:]).reshape(batch, frames, -1))
        return torch.cat(taps, dim=2)


def _frozen_whisper(source: Path, layers: int) -> WhisperEncoder:
    config = WhisperConfig.from_pretrained(source, encoder_layers=layers, attn_implementation="sdpa")
    if config.num_mel_bins != 80:
        raise InputError("adapters train on 80 mel bands, and this encoder takes others. Leave it frozen.", source)
    whisper = WhisperEncoder(config)
    with safe_open(source / "model.safetensors", "pt") as weights:
        whisper.load_state_dict({name: weights.get_tensor(f"model.encoder.{name}") for name in whisper.state_dict()})
    return whisper.requires_grad_(False)
