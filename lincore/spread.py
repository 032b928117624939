"""How a training set varies: its covariances, their square roots, and its constant columns."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lincore.data import Block, Data
from lincore.inputs import column_name
from lincore.moments import Keep, sum_moments
from lincore.scatter import gram
from lincore.whitening import EPS, Covariances, Whitening, rounding_noise, whiten

NOT_ZERO = 1e-150  # added to a standard deviation, so that a constant column can be divided by it


class Spread:
    """Class moments, seen from one origin so that a large offset costs no digits."""

    def __init__(self, data: Data, keep: Keep, unit_free: bool = True) -> None:
        """`unit_free`: the model must not depend on units, so tiny columns cannot be let go."""
        moments = sum_moments(data, keep)
        self.data, self.moments = data, moments
        self.shares = moments.counts / data.weight
        self.origin = moments.origins[moments.counts.argmax()]
        means = (moments.origins - self.origin) + moments.offsets
        self.offset = self.shares @ means
        self.mean = self.origin + self.offset
        self.deviations = means - self.offset  # μ_k - μ
        self._between = np.sqrt(self.shares)[:, None] * self.deviations

        self.within_variances = moments.squares / data.weight
        self.variances = self.within_variances + gram(self._between, diagonal=True)
        self.sd = np.sqrt(self.variances)
        widest = int(self.sd.argmax())
        if not self.sd[widest] < np.inf:
            data.refuse_non_finite(widest)
        if unit_free:
            self._refuse_underflow()
        self.noise = rounding_noise(self.mean, self.sd, data.storage_eps)
        (self.varying,) = (self.sd > self.noise).nonzero()

    def total(self, ridge: float = 0) -> Covariances:
        """Of all the rows about their mean, divided by N, plus a ridge."""
        Sigma = self.moments.scatters.sum(axis=0) / self.data.weight + gram(self._between)
        total = Covariances(Sigma[None], lambda _: self.total_root(), self.noise[None])
        return total.blend(1, ridge) if ridge else total

    def whiten_total(self, ridge: float = 0) -> Whitening:
        """The whitening of the total covariance plus a ridge, less its redundant columns."""
        (whitening,) = whiten(self.total(ridge), self.varying)
        if len(whitening.kept) < len(self.varying):
            dropped = np.setdiff1d(self.varying, whitening.kept, assume_unique=True)
            swamped = dropped[self.usual_distances[dropped] < 1e-9 * self.sd[dropped]]
            if len(swamped):
                raise ValueError(
                    f"A few values in {column_name(self.data.names, swamped[0])} are so large that "
                    "the rest are lost in rounding. "
                    "If they stand for missing data, drop those rows."
                )
        return whitening

    @cached_property
    def usual_distances(self) -> np.ndarray:
        """Of each column from its median. Unlike `sd`, no wild value moves these."""
        gaps = np.sort(self._sample[2], axis=0)
        middle = ((gaps == 0).sum(axis=0) + len(gaps) - 1) // 2  # of the gaps that are not 0
        usual = gaps[middle, np.arange(self.data.D)]
        return np.where(usual > 0, usual, self.sd + NOT_ZERO)

    @property
    def medians(self) -> np.ndarray:
        """Of each column, in a few rows."""
        return self._sample[1]

    def central_row(self) -> np.ndarray:
        """A row near the medians, which no wild value moves either."""
        X, _, gaps = self._sample
        return X[(gaps @ (1 / self.usual_distances)).argmin()]

    def total_root(self) -> np.ndarray:
        """R with RᵀR = the total covariance. Its last K rows are √π_k (μ_k - μ)."""
        R = np.vstack([*self._roots, self._between])
        R[: -self.data.K] /= self.data.weight**0.5
        return R

    def within(self, divisors: np.ndarray) -> Covariances:
        """Each class's scatter, or the pooled one, over its divisor."""
        Sigmas, means = self.moments.scatters / divisors[:, None, None], self.moments.means
        size = means if len(Sigmas) == len(means) else self.shares @ abs(means)
        noise = rounding_noise(size, np.sqrt(Sigmas.diagonal(0, 1, 2)), self.data.storage_eps)
        return Covariances(Sigmas, lambda k: self._roots[k] / divisors[k] ** 0.5, noise)

    def labelling_columns(self) -> np.ndarray:
        """Those that vary, but not within any class."""
        sd = np.sqrt(self.within_variances)
        flat = sd <= rounding_noise(self.shares @ abs(self.moments.means), sd)
        return self.varying[flat[self.varying]]

    @cached_property
    def _sample(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """A few rows, their medians, and their distances from those, with 0 for rounding error."""
        X = self.data.sample(17)
        if len(X) == 0:
            X = self.moments.means
        median = np.sort(X, axis=0)[len(X) // 2]
        gaps = abs(X - median)
        gaps[gaps <= 4 * EPS * abs(median)] = 0
        return X, median, gaps

    @cached_property
    def _roots(self) -> list[np.ndarray]:
        """For each scatter S an R with RᵀR = S, from the residuals and without squaring them."""
        origins, offsets = self.moments.origins, self.moments.offsets
        count, D = len(self.moments.scatters), self.data.D

        def of_block(block: Block) -> tuple[_Root, ...]:
            residuals = [[np.empty((0, D))] for _ in range(count)]
            for k, X, r in block.by_class():
                X -= origins[k]
                X -= offsets[k]
                residuals[k % count].append(X if r is None else X * np.sqrt(r)[:, None])
            return tuple(_Root.of(*parts) for parts in residuals)

        return [root.R for root in self.data.sum(of_block, extra=6 * D, min_rows=4 * D * count)]

    def _refuse_underflow(self) -> None:
        """A variance near the smallest float must come from a column that is truly constant."""
        (tiny,) = (self.variances < 1e-280 / min(self.data.weight, 1)).nonzero()
        if len(tiny) == 0:
            return
        origin = self.origin[tiny]
        varying = tiny[self.data.sum(lambda block: (block.X[:, tiny] != origin).any(axis=0))]
        if len(varying):
            raise ValueError(
                f"The values in {column_name(self.data.names, varying[0])} are so small that their "
                "squares underflow. Multiply the column, or tiny weights, by a constant."
            )


@dataclass
class _Root:
    """R with at most as many rows as columns. Adding two adds their RᵀR."""

    R: np.ndarray

    @classmethod
    def of(cls, *parts: np.ndarray) -> "_Root":
        R = np.vstack(parts)
        return cls(R if len(R) <= R.shape[1] else np.asarray(np.linalg.qr(R, mode="r")))

    def __add__(self, other: "_Root") -> "_Root":
        return _Root.of(self.R, other.R)
