"""A column may be ignored only if what the other columns leave of it says nothing of the label.

What is left is vᵀ(x - μ), for a direction v along which the covariance is flat.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lincore._rows.data import Data
from lincore._rows.one_block import Block
from lincore._rows.rounding import EPS
from lincore._rows.tables import column_name
from lincore._summaries.summary import CHANCE, Summary
from lincore._summaries.whitening import Invertible, by_cholesky

BUCKETS = 256
LARGE = 1e3  # a spread that may come from placeholders, and not from values that are merely tiny
LEVELS = 16  # of a column's distinct values, which show how finely it varies


def without_copies(summary: Summary) -> np.ndarray:
    """The varying columns, less the exact combinations of earlier ones, such as a last dummy.

    The correlations suggest them and one light pass confirms them, which spares a square root.
    """
    columns, sd = summary.varying, summary.sd[summary.varying]
    if len(columns) + 1 >= summary.data.N:  # the rows may simply have run out
        return columns
    total = summary.total()
    C = total[columns[:, None], columns] / sd / sd[:, None]
    try:
        is_copy = np.linalg.cholesky(C + 1e-11 * np.eye(len(C))).diagonal() < 1e-4
    except np.linalg.LinAlgError:
        return columns
    if not is_copy.any():
        return columns
    kept, copies = columns[~is_copy], columns[is_copy]
    if (whitening := by_cholesky(total[None], kept, summary.noise[None])) is None:
        return columns
    V = flat_directions(total, whitening.A[0], copies)
    return columns if len(_leaving_something(summary, V, whitening.A[0])) else kept


def flat_directions(Sigma: np.ndarray, A: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """For each of these columns, the v that takes from it what A's columns can explain."""
    V = -Invertible(A).solve(Sigma[columns])
    V[np.arange(len(columns)), columns] = 1
    return V


def require_silent(summary: Summary, V: np.ndarray, A: np.ndarray) -> None:
    """Refuse to ignore the flat directions V if one matters. A whitens the other directions."""
    for v in _leaving_something(summary, V, A):
        involved = _involved(summary, v[None])
        if _is_telling(summary, involved, v):
            name = column_name(summary.data.names, involved[-1])
            raise ValueError(
                f"All but the last digits of {name} follow from "
                "earlier columns, yet those digits may matter. Replace it by what it adds: a "
                "duration for an end time, say, or a power taken after centring."
            )


