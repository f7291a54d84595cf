"""Logistic regression with what scikit-learn's lacks: an offset for each row, and bounds on the weights."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from callasr.metrics.task import Floats


def sigmoid(log_odds: ArrayLike) -> Floats:
    return np.exp(-np.logaddexp(0, -np.asarray(log_odds, dtype=float)))


def logit(probability: ArrayLike) -> Floats:
    clipped = np.clip(probability, 1e-6, 1 - 1e-6)
    return np.log(clipped / (1 - clipped))


def below(log_odds: float, ceiling: float) -> float:
    """Bend log odds under a ceiling, keeping their order."""
    return -float(np.logaddexp(-ceiling, -log_odds))


def fit_logistic(
    rows: Any,
    right: ArrayLike,
    penalty: ArrayLike,
    offset: ArrayLike = 0.0,
    weights: ArrayLike = 1.0,
    highest: ArrayLike = np.inf,
) -> Floats:
    """The coefficients for a dense or sparse matrix, under an L2 penalty. Give a column of ones for an intercept."""
    from scipy.optimize import Bounds, minimize

    target, penalties = np.asarray(right, dtype=float), np.asarray(penalty, dtype=float)
    row_weights = np.broadcast_to(weights, target.shape)
    columns = rows.T
    # In units of its own curvature, a rare feature converges as fast as a common one.
    scale = 1 / np.sqrt(0.1 * ((columns * columns) @ row_weights) + penalties)

    def loss(scaled: Floats) -> tuple[float, Floats]:
        coefficients = scaled * scale
        log_odds = rows @ coefficients + offset
        value = (
            row_weights @ (np.logaddexp(0, log_odds) - target * log_odds) + penalties * coefficients @ coefficients / 2
        )
        return value, scale * (columns @ (row_weights * (sigmoid(log_odds) - target)) + penalties * coefficients)

    bounds = None if np.isinf(highest).all() else Bounds(-np.inf, highest / scale)
    start = np.zeros(rows.shape[1])
    return scale * minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-5}).x
