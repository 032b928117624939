"""Gaussian classifiers: Bayes' rule with a normal density for each class."""

from dataclasses import dataclass
from itertools import cycle
from math import pi, sqrt
from typing import Any, Self

import numpy as np

from lincore.covariances import estimate_covariances
from lincore.data import Data
from lincore.estimator import ProbabilisticClassifier
from lincore.linear import Affine, contrast, with_first
from lincore.moments import Keep
from lincore.parameters import as_classes, as_means, as_priors, given_covariance
from lincore.quadratic import WIDTH, Quadratic
from lincore.triangular import times_lower

FAR = 1e7  # log-scores this large have only nine decimals left
SPREAD_OUT = 1e6  # a class's log-score at the centre, past which LDA looks from each mean


@dataclass(eq=False, kw_only=True)
class Gaussian(ProbabilisticClassifier):
    """What QDA and LDA share: all but how the covariances are estimated."""

    priors: Any = None
    shrinkage: float = 0.0
    ddof: float = 0

    def predict_joint_log_proba(self, X: Any) -> Any:
        """The log-scores: the log of each class's prior times its density, (N, K)."""
        return self._map(self._log_scores, X, np.transpose)

    def mahalanobis(self, X: Any) -> Any:
        """The distance from each class's mean, in that class's standard deviations, (N, K)."""
        return self._map(self._squared_distances, X, lambda squares: np.sqrt(squares).T)

    def _log_scores(self, X: np.ndarray) -> np.ndarray:
        return self._log_peaks[:, None] - 0.5 * self._squared_distances(X)

    def _squared_distances(self, X: np.ndarray) -> np.ndarray:
        """Δ² = ‖A_k (x - μ_k)‖², (K, n)."""
        squares = np.empty((len(self.means_), len(X)))
        for k, A in zip(range(len(self.means_)), cycle(self._A)):
            Z = times_lower(X - self.means_[k] - self._remainders[k], A[None])[:, 0]
            squares[k] = np.einsum("nj,nj->n", Z, Z)
        return squares if self._A.size else squares + 0 * X.sum(axis=1)  # NaN must show

    def _learn(self, data: Data, keep: Keep) -> np.ndarray:
        """Estimate the parameters, and return the covariances."""
        spread, Sigmas, whitenings = estimate_covariances(data, keep, self.shrinkage, self.ddof)
        priors = spread.shares if self.priors is None else as_priors(self.priors, self.classes_)
        moments = spread.moments
        self.means_ = moments.means
        # What rounding took off each mean. It matters under an offset of millions of σ.
        self._remainders = (moments.origins - self.means_) + moments.offsets
        self._set(priors, np.array([whitening.A for whitening in whitenings]), whitenings[0].kept)
        return Sigmas

    def _assume(self, means: Any, covariances: Any, classes: Any, shared: bool) -> np.ndarray:
        """Take the parameters as given, with the classes sorted, and return the covariances."""
        means = as_means(means)
        K, D = means.shape
        Sigmas, A = given_covariance(covariances, 1 if shared else K, D)
        labels = as_classes(classes, K)
        priors = np.full(K, 1 / K) if self.priors is None else as_priors(self.priors, labels)
        order = labels.argsort()
        own = [0] if shared else order
        self._describe(D)
        self.classes_, self.means_, self._remainders = labels[order], means[order], np.zeros((K, D))
        self.priors = None if self.priors is None else priors[order].tolist()
        self._set(priors[order], A[own], np.arange(D))
        return Sigmas[own]

    def _set(self, priors: np.ndarray, A: np.ndarray, kept: np.ndarray) -> None:
        """Keep what prediction needs. A holds each class's whitening matrix, or one for all."""
        self.priors_, self._A, self._width = priors, A, 4 * len(priors)
        self._keep_columns(kept)
        # A_k is triangular, so |2πΣ_k| to the power -½ is a product down its diagonal.
        diagonals = A[:, np.arange(len(kept)), kept]
        self._log_peaks = np.log(priors) + np.log(diagonals / sqrt(2 * pi)).sum(axis=1)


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
        model = cls(priors=priors)
        with np.errstate(all="ignore"):  # as in `fit`
            model.covariances_ = model._assume(means, covariances, classes, shared=False)
            model._multiply_out()
        return model

    def decision_function(self, X: Any) -> Any:
        """The log-scores, (N, K); for two classes the second's minus the first's, (N,)."""
        if len(self.classes_) == 2:
            return super().decision_function(X)
        return self.predict_joint_log_proba(X)

    def _fit(self, data: Data) -> None:
        self.covariances_ = self._learn(data, "classes")
        self._multiply_out()

    def _multiply_out(self) -> None:
        self._width = len(self.means_) + min(self.means_.size, WIDTH + self.n_features_in_)
        self._quadratic = Quadratic.of_gaussians(
            self._log_peaks, self.means_, self._remainders, self.covariances_, self._A
        )

    def _scores(self, X: np.ndarray) -> np.ndarray:
        if self._quadratic:
            log_odds = self._quadratic(X)
            if abs(log_odds).max(initial=0) < FAR:
                return with_first(log_odds)
        a = self._log_scores(X)
        # Far away, huge squares may be nearly equal. With z₀ for the nearest class,
        # take z² - z₀² as (z - z₀)(z + z₀).
        far, nearest = a.max(axis=0) < -FAR, a.argmax(axis=0)
        for j in np.unique(nearest[far]):
            rows, A_0 = far & (nearest == j), self._A[j]
            R = (X[rows] - self.means_[j]).T
            for k, A in enumerate(self._A):
                dZ = (A - A_0) @ R + (A @ (self.means_[j] - self.means_[k]))[:, None]
                a[k, rows] = self._log_peaks[k] - 0.5 * (dZ * (dZ + 2 * A_0 @ R)).sum(axis=0)
        return a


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

    @classmethod
    def from_parameters(
        cls, means: Any, covariance: Any, priors: Any = None, classes: Any = None
    ) -> Self:
        """The model with known means (K, D), covariance (D, D) and priors (equal by default).

        For one feature, K means and a variance will do.
        """
        model = cls(priors=priors)
        with np.errstate(all="ignore"):  # as in `fit`
            model.covariance_ = model._assume(means, [covariance], classes, shared=True)[0]
            model._linearise()
        return model

    def _fit(self, data: Data) -> None:
        self.covariance_ = self._learn(data, "pooled")[0]
        self._linearise()

    def _linearise(self) -> None:
        self._linear = self._linear_about(self.priors_ @ self.means_)
        self.coef_, self.intercept_ = self._linear.coef_and_intercept()
        self._is_spread_out = len(self.means_) > 2 and self._linear.at_centre.min() < -SPREAD_OUT

    def _linear_about(self, centre: np.ndarray) -> Affine:
        """The log-scores without their shared quadratic term, with x measured from `centre`."""
        A, means = self._A[0], self.means_ - centre + self._remainders
        M = means @ A.T
        W = M @ A
        b = np.log(self.priors_) - 0.5 * np.vecdot(M, M)
        return Affine(contrast(W), contrast(b), centre)

    def _scores(self, X: np.ndarray) -> np.ndarray:
        a = self._linear(X)
        if self._is_spread_out:
            # Huge scores round away the differences between neighbours: look again from nearby.
            nearest = a.argmax(axis=0)
            for k in np.unique(nearest):
                a[:, nearest == k] = self._linear_about(self.means_[k])(X[nearest == k])
        return a
