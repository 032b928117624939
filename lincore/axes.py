"""The principal axes of a training set, from the smallest matrix that has the digits for them."""

import numpy as np

from lincore.scatter import gram
from lincore.spread import Spread
from lincore.whitening import MAX_INFLATION


def principal_axes(
    spread: Spread, count: int, units: np.ndarray | float = 1
) -> tuple[np.ndarray, np.ndarray]:
    """The largest variances of x / units, with 0 for rounding error, and their axes, (count, D)."""
    kept, is_wide = spread.varying, spread.data.is_wide
    scale = np.zeros(spread.data.D)  # 0 for a constant column
    scale[kept] = (np.ones_like(scale) / units)[kept]
    if is_wide:  # RRᵀ has the eigenvalues of Σ = RᵀR, and is only N × N
        R = spread.total_root() * scale
        variances, U = np.linalg.eigh(gram(R.T))
    else:
        Sigma = spread.total().matrices[0] * scale * scale[:, None]
        variances, U = np.linalg.eigh(Sigma[kept[:, None], kept])
    variances, U = variances[::-1][:count], U.T[::-1][:count]

    V = np.zeros((count, len(scale)))
    if count == 0 or variances[-1] * MAX_INFLATION <= variances[0]:
        # Squaring has cost the small variances their digits, so go back to the root.
        order = kept[np.argsort(-(spread.sd * scale)[kept])]  # keeps the small axes accurate
        U, sd, _ = np.linalg.svd((spread.total_root() * scale).T[order], full_matrices=False)
        variances, V[:, order] = sd[:count] ** 2, U.T[:count]
    elif is_wide:
        V = U / np.sqrt(variances)[:, None] @ R
    else:
        V[:, kept] = U
    rounding = V**2 @ (spread.noise * scale) ** 2
    return variances * (variances > rounding), V
