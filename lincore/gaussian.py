"""Gaussian classifiers: Bayes' rule with a normal density for each class."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from lincore._rows.checks import degrees_of_freedom, finite, given_priors, require_setting
from lincore._rows.data import Data
from lincore._rows.rounding import Means
from lincore._rows.rowwise import rowwise
from lincore._rows.sums import times
from lincore._summaries.covariances import Covariances, scatters
from lincore._summaries.given import given_gaussians, names_of_means
from lincore._summaries.scoring import LinearScorer, Quadratic, QuadraticScorer
from lincore._summaries.summary import Summary
from lincore._summaries.whitening import Invertible
from lincore.estimator import ProbabilisticClassifier
from lincore.linear import Affine


def estimate_covariance(
    data: Data, gamma: float | None, ddof: float, pooled: bool, diagonal: bool = False
) -> tuple[Summary, Covariances]:
    """Each class's Σ_k, or the pooled Σ, shrunk by γ. Maximum likelihood has γ = ddof = 0."""
    summary, S = scatters(data, gamma, ddof, pooled, diagonal)  # each S_k, or their sum S_W
    Sigma = S / degrees_of_freedom(summary.N, ddof, pooled)  # S_k / N_k, or S_W / N
    if gamma:
        target = S.pooled_diagonal() / degrees_of_freedom(summary.N, ddof, pooled=True)
        Sigma = ((1 - gamma) * Sigma).plus_diagonal(gamma * target)  # (1 - γ) Σ_k + γ diag(Σ)
    return summary, Sigma


def squared_distance(X: np.ndarray, mu: Means, A: np.ndarray) -> np.ndarray:
    """Δ² = ‖z‖² for each row, where z = A (x - μ)."""
    Z = (X - mu) @ A.T
    return np.vecdot(Z, Z)


def log_determinant(A_diagonal: np.ndarray) -> np.ndarray:
    """ln |2πΣ|, where Σ⁻¹ = AᵀA. A is triangular, so |A| is the product of its diagonal."""
    D = A_diagonal.shape[-1]
    return D * np.log(2 * np.pi) - 2 * np.log(A_diagonal).sum(axis=-1)


