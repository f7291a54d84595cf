"""Whisper's encoder as an int8 ONNX graph that takes recordings of any length up to 30 seconds."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from callasr.asr.encoders.adapters import Adapters
from callasr.onnx_graph import RUNTIME, Graph


class _Graph(Graph):
    def __init__(self, weights: Any, adapters: Adapters) -> None:
        self._weights, self._adapters = weights, adapters
        super().__init__()

    def weight(self, name: str) -> NDArray[np.float32]:
        weight = np.asarray(self._weights.get_tensor(f"model.encoder.{name}"), np.float32)
        return self._adapters.applied(name, weight)

    def linear(self, x: str, name: str) -> str:
        return self.product(x, self.weight(f"{name}.weight"), self.weight(f"{name}.bias"))

    def gelu(self, x: str) -> str:
        return str(self.apply("Gelu", x, domain=RUNTIME))

    def after_norm(self, x: str, norm: str, matrix: NDArray[np.float32], bias: NDArray[np.float32]) -> str:
        """Layer norm, then a linear layer."""
        x = self.apply("LayerNormalization", x, self.weight(f"{norm}.weight"), self.weight(f"{norm}.bias"))
        return self.product(x, matrix, bias)

    def layer(self, x: str, name: str, heads: int) -> str:
        attention = f"{name}.self_attn"
        matrix = np.concatenate([self.weight(f"{attention}.{part}_proj.weight") for part in "qkv"])
        query_bias, value_bias = (self.weight(f"{attention}.{part}_proj.bias") for part in "qv")
        bias = np.concatenate([query_bias, np.zeros_like(query_bias), value_bias])
        parts = self.apply("Split", self.after_norm(x, f"{attention}_layer_norm", matrix, bias), results=3, axis=2)
        attended = self.apply("MultiHeadAttention", *parts, num_heads=heads, domain=RUNTIME)
        x = self.apply("Add", x, self.linear(attended, f"{attention}.out_proj"))
        widen = (self.weight(f"{name}.fc1.{part}") for part in ("weight", "bias"))
        hidden = self.gelu(self.after_norm(x, f"{name}.final_layer_norm", *widen))
        return str(self.apply("Add", x, self.linear(hidden, f"{name}.fc2")))

    def convolution(self, x: str, name: str, stride: int) -> str:
        """Three frames wide, as a matrix product, which has a fast int8 kernel."""
        padded = self.apply("Pad", x, [0, 1, 0, 0, 1, 0])
        shifted = [self.apply("Slice", padded, [n], [n - 2 or 1 << 30], [1], [stride]) for n in range(3)]
        kernel = self.weight(f"{name}.weight").transpose(0, 2, 1)
        stacked = self.apply("Concat", *shifted, axis=2)
        return self.gelu(self.product(stacked, kernel.reshape(len(kernel), -1), self.weight(f"{name}.bias")))


def write_encoder(source: Path, path: Path, layers: Sequence[int], merge_after: int, adapters: Path | None) -> None:
    """The graph maps log-mel frames, a multiple of four, to the outputs of `layers`, at 25 frames a second.

    Layers above `merge_after` see the means of pairs of frames, which halves their cost.
    """
    config = json.loads((source / "config.json").read_text())
    width = config["d_model"]
    with safe_open(source / "model.safetensors", "numpy") as weights:
        graph = _Graph(weights, Adapters(adapters))
        x = graph.convolution(graph.convolution("mel", "conv1", 1), "conv2", 2)
        length = graph.apply("Shape", x, start=1, end=2)
        x = graph.apply("Add", x, graph.apply("Slice", graph.weight("embed_positions.weight"), [0], length, [0]))
        taps = []
        for depth in range(1, max(layers) + 1):
            if depth == merge_after + 1:
                x = graph.apply("ReduceMean", graph.apply("Reshape", x, [1, -1, 2, width]), axes=[2], keepdims=0)
            x = graph.layer(x, f"layers.{depth - 1}", config["encoder_attention_heads"])
            if depth in layers:
                tap = graph.apply("LayerNormalization", x, np.ones(width, np.float32))
                taps.append(graph.apply("Reshape", tap, [-1, width if depth > merge_after else 2 * width]))
        output = graph.apply("Concat", *taps, axis=1)
    graph.save(path, {"mel": (np.float32, [1, "frames", config["num_mel_bins"]])}, [output])
