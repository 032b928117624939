"""Linear changes of coordinates: Fisher's discriminant, PCA and whitening."""

from dataclasses import KW_ONLY, dataclass

import numpy as np

from lincore.axes import principal_axes
from lincore.covariances import estimate_covariances
from lincore.data import Data
from lincore.estimator import Transformer
from lincore.inputs import require_setting
from lincore.linear import Affine
from lincore.moments import degrees_of_freedom
from lincore.spread import Spread


class Projection(Transformer):
    """z = A (x - μ)."""

    def _project(self, A: np.ndarray, spread: Spread, kept: np.ndarray, sd: float = 1) -> None:
        self.mean_, self._width = spread.mean, len(A)
        self._linear = Affine(A, -A @ spread.offset, spread.origin, unit=sd)
        self._keep_columns(kept)

    def _transform(self, X: np.ndarray) -> np.ndarray:
        return self._linear(X).T


@dataclass(eq=False)
class FisherDiscriminant(Projection):
    r"""Projects onto the directions that best separate the classes, relative to their spread.

    $$
    J(\mathbf{w}) = \frac{\mathbf{w}^\top \mathbf{S}_B \mathbf{w}}
    {\mathbf{w}^\top \mathbf{S}_W \mathbf{w}}
    $$

    The output is centred and has unit variance within classes. Each direction's sign puts the
    first class below the mean (or the next class, if the first lies on it).
    Fitting costs $O(ND^2 + D^3)$ and projecting a row $O(MD)$.
    Derivation: [chapter 8](../../course/08-fisher.md).

    Args:
        n_components: How many directions, M. By default all: K - 1, or D if that is less.
        shrinkage: As for `LDA`.
        ddof: As for `LDA`.

    Attributes:
        mean_: (D,).
        components_: (M, D), the best first.
        explained_variance_ratio_: (M,), each direction's share of the summed J.

    Examples:
        >>> import lincore
        >>> fisher = lincore.FisherDiscriminant().fit(*lincore.datasets.iris())
        >>> print(fisher.explained_variance_ratio_.round(4))
        [0.9912 0.0088]
    """

    n_components: int | None = None
    _: KW_ONLY
    shrinkage: float = 0.0
    ddof: float = 0

    _labelled = True

    def _fit(self, data: Data) -> None:
        spread, _, (whitening,) = estimate_covariances(data, "pooled", self.shrinkage, self.ddof)
        M = _count(self.n_components, min(data.K - 1, len(whitening.kept)))
        # Once S_W is the identity, the best directions are the principal axes of the means.
        means = spread.deviations @ whitening.A.T
        U, s, V = np.linalg.svd(np.sqrt(spread.shares)[:, None] * means, full_matrices=False)
        first = (abs(U[:, :M]) > 1e-6).argmax(axis=0)
        self.components_ = -np.sign(U[first, range(M)])[:, None] * V[:M] @ whitening.A
        self.explained_variance_ratio_ = s[:M] ** 2 / (s @ s or 1)
        self._project(self.components_, spread, whitening.kept)


