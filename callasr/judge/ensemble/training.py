"""Feature selection and the training of the four classifiers (Nguyen et al., section 3.2)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import RFECV
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from xgboost import XGBClassifier

from callasr.judge.ensemble.features.vectors import Matrix
from callasr.judge.ensemble.voting import FOREST, Voters
from callasr.judge.trees import Trees

Arrays = dict[str, NDArray[Any]]
Splits = list[tuple[NDArray[np.intp], NDArray[np.intp]]]

_FEWEST_FEATURES = 14
_DROPPED_PER_STEP = 4
_INNER_FOLDS = 3


@dataclass(frozen=True)
class Examples:
    features: Matrix
    right: NDArray[np.bool_]
    folds: NDArray[np.intp]

    def splits(self) -> Splits:
        """By speaker, unless that leaves a part with only one label, as it may in a short sheet."""
        parts = self.folds % _INNER_FOLDS
        if any(len(set(self.right[parts == part])) < 2 for part in range(_INNER_FOLDS)):
            parts = np.where(self.right, self.right.cumsum(), (~self.right).cumsum()) % _INNER_FOLDS
        return [(np.flatnonzero(parts != part), np.flatnonzero(parts == part)) for part in range(_INNER_FOLDS)]


def train_voters(examples: Examples) -> Voters:
    splits, right = examples.splits(), examples.right
    ranker = RandomForestClassifier(
        30, min_samples_leaf=3, max_samples=0.5 if len(right) > 1000 else None, random_state=0
    )
    selector = RFECV(
        ranker, step=_DROPPED_PER_STEP, min_features_to_select=_FEWEST_FEATURES, cv=splits, scoring="roc_auc"
    )
    columns = selector.fit(examples.features, right).get_support(indices=True)
    scaler = StandardScaler()
    rows = scaler.fit_transform(examples.features[:, columns])
    linear = LogisticRegression(max_iter=1000).fit(rows, right)
    boosted = XGBClassifier(n_estimators=100, max_depth=3, learning_rate=0.1, n_jobs=1).fit(rows, right)
    return Voters(
        {
            "columns": columns,
            "mean": scaler.mean_,
            "scale": scaler.scale_,
            "lr.weights": linear.coef_[0],
            "lr.bias": linear.intercept_,
            **kernel_arrays(rows, right, splits),
            **forest_arrays(RandomForestClassifier(100, min_samples_leaf=2, random_state=0).fit(rows, right)),
            "xgb.model": np.frombuffer(boosted.get_booster().save_raw("ubj"), np.uint8),
        }
    )


def kernel_arrays(rows: Matrix, right: NDArray[np.bool_], splits: Splits) -> Arrays:
    """An RBF machine, with Platt's sigmoid fitted on held-out margins and folded into its weights."""
    machine = SVC(gamma=1 / rows.shape[1])
    margins = cross_val_predict(machine, rows, right, cv=splits, method="decision_function")
    sigmoid = LogisticRegression().fit(margins[:, None], right)
    machine.fit(rows, right)
    return {
        "svc.vectors": machine.support_vectors_,
        "svc.gamma": np.array([machine.gamma]),
        "svc.weights": sigmoid.coef_[0] * machine.dual_coef_[0],
        "svc.bias": sigmoid.coef_[0] * machine.intercept_ + sigmoid.intercept_,
    }


def forest_arrays(forest: RandomForestClassifier) -> Arrays:
    return dict(zip(FOREST, Trees.of(forest.estimators_), strict=True))
