"""The covariances within classes, which are whitened or else refused with the reason."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np

from lincore._rows.checks import require_setting
from lincore._rows.data import Data
from lincore._rows.rounding import rounding_noise
from lincore._rows.sums import diagonals
from lincore._rows.tables import column_name
from lincore._summaries.redundancy import without_copies
from lincore._summaries.summary import Summary
from lincore._summaries.total import Total, summarise_total
from lincore._summaries.whitening import Whitening, by_cholesky, in_order
from lincore.errors import SingularCovarianceError


@dataclass
class Covariances:
    """One for each class, or a pooled one. A square root follows them through the arithmetic."""

    matrices: np.ndarray  # (K, D, D) or (1, D, D); or diagonals, (K, D), which cannot be whitened
    root: Callable[[int], np.ndarray]  # R with RᵀR = Σ_k
    summary: Summary
    shrinkage: float | None  # the model's setting; None if it has no such setting

    def __truediv__(self, divisors: np.ndarray) -> "Covariances":
        root = self.root
        matrices = (self.matrices.T / divisors).T
        return self._with(matrices, lambda k: root(k) / divisors[k] ** 0.5)

    def __rmul__(self, factor: float) -> "Covariances":
        root = self.root
        return self._with(factor * self.matrices, lambda k: factor**0.5 * root(k))

    def plus_diagonal(self, entries: np.ndarray) -> "Covariances":
        root, matrices = self.root, self.matrices.copy()
        np.einsum("kii->ki" if matrices.ndim == 3 else "ki->ki", matrices)[...] += entries
        return self._with(matrices, lambda k: np.vstack([root(k), np.diag(np.sqrt(entries))]))

    def pooled_diagonal(self) -> np.ndarray:
        """The diagonal of their sum."""
        return diagonals(self.matrices).sum(axis=0)

    def whiten(self) -> Whitening:
        """A_k with A_k Σ_k A_kᵀ = I, (K, d, D), on the columns that are not redundant."""
        summary, columns = self.summary, self.summary.varying
        noise = summary.within_noise(diagonals(self.matrices))
        whitening = by_cholesky(self.matrices, columns, noise)
        if whitening is None and not self.shrinkage:
            columns = without_copies(summary)
            whitening = by_cholesky(self.matrices, columns, noise)
        if whitening:
            return whitening
        each = self._each(columns, noise)
        if not self.shrinkage and any(len(one.kept) < len(columns) for one in each):
            # A direction that is flat over all the rows too is harmless, unless the rows ran out.
            independent = Total(summary).whitening.kept
            if len(independent) < min(len(columns), summary.data.N - 1):
                columns, each = independent, self._each(independent, noise)
        for k, one in enumerate(each):
            if len(one.kept) < len(columns):
                culprit = np.setdiff1d(columns, one.kept)[0]
                if len(each) == 1:
                    _refuse(summary, None, len(columns), culprit, self.shrinkage)
                pooled = self.matrices.mean(axis=0)[None]
                has_lda = by_cholesky(pooled, columns, noise.max(axis=0)[None]) is not None
                _refuse(summary, k, len(columns), culprit, self.shrinkage, has_lda)
        return Whitening(np.array([one.A for one in each]), columns)

    def _each(self, columns: np.ndarray, noise: np.ndarray) -> list[Whitening]:
        def of_class(k: int) -> Whitening:
            return in_order(self.matrices[k], lambda: self.root(k), columns, noise[k])

        return [of_class(k) for k in range(len(noise))]

    def _with(self, matrices: np.ndarray, root: Callable[[int], np.ndarray]) -> "Covariances":
        return Covariances(matrices, root, self.summary, self.shrinkage)


def scatters(
    data: Data, shrinkage: Any, ddof: float, pooled: bool, diagonal: bool
) -> tuple[Summary, Covariances]:
    """The summary, and S_k for each class or their sum S_W, for a model that will invert them."""
    require_setting("ddof", ddof, 0)
    if data.is_wide and not (shrinkage or diagonal):
        _require_rows(data, pooled, shrinkage)
    summary = Summary(data, pooled, diagonal)
    S = Covariances(summary.moments.scatters, lambda k: summary.roots[k], summary, shrinkage)
    if not (pooled or shrinkage or diagonal) and summary.N.min() <= ddof and ddof:
        (S / summary.N).whiten()  # such a class is usually singular, and that refusal helps more
    return summary, S


def require_spread(summary: Summary, variances: np.ndarray) -> None:
    """Refuse a column that varies, but whose variance in some class is only rounding."""
    is_flat = (np.sqrt(variances) <= summary.within_noise(variances))[:, summary.varying]
    if is_flat.any():
        k, j = np.argwhere(is_flat)[0]
        _refuse(summary, k, 0, summary.varying[j], shrinkage=0)


def _require_rows(data: Data, pooled: bool, shrinkage: float | None) -> None:
    """Spare the wait for a D × D matrix where an N × N one shows that the rows ran out."""
    summary = summarise_total(data)
    rank, columns = len(Total(summary).row_whitening()), len(summary.varying)
    if data.N - max(data.K, 2) < rank < columns:
        _refuse(summary, None if pooled else int(summary.N.argmin()), columns, 0, shrinkage)


def _refuse(
    summary: Summary,
    k: int | None,
    columns: int,
    culprit: int,
    shrinkage: float | None,
    has_lda: bool = False,
) -> NoReturn:
    """Say why class k's covariance, or for None the pooled one, is singular."""
    data, sd = summary.data, np.sqrt(summary.within)
    if data.N <= data.K:
        raise SingularCovarianceError(
            "The covariance is singular: each class has only 1 sample, so it has no spread. "
            "Gather more rows."
        )
    is_label = sd <= rounding_noise(summary.shares @ abs(summary.mu.rounded), sd)
    for j in summary.varying[is_label[summary.varying]]:
        raise SingularCovarianceError(
            f"The covariance is singular: {column_name(data.names, j)} "
            "is constant within every class, so it gives the label away. Remove it."
        )
    if k is None:
        whose, rows, need = "The pooled covariance", data.N, columns + data.K
    else:
        whose, need = f"The covariance of class {data.classes.tolist()[k]!r}", columns + 1
        rows = int(data.sum(lambda block: np.count_nonzero(block.targets[:, k])))
    if rows < need:
        cause, fewer = f"it needs at least {need}", f"Apply PCA({rows - need + columns}) first"
    else:
        where = "within classes" if k is None else "within the class"
        what = "constant or a combination of earlier columns" if columns else "constant"
        cause = f"{where}, {column_name(data.names, culprit)} is {what}"
        fewer = "Replace it by what it adds to them, remove it"
    # Shrinkage would bury a direction that is thin in every class.
    can_shrink = shrinkage is not None and (rows < need or has_lda or not columns)
    remedy = "Set shrinkage (0.1, say)" if can_shrink else fewer
    remedy += " with ddof=0" * (k is not None and rows == 1)
    raise SingularCovarianceError(
        f"{whose} ({rows} row{'s' * (rows != 1)}) is singular: {cause}. "
        f"{remedy}{', use LDA' * has_lda} or use fewer features."
    )
