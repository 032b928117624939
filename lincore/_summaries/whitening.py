"""From a covariance Σ to a triangular A with AΣAᵀ = I, and the one rule for when Σ is singular."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

MAX_INFLATION = 1e7  # of the inverse correlations' trace; past it, Σ has under nine digits left
SMALL = 32  # rows, up to which a general inverse is quicker than skipping a triangle's zeros


@dataclass
class Invertible:
    """A covariance Σ, known by an A with AΣAᵀ = I."""

    A: np.ndarray  # (d, D)

    def solve(self, B: np.ndarray) -> np.ndarray:
        """Σ⁻¹b, for one b or for each row b of B."""
        return B @ self.A.T @ self.A


@dataclass
class Whitening(Invertible):
    """Its A, or each of a stack, is lower triangular on the kept columns and 0 on the others."""

    kept: np.ndarray  # (d,): the columns that are not flat given those before them
    flat: list[np.ndarray] = field(default_factory=list)  # the direction of each other column

    @property
    def diagonal(self) -> np.ndarray:
        return self.A[..., np.arange(len(self.kept)), self.kept]


def is_flat(variance: Any, directions: np.ndarray, noise: np.ndarray) -> Any:
    """The rule: the data vary along a direction by no more than their own rounding."""
    rounding = directions * noise
    return ~(variance > np.vecdot(rounding, rounding))


def by_cholesky(Sigmas: np.ndarray, columns: np.ndarray, noise: np.ndarray) -> Whitening | None:
    """Whiten these columns of a stack of covariances, unless Σ has too few digits for that."""
    K, D = noise.shape
    is_whole = columns.tolist() == list(range(D))
    if not is_whole:
        Sigmas, noise = Sigmas[:, columns[:, None], columns], noise[:, columns]
    A = inverse_cholesky(Sigmas)
    # Each row of A is a direction along which the variance is 1. Σ's own rounding must be a small
    # part of that, and the rounding of the rows must be less than all of it.
    errors = Sigmas.diagonal(0, 1, 2) / MAX_INFLATION + noise * noise
    if A is None or not np.einsum("kij,kij,kj->k", A, A, errors).max() < 1:
        return None
    if is_whole:
        return Whitening(A, columns)
    padded = np.zeros((K, len(columns), D))
    padded[:, :, columns] = A
    return Whitening(padded, columns)


def in_order(
    Sigma: np.ndarray, root: Callable[[], np.ndarray], columns: np.ndarray, noise: np.ndarray
) -> Whitening:
    """Whiten the columns in order, passing over each that adds no direction of its own.

    `root` gives R with RᵀR = Σ. It has twice the digits, but costs a pass over the rows.
    """
    columns = columns[(Sigma.diagonal() > noise * noise)[columns]]
    if quick := by_cholesky(Sigma[None], columns, noise[None]):
        return Whitening(quick.A[0], columns)
    R = root()
    m, D = R.shape
    done = np.empty((min(m, len(columns)), m + D))  # orthonormal columns of RAᵀ, and rows of A
    kept: list[int] = []
    flat = []
    for j in columns.tolist():  # Gram and Schmidt's method
        pair, d = np.concatenate([R[:, j], np.arange(D) == j]), len(kept)
        for _ in range(2):  # the second round removes what rounding left of the first
            pair -= done[:d, :m] @ pair[:m] @ done[:d]
        variance = pair[:m] @ pair[:m]
        if d == m or is_flat(variance, pair[m:], noise):
            flat.append(pair[m:])
        else:
            done[d] = pair / variance**0.5
            kept.append(j)
    return Whitening(done[: len(kept), m:].copy(), np.array(kept, int), flat)


def inverse_cholesky(S: np.ndarray) -> np.ndarray | None:
    """G⁻¹ where S = GGᵀ, for a matrix or a stack; None unless all are positive definite."""
    try:
        return _inverse(np.linalg.cholesky(S))
    except np.linalg.LinAlgError:
        return None


def _inverse(G: np.ndarray) -> np.ndarray:
    """Of a lower triangle, from the inverses of its two diagonal blocks. G is overwritten."""
    if G.shape[-1] <= SMALL:
        G[...] = np.linalg.inv(G.mT).mT  # an upper triangle needs no pivoting: zeros stay exact
        return G
    h = G.shape[-1] // 2
    upper, lower = _inverse(G[..., :h, :h]), _inverse(G[..., h:, h:])
    G[..., h:, :h] = -lower @ (G[..., h:, :h] @ upper)
    return G
