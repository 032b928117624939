"""Counts, means and scatter: all that the Gaussian models need to know about the rows."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from lincore._rows.checks import degrees_of_freedom, require_room
from lincore._rows.data import Data
from lincore._rows.labels import union
from lincore._rows.rounding import Means
from lincore._rows.sums import Shape, about_origins, diagonals, fraction, outer
from lincore._rows.tables import Names


@dataclass(frozen=True, eq=False)
class ClassMoments:
    r"""Each class's count, mean and scatter, in a form that merges without losing digits.

    $$
    \mathbf{S}_k = \sum_{n:\,y_n = k} r_n
    (\mathbf{x}_n - \boldsymbol{\mu}_k)(\mathbf{x}_n - \boldsymbol{\mu}_k)^\top
    $$

    Summing costs $O(ND^2)$ and `a + b` costs $O(KD^2)$.
    Derivation: [chapter 11](../../course/11-cost.md).

    Attributes:
        classes: The sorted labels, (K,).
        counts: Rows, or sums of weights, (K,).
        scatters: (K, D, D).

    Examples:
        >>> import lincore
        >>> a = lincore.ClassMoments.from_data([1, 2, 10], ["u", "u", "v"])
        >>> b = lincore.ClassMoments.from_data([6], ["u"])
        >>> print((a + b).means.ravel(), (a + b).scatters.ravel())
        [ 3. 10.] [14.  0.]
    """

    classes: np.ndarray
    counts: np.ndarray
    origins: np.ndarray  # a point near each mean, from which the class's rows are measured
    offsets: np.ndarray  # mean - origin
    scatters: np.ndarray
    names: Names = None  # of the columns, if they came in a frame

    @classmethod
    def from_data(cls, X: Any, y: Any = None, sample_weight: Any = None) -> "ClassMoments":
        """The moments of X, (N, D), in the classes y; without y, in one class."""
        with np.errstate(all="ignore"):
            data = Data(X, y, sample_weight, labelled=y is not None or callable(X))
            require_room(data.K, data.D)
            return sum_moments(data, (data.K, data.D, data.D))

    @property
    def means(self) -> np.ndarray:
        """(K, D)."""
        return self.origins + self.offsets

    def covariances(self, ddof: float = 0) -> np.ndarray:
        """Each scatter divided by its count less `ddof`, (K, D, D)."""
        return self.scatters / degrees_of_freedom(self.counts, ddof)[:, None, None]

    def pooled_covariance(self, ddof: float = 0) -> np.ndarray:
        """The summed scatter divided by N less K times `ddof`, (D, D)."""
        return self.scatters.sum(axis=0) / degrees_of_freedom(self.counts, ddof, pooled=True)

    def __add__(self, other: Self) -> "ClassMoments":
        if not isinstance(other, ClassMoments):
            return NotImplemented
        return merge(*_aligned(self, other))

    @property
    def _mu(self) -> Means:
        return Means(self.origins, self.offsets)

    def _with(self, N: np.ndarray, mu: Means, S: np.ndarray) -> "ClassMoments":
        return ClassMoments(self.classes, N, mu.rounded, mu.remainder, S, self.names)


def mean_and_scatter(
    N: np.ndarray, total: np.ndarray, products: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """From each class's count, Σ x and Σ xxᵀ, with x measured from a point near the class."""
    mu = total / N[:, None]
    correction = outer(mu, weights=N, shape=products.shape)  # N μμᵀ
    S = products - correction  # Σ (x - μ)(x - μ)ᵀ = Σ xxᵀ - N μμᵀ
    return mu, S


def sum_moments(data: Data, shape: Shape) -> ClassMoments:
    """The moments of each chunk, merged. `shape` says how much of the scatters to keep."""

    def of_chunk(chunk: Data) -> ClassMoments | None:
        found = about_origins(chunk, shape, mean_and_scatter)
        return None if found is None else ClassMoments(chunk.classes, *found, chunk.names)

    moments: ClassMoments = data.sum_parts(of_chunk)
    data.require_finite_squares(diagonals(moments.scatters).sum(axis=0))
    return moments


def merge(a: ClassMoments, b: ClassMoments) -> ClassMoments:
    """The moments of two chunks together, for all the classes at once."""
    N = a.counts + b.counts
    share = fraction(b.counts, N)  # N_b / N
    delta = b._mu - a._mu
    mu = a._mu + share[:, None] * delta
    S = a.scatters + b.scatters + outer(delta, a.counts * share, a.scatters.shape)
    return a._with(N, mu, S)


def _aligned(a: ClassMoments, b: ClassMoments) -> tuple[ClassMoments, ClassMoments]:
    """Both over the classes of either. Where one lacks a class, it takes the other's origin."""
    if a.origins.shape[1] != b.origins.shape[1]:
        raise ValueError("These moments have different numbers of features.")
    if a.names and b.names and a.names != b.names:
        raise ValueError(f"The columns {b.names} differ from those of {a.names}.")
    classes = union(a.classes, b.classes)

    def padded(moments: ClassMoments) -> ClassMoments:
        fields: dict[str, Any] = {"classes": classes, "names": a.names or b.names}
        for name in ("counts", "origins", "offsets", "scatters"):
            fields[name] = values = getattr(moments, name)
            if len(moments.classes) < len(classes):
                fields[name] = np.zeros((len(classes), *values.shape[1:]))
                fields[name][np.searchsorted(classes, moments.classes)] = values
        return ClassMoments(**fields)

    a, b = padded(a), padded(b)
    origins = np.where(a.counts[:, None] > 0, a.origins, b.origins)
    return replace(a, origins=origins), b
