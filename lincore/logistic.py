"""Logistic and softmax regression."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lincore.cross_entropy import CrossEntropy
from lincore.data import Data
from lincore.errors import SingularCovarianceError
from lincore.estimator import ProbabilisticClassifier
from lincore.frame import choose_frame
from lincore.inputs import require_memory, require_same_columns, require_setting
from lincore.linear import Affine
from lincore.newton import minimise
from lincore.triangular import inverse_cholesky


@dataclass(eq=False, kw_only=True)
class LogisticRegression(ProbabilisticClassifier):
    r"""Fits linear log-odds by maximum likelihood; softmax for more than two classes.

    $$
    E = -\sum_n r_n \sum_k t_{nk} \ln p_{nk} + \tfrac{\lambda}{2} \lVert \mathbf{w} \rVert^2,
    \qquad p_{nk} = \frac{e^{a_k(\mathbf{x}_n)}}{\sum_j e^{a_j(\mathbf{x}_n)}}
    $$

    Where no minimum exists, `fit` raises `SeparationError`. It whitens the features once, in
    $O(ND^2)$ (very wide data with a penalty are only rescaled), then takes steps of $O(NDK)$.
    A prediction costs $O(KD)$. Derivation: [chapter 9](../../course/09-logistic-regression.md).

    Args:
        l2: The penalty λ, which is scikit-learn's 1/C. The intercepts are free.

    Attributes:
        coef_: (1, D) for two classes; otherwise (K, D), summing to 0 over the classes.
        intercept_: (1,) or (K,).
        n_iter_: The number of steps taken.

    Examples:
        >>> import lincore
        >>> X, y = lincore.datasets.challenger().select("temperature_f")
        >>> model = lincore.LogisticRegression().fit(X, y)
        >>> print(model.intercept_.round(3), model.coef_.round(3))
        [15.043] [[-0.232]]
        >>> print(model.standard_errors(X).round(3))
        [7.379 0.108]
    """

    l2: float = 0.0

    def standard_errors(self, X: Any, sample_weight: Any = None) -> np.ndarray:
        """The roots of the inverse Hessian's diagonal, given the rows and weights of the fit.

        The intercept's comes first: (1 + D,), or (K, 1 + D) for softmax. Ignored columns get NaN.
        """
        K = len(self.classes_)
        data = Data(X, None, sample_weight, labelled=False)
        if self._frame is None:
            raise ValueError("Standard errors need l2=0: a penalty biases the weights.")
        frame, head = self._frame, np.empty((0, data.D))
        require_same_columns(head, data.names, self.n_features_in_, self._names, "the model")
        with np.errstate(all="ignore"):
            H, _, squares = CrossEntropy(data, frame, 0).curvature(self._theta)
            if not np.isfinite(squares):
                data.refuse_non_finite(0)
        root = inverse_cholesky(H)
        if root is None or len(frame.kept) >= data.N:
            raise SingularCovarianceError("These rows do not fix the weights. Pass those of fit.")
        # H⁻¹ = rootᵀ root. Each row of root changes coordinates as θ does.
        root = _per_class(root.reshape(-1, *self._theta.shape))
        W = root[..., 1:] @ frame.A
        errors = np.linalg.norm(np.dstack([root[..., 0] - W @ frame.centre, W]), axis=0)
        errors[:, 1 + self.ignored_columns_] = np.nan
        return errors[0] if K == 2 else errors

    def _fit(self, data: Data) -> None:
        require_setting("l2", self.l2, 0)
        if self.l2 == 0:
            P = (data.K - 1) * (data.D + 1)
            require_memory(P * P, f"The Hessian of {P:,} weights", "Set l2 > 0, which needs none.")
        frame = choose_frame(data, self.l2)
        self._theta, self.n_iter_ = minimise(CrossEntropy(data, frame, self.l2))
        theta = _per_class(self._theta)
        self._linear = Affine(theta[:, 1:] @ frame.A, theta[:, 0], frame.centre)
        self.coef_, self.intercept_ = self._linear.coef_and_intercept()
        self._frame = None if self.l2 else frame
        self._keep_columns(frame.kept)

    def _scores(self, X: np.ndarray) -> np.ndarray:
        return self._linear(X)


def _per_class(theta: np.ndarray) -> np.ndarray:
    """From K - 1 rows against the first class, K that sum to 0. Two classes keep their one."""
    if theta.shape[-2] == 1:
        return theta
    theta = np.concatenate([np.zeros_like(theta[..., :1, :]), theta], axis=-2)
    return theta - theta.mean(axis=-2, keepdims=True)
