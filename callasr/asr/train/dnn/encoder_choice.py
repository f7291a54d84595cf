"""Whether the encoder that the settings name can be used, and which of its layers the network hears."""

import json
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from safetensors import SafetensorError, safe_open

from callasr.asr.encoders.front_end import FrontEndSettings
from callasr.asr.encoders.prepared import encoder_source
from callasr.errors import InputError

_ADVICE = "Name a Whisper model in Hugging Face's form, such as openai/whisper-small."
_NEEDED = {"d_model", "encoder_layers", "encoder_attention_heads", "num_mel_bins"}


def fitted(settings: FrontEndSettings, given: Collection[str]) -> FrontEndSettings:
    """Those of `layers` and `merge_after` that are not `given` lie as deep in any Whisper as they do in base."""
    if settings.kind != "encoder":
        return settings
    depth = _depth(encoder_source(settings.encoder), settings.encoder)
    if "layers" not in given:
        settings = replace(settings, layers=tuple(sorted({round(2 * depth / 3), depth})))
    if "merge_after" not in given:
        settings = replace(settings, merge_after=depth // 2)
    if not settings.layers or min(settings.layers) < 1 or max(settings.layers) > depth or settings.merge_after < 0:
        raise InputError(
            f'{settings.encoder} has {depth} layers. Choose "layers" from 1 to {depth}, and "merge_after" from 0.'
        )
    return settings


def _depth(source: Path, name: str) -> int:
    try:
        config = dict(json.loads((source / "config.json").read_bytes()))
    except (ValueError, TypeError):
        raise InputError(f"config.json cannot be read. {_ADVICE}", source) from None
    if config.get("model_type", "whisper") != "whisper" or not config.keys() >= _NEEDED:
        kind = config.get("model_type") or "unknown"
        raise InputError(f'{name} cannot be the encoder: its kind is "{kind}", with no Whisper shape. {_ADVICE}')
    depth: int = config["encoder_layers"]
    try:
        with safe_open(source / "model.safetensors", "numpy") as weights:
            number_type = weights.get_slice(f"model.encoder.layers.{depth - 1}.fc1.weight").get_dtype()
    except SafetensorError:
        raise InputError(f"model.safetensors is damaged, or lacks the encoder's weights. {_ADVICE}", source) from None
    if number_type not in ("F16", "F32"):
        raise InputError(f"the weights are {number_type}. Save them as float16 or float32.", source)
    return depth
