"""From a model to a decision: where it changes, and which costs least."""

from math import log
from typing import Any

import numpy as np

from lincore._rows.arrays import as_finite, as_numbers
from lincore._rows.blocks import stack_blocks
from lincore._rows.checks import require_probabilities, require_setting
from lincore._rows.rounding import quadratic_roots, ratio
from lincore.gaussian import QDA
from lincore.naive_bayes import GaussianNB


def decide(proba: Any, loss: Any = None, reject_cost: float | None = None) -> Any:
    r"""For each row of probabilities, the decision with the least expected loss.

    $$
    \arg\min_j \sum_k P(y = k \mid \mathbf{x})\, L_{kj}
    $$

    A row costs $O(K^2)$. Derivation: [chapter 2](../../course/02-second-boundary.md).

    Args:
        proba: (N, K), as from `predict_proba`.
        loss: (K, K): the cost of deciding j (column) when k (row) is true. By default, 1 for
            every error.
        reject_cost: The cost of declining to decide, chosen when it is strictly the least.

    Returns:
        (N,) indices into `classes_`. A rejection is K, so it cannot be taken for a class.

    Examples:
        >>> import lincore
        >>> print(lincore.decide([[0.9, 0.1], [0.6, 0.4], [0.2, 0.8]], reject_cost=0.3))
        [0 2 1]
    """
    proba = as_numbers(proba, "proba")
    if proba.ndim != 2:
        raise ValueError(f"proba must have shape (N, K), not {proba.shape}. One row is [[...]].")
    K = proba.shape[1]
    L = 1 - np.eye(K) if loss is None else as_finite(loss, "loss")
    if L.shape != (K, K):
        raise ValueError(f"loss must have shape ({K}, {K}) for {K} classes, not {L.shape}.")
    if reject_cost is not None:
        require_setting("reject_cost", reject_cost, min(0, L.min()))
        L = np.column_stack([L, np.full(K, reject_cost)])

    def least_loss(first: int, P: np.ndarray) -> np.ndarray:
        require_probabilities(P, "proba", first)
        expected_losses = P @ L
        return expected_losses.argmin(axis=1)

    return stack_blocks(least_loss, (proba,))


def boundaries_1d(model: Any) -> np.ndarray:
    r"""The points where a two-class model on one feature changes its mind: 0, 1 or 2, sorted.

    They are the roots of $a_0(x) = a_1(x)$: a quadratic for `QDA`, and a line for `LDA`, least
    squares and logistic regression. It costs $O(1)$.
    Derivation: [chapter 2](../../course/02-second-boundary.md).

    Examples:
        >>> import lincore
        >>> model = lincore.QDA().fit(*lincore.datasets.fourteen_points())
        >>> print(lincore.boundaries_1d(model).round(4))
        [0.6105 3.0698]
    """
    D = model.n_features_in_
    if not (isinstance(model, QDA | GaussianNB) or hasattr(model, "coef_")):
        raise ValueError(f"boundaries_1d takes QDA or a linear model, not {type(model).__name__}.")
    if (K := len(model.classes_)) != 2 or D != 1:
        raise ValueError(f"boundaries_1d needs two classes and one feature, not {K} and {D}.")
    if isinstance(model, QDA | GaussianNB):
        return np.sort(_equal_scores(model))
    w, b = model.coef_[0, 0], model.intercept_[0]
    return np.array([-b / w] if w else [])


def _equal_scores(model: QDA | GaussianNB) -> list[float]:
    if len(model.ignored_columns_):
        return []
    variances = (model.covariances_ if isinstance(model, QDA) else model.variances_).ravel()
    order = np.argsort(variances)  # so that class 0 is the narrower
    pi, mu, sd = model.priors_[order], model.means_.ravel()[order], np.sqrt(variances[order])
    # With u = (x - μ₀) / σ₀, the distances are Δ₀ = u and Δ₁ = ru - m.
    r = ratio(sd, mu)  # σ₀ / σ₁, or 1 if they differ only as rounding near μ would make them
    m = (mu[1] - mu[0]) / sd[1]
    c = 2 * log(pi[0] / (pi[1] * r))  # a₀ = a₁ where Δ₀² - Δ₁² = c
    roots = quadratic_roots(1 - r**2, 2 * r * m, -(m**2 + c))
    return [mu[0] + sd[0] * u for u in roots]
