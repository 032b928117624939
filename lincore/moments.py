"""Counts, means and scatter: all that the Gaussian models need to know about the rows."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np

from lincore.data import Block, Data
from lincore.inputs import Names, require_memory, require_setting
from lincore.labels import union

Keep = Literal["classes", "pooled", "diagonal"]  # scatters of shape (K, D, D), (1, D, D) or (1, D)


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
    origins: np.ndarray  # values from each class's rows: about them, a constant column is exactly 0
    offsets: np.ndarray  # mean - origin, which keeps the digits that a large mean would round off
    scatters: np.ndarray
    names: Names = None  # of the columns, if they came in a frame

    @classmethod
    def from_data(cls, X: Any, y: Any = None, sample_weight: Any = None) -> "ClassMoments":
        """The moments of X, (N, D), in the classes y; without y, in one class."""
        with np.errstate(all="ignore"):
            return sum_moments(Data(X, y, sample_weight, y is not None or callable(X)), "classes")

    @property
    def means(self) -> np.ndarray:
        """(K, D)."""
        return self.origins + self.offsets

    @cached_property
    def squares(self) -> np.ndarray:
        """The diagonal of the summed scatter, (D,)."""
        S = self.scatters
        return (S if S.ndim == 2 else S.diagonal(axis1=1, axis2=2)).sum(axis=0)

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
        scatters = _squared(between, a.scatters.shape) + a.scatters + b.scatters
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
    """One pass over the data."""
    classes, names, K, D = data.classes, data.names, data.K, data.D
    shape = {"classes": (K, D, D), "pooled": (1, D, D), "diagonal": (1, D)}[keep]
    if keep != "diagonal":
        require_room(shape[0], D)

    def of_block(block: Block) -> ClassMoments:
        counts, origins, offsets = np.zeros(K), np.zeros((K, D)), np.zeros((K, D))
        scatters, ones = np.zeros(shape), np.ones(len(block.X))
        for k, X, r in block.by_class():
            counts[k] = count = len(X) if r is None else r.sum()
            origins[k] = origin = _near_the_mean(X, r)
            X -= origin
            offsets[k] = np.dot(ones[: len(X)] if r is None else r, X) / count
            if r is not None:
                X *= np.sqrt(r)[:, None]
            scatters[k % len(scatters)] += gram(X, diagonal=keep == "diagonal")
        # The squares were taken about the origins, which are too near the means for this to cancel.
        scatters -= _squared(offsets * np.sqrt(counts)[:, None], shape)
        return ClassMoments(classes, counts, origins, offsets, scatters, names)

    # Enough rows of each class that the products outweigh merging them.
    min_rows = 1 if keep == "diagonal" else max(K, 4) * max(256, 2 * D)
    moments: ClassMoments = data.sum(of_block, min_rows=min_rows)
    if not (finite := np.isfinite(moments.squares)).all():
        data.refuse_non_finite(int(finite.argmin()))
    return moments


def _near_the_mean(X: np.ndarray, r: np.ndarray | None) -> np.ndarray:
    """Each column's median over five rows or so, spread evenly through the weight."""
    if r is None:
        few = X[:: len(X) // 5 + 1].copy()
    else:
        passed = r.cumsum()
        few = X[passed.searchsorted(passed[-1] * np.arange(0.1, 1, 0.2))]
    few.sort(axis=0)
    return few[len(few) // 2]


def _squared(V: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """vvᵀ for each class's row v of V, kept as scatters of this shape are."""
    return np.einsum("ki,kj->kij", V, V) if shape[0] > 1 else gram(V, len(shape) == 2)[None]


def require_room(matrices: int, D: int) -> None:
    remedy = "Use LogisticRegression(l2=...), which needs no such matrix, or fewer features."
    require_memory(matrices * D * D, f"Covariance matrices for {D:,} features", remedy)


def gram(X: np.ndarray, diagonal: bool = False) -> np.ndarray:
    """XᵀX, or only its diagonal."""
    return np.einsum("nj,nj->j", X, X) if diagonal else np.dot(X.T, X)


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
