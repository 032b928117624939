"""Logistic and softmax regression.

In the formulas, `rows.X` holds the rows x̃ with a leading 1, and `w` has a row of weights
for each class but the first. That class's score is 0, so for two classes softmax is the sigmoid.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from lincore._rows.checks import require_setting
from lincore._rows.data import Data
from lincore._rows.one_block import Block
from lincore._rows.sums import gram, side_by_side, with_diagonal_blocks
from lincore._solver.objective import Formulas, Objective
from lincore._solver.optimum import Optimum
from lincore._summaries.given import given_weights
from lincore.estimator import ProbabilisticClassifier
from lincore.gaussian import lda_weights
from lincore.linear import balanced, with_first_class
from lincore.newton import minimise
from lincore.probabilities import Softmax


def loss_and_gradient(w: np.ndarray, rows: Block) -> tuple[float, np.ndarray]:
    """E = -Σ t ln p and ∇E = Σ (p - t) x̃.

    Two classes have t = (1 - y, y), so E = -Σ [y ln p + (1 - y) ln(1 - p)] and
    ∇E = Σ (p - y) x̃.
    """
    X, T = rows.X, rows.targets
    P = Softmax(with_first_class(X @ w.T))  # for two classes, p = σ(w̃ᵀx̃)
    E = -rows.weighted(T * P.log).sum()
    gradient = rows.weighted((P - T)[:, 1:]).T @ X
    return E, gradient


def hessian(w: np.ndarray, rows: Block) -> np.ndarray:
    """H = Σ p (1 - p) x̃x̃ᵀ for each class, and between two classes -Σ p_j p_k x̃x̃ᵀ."""
    X, P = rows.X, Softmax(with_first_class(rows.X @ w.T))
    p, not_p = P.p[:, 1:], P.complement[:, 1:]
    curvatures = rows.weighted(p * not_p)
    own = [gram(X, c) for c in curvatures.T]  # gram(X, c) is Σ c x̃x̃ᵀ
    if len(own) == 1:  # two classes
        return own[0]
    between = -gram(side_by_side(p, X), rows.weights)  # the rows [p₁x̃, p₂x̃, …]
    return with_diagonal_blocks(between, own)


def penalty(w: np.ndarray, l2: float) -> tuple[float, np.ndarray]:
    """½ λ ‖w‖² and its gradient λw, for weights without their intercept."""
    every_class = balanced(w)  # for two classes, w itself; for more, no class is special
    return 0.5 * l2 * np.vdot(every_class, every_class), l2 * every_class[-len(w) :]


@dataclass(eq=False, kw_only=True)
class LogisticRegression(ProbabilisticClassifier):
    r"""Fits linear log-odds by maximum likelihood; softmax for more than two classes.

    $$
    E = -\sum_n r_n \sum_k t_{nk} \ln p_{nk} + \tfrac{\lambda}{2} \lVert \mathbf{w} \rVert^2,
    \qquad p_{nk} = \frac{e^{a_k(\mathbf{x}_n)}}{\sum_j e^{a_j(\mathbf{x}_n)}}
    $$

    Where no minimum exists, `fit` raises `SeparationError`. It whitens the features once, in
    $O(ND^2)$ (very wide data with a penalty are only rescaled), then takes steps of $O(NDK)$,
    on large data with only an occasional Hessian.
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

    @classmethod
    def from_parameters(cls, coef: Any, intercept: Any, classes: Any = None) -> Self:
        """The model with known weights: (D,) or (1, D) for two classes, and otherwise (K, D)."""
        classes, linear = given_weights(coef, intercept, classes)
        model = cls()
        model._describe(linear.W.shape[1], classes)
        model._adopt_weights(linear)
        model._optimum = None
        return model._sealed()

    @np.errstate(all="ignore")
    def standard_errors(self, X: Any, sample_weight: Any = None) -> np.ndarray:
        """The roots of the diagonal of H⁻¹, given the rows and weights of the fit.

        Other rows are refused, but for whole copies of those, which show what more data would do.
        The intercept's comes first: (1 + D,), or (K, 1 + D) for softmax. Ignored columns get NaN.
        """
        data = self._read(X, None, sample_weight, labelled=False)
        if self._optimum is None:
            raise ValueError("Standard errors need a fit with l2=0: a penalty biases the weights.")
        H = self._optimum.curvature(hessian, data)  # the Hessian at the minimum
        errors = np.sqrt(H.diagonal_of_inverse())
        errors[:, 1 + self.ignored_columns_] = np.nan
        return errors[0] if len(errors) == 1 else errors

    def _fit(self, data: Data) -> None:
        require_setting("l2", self.l2, 0)
        formulas = Formulas(loss_and_gradient, hessian, penalty)
        E = Objective.of(formulas, data, self.l2)  # their sums over all the rows
        guess = lda_weights(*E.frame.gaussians())  # LDA's boundary is a good place to start
        w, self.n_iter_ = minimise(E, E.start(*guess))
        self._adopt_weights(E.frame.affine(w))
        self._keep_columns(E.frame.kept)
        self._optimum = None if self.l2 else Optimum.of(w, E.frame, (data.N, data.weight))

    def _scores(self, X: np.ndarray) -> np.ndarray:
        return self._linear(X)
