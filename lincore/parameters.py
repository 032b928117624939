"""Priors, means and covariances that a user states, checked before a model relies on them."""

from typing import Any

import numpy as np

from lincore.errors import SingularCovarianceError
from lincore.inputs import as_numbers
from lincore.labels import as_labels, distinct
from lincore.triangular import inverse_cholesky


def as_finite(values: Any, what: str) -> np.ndarray:
    array = np.array(as_numbers(values, what), dtype=float)
    if not np.isfinite(array).all():
        raise ValueError(f"{what} must be finite, with no NaN: {array.tolist()}.")
    return array


def in_order(values: Any, keys: list[Any] | None, what: str) -> Any:
    """A dict or a Series as a list in the order of `keys`: value_counts, for one, sorts by size."""
    if keys is None or not hasattr(values, "keys"):
        return values
    if set(values.keys()) != set(keys):
        raise ValueError(f"{what} are given for {list(values.keys())}, not for {keys}.")
    return [values[key] for key in keys]


def as_priors(priors: Any, classes: np.ndarray) -> np.ndarray:
    labels = classes.tolist()
    pi = as_finite(in_order(priors, labels, "priors"), "priors")
    if pi.shape != classes.shape or pi.min() <= 0 or abs(pi.sum() - 1) > 1e-5:
        raise ValueError(
            f"priors must be {len(labels)} positive numbers that sum to 1, "
            f"one for each of the classes {labels}, not {pi.tolist()}."
        )
    return pi / pi.sum()


def as_classes(classes: Any, K: int) -> np.ndarray:
    labels = np.arange(K) if classes is None else as_labels(classes)
    if labels.shape != (K,) or len(distinct(labels)) < K:
        raise ValueError(f"classes must be {K} different labels, one for each mean: {classes}.")
    return labels


def as_means(means: Any) -> np.ndarray:
    means = as_finite(means, "means")
    if means.ndim not in (1, 2) or len(means) < 2 or means.size == 0:
        raise ValueError(f"means must have shape (K, D) for two or more classes: {means.shape}.")
    return means.reshape(len(means), -1)


def given_covariance(matrices: Any, count: int, D: int) -> tuple[np.ndarray, np.ndarray]:
    """`count` covariances as one array, and the matrices that whiten them."""
    Sigmas = as_finite(matrices, "A covariance")
    if Sigmas.shape != (count, D, D) and (D > 1 or Sigmas.size != count):
        raise ValueError(f"The means call for {count} covariance(s) of shape ({D}, {D}).")
    Sigmas = Sigmas.reshape(count, D, D)
    whitenings = []
    for Sigma in Sigmas:
        sd, A = np.sqrt(abs(Sigma.diagonal())), inverse_cholesky(Sigma)
        if (abs(Sigma - Sigma.T) > 1e-6 * np.outer(sd, sd)).any():
            raise ValueError(f"A covariance must be symmetric, not {Sigma.tolist()}.")
        if A is None or abs(A * sd).max() > 1e7:  # its square: all the digits that Σ has
            raise SingularCovarianceError(
                f"The covariance {Sigma.tolist()} is singular or not positive definite."
            )
        whitenings.append(A)
    return Sigmas, np.array(whitenings)
