"""Fixed bases: new features in which a straight boundary is a curved one in the old."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import comb
from operator import length_hint
from typing import Any

import numpy as np

from lincore._rows.arrays import as_finite
from lincore._rows.blocks import is_dask
from lincore._rows.checks import finite, require_memory, require_setting
from lincore._rows.data import Data
from lincore._rows.rowwise import rowwise
from lincore._rows.tables import as_features, require_same_columns
from lincore._summaries.redundancy import require_powers
from lincore._summaries.summary import Summary
from lincore.estimator import Transformer


class Basis(Transformer):
    """A transformer whose output may be far wider than its input."""

    def transform(self, X: Any) -> Any:
        """The basis functions at each row of X, (N, M)."""
        if not callable(X) and not is_dask(X):
            size = (length_hint(X) or len(as_features(X)[0])) * self._width
            require_memory(size, f"{self._width:,} new features", "Use a smaller basis.")
        return super().transform(X)


@dataclass(eq=False)
class PolynomialBasis(Basis):
    r"""All products of up to `degree` features, lowest degree first, with no constant.

    $$
    \boldsymbol{\phi}(x_1, x_2) = (x_1,\ x_2,\ x_1^2,\ x_1 x_2,\ x_2^2)
    $$

    A row costs one product for each of its $M = \binom{D + \text{degree}}{D} - 1$ terms, and M may
    be a million at most. Derivation: [chapter 3](../../course/03-what-linear-means.md).

    Args:
        degree: The highest total power.

    Attributes:
        terms_: For each new feature, the columns that are multiplied.

    Examples:
        >>> import lincore
        >>> print(lincore.PolynomialBasis(2).fit_transform([[2, 3]]))
        [[2. 3. 4. 6. 9.]]
    """

    degree: int = 2

    def _fit(self, data: Data) -> None:
        require_setting("degree", self.degree, 1, 1000, whole=True)
        self._width = comb(data.D + self.degree, data.D) - 1
        if self._width > 10**6:
            raise ValueError(f"degree={self.degree} gives over a million terms. Use a lower one.")
        require_powers(Summary(data, diagonal=True, unit_free=False), self.degree)
        degrees, columns = range(1, self.degree + 1), range(data.D)
        self.terms_ = [t for d in degrees for t in combinations_with_replacement(columns, d)]

    @rowwise
    def _transform(self, X: np.ndarray) -> np.ndarray:
        D, place = X.shape[1], {term: m for m, term in enumerate(self.terms_)}
        Phi = np.empty((len(self.terms_), len(X)))
        Phi[:D] = X.T
        for m, term in enumerate(self.terms_[D:], start=D):  # an earlier term times one column
            np.multiply(Phi[place[term[:-1]]], Phi[term[-1]], out=Phi[m])
        return finite(Phi.T)

    def _new_names(self, names: list[str]) -> list[str]:
        def power(j: int, times: int) -> str:
            return names[j] if times == 1 else f"{names[j]}^{times}"

        return [" ".join(power(*item) for item in Counter(term).items()) for term in self.terms_]


@dataclass(eq=False)
class RadialBasis(Basis):
    r"""One Gaussian bump around each centre.

    $$
    \phi_m(\mathbf{x}) = \exp\left(-\frac{\lVert \mathbf{x} - \mathbf{c}_m \rVert^2}
    {2\,\text{width}^2}\right)
    $$

    A row costs $O(MD)$. Derivation: [chapter 3](../../course/03-what-linear-means.md).

    Args:
        centres: (M, D). By default, the distinct rows given to `fit`.
        width: The bumps' standard deviation, in the features' units.

    Attributes:
        centres_: (M, D).

    Examples:
        >>> import lincore
        >>> print(lincore.RadialBasis([0, 2]).fit_transform([0, 1]).round(3))
        [[1.    0.135]
         [0.607 0.607]]
    """

    centres: Any = None
    width: float = 1.0

    def _fit(self, data: Data) -> None:
        require_setting("width", self.width, 1e-300)
        Summary(data, diagonal=True, unit_free=False)  # refuses NaN, and squares that overflow
        if self.centres is None:
            require_memory(data.N**2, "A bump on every row", "Give fewer centres.")
            self.centres_ = np.unique(data.sample(data.N), axis=0)
        else:
            centres, names = as_features(self.centres)
            require_same_columns(
                centres.shape[1], names, data.D, data.names, "RadialBasis (its centres)"
            )
            self.centres_ = as_finite(centres, "centres")
            if len(centres) == 0:
                raise ValueError("centres is empty. Give at least one.")
        self._width, self._sd = len(self.centres_), self.width

    @rowwise
    def _transform(self, X: np.ndarray) -> np.ndarray:
        X, squares = finite(X), []
        for centre in np.asarray(self.centres_):
            Z = (X - centre) / self._sd
            squares.append(np.einsum("nj,nj->n", Z, Z))
        return np.exp(-0.5 * np.transpose(squares))
