"""The four classifiers and their soft vote, as plain arrays: no stored judge depends on a scikit-learn release."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file
from scipy.special import expit

from callasr.judge.ensemble.features.vectors import Matrix
from callasr.judge.trees import Trees

FOREST = ("rf.roots", "rf.children", "rf.columns", "rf.limits", "rf.shares")  # the stored names of Trees' fields
_FILE = "classifiers.safetensors"
_BATCH = 1000  # rows; the kernel matrix has a column for each support vector


@dataclass(frozen=True)
class Voters:
    arrays: dict[str, NDArray[Any]]  # see `training.train_voters`

    @classmethod
    def read(cls, folder: Path) -> Self:
        return cls(load_file(folder / _FILE))

    def write(self, folder: Path) -> None:
        save_file({name: np.ascontiguousarray(array) for name, array in self.arrays.items()}, folder / _FILE)

    def probabilities(self, features: Matrix) -> dict[str, Matrix]:
        """Each classifier's, and under "Ensemble" their mean."""
        scaled = (features[:, self.arrays["columns"]] - self.arrays["mean"]) / self.arrays["scale"]
        batches = [scaled[start : start + _BATCH] for start in range(0, len(scaled), _BATCH)]
        members = {"LR": self._linear, "SVC": self._kernel, "RF": self._forest, "XGB": self._boosted}
        votes = {name: np.concatenate([member(batch) for batch in batches]) for name, member in members.items()}
        return votes | {"Ensemble": np.mean(list(votes.values()), axis=0)}

    def _linear(self, rows: Matrix) -> Matrix:
        return expit(rows @ self.arrays["lr.weights"] + self.arrays["lr.bias"])

    def _kernel(self, rows: Matrix) -> Matrix:
        vectors = self.arrays["svc.vectors"]
        distances = (rows**2).sum(axis=1, keepdims=True) - 2 * rows @ vectors.T + (vectors**2).sum(axis=1)
        return expit(
            np.exp(-self.arrays["svc.gamma"] * distances) @ self.arrays["svc.weights"] + self.arrays["svc.bias"]
        )

    def _forest(self, rows: Matrix) -> Matrix:
        return Trees(*(self.arrays[name] for name in FOREST)).leaf_values(rows).mean(axis=1)

    def _boosted(self, rows: Matrix) -> Matrix:
        from xgboost import Booster

        return Booster({"nthread": 1}, model_file=bytearray(self.arrays["xgb.model"])).inplace_predict(rows)
