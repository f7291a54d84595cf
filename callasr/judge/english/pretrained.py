"""The pretrained DeBERTa model's weights, in the form that both the ONNX graphs and training use."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from callasr.hub import download

Matrix = NDArray[np.float32]

REPOSITORY = "cross-encoder/nli-deberta-v3-small"
LAYERS, HEADS, WIDTH = 6, 12, 768
NORM_EPSILON = 1e-7
ATTENTION_SCALE = (3 * WIDTH / HEADS) ** -0.5  # a score has three terms: content, and each side's relative position
FARTHEST = 127  # up to this distance, each has a position vector of its own; tokens farther apart share the last

# Our name of each linear layer, and the pretrained layers that are stacked in it.
LINEARS = {
    "attend": ("attention.self.query_proj", "attention.self.key_proj", "attention.self.value_proj"),
    "mix": ("attention.output.dense",),
    "widen": ("intermediate.dense",),
    "narrow": ("output.dense",),
}
_NORMS = {"mix": "attention.output.LayerNorm", "narrow": "output.LayerNorm"}


class Pretrained:
    def __init__(self) -> None:
        self._path: Path = download(REPOSITORY, "model.safetensors")

    def tensor(self, name: str, rows: slice = slice(None)) -> Matrix:
        # Opened each time, so that the pages that were read do not stay in memory.
        with safe_open(self._path, "numpy") as file:
            return np.asarray(file.get_slice(name)[rows])

    def pair(self, name: str) -> tuple[Matrix, Matrix]:
        return self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias")

    def linear(self, layer: int, name: str) -> tuple[Matrix, Matrix]:
        matrices, biases = zip(*(self.pair(f"deberta.encoder.layer.{layer}.{p}") for p in LINEARS[name]), strict=True)
        return np.concatenate(matrices), np.concatenate(biases)

    def norm_after(self, layer: int, linear: str) -> tuple[Matrix, Matrix]:
        return self.pair(f"deberta.encoder.layer.{layer}.{_NORMS[linear]}")

    def input_norm(self) -> tuple[Matrix, Matrix]:
        return self.pair("deberta.embeddings.LayerNorm")

    def positions(self, layer: int) -> tuple[Matrix, Matrix]:
        """Scaled queries and keys of the distances from -FARTHEST to FARTHEST: each is (head, size, distance)."""
        table = self.tensor("deberta.encoder.rel_embeddings.weight")
        table = table[len(table) // 2 - FARTHEST : len(table) // 2 + FARTHEST + 1]
        gain, shift = self.pair("deberta.encoder.LayerNorm")
        table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1, keepdims=True) + NORM_EPSILON)
        matrix, bias = self.linear(layer, "attend")
        projected = ((table * gain + shift) @ matrix[: 2 * WIDTH].T + bias[: 2 * WIDTH]) * np.float32(ATTENTION_SCALE)
        queries, keys = np.ascontiguousarray(projected.T).reshape(2, HEADS, -1, len(table))
        return queries, keys


def distances(length: int) -> tuple[slice, NDArray[np.int64]]:
    """The part of the position tables that so many tokens need, and the index in it of each pair of tokens."""
    reach = min(length - 1, FARTHEST)
    places = np.arange(length, dtype=np.int64)
    return slice(FARTHEST - reach, FARTHEST + reach + 1), (places[:, None] - places).clip(-reach, reach) + reach
