"""What the front ends build once and keep in the cache. It imports little, so that few changes outdate an entry."""

import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from callasr.cache import cached
from callasr.errors import InputError
from callasr.files import digest, file_digest
from callasr.hub import download
from callasr.onnx_graph import Matrix

_ENCODER_FILES = ("config.json", "model.safetensors")


@lru_cache
def mel_bank(rate: int, fft_size: int, bands: int) -> Matrix:
    def build(folder: Path) -> None:
        import librosa  # takes seconds to import, hence the cache

        np.save(folder / "filters.npy", librosa.filters.mel(sr=rate, n_fft=fft_size, n_mels=bands).T)

    return np.asarray(np.load(cached(f"mel-filters-{rate}-{fft_size}-{bands}", build) / "filters.npy"))


def encoder_source(name: str) -> Path:
    """The folder with the encoder's weights: CALLASR_ENCODER, a folder of that name, or the download."""
    if not (os.environ.get("CALLASR_ENCODER") or Path(name).is_dir()):
        otherwise = ", or set CALLASR_ENCODER to a folder that holds it"
        return [download(name, file, otherwise) for file in _ENCODER_FILES][-1].parent
    folder = Path(os.environ.get("CALLASR_ENCODER") or name)
    if missing := [file for file in _ENCODER_FILES if not (folder / file).is_file()]:
        raise InputError(f"{missing[0]} is not here. Copy it from the encoder {name}.", folder)
    return folder


def checked_source(name: str, weights: str) -> Path:
    """`weights` is the digest that they must have, if it is known."""
    source = encoder_source(name)
    if weights and file_digest(source / "model.safetensors") != weights:
        raise InputError(f"the model was trained on other weights. Use those of {name}.", source)
    return source


def encoder_graph(name: str, weights: str, layers: Sequence[int], merge_after: int, adapters: Path | None) -> Path:
    def build(folder: Path) -> None:
        from callasr.asr.encoders.whisper import write_encoder

        write_encoder(checked_source(name, weights), folder / "encoder.onnx", layers, merge_after, adapters)

    content = digest(weights or name, layers, merge_after, adapters and file_digest(adapters))
    return cached(f"encoder-{content}", build) / "encoder.onnx"
