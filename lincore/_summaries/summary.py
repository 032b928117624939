"""How a training set varies: each class's count, mean and scatter, and its constant columns."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lincore._rows.checks import require_room
from lincore._rows.data import Data
from lincore._rows.one_block import Block
from lincore._rows.rounding import EPS, Means, rounding_noise
from lincore._rows.sums import diagonals, gram
from lincore._rows.tables import column_name
from lincore.moments import sum_moments

NOT_ZERO = 1e-150  # added to a standard deviation, so that a constant column can be divided by it
CHANCE = 5  # standard errors, past which a difference between classes is not luck


class Summary:
    """Class moments, seen from one origin so that a large offset costs no digits."""

    def __init__(
        self, data: Data, pooled: bool = True, diagonal: bool = False, unit_free: bool = True
    ) -> None:
        """`unit_free`: the model must not depend on units, so tiny columns cannot be let go."""
        count, D = 1 if pooled else data.K, data.D
        if not diagonal:
            require_room(count, D)
        self.data = data
        self.moments = moments = sum_moments(data, (count, D) if diagonal else (count, D, D))
        self.N, self.mu = moments.counts, Means.of(moments.origins, moments.offsets)
        self.shares = self.N / data.weight

        origin = moments.origins[self.N.argmax()]
        means = (moments.origins - origin) + moments.offsets
        offset = self.shares @ means
        self.mean = Means.of(origin, offset)  # of all the rows
        self.deviations = means - offset  # μ_k - μ

        self.within = diagonals(moments.scatters).sum(axis=0) / data.weight
        self.variances = self.within + self.shares @ self.deviations**2
        data.require_finite_squares(self.variances)
        self.sd = np.sqrt(self.variances)
        self.noise = rounding_noise(self.mean.rounded, self.sd, data.storage_eps)
        (self.varying,) = (self.sd > self.noise).nonzero()
        if unit_free and self.variances.min() < 1e-280 / min(data.weight, 1):
            self._refuse_underflow()
        if len(self.varying) < D:
            self._require_silent_constants()

    def total(self) -> np.ndarray:
        """C, the covariance of all the rows about their mean."""
        within = self.moments.scatters.sum(axis=0) / self.data.weight
        return np.add(within, gram(self.deviations, self.shares), out=within)

    def total_root(self) -> np.ndarray:
        """R with RᵀR = C."""
        R = np.vstack([*self.roots, np.sqrt(self.N)[:, None] * self.deviations])
        R /= self.data.weight**0.5
        return R

    @cached_property
    def roots(self) -> list[np.ndarray]:
        """For each scatter S an R with RᵀR = S, from the deviations and without squaring them."""
        means, count, D = list(self.mu), len(self.moments.scatters), self.data.D

        def of_block(block: Block) -> tuple[_Root, ...]:
            parts = [[np.empty((0, D))] for _ in range(count)]
            for k, X, r in block.by_class():
                d = X - means[k]
                parts[k % count].append(d if r is None else d * np.sqrt(r)[:, None])
            return tuple(_Root.of(*rows) for rows in parts)

        return [root.R for root in self.data.sum(of_block, extra=6 * D, min_rows=4 * D * count)]

    def within_sd(self, V: np.ndarray, ddof: float) -> np.ndarray:
        """The pooled standard deviation of vᵀx for each row v, or 1 where there is none."""
        Sigma = self.moments.pooled_covariance(ddof)
        variances, scale = np.vecdot(V @ Sigma, V), V**2 @ Sigma.diagonal()
        return np.sqrt(np.where(variances > 1e-12 * scale, variances, 1))

    def within_noise(self, variances: np.ndarray) -> np.ndarray:
        """The rounding in columns with these variances: a row for each class, or a pooled one."""
        mu = self.mu.rounded
        size = mu if len(variances) == len(mu) else self.shares @ abs(mu)
        return rounding_noise(size, np.sqrt(variances), self.data.storage_eps)

    def _require_silent_constants(self) -> None:
        """A column that moves only in its last digits must not differ between the classes."""
        size, between = abs(self.mean.rounded), self.shares @ self.deviations**2
        excuse = np.where(size < 1e15, EPS * size, 0)  # as in 0.1 + 0.2; past that, digits count
        is_telling = (between > excuse**2) & (self.data.N * between > CHANCE**2 * self.variances)
        is_telling &= self.data.N * between > 2 * self.data.K * self.variances
        is_telling[self.varying] = False
        if is_telling.any():
            raise ValueError(
                f"The values in {column_name(self.data.names, is_telling.argmax())} differ only in "
                "their last digits, yet those tell the classes apart. Subtract the smallest value."
            )

    def _refuse_underflow(self) -> None:
        """A variance near the smallest float must come from a column that is truly constant."""
        (tiny,) = (self.variances < 1e-280 / min(self.data.weight, 1)).nonzero()
        value = self.moments.origins[self.N.argmax(), tiny]
        varying = tiny[self.data.sum(lambda block: (block.X[:, tiny] != value).any(axis=0))]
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
