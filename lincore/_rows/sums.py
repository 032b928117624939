"""Sums of products over rows, about origins near enough for little to cancel."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from lincore._rows.blocks import HUGE
from lincore._rows.data import Data
from lincore._rows.one_block import Block

Shape = tuple[int, ...]  # of scatters: (K, D, D), pooled (1, D, D), or diagonals (K, D) or (1, D)
Found = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]
MAX_CANCELLED = 256  # a mean may lie 16 standard deviations from its origin
MAX_PASSES = 4  # one is usual; each further one brings the origins about 15 digits nearer


def gram(X: np.ndarray, weights: Any = None, diagonal: bool = False) -> np.ndarray:
    """Σ r xxᵀ over the rows x of X and their weights r, or only its diagonal."""
    if weights is not None:
        X = X * np.sqrt(weights)[:, None]
    return np.einsum("nj,nj->j", X, X) if diagonal else np.dot(X.T, X)


def outer(V: np.ndarray, weights: np.ndarray, shape: Shape) -> np.ndarray:
    """r vvᵀ for each class's row v of V and weight r, kept as scatters of this shape are."""
    if shape[0] == 1:
        return gram(V, weights, len(shape) == 2)[None]
    V = V * np.sqrt(weights)[:, None]
    return V * V if len(shape) == 2 else V[:, :, None] * V[:, None]


def fraction(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    """part / whole, or 0 for a class that has no rows."""
    return np.divide(part, whole, out=np.zeros(len(whole)), where=whole > 0)


def times(P: np.ndarray, V: np.ndarray) -> np.ndarray:
    """Each class's matrix, which may be only a diagonal, times its row of V."""
    return P * V if P.ndim == 2 else np.einsum("kij,kj->ki", P, V)


def side_by_side(P: np.ndarray, X: np.ndarray) -> np.ndarray:
    """X times each column of P in turn, (n, K D)."""
    return (P.T[:, None] * X.T).reshape(-1, len(X)).T


def with_diagonal_blocks(H: np.ndarray, blocks: list[np.ndarray]) -> np.ndarray:
    d = len(blocks[0])
    for k, block in enumerate(blocks):
        H[k * d : (k + 1) * d, k * d : (k + 1) * d] = block
    return H


def diagonals(scatters: np.ndarray) -> np.ndarray:
    return scatters if scatters.ndim == 2 else scatters.diagonal(0, 1, 2)


def about_origins(data: Data, shape: Shape, moments: Callable[..., Any]) -> Found | None:
    """Each class's count N, origin, mean offset and scatter; None if no row has any weight.

    The last two are `moments(N, Σ r d, Σ r ddᵀ)`, where d = x - origin.
    """
    # Enough rows of each class that the products outweigh adding them up.
    enough = min(max(data.K, 4) * max(256, 2 * data.D), max(256, HUGE // data.D + 1))
    min_rows = 1 if len(shape) == 2 else enough
    origins = _first_origin(data)[None].repeat(data.K, axis=0)
    for attempt in range(1, MAX_PASSES + 1):
        totals = data.sum(partial(_sums, origins, shape), min_rows=min_rows)
        if totals is None:
            return None
        counts, sums, products, seen = totals
        offsets, scatters = moments(np.where(counts > 0, counts, 1), sums, products)
        cancelled = diagonals(products) > (1 + MAX_CANCELLED) * diagonals(scatters)
        if attempt == MAX_PASSES or not cancelled.any():
            break
        # Start again from the means. A constant needs its own value, not one a rounding away.
        values, means = seen.rows, origins + offsets
        origins = np.where(abs(values - means) <= 1e-9 * abs(offsets), values, means)
    return counts, origins, offsets, scatters


def _first_origin(data: Data) -> np.ndarray:
    """Each column's median in a sample, or 0 if that is as good, since it spares a subtraction."""
    few = np.sort(data.sample(16), axis=0)
    if len(few) == 0:
        return np.zeros(data.D)
    median = few[len(few) // 2]
    if data.is_one_block:
        return median  # asking would take longer than subtracting
    tail = len(few) // 16
    width = few[-1 - tail] - few[tail]
    return np.zeros(data.D) if (abs(median) <= 2 * width).all() else median


def _sums(origins: np.ndarray, shape: Shape, block: Block) -> tuple[Any, ...]:
    """Σ r, Σ r d and Σ r ddᵀ in each class, and one of its rows."""
    counts, sums, products = np.zeros(len(origins)), np.zeros(origins.shape), np.zeros(shape)
    seen = sums + np.nan
    ones = np.ones(len(block.X))  # a product with these is quicker than a sum down the columns
    is_shifted = np.count_nonzero(origins) > 0
    for k, X, r in block.by_class():
        seen[k] = X[0]
        if is_shifted:
            X -= origins[k]
        counts[k] = len(X) if r is None else r.sum()
        sums[k] = np.dot(ones[: len(X)] if r is None else r, X)
        products[k % shape[0]] += gram(X, r, diagonal=len(shape) == 2)  # pooled: all go to 0
    return counts, sums, products, _Seen(seen)


@dataclass
class _Seen:
    """Values that occur in each class, (K, D), or NaN for a class that is absent."""

    rows: np.ndarray

    def __add__(self, other: "_Seen") -> "_Seen":
        return _Seen(np.fmax(self.rows, other.rows))
