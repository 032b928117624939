"""From scores to probabilities: softmax, and for two classes the sigmoid."""

from typing import Any

import numpy as np

from lincore._rows.checks import as_scores
from lincore._rows.rounding import difference, log_of_sum, sum_of_others


class Softmax:
    """The probabilities that the scores `a` give, with the classes along an axis."""

    def __init__(self, a: np.ndarray, axis: int = 1) -> None:
        self.axis = axis
        self.a = a - a.max(axis, keepdims=True)  # changes no probability, and eᵃ cannot overflow
        self.e = np.exp(self.a)
        self.p = self.e / self.e.sum(axis, keepdims=True)

    @property
    def log(self) -> np.ndarray:
        """ln p."""
        return self.a - log_of_sum(self.e, self.axis)

    @property
    def complement(self) -> np.ndarray:
        """1 - p."""
        return sum_of_others(self.p)

    def __sub__(self, T: np.ndarray) -> np.ndarray:
        """p - t, written `P - T`."""
        return difference(self.p, T)


@np.errstate(over="ignore")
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
    return 1 / (1 + np.exp(-as_scores(a)))


@np.errstate(over="ignore")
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
    return Softmax(as_scores(a, axis), axis).p


@np.errstate(over="ignore")
def log_softmax(a: Any, axis: int = -1) -> np.ndarray:
    r"""$\ln p_k = a_k - \ln \sum_j e^{a_j}$ along an axis, accurate near $p_k = 0$ and $1$.

    Derivation: [chapter 2](../../course/02-second-boundary.md).

    Examples:
        >>> import lincore
        >>> print(*(f"{value:.4g}" for value in lincore.log_softmax([0, 100])))
        -100 -3.72e-44
    """
    return Softmax(as_scores(a, axis), axis).log
