"""Classification by linear regression on one-hot targets."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lincore.axes import principal_axes
from lincore.data import Data
from lincore.estimator import Classifier
from lincore.inputs import require_setting
from lincore.linear import Affine
from lincore.scatter import gram
from lincore.spread import NOT_ZERO, Spread
from lincore.whitening import MAX_INFLATION


@dataclass(eq=False, kw_only=True)
class LeastSquaresClassifier(Classifier):
    r"""Fits each class's 0/1 target by least squares, and picks the largest fitted value.

    $$
    E = \tfrac12 \sum_n r_n \lVert \mathbf{W}^\top\mathbf{x}_n + \mathbf{b} - \mathbf{t}_n \rVert^2
    + \tfrac{\lambda}{2} \lVert \mathbf{W} \rVert^2
    $$

    The fitted values are not probabilities, so there is no `predict_proba`. With fewer rows than
    features many weights fit exactly, and those shortest on standardised features are taken.
    Fitting costs $O(ND \min(N, D))$ and a prediction $O(KD)$.
    Derivation: [chapter 5](../../course/05-least-squares.md).

    Args:
        l2: The penalty λ. The intercepts are free.

    Attributes:
        coef_: (K, D); for two classes (1, D), the second class's weights minus the first's.
        intercept_: (K,) or (1,).

    Examples:
        >>> import lincore
        >>> X, y = lincore.datasets.fourteen_points()
        >>> print(lincore.LeastSquaresClassifier().fit(X, y).scores([0.6]).round(3))
        [[0.478 0.522]]
    """

    l2: float = 0.0

    def scores(self, X: Any) -> Any:
        """The fitted targets, (N, K). Each row sums to 1, but may leave the range 0 to 1."""
        return self._map(self._scores, X, np.transpose)

    def _fit(self, data: Data) -> None:
        require_setting("l2", self.l2, 0)
        spread = Spread(data, "diagonal" if data.is_wide else "pooled", unit_free=self.l2 == 0)
        solve = _solve_by_rows if data.is_wide else solve_normal_equations
        W, kept = solve(spread, self.l2 / data.weight)
        # At the mean, x = origin + offset, each class's score is its share of the rows.
        self._linear = Affine(W, spread.shares - W @ spread.offset, spread.origin)
        self.coef_, self.intercept_ = self._linear.coef_and_intercept()
        self._keep_columns(kept)

    def _scores(self, X: np.ndarray) -> np.ndarray:
        return self._linear(X)


def solve_normal_equations(spread: Spread, ridge: float) -> tuple[np.ndarray, np.ndarray]:
    """The w_k with (C + ridge I) w_k = π_k (μ_k - μ), and the columns that they use."""
    whitening = spread.whiten_total(ridge)
    A = whitening.A
    W = (spread.shares[:, None] * spread.deviations) @ A.T @ A
    return W, whitening.kept


def _solve_by_rows(spread: Spread, ridge: float) -> tuple[np.ndarray, np.ndarray]:
    """The same for more columns than rows, from N × N matrices."""
    data, kept = spread.data, spread.varying
    if ridge:
        R = spread.total_root()
        G = gram(R.T)
        if np.linalg.norm(G) < MAX_INFLATION * ridge:
            # The right-hand sides are R's last rows, and R (RᵀR + ridge I)⁻¹ = (G + ridge I)⁻¹ R.
            last = np.eye(len(G), data.K, data.K - len(G)) * np.sqrt(spread.shares)
            return np.linalg.solve(G + ridge * np.eye(len(G)), last).T @ R, kept
    # With no ridge, or one too small to make G safe to invert, divide along each principal axis.
    units = 1.0 if ridge else spread.sd + NOT_ZERO
    variances, V = principal_axes(spread, min(data.N - 1, len(kept)), units)
    V, variances = V[variances > 0] / units, variances[variances > 0]
    return (spread.shares[:, None] * spread.deviations) @ V.T / (variances + ridge) @ V, kept
