"""The covariances that Gaussian models invert: shrunk and whitened, or refused with the reason."""

from typing import NoReturn

import numpy as np

from lincore.data import Data
from lincore.errors import SingularCovarianceError
from lincore.inputs import column_name, require_setting
from lincore.moments import Keep, degrees_of_freedom, require_room
from lincore.scatter import gram
from lincore.spread import Spread
from lincore.whitening import Whitening, whiten


def estimate_covariances(
    data: Data, keep: Keep, shrinkage: float, ddof: float, remedy: str = "Set shrinkage (0.1, say)"
) -> tuple[Spread, np.ndarray, list[Whitening]]:
    """Σ_k = S_k / (N_k - ddof) for each class, or a stack of one: Σ = Σ_k S_k / (N - K ddof)."""
    require_setting("shrinkage", shrinkage, 0, 1)
    require_setting("ddof", ddof, 0)
    if data.is_wide and shrinkage == 0:
        _refuse_too_few_rows(data, keep, remedy)
    spread = Spread(data, keep)
    moments, columns = spread.moments, spread.varying
    if keep == "classes" and ddof and not shrinkage and moments.counts.min() <= ddof:
        # A class with so few rows is usually singular too, and that is the more useful refusal.
        estimate_covariances(data, keep, 0, 0, remedy)
    covariances = spread.within(degrees_of_freedom(moments.counts, ddof, keep == "pooled"))
    if shrinkage:
        target = moments.squares / degrees_of_freedom(moments.counts, ddof, pooled=True)
        covariances = covariances.blend(1 - shrinkage, shrinkage * target)

    whitenings = whiten(covariances, columns)
    if shrinkage == 0 and any(len(w.kept) < len(columns) for w in whitenings):
        # A direction that is flat over all the rows too is harmless, unless the rows ran out.
        independent = spread.whiten_total().kept
        if len(independent) < min(len(columns), data.N - 1):
            columns, whitenings = independent, whiten(covariances, independent)
    for k, whitening in enumerate(whitenings):
        if len(whitening.kept) < len(columns):
            culprit = np.setdiff1d(columns, whitening.kept)[0]
            _refuse(spread, k if keep == "classes" else None, len(columns), culprit, remedy)
    return spread, covariances.matrices, whitenings


def _refuse_too_few_rows(data: Data, keep: Keep, remedy: str) -> None:
    """Spare the wait for a D × D matrix where an N × N one shows that the rows ran out.

    The threshold is far above rounding, so a doubtful case goes on to `whiten`.
    """
    require_room(data.K if keep == "classes" else 1, data.D)
    spread = Spread(data, "diagonal")
    Z = (spread.total_root() / spread.sd)[:, spread.varying]
    rank = np.sum(np.linalg.eigvalsh(gram(Z.T)) > 1e-9 * data.D)
    if data.N - max(data.K, 2) < rank < len(spread.varying):
        k = int(spread.shares.argmin()) if keep == "classes" else None
        _refuse(spread, k, len(spread.varying), 0, remedy)


def _refuse(spread: Spread, k: int | None, columns: int, culprit: int, remedy: str) -> NoReturn:
    """Say why class k's covariance, or for None the pooled one, is singular."""
    data = spread.data
    if data.N <= data.K:
        raise SingularCovarianceError(
            "The covariance is singular: each class has only 1 sample, so it has no spread. "
            "Gather more rows."
        )
    labelling = spread.labelling_columns()
    if len(labelling):
        raise SingularCovarianceError(
            f"The covariance is singular: {column_name(data.names, labelling[0])} "
            "is constant within every class, so it gives the label away. Remove it."
        )
    if k is None:
        whose, rows, need = "The pooled covariance", data.N, columns + data.K
    else:
        whose, need = f"The covariance of class {data.classes.tolist()[k]!r}", columns + 1
        rows = int(data.sum(lambda block: np.count_nonzero(block.targets[k])))
        remedy += ", use LDA"
    cause = f"it needs at least {need}"
    if rows >= need:
        where = "within classes" if k is None else "within the class"
        name = column_name(data.names, culprit)
        cause = f"{where}, {name} is constant or a combination of earlier columns"
    raise SingularCovarianceError(
        f"{whose} ({rows} row{'s' * (rows != 1)}) is singular: {cause}. "
        f"{remedy} or use fewer features."
    )
