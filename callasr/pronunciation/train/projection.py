"""Reducing each encoder layer to its principal components. More of them only help to learn the speakers by heart."""

from typing import NamedTuple, Self

import numpy as np

from callasr.onnx_graph import Matrix

_LAYER_WIDTH, _COMPONENTS = 1024, 48


class Projection(NamedTuple):
    mean: Matrix
    axes: Matrix  # by layer, input and component

    @classmethod
    def fit(cls, encoded: Matrix) -> Self:
        mean, spread = encoded.mean(axis=0), encoded.std(axis=0).reshape(-1, _LAYER_WIDTH, 1) + 1e-6
        layers = (encoded - mean).T.reshape(len(spread), _LAYER_WIDTH, -1) / spread
        variances, axes = np.linalg.eigh(layers @ layers.transpose(0, 2, 1) / len(encoded))
        variances, axes = variances[:, None, -_COMPONENTS:], axes[..., -_COMPONENTS:]
        scales = variances**-0.25 / np.sqrt(np.sqrt(variances).mean())  # half way to white, with a mean variance of 1
        return cls(mean, np.asarray(axes * scales / spread, np.float32))

    def apply(self, encoded: Matrix) -> Matrix:
        layers = (encoded - self.mean).reshape(len(encoded), len(self.axes), -1).transpose(1, 0, 2)
        return np.hstack(list(layers @ self.axes))
