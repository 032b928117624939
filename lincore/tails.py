"""Remedies for a Gaussian classifier's certainty far from its data."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from lincore._rows.checks import finite, given_box, require_setting
from lincore._rows.data import Data
from lincore._rows.labels import with_new_class
from lincore._rows.rowwise import rowwise
from lincore._summaries.redundancy import Plane
from lincore.errors import OutOfRangeError
from lincore.estimator import ProbabilisticClassifier
from lincore.gaussian import LDA, QDA


@dataclass(eq=False)
class Remedy(ProbabilisticClassifier):
    """Fits a copy of a QDA or an LDA, and changes what it says in the tails."""

    model: QDA | LDA

    def _fit(self, data: Data) -> None:
        if not isinstance(self.model, QDA | LDA):
            raise ValueError(f"model must be a QDA() or an LDA(), not {self.model!r}.")
        self.model_ = deepcopy(self.model)._fit_data(data)
        self.ignored_columns_ = self.model_.ignored_columns_
        # The Gaussians have no width across an ignored column, so off this plane they are 0.
        self._plane = Plane.of(self.model_)


@dataclass(eq=False)
class Bounded(Remedy):
    """A remedy with a uniform density, which exists only inside a box."""

    bounds: Any

    @rowwise
    def predict_joint_log_proba(self, X: Any) -> Any:
        """The log of each class's prior times its density, one column for each of `classes_`."""
        return self._scores(X)

    def _fit(self, data: Data) -> None:
        super()._fit(data)
        self.low_, self.high_, sides = given_box(
            self.bounds, data.D, data.names, self.ignored_columns_
        )
        self._log_uniform = -np.log(sides).sum()  # ln(1 / V)

    def _gaussian_scores(self, X: np.ndarray) -> np.ndarray:
        outside = (finite(X) < self.low_) | (self.high_ < X)
        if outside.any():
            n = outside.any(axis=1).argmax()
            raise OutOfRangeError(
                f"The point {X[n].tolist()} is outside the bounds, where the uniform density "
                "is 0 and the Gaussian tails would decide again. Widen the bounds or leave it out."
            )
        a = self.model_._log_scores(X)
        a[self._plane.misses(X)] = -np.inf
        return a


@dataclass(eq=False)
class UniformFloor(Bounded):
    r"""Mixes a uniform density into every class, so that far from the data the prior returns.

    $$
    s_k(\mathbf{x}) = \pi_k \left[ (1 - \varepsilon)\,
    \mathcal{N}(\mathbf{x}; \boldsymbol{\mu}_k, \boldsymbol{\Sigma}_k) + \varepsilon / V \right]
    $$

    Outside the box of volume V it raises `OutOfRangeError`. A prediction costs $O(KD^2)$.
    Derivation: [chapter 2](../../course/02-second-boundary.md).

    Args:
        model: A `QDA` or `LDA`. The fitted copy is `model_`.
        bounds: `(low, high)`, each one number or one for each feature.
        weight: The uniform density's share ε.

    Examples:
        >>> import lincore
        >>> model = lincore.UniformFloor(lincore.QDA(), bounds=(-10, 10))
        >>> print(model.fit(*lincore.datasets.fourteen_points()).predict_proba([5]).round(3))
        [[0.714 0.286]]
    """

    weight: float = 0.01

    def _fit(self, data: Data) -> None:
        self._share = _share("weight", self.weight)
        super()._fit(data)

    def _scores(self, X: np.ndarray) -> np.ndarray:
        floor = np.log(self._share * self.model_.priors_) + self._log_uniform
        return np.logaddexp(np.log1p(-self._share) + self._gaussian_scores(X), floor)


