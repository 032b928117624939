"""Counts, means and scatter: all that the Gaussian models need to know about the rows."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Literal, Self

import numpy as np

from lincore.data import Block, Data
from lincore.inputs import Names, require_memory, require_setting
from lincore.labels import union

Keep = Literal["classes", "pooled", "diagonal"]  # scatters of shape (K, D, D), (1, D, D) or (1, D)
MAX_CANCELLED = 256  # a mean may lie 16 standard deviations from its origin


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
            return sum_moments(Data(X, y, sample_weight, y is not None or callable(X)), "classes")

    @property
    def means(self) -> np.ndarray:
        """(K, D)."""
        return self.origins + self.offsets

    @cached_property
    def squares(self) -> np.ndarray:
        """The diagonal of the summed scatter, (D,)."""
        return _diagonals(self.scatters).sum(axis=0)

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
    if keep != "diagonal":
        require_room(data.K if keep == "classes" else 1, data.D)
    moments: ClassMoments = data.sum_parts(partial(_moments_in_memory, keep))
    if not (finite := np.isfinite(moments.squares)).all():
        data.refuse_non_finite(int(finite.argmin()))
    return moments


def _moments_in_memory(keep: Keep, data: Data) -> ClassMoments | None:
    """S = Σ r ddᵀ - N d̄d̄ᵀ with d = x - origin, which is accurate if the origin is near the mean."""
    K, D = data.K, data.D
    shape = {"classes": (K, D, D), "pooled": (1, D, D), "diagonal": (1, D)}[keep]
    # Enough rows of each class that the products outweigh adding them up.
    min_rows = 1 if keep == "diagonal" else max(K, 4) * max(256, 2 * D)
    origins = _first_origin(data)[None].repeat(K, axis=0)
    for _ in range(4):
        if not (totals := data.sum(partial(_sums_about, origins, shape), min_rows=min_rows)):
            return None
        counts, sums, products, seen = totals
        offsets = sums / np.where(counts > 0, counts, 1)[:, None]
        excess = _squared(offsets * np.sqrt(counts)[:, None], shape)
        moments = ClassMoments(
            data.classes, counts, origins, offsets, products - excess, data.names
        )
        if not (_diagonals(excess) > MAX_CANCELLED * _diagonals(moments.scatters)).any():
            break
        # Start again from the means. A constant needs its own value, not one a rounding away.
        values, means = np.fmax.reduce(seen), moments.means
        origins = np.where(abs(values - means) <= 1e-9 * abs(offsets), values, means)
    return moments


def _first_origin(data: Data) -> np.ndarray:
    """Each column's median in a sample, or 0 if that is as good, since it spares a subtraction."""
    few = np.sort(data.sample(16), axis=0)
    if len(few) == 0:
        return np.zeros(data.D)
    median, tail = few[len(few) // 2], len(few) // 16
    if not data.is_one_block and (abs(median) <= 2 * (few[-1 - tail] - few[tail])).all():
        return np.zeros(data.D)
    return median


def _sums_about(origins: np.ndarray, shape: tuple[int, ...], block: Block) -> tuple[Any, ...]:
    """Σ r, Σ r d and Σ r ddᵀ in each class, and one of its rows."""
    counts, sums, products = np.zeros(len(origins)), np.zeros(origins.shape), np.zeros(shape)
    ones, seen, is_shifted = np.ones(len(block.X)), sums + np.nan, np.count_nonzero(origins)
    for k, X, r in block.by_class():
        seen[k] = X[0]
        if is_shifted:
            X -= origins[k]
        counts[k] = len(X) if r is None else r.sum()
        sums[k] = np.dot(ones[: len(X)] if r is None else r, X)
        if r is not None:
            X *= np.sqrt(r)[:, None]
        products[k % shape[0]] += gram(X, diagonal=len(shape) == 2)
    return counts, sums, products, [seen]


def _diagonals(scatters: np.ndarray) -> np.ndarray:
    return scatters if scatters.ndim == 2 else scatters.diagonal(0, 1, 2)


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
