"""The coordinates in which logistic regression is solved, so that units cannot slow or stop it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from lincore._rows.data import Data
from lincore._rows.rounding import EPS, cancels
from lincore._summaries.summary import NOT_ZERO, Summary
from lincore._summaries.total import Total, summarise_total
from lincore.linear import Affine, balanced

# How many times its usual distance from the centre a column's standard deviation may be:
SKEWED = 30  # before far values have dragged the mean away from the other rows
WILD = 1e3  # before it comes from a few wild values alone


@dataclass
class Frame:
    """z = A (x - centre), on which the parameters θ = [b, w] act through z̃ = [1, z]."""

    A: Any  # (d, D), an array or a _Diagonal
    centre: np.ndarray
    mean: np.ndarray  # of z
    deviations: np.ndarray  # of each class's mean from it, (K, d)
    shares: np.ndarray  # of the weight, (K,)
    sd: np.ndarray  # of x
    medians: np.ndarray  # of x
    usual: np.ndarray  # distance of x from them
    kept: np.ndarray  # the columns of x that A uses
    noise: np.ndarray  # of x, from rounding

    @cached_property
    def is_mild(self) -> bool:
        """Whether wᵀz can be taken as (Aᵀw)ᵀx + const, with at most four digits lost."""
        return not cancels(self.A, np.hypot(self.centre, self.sd))

    @property
    def rounding(self) -> float:
        """The margin below which a row of z̃ at unit length counts as on a plane."""
        return min(1e-6, (abs(self.A) @ self.noise).max(initial=1e-10))

    @property
    def has_wild_values(self) -> bool:
        return bool((self.sd > WILD * self.usual).any())

    @property
    def is_dense(self) -> bool:
        return isinstance(self.A, np.ndarray)

    def rows(self, X: np.ndarray) -> np.ndarray:
        return rows_in(self.A, self.centre, X)

    def gaussians(self) -> tuple[np.ndarray, np.ndarray, Any]:
        """π, μ and the pooled Σ of z less its mean, which the moments have already paid for."""
        return self.shares, self.deviations, _Pooled(self)

    def affine(self, theta: np.ndarray) -> Affine:
        """The scores that θ gives to x."""
        theta = balanced(theta)
        return Affine.about(self.centre, theta[:, 1:] @ self.A, theta[:, 0])


@dataclass
class _Pooled:
    """z has covariance I, so the pooled one is I - Mᵀ diag(π) M, whose inverse is a K × K job."""

    frame: Frame

    def solve(self, B: np.ndarray) -> np.ndarray:
        """Roughly, since it gives only a start. A frame that merely rescales gives w = 0."""
        pi, M = self.frame.shares, self.frame.deviations
        if not self.frame.is_dense:
            return 0 * B
        # A little is added to I, since classes far apart would leave next to nothing.
        W = np.linalg.solve(1.001 * np.eye(len(pi)) - M @ M.T * pi, M)
        largest = np.vecdot(W, M).max()  # scores over 7 leave no curvature
        return (B + B @ M.T * pi @ W) / (1.001 * max(1, largest / 7))


def rows_in(A: Any, centre: np.ndarray, X: np.ndarray) -> np.ndarray:
    """z̃ for each row, (n, 1 + d), stored by columns."""
    Z = np.empty((1 + len(A), len(X)))
    Z[0], Z[1:] = 1, A @ (X - centre).T
    return Z.T


def choose_frame(data: Data, l2: float) -> Frame:
    """The frame that whitens the curvature at w = 0."""
    # With a penalty, rescaling will do where a D × D matrix would take longer than the steps.
    only_rescale = l2 > 0 and (data.D > 4000 or (data.is_wide and data.D > 500))
    summary = Summary(data, diagonal=only_rescale, unit_free=l2 == 0)
    pi, usual = summary.shares, _Usual(summary)
    ridge = l2 / (data.weight * np.mean(pi * (1 - pi))) if l2 else 0
    if only_rescale:
        kept, variances = summary.varying, summary.variances[summary.varying]
        scales = (np.maximum(variances, _crowd(variances, data.N)) + ridge) ** -0.5
        return usual.frame(_Diagonal(scales, kept, data.D), kept)
    C = Total(summary, ridge)
    whitening = C.whitening
    if usual.worst > WILD:
        # Taken first, a wild column gets an axis to itself, which Newton's method can rescale.
        whitening = C.whiten(whitening.kept[np.argsort(-usual.stretch[whitening.kept])])
    return usual.frame(whitening.A, whitening.kept)


def row_frame(data: Data) -> Frame:
    """The frame of the few directions that wide data span."""
    summary = summarise_total(data)
    return _Usual(summary).frame(Total(summary).row_whitening(), summary.varying)


class _Usual:
    """Each column's median and usual distance from it, in a sample. No wild value moves these."""

    def __init__(self, summary: Summary) -> None:
        X = summary.data.sample(17)
        self.summary, self.X = summary, X if len(X) else summary.mu.rounded
        self.medians = np.sort(self.X, axis=0)[len(self.X) // 2]
        self.gaps = abs(self.X - self.medians)
        self.gaps[self.gaps <= 4 * EPS * abs(self.medians)] = 0
        gaps = np.sort(self.gaps, axis=0)
        middle = ((gaps == 0).sum(axis=0) + len(gaps) - 1) // 2  # of the gaps that are not 0
        usual = gaps[middle, np.arange(gaps.shape[1])]
        self.distances = np.where(usual > 0, usual, summary.sd + NOT_ZERO)
        self.stretch = summary.sd / self.distances
        self.worst = self.stretch.max()

    def frame(self, A: Any, kept: np.ndarray) -> Frame:
        summary, centre = self.summary, self.summary.mean.rounded
        if self.worst >= SKEWED:
            centre = self.X[(self.gaps @ (1 / self.distances)).argmin()]
        mean, deviations = A @ (summary.mean - centre), (A @ summary.deviations.T).T
        columns = summary.sd, self.medians, self.distances, kept, summary.noise
        return Frame(A, centre, mean, deviations, summary.shares, *columns)


def without_wild_values(data: Data, frame: Frame) -> Frame:
    """A frame in which a value or weight like 1e20 does not squeeze the other rows into a plane."""
    centre, usual = frame.centre, frame.usual
    if not frame.has_wild_values and data.weight < WILD * data.least_weight * data.N:
        return frame
    tamed = data.reweighted(lambda X: (abs(X - centre) / usual).max(axis=1, initial=1) ** -2.0)
    return choose_frame(tamed, 0)


def _crowd(variances: np.ndarray, N: int) -> float:
    """The variance below which a column is lost among the others, when only N can be told apart.

    Rescaling such columns would spoil the penalty's curvature and gain nothing.
    """
    level = np.inf
    for _ in range(30):  # towards a fixed point, which is needed only roughly
        level = np.minimum(variances, level).sum() / N
    return float(level)


@dataclass
class _Diagonal:
    """Stands in for A where D × D is too much: it picks the kept columns and rescales them."""

    scales: np.ndarray
    kept: np.ndarray
    D: int
    __array_ufunc__ = None  # so that `array @ self` comes here

    def __matmul__(self, X: np.ndarray) -> np.ndarray:
        return (X.take(self.kept, axis=0).T * self.scales).T

    def __rmatmul__(self, W: np.ndarray) -> np.ndarray:
        out = np.zeros((len(W), self.D))
        out[:, self.kept] = W * self.scales
        return out

    def __len__(self) -> int:
        return len(self.kept)

    def __abs__(self) -> "_Diagonal":
        return self  # the scales are positive
