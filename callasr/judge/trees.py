"""Decision trees as plain arrays, so that a stored judge depends on no release of scikit-learn, nor imports it."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray


class Trees(NamedTuple):
    """The nodes of all trees in one table. A leaf is its own child."""

    roots: NDArray[Any]
    children: NDArray[Any]  # the second is for a value above the limit
    columns: NDArray[Any]
    limits: NDArray[Any]
    values: NDArray[Any]

    @classmethod
    def of(cls, estimators: Sequence[Any]) -> Self:
        """From scikit-learn's trees. A classifier's values are the shares of its last class."""
        trees = [estimator.tree_ for estimator in estimators]
        sizes = [tree.node_count for tree in trees]
        roots = np.cumsum([0, *sizes[:-1]])
        children = np.concatenate([np.column_stack([tree.children_left, tree.children_right]) for tree in trees])
        own, offsets = np.arange(len(children))[:, None], np.repeat(roots, sizes)[:, None]
        return cls(
            roots,
            np.where(children < 0, own, children + offsets).astype(np.int32),
            np.concatenate([np.maximum(tree.feature, 0) for tree in trees]).astype(np.int32),
            np.concatenate([tree.threshold for tree in trees]),
            np.concatenate([tree.value[:, 0, -1] for tree in trees]),
        )

    def leaf_values(self, rows: NDArray[Any]) -> NDArray[Any]:
        """For each row and tree. All rows go down all trees together."""
        cells = rows.astype(np.float32).ravel()  # as the trees saw them
        starts, children = np.arange(0, len(cells), rows.shape[1])[:, None], self.children.ravel()
        nodes = self.roots[None]
        while True:
            below = children[2 * nodes + (cells[starts + self.columns[nodes]] > self.limits[nodes])]
            if (below == nodes).all():
                return self.values[below]
            nodes = below
