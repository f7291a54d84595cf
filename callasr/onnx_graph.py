"""Building int8 ONNX graphs from pretrained weights, and running them, without torch."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

if TYPE_CHECKING:
    import onnx

Matrix = NDArray[np.float32]

RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's own operators
# Seven bits: AVX2's 8-bit multiply saturates on eight, and every processor should compute the same numbers.
_LARGEST_WEIGHT = 63


def _options() -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # work is spread over processes and callers
    options.enable_mem_pattern = False  # a plan is kept for every length of input, so memory would grow
    return options


def open_session(path: Path) -> onnxruntime.InferenceSession:
    return onnxruntime.InferenceSession(path, _options(), providers=["CPUExecutionProvider"])


def share_weights(path: Path) -> None:
    """Move a graph's weights to a file beside it, packed for this processor. Processes then share one mapped copy.

    Another kind of processor gives the same results, but packs a copy of its own.
    """
    plain = path.rename(path.with_suffix(".plain"))
    options = _options()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.optimized_model_filepath = str(path)
    options.add_session_config_entry("session.optimized_model_external_initializers_file_name", f"{path.stem}.weights")
    options.add_session_config_entry("session.optimized_model_external_initializers_min_size_in_bytes", "65536")
    options.add_session_config_entry("session.save_external_prepacked_constant_initializers", "1")
    onnxruntime.InferenceSession(plain, options, providers=["CPUExecutionProvider"])
    plain.unlink()


class Graph:
    """Nodes are added in order. An input is an earlier result's name, or a constant."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def constant(self, value: Any) -> str:
        from onnx import numpy_helper

        self.constants.append(numpy_helper.from_array(np.asarray(value), f"c{len(self.constants)}"))
        return str(self.constants[-1].name)

    def apply(self, operator: str, *inputs: Any, results: int = 1, **attributes: Any) -> Any:
        from onnx import helper

        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        outputs = [f"v{len(self.nodes)}_{number}" for number in range(results)]
        self.nodes.append(helper.make_node(operator, names, outputs, **attributes))
        return outputs if results > 1 else outputs[0]

    def product(self, x: str, matrix: Matrix, bias: Matrix) -> str:
        """A linear layer in int8. The matrix has a row for each output."""
        scales = np.abs(matrix).max(axis=1).clip(1e-8) / _LARGEST_WEIGHT
        whole = np.round(matrix / scales[:, None]).astype(np.int8).T
        zeros = np.zeros(len(scales), np.int8)
        return str(self.apply("DynamicQuantizeMatMul", x, whole, scales, zeros, bias, domain=RUNTIME))

    def save(self, path: Path, inputs: Mapping[str, tuple[type, Sequence[int | str]]], outputs: Sequence[str]) -> None:
        """`inputs` gives each input's numpy type and shape."""
        import onnx
        from onnx import helper

        given = [
            helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), shape)
            for name, (kind, shape) in inputs.items()
        ]
        results = [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in outputs]
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME, 1)]
        body = helper.make_graph(self.nodes, path.stem, given, results, self.constants)
        onnx.save(helper.make_model(body, opset_imports=versions, ir_version=8), path)
