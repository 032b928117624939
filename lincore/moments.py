"""Counts, means and scatter: all that the Gaussian models need to know about the rows."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np

from lincore.data import Data
from lincore.inputs import Names, require_memory, require_setting
from lincore.labels import union
from lincore.scatter import diagonals, outer_squares, sum_scatter

Keep = Literal["classes", "pooled", "diagonal"]  # which scatters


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
    origins: np.ndarray  # near each mean: about it, a constant column is exactly 0
    offsets: np.ndarray  # mean - origin, which keeps the digits that a large mean would round off
    scatters: np.ndarray
    names: Names = None  # of the columns, if they came in a frame

    @classmethod
    def from_data(cls, X: Any, y: Any = None, sample_weight: Any = None) -> "ClassMoments":
        """The moments of X, (N, D), in the classes y; without y, in one class."""
        with np.errstate(all="ignore"):
            data = Data(X, y, sample_weight, labelled=y is not None or callable(X))
            return sum_moments(data, "classes")

    @property
    def means(self) -> np.ndarray:
        """(K, D)."""
        return self.origins + self.offsets

    @cached_property
    def squares(self) -> np.ndarray:
        """The diagonal of the summed scatter, (D,)."""
        return diagonals(self.scatters).sum(axis=0)

    def covariances(self, ddof: float = 0) -> np.ndarray:
        """Each scatter divided by its count less `ddof`, (K, D, D)."""
        return self.scatters / degrees_of_freedom(self.counts, ddof)[:, None, None]

    def pooled_covariance(self, ddof: float = 0) -> np.ndarray:
        """The summed scatter divided by N less K times `ddof`, (D, D)."""
        return self.scatters.sum(axis=0) / degrees_of_freedom(self.counts, ddof, pooled=True)

    def __add__(self, other: Self) -> "ClassMoments":
        if not isinstance(other, ClassMoments):
            return NotImplemented
        a, b = self._aligned(other)
        counts = a.counts + b.counts
        share = (b.counts / np.where(counts > 0, counts, 1))[:, None]
        origins = np.where(a.counts[:, None] > 0, a.origins, b.origins)
        delta = ((b.origins - origins) + (b.offsets - a.offsets)) * (share > 0)
        between = delta * np.sqrt(a.counts[:, None] * share)  # its square: Na Nb / N δδᵀ
        scatters = outer_squares(between, a.scatters.shape) + a.scatters + b.scatters
        offsets = a.offsets + share * delta
        return ClassMoments(a.classes, counts, origins, offsets, scatters, a.names or b.names)

    def _aligned(self, other: Self) -> tuple[Self, Self]:
        """Both, over the classes of either."""
        if self.origins.shape[1] != other.origins.shape[1]:
            raise ValueError("These moments have different numbers of features.")
        if self.names and other.names and self.names != other.names:
            raise ValueError(f"The columns {other.names} differ from those of {self.names}.")
        if np.array_equal(self.classes, other.classes):
            return self, other
        classes = union(self.classes, other.classes)

        def padded(moments: Self) -> Self:
            fields: dict[str, Any] = {}
            for name in ("counts", "origins", "offsets", "scatters"):
                values = getattr(moments, name)
                fields[name] = np.zeros((len(classes), *values.shape[1:]))
                fields[name][np.searchsorted(classes, moments.classes)] = values
            return replace(moments, classes=classes, **fields)

        return padded(self), padded(other)


def sum_moments(data: Data, keep: Keep) -> ClassMoments:
    """The moments, with each chunk read once; or a refusal, if they are not finite."""
    K, D = data.K, data.D
    shape = {"classes": (K, D, D), "pooled": (1, D, D), "diagonal": (1, D)}[keep]
    if keep != "diagonal":
        require_room(shape[0], D)

    def of_part(part: Data) -> ClassMoments | None:
        found = sum_scatter(part, shape)
        return None if found is None else ClassMoments(part.classes, *found, part.names)

    moments: ClassMoments = data.sum_parts(of_part)
    finite = np.isfinite(moments.squares)
    if not finite.all():
        data.refuse_non_finite(int(finite.argmin()))
    return moments


def require_room(matrices: int, D: int) -> None:
    remedy = "Use LogisticRegression(l2=...), which needs no such matrix, or fewer features."
    require_memory(matrices * D * D, f"Covariance matrices for {D:,} features", remedy)


def degrees_of_freedom(counts: np.ndarray, ddof: float, pooled: bool = False) -> np.ndarray:
    """What each class's scatter, or their sum, is divided by."""
    require_setting("ddof", ddof, 0)
    divisors = (counts - ddof).sum(keepdims=True) if pooled else counts - ddof
    if divisors.min() <= 0:
        raise ValueError(
            f"ddof={ddof} leaves nothing to divide by: the classes' counts, or sums of weights, "
            f"are {counts.tolist()}. Use ddof=0, or weights that count rows."
        )
    return divisors
