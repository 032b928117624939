"""What numpy lacks for triangular matrices: an inverse and a product that skip the zeros."""

import numpy as np

BAND = 56  # rows that are multiplied at a time
SMALL = 32  # rows, up to which a general inverse is quicker than skipping zeros


def inverse_cholesky(S: np.ndarray) -> np.ndarray | None:
    """L⁻¹ where S = LLᵀ, for a matrix or a stack; None unless all are positive definite."""
    try:
        return _inverse(np.linalg.cholesky(S))
    except np.linalg.LinAlgError:
        return None


def times_lower(X: np.ndarray, L: np.ndarray) -> np.ndarray:
    """Lx for each row of X and each of a stack of lower triangles, (n, K, d).

    A triangle may be missing some of its rows, so that d < D.
    """
    K, d, D = L.shape
    if d <= BAND:
        return (X @ L.reshape(-1, D).T).reshape(len(X), K, d)
    Z = np.empty((K, len(X), d))
    for start in range(0, d, BAND):
        rows, used = slice(start, start + BAND), start + BAND + D - d
        np.matmul(X[:, :used], L[:, rows, :used].mT, out=Z[:, :, rows])
    return Z.swapaxes(0, 1)


def _inverse(L: np.ndarray) -> np.ndarray:
    """L⁻¹, from the inverses of its two diagonal blocks."""
    if L.shape[-1] <= SMALL:
        return np.linalg.inv(L.mT).mT  # an upper triangle needs no pivoting, so zeros stay exact
    h = L.shape[-1] // 2
    A = np.zeros_like(L)
    A[..., :h, :h] = upper = _inverse(L[..., :h, :h])
    A[..., h:, h:] = lower = _inverse(L[..., h:, h:])
    A[..., h:, :h] = -lower @ (L[..., h:, :h] @ upper)
    return A
