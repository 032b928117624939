"""Gaussian log-odds multiplied out, which takes one product fewer than the K distances."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from lincore.triangular import times_lower

MAX_TERMS = 1e5  # how large the terms that cancel may be: five digits are lost
WIDTH = 200  # products made for a row at a time: the classes are taken in groups


@dataclass
class Quadratic:
    """a_k - a_0 = rᵀL_k r + w_kᵀr + b_k for each k > 0, where r = x - centre."""

    L: np.ndarray  # lower triangles, (K - 1, D, D)
    W: np.ndarray
    b: np.ndarray
    centre: np.ndarray | None  # None is 0, which spares a copy of each block

    @classmethod
    def of_gaussians(
        cls,
        log_peaks: np.ndarray,
        means: np.ndarray,
        remainders: np.ndarray,
        Sigmas: np.ndarray,
        A: np.ndarray,
    ) -> Self | None:
        """From P_k = Σ_k⁻¹ = A_kᵀA_k; None if thin or distant classes would make terms cancel."""
        P = A.mT @ A
        for centre in (None, means[0]):
            M = means if centre is None else means - centre + remainders
            reach = (M * M + Sigmas.diagonal(0, 1, 2)).max(axis=0)  # r² in the farthest class
            if (P.diagonal(0, 1, 2) @ reach).max() < MAX_TERMS:
                W = (P @ M[:, :, None])[:, :, 0]
                b = log_peaks - 0.5 * np.vecdot(W, M)
                # A symmetric matrix counts each product twice, so its lower half will do.
                j = np.arange(len(reach), dtype=float)
                half = np.heaviside(j[:, None] - j, 0.5)  # 1 below the diagonal, and ½ on it
                return cls((P[0] - P[1:]) * half, W[1:] - W[0], b[1:] - b[0], centre)
        return None

    def __call__(self, X: np.ndarray) -> np.ndarray:
        """(K - 1, n)."""
        R = X if self.centre is None else X - self.centre
        a = self.W @ R.T + self.b[:, None]
        at_once = math.ceil(WIDTH / X.shape[1])
        for k in range(0, len(a), at_once):
            classes = slice(k, k + at_once)
            a[classes] += np.einsum("nj,nkj->kn", R, times_lower(R, self.L[classes]))
        return a
