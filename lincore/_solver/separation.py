"""Decides whether the classes are separated, by Stiemke's lemma.

Let A have a row (e_y - e_k) ⊗ z̃ for each sample, its class y and each other class k, so that Aθ
holds the margins. Then either some θ has Aθ ≥ 0 and Aθ ≠ 0, or positive weights 1 + u make the
rows cancel, and never both. The least residual θ = Aᵀ(1 + u) over u ≥ 0 tells which: it is 0, or
it is a separating direction.
"""

from functools import partial

import numpy as np

from lincore._rows.data import Data
from lincore._rows.one_block import Block
from lincore._rows.tables import column_name
from lincore._solver.active_set import ActiveRows
from lincore._solver.frame import Frame, row_frame, without_wild_values
from lincore._summaries.redundancy import require_visible
from lincore.errors import ConvergenceError, SeparationError
from lincore.linear import with_first_class

SQUEEZED = 1e-6  # of a column's spread: rows that differ by less look as one to the solver


def refuse_placeholders(data: Data, frame: Frame) -> None:
    """A few enormous values can be tamed. Many of them squeeze the other rows into a point."""
    require_visible(data, frame.kept, SQUEEZED * without_wild_values(data, frame).sd)


def refuse_if_wide_and_separated(data: Data) -> None:
    """Fewer rows than columns nearly always are, which N × N matrices show at once."""
    frame = row_frame(data)
    if len(frame.A):
        # On independent rows, least squares fits every target exactly.
        fit = frame.shares[:, None] * np.c_[1 - frame.deviations @ frame.mean, frame.deviations]
        _search(data, frame, fit[1:] - fit[0])


def refuse_if_separated(data: Data, frame: Frame) -> None:
    _search(data, without_wild_values(data, frame))


def _search(data: Data, frame: Frame, guess: np.ndarray | None = None) -> None:
    whitened = data.transformed(frame.rows)
    if guess is not None and not data.soft:
        wrong = whitened.sum(lambda b: np.count_nonzero(_scores(guess, b.X).argmax(axis=0) != b.y))
        if not wrong:
            raise separation_error(data, frame, guess)
    start = whitened.sum(_sum_of_rows)
    tie = frame.rounding
    active, pool = ActiveRows(start.ravel()), np.empty((0, start.size))
    for _ in range(100 * start.size + 1000):
        # In whitened coordinates, a separating residual is nowhere near 0.
        size = np.linalg.norm(active.residual)
        if size < 1e-6:
            return
        theta = active.residual / size
        margins = pool @ theta
        if margins.min(initial=0) < -tie:
            active.add(pool[margins.argmin()])
            continue
        # Only when the rows at hand are content is a pass made for more.
        theta, count = theta.reshape(start.shape), 4 * start.size + 100
        worst = whitened.sum(partial(_worst_rows, theta, tie, count))
        if len(worst.margins) == 0:
            # Rows that only seem to lie on the plane, beside enormous values, prove nothing.
            require_visible(data, _involved(frame, theta), SQUEEZED * frame.sd)
            raise separation_error(data, frame, theta)
        pool = np.vstack([pool, worst.rows(data.K)])
    raise ConvergenceError("Rounding hides whether the classes are separated. Set l2 > 0.")


def separation_error(data: Data, frame: Frame, theta: np.ndarray) -> SeparationError:
    """The refusal for a separating θ. It names the columns at fault, if they are few."""
    involved = _involved(frame, theta)
    columns = " and ".join(column_name(data.names, j) for j in involved[:3])
    by = f", by {columns}" if len(involved) <= 3 else ""
    error = SeparationError(
        f"The classes are separated, wholly or in part{by}: "
        "larger weights always fit better, so no maximum-likelihood estimate exists. Set l2 > 0, "
        "on standardised features. This error's coef and intercept hold a separating direction."
    )
    error.coef, error.intercept = frame.affine(theta / np.linalg.norm(theta)).coef_and_intercept()
    return error


def _involved(frame: Frame, theta: np.ndarray) -> np.ndarray:
    sizes = np.linalg.norm(theta[:, 1:] @ frame.A, axis=0) * frame.sd
    return np.flatnonzero(sizes > 1e-6 * sizes.max())


def _scores(theta: np.ndarray, Z: np.ndarray) -> np.ndarray:
    """(K, n)."""
    return with_first_class(Z @ theta.T).T


def _unit_rows(block: Block) -> np.ndarray:
    """A row's length does not affect the signs of its margins, so far rows need not dominate."""
    return block.X / np.sqrt(np.einsum("nj,nj->n", block.X, block.X))[:, None]


def _sum_of_rows(block: Block) -> np.ndarray:
    """Aᵀ1. With soft labels, every class of positive target is a y."""
    own = block.targets.T > 0
    return (block.K * own - own.sum(axis=0))[1:] @ _unit_rows(block)


class _Worst:
    """The `count` most negative margins, each with its z̃ and its classes y and k."""

    def __init__(self, count: int, margins: np.ndarray, *details: np.ndarray) -> None:
        keep = np.argpartition(margins, count)[:count] if len(margins) > count else slice(None)
        self.count, self.margins, self.details = count, margins[keep], [d[keep] for d in details]

    def __add__(self, other: "_Worst") -> "_Worst":
        pairs = zip([self.margins, *self.details], [other.margins, *other.details], strict=True)
        return _Worst(self.count, *map(np.concatenate, pairs))

    def rows(self, K: int) -> np.ndarray:
        """Their rows of A."""
        Z, y, k = self.details
        return ((np.eye(K)[y] - np.eye(K)[k])[:, 1:, None] * Z[:, None, :]).reshape(len(Z), -1)


def _worst_rows(theta: np.ndarray, tie: float, count: int, block: Block) -> _Worst:
    Z = _unit_rows(block)
    a = _scores(theta, Z)
    own = np.where(block.targets.T > 0, a, np.inf)
    margins = own.min(axis=0) - a.max(axis=0)
    bad = np.flatnonzero(margins < -2 * tie)
    return _Worst(count, margins[bad], Z[bad], own[:, bad].argmin(axis=0), a[:, bad].argmax(axis=0))
