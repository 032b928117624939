"""Naive Bayes: within a class, the features are taken to be independent."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lincore._rows.checks import (
    finite,
    given_priors,
    require_both_values,
    require_setting,
    zeros_and_ones,
)
from lincore._rows.data import Data
from lincore._rows.one_block import Block
from lincore._rows.rounding import Means
from lincore._summaries.covariances import Covariances, require_spread
from lincore._summaries.scoring import Quadratic, QuadraticScorer
from lincore.estimator import ProbabilisticClassifier
from lincore.gaussian import Gaussian, log_determinant, qda_log_odds
from lincore.linear import Affine, contrast


@dataclass(eq=False, kw_only=True)
class GaussianNB(Gaussian):
    r"""QDA with diagonal covariances: a Gaussian for each feature in each class.

    $$
    a_k(\mathbf{x}) = \ln \pi_k - \tfrac12 \sum_j \left[ \ln(2\pi\sigma_{kj}^2)
    + \frac{(x_j - \mu_{kj})^2}{\sigma_{kj}^2} \right]
    $$

    No hidden floor is put under the variances.
    Fitting costs $O(ND)$ and a prediction $O(KD)$.
    Derivation: [chapter 15](../../course/15-naive-bayes.md).

    Args:
        priors: As for `QDA`.
        shrinkage: From 0 to 1: how far each variance moves towards the feature's pooled one.
        ddof: As for `QDA`.

    Attributes:
        priors_: (K,).
        means_: (K, D).
        variances_: (K, D), after shrinkage.

    Examples:
        >>> import lincore
        >>> X, y = lincore.datasets.fourteen_points()
        >>> print(lincore.GaussianNB().fit(X, y).predict_proba([0.6]).round(4))
        [[0.6305 0.3695]]
    """

    _diagonal = True  # QDA's estimates and log-scores, with only the variances of each Σ_k

    def _adopt(self, pi: np.ndarray, mu: Means, Sigma: Covariances) -> None:
        variances, kept = Sigma.matrices, Sigma.summary.varying  # a constant column has no say
        require_spread(Sigma.summary, variances)
        self.priors_, self.means_, self.variances_, self._mu = pi, mu.rounded, variances, mu
        self._P = np.zeros(variances.shape)
        self._P[:, kept] = 1 / variances[:, kept]  # the precisions
        self._log_det = log_determinant(np.sqrt(self._P[:, kept]))  # Σ_j ln(2πσ_kj²)
        self._keep_columns(kept)
        self._quadratic_scorer = QuadraticScorer(self.means_, variances, self._P)
        self._width += self.n_features_in_

    def _squared_distances(self, X: np.ndarray) -> np.ndarray:
        """Δ_k² = Σ_j (x_j - μ_kj)² / σ_kj²."""
        squares = [(X - mu) ** 2 @ P for mu, P in zip(self._mu, self._P, strict=True)]
        return finite(np.transpose(squares))

    def _log_odds(self, centre: np.ndarray, j: int) -> Quadratic:
        mu = self._mu - centre
        return Quadratic(*qda_log_odds(self.priors_, mu, self._P, self._log_det, j), centre)

    def _scores(self, X: np.ndarray) -> np.ndarray:
        return self._quadratic_scorer(X, self._log_odds, self._log_scores)


def bernoulli_weights(
    pi: np.ndarray, mu: np.ndarray, not_mu: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """ln π + Σ_j [x_j ln μ_j + (1 - x_j) ln(1 - μ_j)] as wᵀx + b, for each class."""
    w = np.log(mu) - np.log(not_mu)
    b = np.log(pi) + np.log(not_mu).sum(axis=1)
    return w, b


@dataclass(eq=False, kw_only=True)
class BernoulliNB(ProbabilisticClassifier):
    r"""Naive Bayes for features that are 0 or 1, such as whether a message holds a word.

    $$
    \begin{aligned}
    \mu_{kj} &= \frac{N_{kj} + \alpha}{N_k + 2\alpha}, \\
    a_k(\mathbf{x}) &= \ln \pi_k + \sum_j x_j \ln \mu_{kj} \\
    &\quad + \sum_j (1 - x_j) \ln(1 - \mu_{kj})
    \end{aligned}
    $$

    $N_{kj}$ rows of class $k$ have a 1 in column $j$. Any value but 0 or 1 is refused.
    Fitting costs $O(NDK)$ and a prediction $O(KD)$.
    Derivation: [chapter 15](../../course/15-naive-bayes.md).

    Args:
        alpha: The imagined count α of each value in each class; 1 is Laplace smoothing.
        priors: As for `QDA`.

    Attributes:
        priors_: (K,).
        means_: (K, D), the smoothed probability of a 1.
        coef_: (1, D) for two classes; otherwise (K, D).
        intercept_: (1,) or (K,).

    Examples:
        >>> import lincore
        >>> model = lincore.BernoulliNB().fit([1, 1, 0, 0], ["spam", "spam", "ham", "ham"])
        >>> print(model.means_.ravel(), model.predict_proba([1]))
        [0.25 0.75] [[0.25 0.75]]
    """

    alpha: float = 1.0
    priors: Any = None

    def _fit(self, data: Data) -> None:
        alpha, names = self.alpha, data.names
        require_setting("alpha", alpha, 0)

        def count(rows: Block) -> tuple[np.ndarray, np.ndarray]:
            T = rows.weighted(rows.targets)
            return T.sum(axis=0)[:, None], np.dot(T.T, zeros_and_ones(rows.X, names))

        N, ones = data.sum(count, extra=data.K)  # N_k and N_kj
        zeros = np.maximum(N - ones, 0)  # sums of weights can round below 0
        require_both_values(ones + alpha, zeros + alpha, self.classes_, names)
        pi = given_priors(self.priors, self.classes_, default=N.ravel() / N.sum())
        mu = (ones + alpha) / (N + 2 * alpha)
        w, b = bernoulli_weights(pi, mu, not_mu=(zeros + alpha) / (N + 2 * alpha))
        self.priors_, self.means_ = pi, mu
        self._adopt_weights(Affine(contrast(w), contrast(b)))

    def _scores(self, X: np.ndarray) -> np.ndarray:
        return self._linear(zeros_and_ones(X, self._names))
