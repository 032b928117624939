"""The scatter of rows in memory, from sums about origins near enough for little to cancel."""

from functools import partial
from typing import Any

import numpy as np

from lincore.data import Block, Data

Shape = tuple[int, ...]  # of scatters: (K, D, D), pooled (1, D, D), or only its diagonal (1, D)
MAX_CANCELLED = 256  # a mean may lie 16 standard deviations from its origin
MAX_PASSES = 4  # one is usual; each further one brings the origins about 15 digits nearer


def sum_scatter(data: Data, shape: Shape) -> tuple[Any, Any, Any, Any] | None:
    """Each class's count N, origin and mean offset d̄ from it, and S = Σ r ddᵀ - N d̄d̄ᵀ."""
    # Enough rows of each class that the products outweigh adding them up.
    min_rows = 1 if len(shape) == 2 else max(data.K, 4) * max(256, 2 * data.D)
    origins = _first_origin(data)[None].repeat(data.K, axis=0)
    for attempt in range(1, MAX_PASSES + 1):
        totals = data.sum(partial(_sums_about, origins, shape), min_rows=min_rows)
        if totals is None:
            return None  # no row has any weight
        counts, sums, products, seen = totals
        offsets = sums / np.where(counts > 0, counts, 1)[:, None]
        excess = outer_squares(offsets * np.sqrt(counts)[:, None], shape)
        scatters = products - excess
        cancelled = diagonals(excess) > MAX_CANCELLED * diagonals(scatters)
        if attempt == MAX_PASSES or not cancelled.any():
            break
        # Start again from the means. A constant needs its own value, not one a rounding away.
        values, means = np.fmax.reduce(seen), origins + offsets  # fmax skips absent classes' NaN
        origins = np.where(abs(values - means) <= 1e-9 * abs(offsets), values, means)
    return counts, origins, offsets, scatters


def gram(X: np.ndarray, diagonal: bool = False) -> np.ndarray:
    """XᵀX, or only its diagonal."""
    return np.einsum("nj,nj->j", X, X) if diagonal else np.dot(X.T, X)


def outer_squares(V: np.ndarray, shape: Shape) -> np.ndarray:
    """vvᵀ for each class's row v of V, kept as scatters of this shape are."""
    return np.einsum("ki,kj->kij", V, V) if shape[0] > 1 else gram(V, len(shape) == 2)[None]


def diagonals(scatters: np.ndarray) -> np.ndarray:
    return scatters if scatters.ndim == 2 else scatters.diagonal(0, 1, 2)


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


def _sums_about(origins: np.ndarray, shape: Shape, block: Block) -> tuple[Any, ...]:
    """Σ r, Σ r d and Σ r ddᵀ in each class, where d = x - origin, and one of its rows."""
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
        if r is not None:
            X *= np.sqrt(r)[:, None]
        products[k % shape[0]] += gram(X, diagonal=len(shape) == 2)  # pooled: all go to 0
    return counts, sums, products, [seen]