@dataclass(eq=False)
class OutlierClass(Bounded):
    r"""Adds a class with a uniform density, which wins wherever the others are unlikely.

    $$
    s_k(\mathbf{x}) = (1 - \varepsilon)\, \pi_k\,
    \mathcal{N}(\mathbf{x}; \boldsymbol{\mu}_k, \boldsymbol{\Sigma}_k), \qquad
    s_\text{outlier}(\mathbf{x}) = \varepsilon / V
    $$

    Outside the box of volume V it raises `OutOfRangeError`. A prediction costs $O(KD^2)$.
    Derivation: [chapter 2](../../course/02-second-boundary.md).

    Args:
        model: A `QDA` or `LDA`. The fitted copy is `model_`.
        bounds: `(low, high)`, each one number or one for each feature.
        prior: The new class's prior ε.
        label: Its label, of the same type as the others. By default "outlier" among words, and
            among numbers one more than the largest. `classes_` stays sorted.

    Examples:
        >>> import lincore
        >>> model = lincore.OutlierClass(lincore.QDA(), bounds=(-10, 10))
        >>> print(model.fit(*lincore.datasets.fourteen_points()).predict([0.2, 5]))
        [1 3]
    """

    prior: float = 0.01
    label: Any = None

    def _fit(self, data: Data) -> None:
        self._share = _share("prior", self.prior)
        self.classes_, self._place = with_new_class(data.classes, self.label)
        super()._fit(data)

    def _scores(self, X: np.ndarray) -> np.ndarray:
        a = np.log1p(-self._share) + self._gaussian_scores(X)
        outlier = np.log(self._share) + self._log_uniform
        return np.insert(a, self._place, outlier, axis=1)


@dataclass(eq=False)
class RefuseFar(Remedy):
    r"""Predicts as the model does, but raises `OutOfRangeError` far from every class.

    $$
    \text{refuse} \iff \min_k \Delta_k(\mathbf{x}) > \text{distance}
    $$

    A prediction costs $O(KD^2)$. Derivation: [chapter 2](../../course/02-second-boundary.md).

    Args:
        model: A `QDA` or `LDA`. The fitted copy is `model_`.
        distance: The largest Mahalanobis distance to answer at. A typical row lies √D from its
            mean, so the default is √D + 3: on one feature, four standard deviations.

    Examples:
        >>> import lincore
        >>> model = lincore.RefuseFar(lincore.QDA()).fit(*lincore.datasets.fourteen_points())
        >>> print(model.too_far([0.6, 3.5]))
        [False  True]
    """

    distance: float | None = None

    @rowwise
    def decision_function(self, X: Any) -> Any:
        """The model's own."""
        return self.model_.decision_function(self._accepted(X))

    @rowwise
    def too_far(self, X: Any) -> Any:
        """Whether each row would be refused, (N,)."""
        return self._nearest(X) > self.distance_

    def _fit(self, data: Data) -> None:
        super()._fit(data)
        typical = (data.D - len(self.ignored_columns_)) ** 0.5
        self.distance_ = typical + 3 if self.distance is None else self.distance
        require_setting("distance", self.distance_, 0)

    def _nearest(self, X: np.ndarray) -> np.ndarray:
        Delta = np.sqrt(self.model_._squared_distances(X).min(axis=1))
        return np.where(self._plane.misses(X), np.inf, Delta)

    def _scores(self, X: np.ndarray) -> np.ndarray:
        return self.model_._scores(self._accepted(X))

    def _accepted(self, X: np.ndarray) -> np.ndarray:
        nearest = self._nearest(X)
        far = nearest > self.distance_
        if far.any():
            n = far.argmax()
            raise OutOfRangeError(
                f"The point {X[n].tolist()} is {nearest[n]:.3g} standard deviations from the "
                f"nearest class, over the limit of {self.distance_:.3g}. "
                "Leave out the rows where too_far(X) is true."
            )
        return X


def _share(name: str, value: float) -> float:
    require_setting(name, value, 0, 1)
    if value in (0, 1):
        raise ValueError(f"{name} must lie strictly between 0 and 1, not {value}.")
    return value
