"""NVIDIA's FastConformer CTC model, parakeet, as an int8 ONNX graph."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors import safe_open

from callasr.asr.encoders.adapters import Adapters
from callasr.cache import cached
from callasr.files import file_digest
from callasr.hub import download, revision
from callasr.onnx_graph import RUNTIME, Graph, Matrix, share_weights
from callasr.progress import log

GRAPH, TOKENIZER = "parakeet.onnx", "tokenizer.json"
LAYERS = (8, 14, 20)  # whose outputs the pronunciation scorer reads
_MOST_FRAMES = 460  # the positions that the graph holds, which cover the longest piece


class _Graph(Graph):
    def __init__(self, source: Path, adapters: Adapters) -> None:
        super().__init__()
        self._adapters = adapters
        self._file = source / "model.safetensors"
        self.config = json.loads((source / "config.json").read_bytes())["encoder_config"]
        self._width, self._heads = self.config["hidden_size"], self.config["num_attention_heads"]

    def weight(self, name: str) -> Matrix:
        with safe_open(self._file, "numpy") as weights:  # each time, or all 2.4 GB would stay mapped
            return self._adapters.applied(name, np.asarray(weights.get_tensor(name), np.float32))

    def layer_of(self, name: str) -> tuple[Matrix, Matrix]:
        return self.weight(f"{name}.weight"), self.weight(f"{name}.bias")

    def linear(self, x: str, name: str, scale: float = 1.0) -> str:
        """Also a pointwise convolution, since only a matrix product has a fast int8 kernel."""
        matrix, bias = self.layer_of(name)
        return self.product(x, scale * matrix.reshape(len(matrix), -1), scale * bias)

    def norm(self, x: str, name: str) -> str:
        return str(self.apply("LayerNormalization", x, *self.layer_of(name)))

    def swish(self, x: str) -> str:
        return str(self.apply("QuickGelu", x, alpha=1.0, domain=RUNTIME))

    def subsampling(self, x: str) -> str:
        """From mel frames to an eighth as many. It also makes the indexes that every layer uses."""
        x, name = self.apply("Unsqueeze", x, [0, 1]), "encoder.subsampling"
        for number in (0, 2, 3, 5, 6):
            kernel, bias = self.layer_of(f"{name}.layers.{number}")
            halves, separate = kernel.shape[-1] > 1, number in (2, 5)
            strides, pads = [1 + halves] * 2, [int(halves)] * 4
            x = self.apply("Conv", x, kernel, bias, strides=strides, pads=pads, group=len(kernel) if separate else 1)
            x = x if separate else self.apply("Relu", x)
        x = self.apply("Flatten", self.apply("Transpose", x, perm=[0, 2, 1, 3]), axis=2)
        matrix, bias = self.layer_of(f"{name}.linear")
        x = self.apply("Gemm", x, matrix, bias, transB=1, alpha=self._width**0.5, beta=self._width**0.5)

        count = self.apply("Shape", x, end=1)
        frames = self.apply("Range", 0, self.apply("Squeeze", count), 1)
        column = self.apply("Unsqueeze", frames, [1])
        self._windows = self.apply("Add", column, np.arange(self.config["conv_kernel_size"]))
        self._rows = self.apply("Sub", [_MOST_FRAMES], count), self.apply("Add", [_MOST_FRAMES - 1], count)
        distances = self.apply("Add", self.apply("Sub", frames, column), self.apply("Sub", count, [1]))
        self._distances = self.apply("Expand", distances, [self._heads, 1, 1])
        return str(x)

    def feed_forward(self, x: str, name: str) -> str:
        return self.linear(self.swish(self.linear(x, f"{name}.linear1")), f"{name}.linear2", 0.5)

    def _by_head(self, x: str, order: Sequence[int]) -> str:
        return str(self.apply("Transpose", self.apply("Reshape", x, [0, self._heads, -1]), perm=order))

    def attention(self, x: str, name: str) -> str:
        scale = np.float32((self._width // self._heads) ** -0.5)
        (query, query_bias), *others = (self.layer_of(f"{name}.{part}_proj") for part in "qkv")
        matrices, biases = zip((scale * query, scale * query_bias), *others, strict=True)
        projected = self.product(x, np.concatenate(matrices), np.concatenate(biases))
        queries, keys, values = self.apply("Split", projected, results=3, axis=1)
        queries = self._by_head(queries, [1, 0, 2])
        content, place = (self.apply("Add", queries, scale * self.weight(f"{name}.bias_{v}")[:, None]) for v in "uv")
        # The positions are projected here, once, and not for every recording.
        rates = 10000 ** -(np.arange(0, self._width, 2) / self._width)
        angles = np.arange(_MOST_FRAMES - 1, -_MOST_FRAMES, -1)[:, None] * rates
        positions = np.stack([np.sin(angles), np.cos(angles)], -1).reshape(len(angles), -1).astype(np.float32)
        table = self.apply("Slice", positions @ self.weight(f"{name}.relative_k_proj.weight").T, *self._rows)
        by_distance = self.apply("FusedMatMul", place, self._by_head(table, [1, 0, 2]), transB=1, domain=RUNTIME)
        by_content = self.apply("FusedMatMul", content, self._by_head(keys, [1, 0, 2]), transB=1, domain=RUNTIME)
        scores = self.apply("Add", by_content, self.apply("GatherElements", by_distance, self._distances, axis=2))
        mixed = self.apply("MatMul", self.apply("Softmax", scores), self._by_head(values, [1, 0, 2]))
        return self.linear(self.apply("Flatten", self.apply("Transpose", mixed, perm=[1, 0, 2])), f"{name}.o_proj")

    def convolution(self, x: str, name: str) -> str:
        values, gates = self.apply("Split", self.linear(x, f"{name}.pointwise_conv1"), results=2, axis=1)
        x = self.apply("Mul", values, self.apply("Sigmoid", gates))
        (kernel, bias), (gain, shift) = self.layer_of(f"{name}.depthwise_conv"), self.layer_of(f"{name}.norm")
        gain = gain / np.sqrt(self.weight(f"{name}.norm.running_var") + np.float32(1e-5))
        shift = shift + gain * (bias - self.weight(f"{name}.norm.running_mean"))
        margin = kernel.shape[-1] // 2
        windows = self.apply("Gather", self.apply("Pad", x, [margin, 0, margin, 0]), self._windows)
        x = self.apply("ReduceSum", self.apply("Mul", windows, kernel[:, 0].T * gain), [1], keepdims=0)
        return self.linear(self.swish(self.apply("Add", x, shift)), f"{name}.pointwise_conv2")

    def layer(self, x: str, name: str) -> str:
        for part, norm, block in (
            (self.feed_forward, "feed_forward1", "feed_forward1"),
            (self.attention, "self_att", "self_attn"),
            (self.convolution, "conv", "conv"),
            (self.feed_forward, "feed_forward2", "feed_forward2"),
        ):
            x = self.apply("Add", x, part(self.norm(x, f"{name}.norm_{norm}"), f"{name}.{block}"))
        return self.norm(x, f"{name}.norm_out")


def _write_graph(source: Path, adapters: Path | None, path: Path) -> None:
    graph = _Graph(source, Adapters(adapters))
    outputs = [graph.subsampling("mel")]
    for number in range(graph.config["num_hidden_layers"]):
        outputs.append(graph.layer(outputs[-1], f"encoder.layers.{number}"))
    scores = graph.apply("LogSoftmax", graph.linear(outputs[-1], "ctc_head"))
    layers = graph.apply("Concat", *(outputs[depth] for depth in LAYERS), axis=1)
    graph.save(path, {"mel": (np.float32, ["frames", graph.config["num_mel_bins"]])}, [scores, layers])


def downloaded(name: str) -> Path:
    """The folder with the pretrained model."""
    return [download(name, file) for file in (TOKENIZER, "config.json", "model.safetensors")][-1].parent


def converted(name: str, adapters: Path | None) -> Path:
    """The folder with the tokenizer and the graph, which maps log-mel frames to tokens' scores and LAYERS' outputs."""

    def build(folder: Path) -> None:
        source = downloaded(name)
        log.info(f"Converting {name} to int8 (once) ...")
        shutil.copyfile(source / TOKENIZER, folder / TOKENIZER)
        _write_graph(source, adapters, folder / GRAPH)
        share_weights(folder / GRAPH)

    return cached(name.replace("/", "--") + (f"-{file_digest(adapters)}" if adapters else ""), build, revision(name))
