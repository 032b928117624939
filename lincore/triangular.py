"""What numpy lacks for triangular matrices: an inverse and a product that skip the zeros."""

import numpy as np

BAND = 48  # rows that are multiplied at a time


def inverse_cholesky(S: np.ndarray) -> np.ndarray | None:
    """L⁻¹ where S = LLᵀ, for a matrix or a stack; None unless all are positive definite."""
    try:
        return _inverse(np.linalg.cholesky(S))
    except np.linalg.LinAlgError:
        return None


def times_lower(X: np.ndarray, L: np.ndarray) -> np.ndarray:
    """XLᵀ, where L is a lower triangle from which rows may be missing."""
    d, D = L.shape
    if d <= BAND:
        return X @ L.T
    Z = np.empty_like(X, shape=(len(X), d))
    for stop in range(d, 0, -BAND):
        band, used = slice(max(stop - BAND, 0), stop), D - d + stop
        np.matmul(X[:, :used], L[band, :used].T, out=Z[:, band])
    return Z


def _inverse(L: np.ndarray) -> np.ndarray:
    """By halves."""
    if L.shape[-1] <= 32:
        return np.linalg.inv(L.mT).mT  # an upper triangle needs no pivoting, so zeros stay exact
    h = L.shape[-1] // 2
    A = np.zeros_like(L)
    A[..., :h, :h] = upper = _inverse(L[..., :h, :h])
    A[..., h:, h:] = lower = _inverse(L[..., h:, h:])
    A[..., h:, :h] = -lower @ (L[..., h:, :h] @ upper)
    return A
