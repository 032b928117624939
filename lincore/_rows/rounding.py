"""The care about floating point that the equations leave out."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import copysign, sqrt
from typing import Any

import numpy as np

EPS = float(np.finfo(float).eps)


@dataclass
class Means:
    """One mean or several, whose subtraction keeps its digits under an offset of millions of σ."""

    rounded: np.ndarray
    remainder: np.ndarray  # what is left of each mean
    __array_ufunc__ = None  # so that `X - means` comes here

    @classmethod
    def of(cls, origins: np.ndarray, offsets: Any = 0.0) -> "Means":
        rounded = origins + offsets
        return cls(rounded, (origins - rounded) + offsets)

    def __sub__(self, point: Any) -> np.ndarray:
        if isinstance(point, Means):
            return (self.rounded - point.rounded) + (self.remainder - point.remainder)
        return (self.rounded - point) + self.remainder

    def __add__(self, shift: np.ndarray) -> "Means":
        return Means(self.rounded, self.remainder + shift)

    def __rsub__(self, X: np.ndarray) -> np.ndarray:
        deviations = X - self.rounded
        deviations -= self.remainder
        return deviations

    def __iter__(self) -> Iterator["Means"]:
        return map(Means, self.rounded, self.remainder)


def rounding_noise(mean: np.ndarray, sd: np.ndarray, storage_eps: Any = None) -> np.ndarray:
    """The spread that rounding alone can give columns of this size."""
    size = np.hypot(mean, sd)
    noise = 4 * EPS * size + 1e-12 * sd  # the second term: rounded first and centred afterwards
    # float32 can hide that a column is redundant, but never makes one count as constant.
    return noise if storage_eps is None else noise + np.minimum(storage_eps * size, 1e-3 * sd)


def ratio(sd: np.ndarray, means: np.ndarray) -> float:
    """Of two standard deviations; exactly 1 if they differ only by rounding."""
    return 1.0 if abs(sd[1] - sd[0]) <= rounding_noise(means, sd).sum() else float(sd[0] / sd[1])


def cancels(W: Any, size: np.ndarray, unit: float = 1) -> bool:
    """Whether Wx, for x of this size, would lose four digits of results of the size `unit`."""
    return bool((abs(W) @ abs(size)).max(initial=0) > 1e4 * unit)


def log_of_sum(e: np.ndarray, axis: int) -> np.ndarray:
    """ln Σ e, where the largest e is 1. Adding that 1 first would round a small rest away."""
    if axis == 1 and e.shape[1] == 2:
        return np.log1p(e.min(axis, keepdims=True))
    ones = np.floor(e)  # there may be several
    others = ones.sum(axis, keepdims=True) - 1
    return np.log1p(np.subtract(e, ones, out=ones).sum(axis, keepdims=True) + others)


def sum_of_others(P: np.ndarray) -> np.ndarray:
    """1 - P, with nothing cancelled where a p is near 1."""
    K = P.shape[1]
    return P[:, ::-1] if K == 2 else ((1 - np.eye(K)) @ P.T).T


def difference(P: np.ndarray, T: np.ndarray) -> np.ndarray:
    """P - T. Each row sums to 0, which gives back what rounding took from a p near 1."""
    R = P - T
    R -= T * R.sum(axis=1, keepdims=True)
    return R


def first_largest(V: np.ndarray) -> np.ndarray:
    """Each row's entry of largest size; of those that are equal but for rounding, the first."""
    is_largest = abs(V) >= (1 - 1e-9) * abs(V).max(axis=1, keepdims=True)
    return V[range(len(V)), is_largest.argmax(axis=1)]


def first_not_zero(U: np.ndarray) -> np.ndarray:
    """The first entry of each unit column that is more than rounding error."""
    return U[(abs(U) > 1e-6).argmax(axis=0), range(U.shape[1])]


def quadratic_roots(c2: float, c1: float, c0: float) -> list[float]:
    """Where c₂x² + c₁x + c₀ changes sign."""
    discriminant = c1 * c1 - 4 * c2 * c0
    if discriminant <= 0:
        return []
    q = -(c1 + copysign(sqrt(discriminant), c1)) / 2  # like signs: nothing cancels
    return [c0 / q, q / c2] if c2 else [c0 / q]
