"""Linear changes of coordinates: Fisher's discriminant, PCA and whitening."""

from dataclasses import KW_ONLY, dataclass

import numpy as np

from lincore._rows.checks import degrees_of_freedom, require_room, require_setting
from lincore._rows.data import Data
from lincore._rows.rounding import first_largest, first_not_zero
from lincore._rows.rowwise import rowwise
from lincore._summaries.summary import Summary
from lincore._summaries.total import Total, summarise_total
from lincore.estimator import Transformer
from lincore.gaussian import estimate_covariance
from lincore.linear import Affine


class Projection(Transformer):
    """z = A (x - μ)."""

    def _project(self, A: np.ndarray, summary: Summary, kept: np.ndarray, sd: float = 1) -> None:
        self.mean_, self._width = summary.mean.rounded, len(A)
        self._linear = Affine.about(summary.mean, A, b=np.zeros(len(A)), unit=sd)
        self._keep_columns(kept)

    @rowwise
    def _transform(self, X: np.ndarray) -> np.ndarray:
        return self._linear(X)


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
        require_setting("shrinkage", self.shrinkage, 0, 1)
        summary, Sigma = estimate_covariance(data, self.shrinkage, self.ddof, pooled=True)
        whitening = Sigma.whiten()  # by default, Σ = S_W / N
        M = _count(self.n_components, min(data.K - 1, len(whitening.kept)))
        J, w = fisher_directions(summary.shares, summary.deviations, whitening.A[0])
        self.explained_variance_ratio_ = J[:M] / (J.sum() or 1)
        w = w[:M]
        if self.shrinkage:  # w has unit variance under the shrunk Σ, and not yet in the data
            w = w / summary.within_sd(w, self.ddof)[:, None]
        self.components_ = w
        self._project(w, summary, whitening.kept)


def fisher_directions(
    pi: np.ndarray, deviations: np.ndarray, A: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each J and its direction w, best first, from each μ_k - μ and the A that whitens Σ."""
    B = np.sqrt(pi)[:, None] * deviations  # S_B ∝ BᵀB; for two classes, δδᵀ with δ = μ₁ - μ₀
    # Once whitened, S_W ∝ I, so the best directions are the eigenvectors of S_B: the rows of V.
    U, s, V = np.linalg.svd(B @ A.T, full_matrices=False)
    J = s**2  # their eigenvalues, which are ∝ wᵀS_B w / wᵀS_W w
    w = V @ A  # back in x; for two classes V ∝ Aδ, so w ∝ AᵀAδ ∝ S_W⁻¹δ
    signs = -np.sign(first_not_zero(U))  # which put the first class below the mean
    return J, signs[:, None] * w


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
        summary = summarise_total(data)
        C = Total(summary)  # the covariance of all the rows
        v, U = C.eigen(_count(self.n_components, C.most_axes))  # C u = v u, for each row u of U
        if data.is_wide and self.n_components is None:
            v, U = v[v > 0], U[v > 0]
        self.components_ = np.sign(first_largest(U))[:, None] * U
        self.explained_variance_ = v * data.weight / degrees_of_freedom(summary.N, self.ddof)
        self.explained_variance_ratio_ = v / summary.variances[summary.varying].sum()
        # Along a flat axis there is only rounding error, which the next model would try to fit.
        A = (v > 0)[:, None] * self.components_
        self._project(A, summary, summary.varying, sd=np.sqrt(v[v > 0][-1]))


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
        require_room(2, data.D)  # Σ, and a rotation
        # Without labels there is one class, and the pooled covariance is that of all the rows.
        summary, Sigma = estimate_covariance(data, gamma=None, ddof=self.ddof, pooled=True)
        whitening = Sigma.whiten()
        (A,), kept = whitening.A, whitening.kept  # A = inv(cholesky(Σ)), so AΣAᵀ = I
        _count(None, len(kept))  # refuses 0
        if self.method == "symmetric":
            U, _, V = np.linalg.svd(A[:, kept])
            A = (U @ V).T @ A  # a rotation, so A whitens as exactly as before
        self.matrix_ = A
        self._project(A, summary, kept)


def _count(n_components: int | None, most: int) -> int:
    """How many directions to keep, of the `most` that there are."""
    if most == 0:
        raise ValueError("Every column is constant, or there is only 1 sample: nothing to project.")
    if n_components is None:
        return most
    require_setting("For these data, n_components", n_components, 1, most, whole=True)
    return n_components