def require_visible(data: Data, columns: np.ndarray, least: np.ndarray) -> None:
    """Refuse a column whose usual step from one value to the next is less than `least`."""
    if len(columns) == 0:
        return
    found = data.sum(lambda block: [[_levels(block.X[:, j]) for j in columns]])
    for j, *parts in zip(columns, *found, strict=True):
        levels = _levels(np.concatenate(parts))
        steps = np.sort(np.diff(levels))
        if len(steps) and steps[(len(steps) - 1) // 2] < least[j]:
            raise ValueError(
                f"Some values in {column_name(data.names, j)} are so large that the rest are lost "
                "in rounding. If they stand for missing data, drop those rows, or put 0 in their "
                "place and mark them in a 0/1 column."
            )


def require_powers(summary: Summary, degree: int) -> None:
    """Refuse a column so far from 0 that rounding would erase what its highest power adds."""
    added = (summary.sd / np.hypot(summary.mean.rounded, summary.sd)) ** degree
    least = 1e-13 * 2 ** min(degree, 6) if degree > 1 else 0  # leaves about three digits
    for j in summary.varying[added[summary.varying] < least]:
        raise ValueError(
            f"The values in {column_name(summary.data.names, j)} lie so far from 0 that their "
            f"powers of degree {degree} round away what varies. Subtract the column's mean first."
        )


def _levels(x: np.ndarray) -> np.ndarray:
    x = np.sort(x)
    x = x[np.concatenate([[True], x[1:] - x[:-1] > 4 * EPS * abs(x[1:])])]
    return x[:: 1 + len(x) // LEVELS]


def _involved(summary: Summary, V: np.ndarray) -> np.ndarray:
    parts = abs(V) * summary.sd
    return np.flatnonzero((parts > 1e-6 * parts.max(axis=1, keepdims=True)).any(axis=0))


def _arithmetic(summary: Summary, V: np.ndarray) -> np.ndarray:
    """The error in computing what is left."""
    return 2 * EPS * (abs(V) @ summary.sd)


def _leaving_something(summary: Summary, V: np.ndarray, A: np.ndarray) -> np.ndarray:
    """The directions that leave more than that error, made more exact."""
    data, mean, sd = summary.data, summary.mean, summary.sd
    columns = _involved(summary, V)
    require_visible(data, columns[sd[columns] > LARGE], np.maximum(1e-9 * sd, 10 * summary.noise))

    def products(block: Block) -> tuple[np.ndarray, ...]:
        deviations = block.X - mean
        left = np.dot(V, deviations.T)
        weighted = block.weighted(left.T).T
        return weighted.sum(axis=1), np.vecdot(weighted, left), np.dot(weighted, deviations)

    means, squares, covariances = (s / data.weight for s in data.sum(products, extra=data.D))
    explained = covariances @ A.T  # by V's own error, which must not pass for a leftover
    variances = squares - means**2 - np.vecdot(explained, explained)
    return (V - explained @ A)[variances > _arithmetic(summary, V) ** 2]


def _is_telling(summary: Summary, involved: np.ndarray, v: np.ndarray) -> bool:
    """Whether the mean or size of what is left differs by class, beyond luck and rounding."""
    data, mean = summary.data, summary.mean

    def tally(block: Block) -> tuple[np.ndarray, Any]:
        # Equal values round alike, so they are one piece of evidence, and share a bucket.
        sums = np.zeros((4, block.K, BUCKETS))
        for k, X, r in block.by_class():
            left, r = (X - mean) @ v, np.ones(len(X)) if r is None else r
            hashes = (X[:, involved[-1]] + 0.0).view(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
            bucket = (hashes >> np.uint64(56)).astype(np.intp)
            terms = r, r * left, r * abs(left), r * left**2
            sums[:, k] = [np.bincount(bucket, term, BUCKETS) for term in terms]
        return sums, np.count_nonzero(block.X[:, involved] % 1)

    def against_the_rest(sums: np.ndarray) -> np.ndarray:
        return sums - summary.shares[:, None] * sums.sum(axis=0)

    (counts, signed, sizes, squares), fractions = data.sum(tally, extra=3 * data.D)
    eps = np.maximum(EPS / 2, 0 if data.storage_eps is None else data.storage_eps)
    rounding = abs(v) @ (eps * np.hypot(mean.rounded, summary.sd))  # of the stored values
    error = float(_arithmetic(summary, v))
    if not fractions and sizes.sum() / data.weight > 2 * rounding + error:
        return True  # whole numbers plainly differ, which may matter in ways that no test sees
    for sums, excuse in [(signed, rounding / 4 if fractions else 0), (sizes, 2 * rounding)]:
        means, overall = sums.sum(axis=1) / summary.N, sums.sum() / data.weight
        sd = np.sqrt(abs(squares.sum() / data.weight - overall**2))
        # Two standard errors: from each class's own spread, and as if the labels were shuffled.
        own = np.linalg.norm(against_the_rest(sums - counts * means[:, None]), axis=1)
        shuffled = sd * np.linalg.norm(against_the_rest(counts), axis=1)
        luck = CHANCE * np.maximum(own, shuffled) / summary.N
        if (abs(means - overall) > np.maximum(luck, excuse + error)).any():
            return True
    return False


@dataclass
class Plane:
    """Where a Gaussian model's training rows lay: on it, each ignored column has one value."""

    V: np.ndarray  # a flat direction for each ignored column
    point: np.ndarray
    slack: np.ndarray  # how far off it the training rows' rounding could take them

    @classmethod
    def of(cls, model: Any) -> "Plane":
        Sigma = model.covariances_[0] if hasattr(model, "covariances_") else model.covariance_
        Sigma, A, ignored = np.asarray(Sigma), model._A[0], np.asarray(model.ignored_columns_)
        V = flat_directions(Sigma, A, ignored)
        means, sd = np.asarray(model.means_), np.sqrt(abs(np.vecdot(V @ Sigma, V)))
        return cls(V, means[0], 10 * sd + abs((means - means[0]) @ V.T).max(axis=0))

    def misses(self, X: np.ndarray) -> np.ndarray:
        """Which rows lie off it, by more than storing them in float32 could explain."""
        if len(self.V) == 0:
            return np.zeros(len(X), bool)
        rounding = 2.0**-22 * (abs(X) + abs(self.point)) @ abs(self.V).T
        return (abs((X - self.point) @ self.V.T) > self.slack + rounding).any(axis=1)
