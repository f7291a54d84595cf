"""The encoder as an int8 ONNX graph for one sequence: as it comes for entailment, or with the tagger's adapters."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from callasr.cache import cached
from callasr.files import file_digest
from callasr.hub import revision
from callasr.judge.english.pretrained import (
    ATTENTION_SCALE,
    HEADS,
    LAYERS,
    NORM_EPSILON,
    REPOSITORY,
    WIDTH,
    Matrix,
    Pretrained,
)
from callasr.judge.english.weights import BUNDLED, read_weights
from callasr.onnx_graph import RUNTIME, Graph, share_weights

_BLOCK = 256
_FILE = "graph.onnx"


class _Encoder(Graph):
    def __init__(self, adapters: Mapping[str, Matrix]) -> None:
        super().__init__()
        self.pretrained, self._adapters = Pretrained(), adapters

    def linear(self, x: str, layer: int, name: str) -> str:
        matrix, bias = self.pretrained.linear(layer, name)
        if f"{layer}.{name}.up" in self._adapters:
            matrix = matrix + self._adapters[f"{layer}.{name}.up"] @ self._adapters[f"{layer}.{name}.down"]
        return self.blockwise_product(x, matrix, bias)

    def blockwise_product(self, x: str, matrix: Matrix, bias: Matrix) -> str:
        """In int8, with a scale for each block of each token: with one scale, DeBERTa's outliers drown the rest."""
        outputs, inputs = matrix.shape
        blocks = matrix.reshape(outputs, -1, _BLOCK)
        scales = np.abs(blocks).max(axis=2).clip(1e-8) / 127
        whole = (np.round(blocks / scales[..., None]) + 128).astype(np.uint8)
        layout = {"K": inputs, "N": outputs, "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}  # 4: int8 inputs
        return str(self.apply("Add", self.apply("MatMulNBits", x, whole, scales, domain=RUNTIME, **layout), bias))

    def exact_linear(self, x: str, matrix: Matrix, bias: Matrix) -> str:
        return str(self.apply("Add", self.apply("MatMul", x, matrix.T), bias))

    def norm(self, x: str, gain: Matrix, shift: Matrix) -> str:
        return str(self.apply("LayerNormalization", x, gain, shift, epsilon=NORM_EPSILON))

    def position_scores(self, x: str, table: Matrix, index: str) -> str:
        heads = self.apply("Transpose", self.apply("Reshape", x, [1, -1, HEADS, WIDTH // HEADS]), perm=[0, 2, 1, 3])
        needed = self.apply("Slice", table, "start", "stop", [2])
        return str(self.apply("GatherElements", self.apply("MatMul", heads, needed), index, axis=3))

    def states(self, only_first: bool) -> str:
        """The last layer's output, for every token or only for the first."""
        x = self.norm("embeddings", *self.pretrained.input_norm())
        index = self.apply("Expand", "distances", [1, HEADS, 1, 1])
        mirrored = self.apply("Transpose", index, perm=[0, 1, 3, 2])
        for layer in range(LAYERS):
            query, key, value = self.apply("Split", self.linear(x, layer, "attend"), results=3, axis=2)
            position_queries, position_keys = self.pretrained.positions(layer)
            by_key = self.apply("Transpose", self.position_scores(key, position_queries, mirrored), perm=[0, 1, 3, 2])
            bias = self.apply("Add", self.position_scores(query, position_keys, index), by_key)
            attention = {"num_heads": HEADS, "scale": ATTENTION_SCALE, "domain": RUNTIME}
            attended = self.apply("MultiHeadAttention", query, key, value, "", "", bias, **attention)
            if only_first and layer == LAYERS - 1:
                x, attended = (self.apply("Slice", tokens, [0], [1], [1]) for tokens in (x, attended))
            x = self.add_and_norm(x, attended, layer, "mix")
            hidden = self.apply("Gelu", self.linear(x, layer, "widen"), domain=RUNTIME)
            x = self.add_and_norm(x, hidden, layer, "narrow")
        return x

    def add_and_norm(self, x: str, branch: str, layer: int, name: str) -> str:
        total = self.apply("Add", x, self.linear(branch, layer, name))
        return self.norm(total, *self.pretrained.norm_after(layer, name))

    def finish(self, path: Path, output: str) -> None:
        inputs: dict[str, tuple[type, list[int | str]]] = {
            "embeddings": (np.float32, [1, "tokens", WIDTH]),
            "distances": (np.int64, ["tokens", "tokens"]),
            "start": (np.int64, [1]),
            "stop": (np.int64, [1]),
        }
        self.save(path, inputs, [output])
        share_weights(path)


def _write_entailment(path: Path) -> None:
    """Its output is the logits of contradiction, entailment and neither."""
    graph = _Encoder({})
    pooled = graph.exact_linear(graph.states(only_first=True), *graph.pretrained.pair("pooler.dense"))
    pooled = graph.apply("Gelu", pooled, domain=RUNTIME)
    graph.finish(path, graph.exact_linear(pooled, *graph.pretrained.pair("classifier")))


def _write_tagger(path: Path, weights: Mapping[str, Matrix]) -> None:
    """Its output, for each token, is the logit that a repair is needed there, and then a logit for each repair."""
    graph = _Encoder(weights)
    graph.finish(path, graph.exact_linear(graph.states(only_first=False), weights["head.weight"], weights["head.bias"]))


def entailment_graph() -> Path:
    return cached("english-entailment", lambda folder: _write_entailment(folder / _FILE), revision(REPOSITORY)) / _FILE


def tagger_graph(weights: Path) -> Path:
    def write(folder: Path) -> None:
        _write_tagger(folder / _FILE, read_weights(weights))

    name = "english-tagger" if weights == BUNDLED else "taggers/trained"
    return cached(name, write, revision(REPOSITORY), file_digest(weights)) / _FILE
