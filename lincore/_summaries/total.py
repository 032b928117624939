"""C, the covariance of all the rows, which chooses how to solve with itself."""

from functools import cached_property

import numpy as np

from lincore._rows.checks import require_memory
from lincore._rows.data import Data
from lincore._rows.sums import fraction, gram
from lincore._summaries import redundancy
from lincore._summaries.summary import NOT_ZERO, Summary
from lincore._summaries.whitening import (
    MAX_INFLATION,
    Invertible,
    Whitening,
    by_cholesky,
    in_order,
    is_flat,
)


def summarise_total(data: Data, unit_free: bool = True) -> Summary:
    """With more columns than rows, C is never formed: N × N matrices say the same."""
    if data.is_wide:
        what = f"Solving with {data.N:,} rows of {data.D:,} features"
        remedy = "Use fewer features, or LogisticRegression(l2=1), which needs no such matrix."
        require_memory(5 * data.N * (data.D + data.N), what, remedy)
    return Summary(data, diagonal=data.is_wide, unit_free=unit_free)


class Total:
    """C + ridge · I."""

    def __init__(self, summary: Summary, ridge: float = 0) -> None:
        self.summary, self.ridge, self.is_wide = summary, ridge, summary.data.is_wide

    @property
    def kept(self) -> np.ndarray:
        """The columns that `solve` uses."""
        return self.summary.varying if self.is_wide else self.whitening.kept

    @property
    def most_axes(self) -> int:
        N = self.summary.data.N
        return min(N - 1 if self.is_wide else N, len(self.summary.varying))

    def solve(self, B: np.ndarray) -> np.ndarray:
        """C⁻¹b for each class's row of B, which is a multiple of its μ_k - μ.

        If the rows are too few, the shortest on standardised features.
        """
        if not self.is_wide:
            return self.whitening.solve(B)
        if self.summary.variances.sum() >= MAX_INFLATION * self.ridge:
            return Invertible(self.row_whitening()).solve(B)
        # B is a multiple of R's last rows, and R (RᵀR + ridge I)⁻¹ = (RRᵀ + ridge I)⁻¹ R.
        R, K = self.summary.total_root(), len(B)
        R[:, np.delete(np.arange(R.shape[1]), self.kept)] = 0
        multiples = fraction(np.vecdot(B, R[-K:]), np.vecdot(R[-K:], R[-K:]))
        picks = np.eye(len(R), K, K - len(R)) * multiples  # B = picksᵀ R
        return np.linalg.solve(gram(R.T) + self.ridge * np.eye(len(R)), picks).T @ R

    def row_whitening(self) -> np.ndarray:
        """A whitening of the space that the rows span, which needs no D × D matrix."""
        units = 1.0 if self.ridge else self.summary.sd + NOT_ZERO
        variances, U = self.eigen(self.most_axes, units)
        real = variances > 0
        return U[real] / units / np.sqrt(variances[real] + self.ridge)[:, None]

    @cached_property
    def whitening(self) -> Whitening:
        """Of all the columns but the redundant ones."""
        summary, columns = self.summary, self.summary.varying
        if quick := by_cholesky(self._matrix[None], columns, summary.noise[None]):
            return Whitening(quick.A[0], columns)
        whitening = self.whiten(columns if self.ridge else redundancy.without_copies(summary))
        if whitening.flat:
            redundancy.require_silent(summary, np.array(whitening.flat), whitening.A)
        return whitening

    def whiten(self, columns: np.ndarray) -> Whitening:
        def root() -> np.ndarray:
            R = self.summary.total_root()
            return np.vstack([R, self.ridge**0.5 * np.eye(R.shape[1])]) if self.ridge else R

        return in_order(self._matrix, root, columns, self.summary.noise)

    def eigen(self, count: int, units: np.ndarray | float = 1) -> tuple[np.ndarray, np.ndarray]:
        """The largest variances of x / units, with 0 where flat, and their axes, (count, D)."""
        summary, kept = self.summary, self.summary.varying
        scale = np.zeros(summary.data.D)  # 0 for a constant column
        scale[kept] = (np.ones_like(scale) / units)[kept]
        if self.is_wide:  # RRᵀ has the eigenvalues of C = RᵀR, and is only N × N
            R = summary.total_root()
            R *= scale
            variances, U = np.linalg.eigh(gram(R.T))
        else:
            C = summary.total() * scale * scale[:, None]
            variances, U = np.linalg.eigh(C[kept[:, None], kept])
        variances, U = variances[::-1][:count], U.T[::-1][:count]

        V = np.zeros((count, len(scale)))
        if count == 0 or variances[-1] * MAX_INFLATION <= variances[0]:
            # Squaring has cost the small variances their digits, so go back to the root.
            order = kept[np.argsort(-(summary.sd * scale)[kept])]  # keeps the small axes accurate
            U, sd, _ = np.linalg.svd((summary.total_root() * scale).T[order], full_matrices=False)
            variances, V[:, order] = sd[:count] ** 2, U.T[:count]
        elif self.is_wide:
            V = U / np.sqrt(variances)[:, None] @ R
        else:
            V[:, kept] = U
        flat = is_flat(variances, V, summary.noise * scale)
        if flat.any() and not self.is_wide:
            A = V[~flat] / np.sqrt(variances[~flat])[:, None]
            redundancy.require_silent(summary, V[flat] * scale, A * scale)
        return variances * ~flat, V

    @cached_property
    def _matrix(self) -> np.ndarray:
        C = self.summary.total()
        C.flat[:: len(C) + 1] += self.ridge
        return C
