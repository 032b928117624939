"""From log-scores to probabilities, without overflow and without losing the small ones."""

from typing import Any

import numpy as np

from lincore.inputs import as_numbers

_SIDES = np.array([[-1.0], [1.0]])  # times the log-odds: each class's score less the other's


def sigmoid(a: Any) -> np.ndarray:
    r"""The probability whose log-odds is `a`, entry by entry.

    Derivation: [chapter 3](../../course/03-what-linear-means.md) finds
    $\sigma(a) = 1 / (1 + e^{-a})$.

    Examples:
        >>> import numpy as np
        >>> import lincore
        >>> print(lincore.sigmoid([-1000, 0, np.log(3)]))
        [0.   0.5  0.75]
    """
    a = np.asarray(as_numbers(a, "a"), float)
    return np.exp(np.minimum(a, 0)) / (1 + np.exp(-abs(a)))


def softmax(a: Any, axis: int = -1) -> np.ndarray:
    r"""Probabilities from log-scores along an axis.

    Derivation: [chapter 4](../../course/04-more-classes.md) finds
    $p_k = e^{a_k} / \sum_j e^{a_j}$.

    Examples:
        >>> import numpy as np
        >>> import lincore
        >>> print(lincore.softmax([1000, 1000 + np.log(3)]))
        [0.25 0.75]
    """
    a = np.asarray(as_numbers(a, "a"), float)
    p = np.exp(a - a.max(axis, keepdims=True))
    p /= p.sum(axis, keepdims=True)
    return p


def log_softmax(a: Any, axis: int = -1) -> np.ndarray:
    r"""$\ln p_k = a_k - \ln \sum_j e^{a_j}$ along an axis, accurate near $p_k = 0$ and $1$.

    Derivation: [chapter 2](../../course/02-second-boundary.md).

    Examples:
        >>> import lincore
        >>> print(*(f"{value:.4g}" for value in lincore.log_softmax([0, 100])))
        -100 -3.72e-44
    """
    return _softmax_and_log(np.asarray(as_numbers(a, "a"), float), axis)[1]


def probabilities(a: np.ndarray) -> np.ndarray:
    """(K, n) from a block's scores, (K, n), or from the log-odds of two classes, (1, n)."""
    if len(a) > 1:
        return softmax(a, axis=0)
    p = np.empty((2, a.shape[1]))
    np.exp(a, out=p[:1])  # the odds, which may be 0 or infinite
    np.reciprocal(p[0], out=p[1])
    p += 1
    return np.reciprocal(p, out=p)


def probabilities_and_logs(a: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The same, with their logarithms."""
    if len(a) > 1:
        return _softmax_and_log(a, axis=0)
    # As in the sigmoid, the odds against the likelier class take the only exponential.
    a = np.minimum(a * _SIDES, 0)
    rest = np.exp(a[0] + a[1])
    return _normalise(np.maximum(rest, a == 0), a, rest)  # eᵃ is 1 for the likelier, else rest


def _softmax_and_log(a: np.ndarray, axis: int) -> tuple[np.ndarray, np.ndarray]:
    a = a - a.max(axis, keepdims=True)
    p = np.exp(a)
    ones = np.floor(p)  # 1 at the largest scores, of which there may be several
    rest = (p - ones).sum(axis, keepdims=True) + (ones.sum(axis, keepdims=True) - 1)
    return _normalise(p, a, rest)


def _normalise(p: np.ndarray, a: np.ndarray, rest: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Divide p = eᵃ by its sum, 1 + rest. Adding those first would round a small rest away."""
    p /= 1 + rest
    a -= np.log1p(rest)
    return p, a
