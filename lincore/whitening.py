"""From a covariance Σ to a matrix A with AΣAᵀ = I, and the one rule for when Σ is singular.

The rule: a direction is flat if the data vary along it by no more than their own rounding.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from lincore.triangular import inverse_cholesky

EPS = float(np.finfo(float).eps)
MAX_INFLATION = 1e7  # of the inverse correlations' trace; past it, Σ has under nine digits left


@dataclass
class Covariances:
    """One for each class, or a stack of one."""

    matrices: np.ndarray  # Σ, (K, D, D)
    root: Callable[[int], np.ndarray]  # R with RᵀR = Σ_k: twice the digits, for a pass over X
    noise: np.ndarray  # how much each column may vary by rounding alone, (K, D)

    def only(self, k: int) -> "Covariances":
        return Covariances(self.matrices[k, None], lambda _: self.root(k), self.noise[k, None])

    def blend(self, scale: float, diagonal: Any) -> "Covariances":
        """scale · Σ + diag(diagonal)."""
        added = np.eye(self.noise.shape[1]) * diagonal

        def root(k: int) -> np.ndarray:
            return np.vstack([scale**0.5 * self.root(k), np.sqrt(added)])

        return Covariances(scale * self.matrices + added, root, self.noise)


@dataclass
class Whitening:
    A: np.ndarray  # (d, D): lower triangular on the kept columns, 0 on the others
    kept: np.ndarray  # (d,): the columns that are not flat given those before them


def whiten(covariances: Covariances, columns: np.ndarray) -> list[Whitening]:
    """Whiten the given columns in order, passing over each that adds no direction of its own."""
    Sigmas, noise = covariances.matrices, covariances.noise
    K, D = noise.shape
    is_whole = columns.tolist() == list(range(D))
    if not is_whole:
        Sigmas, noise = Sigmas[:, columns[:, None], columns], noise[:, columns]
    A = inverse_cholesky(Sigmas)
    if A is None or not _is_accurate(A, Sigmas, noise):
        varies = Sigmas.diagonal(0, 1, 2) > noise * noise
        if K > 1 or not varies.all():  # the root costs a pass, which a constant column need not
            return [whiten(covariances.only(k), columns[varies[k]])[0] for k in range(K)]
        return [_gram_schmidt(covariances.root(0), columns, covariances.noise[0])]
    if not is_whole:
        padded = np.zeros((K, len(columns), D))
        padded[:, :, columns] = A
        A = padded
    return [Whitening(A[k], columns) for k in range(K)]


def rounding_noise(mean: np.ndarray, sd: np.ndarray, storage_eps: Any = None) -> np.ndarray:
    """The spread that rounding alone can give columns of this size."""
    size = np.hypot(mean, sd)
    noise = 4 * EPS * size + 1e-12 * sd  # the second term: rounded first and centred afterwards
    # float32 can hide that a column is redundant, but never makes one count as constant.
    return noise if storage_eps is None else noise + np.minimum(storage_eps * size, 1e-3 * sd)


def _is_accurate(A: np.ndarray, Sigmas: np.ndarray, noise: np.ndarray) -> bool:
    # Each row of A is a direction along which the variance is 1. Σ's own rounding must be a small
    # part of that, and the rounding of the rows must be less than all of it.
    errors = Sigmas.diagonal(0, 1, 2) / MAX_INFLATION + noise * noise
    return bool(np.einsum("kij,kij,kj->k", A, A, errors).max() < 1)


def _gram_schmidt(R: np.ndarray, columns: np.ndarray, noise: np.ndarray) -> Whitening:
    """A such that RAᵀ has orthonormal columns."""
    m, D = R.shape
    pairs = np.hstack([R.T, np.eye(D)])  # each column of R, beside the direction that gives it
    done = np.empty((min(m, D), m + D))  # the orthonormal pairs, one for each kept column
    kept: list[int] = []
    for j in columns.tolist():
        pair, d = pairs[j], len(kept)
        for _ in range(2):  # the second round removes what rounding left of the first
            pair -= done[:d, :m] @ pair[:m] @ done[:d]
        variance, rounding = pair[:m] @ pair[:m], pair[m:] * noise
        if variance > rounding @ rounding and d < m:
            done[d] = pair / variance**0.5
            kept.append(j)
    return Whitening(done[: len(kept), m:].copy(), np.array(kept, int))
