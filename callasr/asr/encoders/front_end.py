"""What the network hears: a frozen pretrained encoder's output, or plain filterbanks, at 25 frames a second."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Protocol

import numpy as np

from callasr.asr.encoders.prepared import encoder_graph, encoder_source, mel_bank
from callasr.audio import SAMPLE_RATE, Samples
from callasr.errors import InputError
from callasr.files import file_digest
from callasr.onnx_graph import Matrix, open_session

ADAPTERS = "adapters.safetensors"

_WINDOW, _HOP, _BANDS = 400, 160, 80  # Whisper's
_STACKED = 4  # mel frames to an output frame
_SILENT = -0.75  # the least value of `log_mel`
_ENCODER_SPAN, _CONTEXT = 2400, 200  # in mel frames; with context at both ends, within Whisper's 3,000


@dataclass(frozen=True)
class FrontEndSettings:
    kind: str = "encoder"  # or "fbank", or "mel" to train the encoder's adapters on
    encoder: str = "openai/whisper-base.en"
    layers: tuple[int, ...] = (4, 6)
    merge_after: int = 3  # later layers run at half the frame rate
    weights: str = ""  # their digest; filled in when features are first made
    adapters: str = ""  # the digest of a model's file of low-rank changes to those weights, if it has one


class FrontEnd(Protocol):
    def features(self, samples: Samples) -> Matrix: ...


def mel_filters(fft_size: int, bands: int = _BANDS) -> Matrix:
    return mel_bank(SAMPLE_RATE, fft_size, bands)


def log_mel(samples: Samples, bands: int = _BANDS) -> Matrix:
    """On Whisper's scale, with the loudest point at a fixed level, so that a recording's gain does not matter."""
    padded = np.pad(samples, (_WINDOW // 2, _WINDOW // 2 + -len(samples) % (_HOP * _STACKED)))
    frames = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[:-1:_HOP]
    spectrum = np.fft.rfft(frames * np.hanning(_WINDOW + 1)[:-1].astype(np.float32))
    filters = mel_filters(_WINDOW, bands)
    power = np.einsum("tf,fb->tb", spectrum.real**2 + spectrum.imag**2, filters)  # BLAS threads would spin
    levels = np.log10(np.maximum(power, 1e-15))
    return np.asarray(np.maximum((levels - max(levels.max(), -7) + 5) / 4, _SILENT), np.float32)


class EncoderInput:
    def features(self, samples: Samples) -> Matrix:
        return log_mel(samples).reshape(-1, _STACKED * _BANDS)


class Filterbanks:
    def features(self, samples: Samples) -> Matrix:
        mel = log_mel(samples)
        return np.asarray(3 * (mel - mel.mean(axis=0))).reshape(-1, _STACKED * _BANDS)


class Encoder:
    """Whisper's, on the recording itself instead of a 30-second window. A longer one passes in overlapping pieces."""

    def __init__(self, settings: FrontEndSettings, adapters: Path | None) -> None:
        if settings.adapters != (file_digest(adapters) if adapters else ""):
            raise InputError("the encoder's adapters come with a model. Take the front end from it, with --model.")
        graph = encoder_graph(settings.encoder, settings.weights, settings.layers, settings.merge_after, adapters)
        self._session = open_session(graph)
        self._bands = self._session.get_inputs()[0].shape[2]  # the largest Whispers have 128

    def features(self, samples: Samples) -> Matrix:
        mel, pieces = log_mel(samples, self._bands), []
        for start in range(0, len(mel), _ENCODER_SPAN):
            first, end = max(start - _CONTEXT, 0), start + _ENCODER_SPAN
            (encoded,) = self._session.run(None, {"mel": mel[None, first : end + _CONTEXT]})
            pieces.append(encoded[(start - first) // _STACKED : (end - first) // _STACKED])
        return np.concatenate(pieces)


def pinned(settings: FrontEndSettings) -> FrontEndSettings:
    """With the digest of the encoder's weights, so that a model never runs on others."""
    if settings.kind != "encoder" or settings.weights:
        return settings
    return replace(settings, weights=file_digest(encoder_source(settings.encoder) / "model.safetensors"))


@lru_cache(maxsize=1)
def open_front_end(settings: FrontEndSettings, adapters: Path | None = None) -> FrontEnd:
    match settings.kind:
        case "encoder":
            return Encoder(settings, adapters)
        case "fbank":
            return Filterbanks()
        case "mel":
            return EncoderInput()
    raise InputError(f'there is no front end "{settings.kind}". Choose encoder, fbank or mel.')
