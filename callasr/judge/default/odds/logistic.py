"""Logistic regression with what scikit-learn's lacks: an offset for each row, and weights of a given sign."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from callasr.metrics.task import Floats


def sigmoid(log_odds: ArrayLike) -> Floats:
    return np.exp(-np.logaddexp(0, -np.asarray(log_odds, dtype=float)))


def logit(probability: ArrayLike) -> Floats:
    clipped = np.clip(probability, 1e-6, 1 - 1e-6)
    return np.log(clipped / (1 - clipped))


def fit_logistic(
    rows: Any,
    right: ArrayLike,
    penalty: ArrayLike,
    offset: ArrayLike = 0.0,
    weights: ArrayLike = 1.0,
    signs: ArrayLike = 0,
) -> Floats:
    """The coefficients for a dense or sparse matrix, under an L2 penalty. Give a column of ones for an intercept.

    A coefficient whose sign is 1 cannot be negative, and one whose sign is -1 cannot be positive.
    """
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

    bounds = (
        None
        if not np.any(signs)
        else Bounds(np.where(np.greater(signs, 0), 0, -np.inf), np.where(np.less(signs, 0), 0, np.inf))
    )
    start = np.zeros(rows.shape[1])
    return scale * minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-5}).x