@dataclass(eq=False)
class PCA(Projection):
    r"""Projects onto the directions of greatest variance, whatever the labels.

    $$
    \boldsymbol{\Sigma} \mathbf{u}_m = \sigma_m^2 \mathbf{u}_m
    $$

    The result depends on the features' units. Each direction's largest entry is positive.
    A direction in which the rows do not vary at all gives exactly 0.
    Fitting costs $O(ND \min(N, D))$ and projecting a row $O(MD)$.
    Derivation: [chapter 8](../../course/08-fisher.md).

    Args:
        n_components: How many directions, M. By default one for each column that varies,
            or with more columns than rows, as many as the rows span.
        ddof: The scatter is divided by N less this.

    Attributes:
        mean_: (D,).
        components_: (M, D), orthonormal.
        explained_variance_: (M,), the variance along each.
        explained_variance_ratio_: (M,), its share of the total.

    Examples:
        >>> import lincore
        >>> pca = lincore.PCA(1).fit([[0, 0], [3, 4], [6, 8]])
        >>> print(pca.components_, pca.transform([[6, 8]]))
        [[0.6 0.8]] [[5.]]
    """

    n_components: int | None = None
    _: KW_ONLY
    ddof: float = 0

    def _fit(self, data: Data) -> None:
        spread = Spread(data, "diagonal" if data.is_wide else "pooled")
        kept = spread.varying
        M = _count(self.n_components, min(data.N - 1 if data.is_wide else data.N, len(kept)))
        variances, V = principal_axes(spread, M)
        if data.is_wide and self.n_components is None:
            variances, V = variances[variances > 0], V[variances > 0]
        # Of entries that are equal but for rounding, the first counts as the largest.
        largest = (abs(V) >= (1 - 1e-9) * abs(V).max(axis=1, keepdims=True)).argmax(axis=1)
        self.components_ = np.sign(V[range(len(V)), largest])[:, None] * V
        divisor = degrees_of_freedom(spread.moments.counts, self.ddof)
        self.explained_variance_ = variances * data.weight / divisor
        self.explained_variance_ratio_ = variances / spread.variances[kept].sum()
        # Along a flat axis there is only rounding error, which the next model would try to fit.
        real = variances > 0
        self._project(real[:, None] * self.components_, spread, kept, variances[real][-1] ** 0.5)


@dataclass(eq=False, kw_only=True)
class Whitener(Projection):
    r"""Changes coordinates so that the covariance becomes the identity.

    $$
    \mathbf{z} = \mathbf{A}(\mathbf{x} - \boldsymbol{\mu}), \qquad
    \mathbf{A} \boldsymbol{\Sigma} \mathbf{A}^\top = \mathbf{I}
    $$

    Fitting costs $O(ND^2 + D^3)$ and transforming a row $O(D^2)$.
    Derivation: [chapter 7](../../course/07-whitening.md).

    Args:
        method: "symmetric" for the inverse square root of Σ, or "cholesky" for a triangular A.
        within: Whiten the pooled covariance of the classes `y`, not that of all the rows.
        ddof: The scatter is divided by N less this (less K times this, if `within`).

    Attributes:
        mean_: (D,).
        matrix_: A, (M, D), with one row for each column that is not ignored.

    Examples:
        >>> import numpy as np
        >>> import lincore
        >>> Z = lincore.Whitener().fit_transform(lincore.datasets.iris().X)
        >>> np.allclose(Z.T @ Z / len(Z), np.eye(4))
        True
    """

    method: str = "symmetric"
    within: bool = False
    ddof: float = 0

    @property
    def _labelled(self) -> bool:  # type: ignore[override]
        return bool(self.within)

    def _fit(self, data: Data) -> None:
        if self.method not in ("symmetric", "cholesky"):
            raise ValueError(f"method must be 'symmetric' or 'cholesky', not {self.method!r}.")
        # Without labels there is one class, and the pooled covariance is that of all the rows.
        spread, _, (whitening,) = estimate_covariances(
            data, "pooled", 0, self.ddof, remedy="Apply PCA first"
        )
        A, kept = whitening.A, whitening.kept
        _count(None, len(kept))  # refuses 0
        if self.method == "symmetric":
            U, _, V = np.linalg.svd(A[:, kept])
            A = (U @ V).T @ A  # a rotation, so A whitens as exactly as before
        self.matrix_ = A
        self._project(A, spread, kept)


def _count(n_components: int | None, most: int) -> int:
    """How many directions to keep, of the `most` that there are."""
    if most == 0:
        raise ValueError("Every column is constant, or there is only 1 sample: nothing to project.")
    if n_components is None:
        return most
    require_setting("For these data, n_components", n_components, 1, most, whole=True)
    return n_components
