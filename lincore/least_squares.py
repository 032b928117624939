"""Classification by linear regression on one-hot targets."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lincore._rows.checks import require_setting
from lincore._rows.data import Data
from lincore._rows.rowwise import rowwise
from lincore._summaries.total import Total, summarise_total
from lincore.estimator import Classifier
from lincore.linear import Affine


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

    @rowwise
    def scores(self, X: Any) -> Any:
        """The fitted targets, (N, K). Each row sums to 1, but may leave the range 0 to 1."""
        return self._scores(X)

    def _fit(self, data: Data) -> None:
        """With x measured from its mean, the column of ones drops out of X̃ᵀX̃ W̃ = X̃ᵀT."""
        require_setting("l2", self.l2, 0)
        summary = summarise_total(data, unit_free=self.l2 == 0)
        N, pi = data.weight, summary.shares
        XtX = Total(summary, ridge=self.l2 / N)  # (XᵀX + λI) / N
        # Column k of T picks out class k, whose rows add up to N_k (μ_k - μ).
        XtT = pi[:, None] * summary.deviations  # XᵀT / N, with a row for each class
        W = XtX.solve(XtT)  # the normal equations, XᵀX W = XᵀT; X⁺ is (XᵀX)⁻¹Xᵀ if that exists
        b = pi  # the mean of T, which is the score at the mean of x
        self._adopt_weights(Affine.about(summary.mean, W, b))
        self._keep_columns(XtX.kept)

    def _scores(self, X: np.ndarray) -> np.ndarray:
        return self._linear(X)
