"""Boosted trees. XGBoost grows them; they are kept and walked as plain arrays, as importing it takes a second."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

_TREES, _DEPTH = 200, 4
_SETTINGS = {
    "objective": "binary:logistic",
    "base_score": 0.5,
    "max_depth": _DEPTH,
    "eta": 0.06,
    "min_child_weight": 5,
    "subsample": 0.7,
    "colsample_bynode": 0.3,
    "reg_lambda": 10,
    "max_bin": 48,
    "nthread": 1,
}


class Trees:
    def __init__(self, stored: dict[str, Any]) -> None:
        """A node is [column, limit, node if below, node if not]. A leaf is its own child, with its value as limit."""
        self.stored = stored
        nodes = np.array(stored["nodes"])
        self._columns, self._children = nodes[:, 0].astype(np.intp), nodes[:, 2:].astype(np.intp).ravel()
        self._limits, self._roots = nodes[:, 1].astype(np.float32), np.array(stored["roots"])

    @classmethod
    def fit(cls, rows: Sequence[Mapping[str, float]], right: Sequence[bool], weights: Sequence[float]) -> Self:
        """A measure that a row lacks is 0."""
        import xgboost

        names = sorted({name for row in rows for name in row})
        table = np.array([[row.get(name, 0) for name in names] for row in rows], np.float32)
        booster = xgboost.train(_SETTINGS, xgboost.DMatrix(table, right, weight=weights, nthread=1), _TREES)
        roots, nodes = [], list[list[float]]()
        for tree in json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]["trees"]:
            roots.append(root := len(nodes))
            parts = (tree[part] for part in ("split_indices", "split_conditions", "left_children", "right_children"))
            for column, limit, *children in zip(*parts, strict=True):
                nodes.append([column, limit, *(len(nodes) if child < 0 else root + child for child in children)])
        return cls({"names": names, "depth": _DEPTH, "roots": roots, "nodes": nodes})

    def log_odds(self, row: Mapping[str, float]) -> float:
        values, nodes = np.array([row.get(name, 0) for name in self.stored["names"]], np.float32), self._roots
        for _ in range(self.stored["depth"]):
            nodes = self._children[2 * nodes + (values[self._columns[nodes]] >= self._limits[nodes])]
        return float(self._limits[nodes].sum())
