"""The file that holds the trained part of the grammar tagger: its adapters, its head and the head's repairs."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file, save_file

from callasr.errors import InputError
from callasr.judge.english.pretrained import Matrix

BUNDLED = Path(__file__).parent / "bundled" / "tagger.safetensors"
_VERSION = "1"


def write_weights(path: Path, weights: Mapping[str, Matrix], tags: Sequence[str]) -> None:
    halves = {name: weight.astype(np.float16) for name, weight in weights.items()}
    save_file(halves, path, {"version": _VERSION, "tags": json.dumps(list(tags))})


def read_tags(path: Path) -> list[str]:
    try:
        with safe_open(path, "numpy") as file:
            about = file.metadata() or {}
    except SafetensorError as error:
        raise InputError(f"this is not a grammar tagger ({error}). Install or train it again.", path) from error
    if about.get("version") != _VERSION or "tags" not in about:
        raise InputError(f"this is not a grammar tagger of version {_VERSION}. Install or train it again.", path)
    return list(json.loads(about["tags"]))


def read_weights(path: Path) -> dict[str, Matrix]:
    return {name: weight.astype(np.float32) for name, weight in load_file(path).items()}
