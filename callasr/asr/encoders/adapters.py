"""Adding a model's trained low-rank changes to pretrained weights, so that they cost no time in decoding."""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from callasr.onnx_graph import Matrix


class Adapters:
    def __init__(self, path: Path | None) -> None:
        self._factors = load_file(path) if path else {}

    def applied(self, name: str, weight: Matrix) -> Matrix:
        layer = name.removesuffix("weight")
        if (up := self._factors.get(f"{layer}up")) is None:
            return weight
        return weight + up.astype(np.float32) @ self._factors[f"{layer}down"].astype(np.float32)
