import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import GradientBoostingClassifier

from callasr.judge.trees import Trees


@settings(max_examples=5)
@given(st.integers(0, 1000))
def test_the_arrays_agree_with_scikit_learn(seed):
    draw = np.random.default_rng(seed)
    table = np.column_stack([draw.normal(size=200), draw.integers(0, 3, 200)])
    right = draw.normal(size=200) < table[:, 0] * (table[:, 1] - 1)
    theirs = GradientBoostingClassifier(n_estimators=10, learning_rate=1, init="zero").fit(table, right)
    ours = Trees.of(theirs.estimators_[:, 0]).leaf_values(table).sum(axis=1)
    assert ours == pytest.approx(theirs.decision_function(table))