def qda_log_odds(
    pi: np.ndarray, mu: np.ndarray, P: np.ndarray, log_det: np.ndarray, j: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The quadratic, linear and constant terms of a_k - a_j, for each class k."""
    w = times(P, mu)  # w_k = P_k μ_k
    b = -0.5 * np.vecdot(w, mu) - 0.5 * log_det + np.log(pi)
    return 0.5 * (P[j] - P), w - w[j], b - b[j]


def lda_weights(
    pi: np.ndarray,
    mu: np.ndarray,
    Sigma: Invertible,
) -> tuple[np.ndarray, np.ndarray]:
    """The w and b of the log-odds; for more classes, those of each one's score."""
    if len(pi) == 2:
        w = Sigma.solve(mu[1] - mu[0])
        b = -0.5 * w @ (mu[1] + mu[0]) + np.log(pi[1] / pi[0])
        return np.array([w]), np.array([b])
    w = Sigma.solve(mu)  # w_k = Σ⁻¹ μ_k
    b = np.log(pi) - 0.5 * np.vecdot(w, mu)
    return w, b


@dataclass(eq=False, kw_only=True)
class Gaussian(ProbabilisticClassifier):
    """What the Gaussian models share. QDA and LDA keep Σ⁻¹ as AᵀA, where A whitens: AΣAᵀ = I."""

    priors: Any = None
    shrinkage: float = 0.0
    ddof: float = 0

    _pooled, _diagonal = False, False

    @rowwise
    def predict_joint_log_proba(self, X: Any) -> Any:
        """The log-scores: the log of each class's prior times its density, (N, K)."""
        return self._log_scores(X)

    @rowwise
    def mahalanobis(self, X: Any) -> Any:
        """The distance from each class's mean, in that class's standard deviations, (N, K)."""
        return np.sqrt(self._squared_distances(X))

    def _fit(self, data: Data) -> None:
        gamma = self.shrinkage
        require_setting("shrinkage", gamma, 0, 1)
        summary, Sigma = estimate_covariance(data, gamma, self.ddof, self._pooled, self._diagonal)
        N, mu = summary.N, summary.mu  # each class's count N_k and mean μ_k, from moments.py
        pi = given_priors(self.priors, self.classes_, default=N / N.sum())
        self._adopt(pi, mu, Sigma)

    def _log_scores(self, X: np.ndarray) -> np.ndarray:
        """a_k = ln π_k - ½ ln |2πΣ_k| - ½ Δ_k²."""
        return np.log(self.priors_) - 0.5 * self._log_det - 0.5 * self._squared_distances(X)

    def _squared_distances(self, X: np.ndarray) -> np.ndarray:
        X, squares = finite(X), []
        for k, mu in enumerate(self._mu):
            A = self._A[0] if self._pooled else self._A[k]
            squares.append(squared_distance(X, mu, A))
        return finite(np.transpose(squares))

    def _adopt(self, pi: np.ndarray, mu: Means, Sigma: Any) -> None:
        whitening = Sigma.whiten()  # A = inv(cholesky(Σ))
        self.priors_, self.means_ = pi, mu.rounded
        self._mu, self._A, self._log_det = mu, whitening.A, log_determinant(whitening.diagonal)
        self._keep_columns(whitening.kept)

    @classmethod
    @np.errstate(all="ignore")
    def _given(cls, means: Any, covariances: Any, priors: Any, classes: Any) -> Self:
        classes, pi, mu, Sigma = given_gaussians(means, covariances, priors, classes, cls._pooled)
        model = cls(priors=None if priors is None else pi.tolist())
        model._describe(mu.rounded.shape[1], classes, names_of_means(means))
        model._adopt(pi, mu, Sigma)
        return model._sealed()


@dataclass(eq=False, kw_only=True)
class QDA(Gaussian):
    r"""Quadratic discriminant analysis: a Gaussian for each class, with its own covariance.

    $$
    a_k(\mathbf{x}) = \ln \pi_k - \tfrac12 \ln |2\pi\boldsymbol{\Sigma}_k| - \tfrac12
    (\mathbf{x} - \boldsymbol{\mu}_k)^\top \boldsymbol{\Sigma}_k^{-1}
    (\mathbf{x} - \boldsymbol{\mu}_k)
    $$

    Fitting costs $O(ND^2 + KD^3)$ and a prediction $O(KD^2)$. Derivation:
    [chapter 1](../../course/01-bayes-rule.md) and [chapter 6](../../course/06-qda-to-lda.md).

    Args:
        priors: K probabilities, in the order of `classes_` or as a dict by label.
            By default, each class's share of the rows.
        shrinkage: From 0 to 1: how far each covariance moves towards the pooled one's diagonal.
        ddof: A scatter is divided by its class's count less this; 0 is maximum likelihood.

    Attributes:
        priors_: (K,).
        means_: (K, D).
        covariances_: (K, D, D), after shrinkage.

    Examples:
        >>> import lincore
        >>> X, y = lincore.datasets.fourteen_points()
        >>> print(lincore.QDA().fit(X, y).predict_proba([0.6]).round(4))
        [[0.6305 0.3695]]
    """

    @classmethod
    def from_parameters(
        cls, means: Any, covariances: Any, priors: Any = None, classes: Any = None
    ) -> Self:
        """The model with known means (K, D), covariances (K, D, D) and priors (equal by default).

        For one feature, K means and K variances will do.
        """
        return cls._given(means, covariances, priors, classes)

    def decision_function(self, X: Any) -> Any:
        """The log-scores, (N, K); for two classes the second's minus the first's, (N,)."""
        if len(self.classes_) == 2:
            return super().decision_function(X)
        return self.predict_joint_log_proba(X)

    def _log_odds(self, centre: np.ndarray, j: int) -> Quadratic:
        """Against class j, with x measured from `centre`."""
        mu, P = self._mu - centre, self._A.mT @ self._A  # P_k = Σ_k⁻¹ = A_kᵀA_k
        return Quadratic(*qda_log_odds(self.priors_, mu, P, self._log_det, j), centre)

    def _scores(self, X: np.ndarray) -> np.ndarray:
        """The multiplied-out log-odds; the log-scores where those would lose digits."""
        return self._quadratic_scorer(X, self._log_odds, self._log_scores)

    def _adopt(self, pi: np.ndarray, mu: Means, Sigma: Any) -> None:
        super()._adopt(pi, mu, Sigma)
        self.covariances_ = Sigma.matrices
        self._quadratic_scorer = QuadraticScorer.of(self.means_, self.covariances_, self._A)
        self._width = self._quadratic_scorer.width


@dataclass(eq=False, kw_only=True)
class LDA(Gaussian):
    r"""Linear discriminant analysis: a Gaussian for each class, all with one covariance.

    $$
    \mathbf{w} = \boldsymbol{\Sigma}^{-1}(\boldsymbol{\mu}_1 - \boldsymbol{\mu}_0), \qquad
    b = -\tfrac12 \mathbf{w}^\top (\boldsymbol{\mu}_1 + \boldsymbol{\mu}_0)
    + \ln \frac{\pi_1}{\pi_0}
    $$

    Fitting costs $O(ND^2 + D^3)$ and a prediction $O(KD)$.
    Derivation: [chapter 6](../../course/06-qda-to-lda.md).

    Args:
        priors: As for `QDA`. They do not reweight the pooled covariance.
        shrinkage: From 0 to 1: how far the covariance moves towards its own diagonal.
        ddof: The pooled scatter is divided by N less K times this; 0 is maximum likelihood.

    Attributes:
        priors_: (K,).
        means_: (K, D).
        covariance_: (D, D), after shrinkage.
        coef_: (1, D) for two classes; otherwise (K, D), about the mean of the classes.
        intercept_: (1,) or (K,).

    Examples:
        >>> import lincore
        >>> model = lincore.LDA().fit(*lincore.datasets.eight_points())
        >>> print(model.coef_, model.intercept_)
        [[ 8. -4.]] [-12.]
    """

    _pooled = True

    @classmethod
    def from_parameters(
        cls, means: Any, covariance: Any, priors: Any = None, classes: Any = None
    ) -> Self:
        """The model with known means (K, D), covariance (D, D) and priors (equal by default).

        For one feature, K means and a variance will do.
        """
        return cls._given(means, covariance, priors, classes)

    def _weights(self, centre: np.ndarray) -> Affine:
        """The log-scores less their shared quadratic term, with x measured from `centre`."""
        w, b = lda_weights(self.priors_, self._mu - centre, Invertible(self._A[0]))
        return Affine.about(centre, w, b)

    def _scores(self, X: np.ndarray) -> np.ndarray:
        return self._linear_scorer(X, self._linear, self._weights)

    def _adopt(self, pi: np.ndarray, mu: Means, Sigma: Any) -> None:
        super()._adopt(pi, mu, Sigma)
        (self.covariance_,) = Sigma.matrices
        self._adopt_weights(self._weights(centre=pi @ self.means_))
        self._linear_scorer = LinearScorer(self.means_)
