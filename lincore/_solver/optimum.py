"""What an unpenalised fit keeps, so that it can give standard errors later."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from lincore._rows.checks import finite
from lincore._rows.data import Data
from lincore._rows.one_block import Block
from lincore._solver.frame import rows_in
from lincore._summaries.whitening import inverse_cholesky
from lincore.linear import balanced, with_first_class
from lincore.probabilities import Softmax


@dataclass
class Optimum:
    theta: np.ndarray
    A: np.ndarray
    centre: np.ndarray
    means: np.ndarray  # of t z̃ in the fit, (K, 1 + d); at the optimum, also of p z̃
    slack: float  # in those, from rounding
    size: tuple[int, float] | None  # the fit's rows and their weight; not kept in format 1

    @classmethod
    def of(cls, theta: np.ndarray, frame: Any, size: tuple[int, float] | None) -> "Optimum":
        means = np.ones((len(frame.shares), theta.shape[1]))
        means[:, 1:] = frame.mean + frame.deviations
        slack = 1e-7 + float((abs(frame.A) @ frame.noise).max(initial=0))
        return cls(theta, frame.A, frame.centre, frame.shares[:, None] * means, slack, size)

    def curvature(self, hessian: Callable[..., np.ndarray], data: Data) -> "_Hessian":
        """On the fit's rows, for the intercepts and weights as a user sees them."""
        theta = self.theta

        def of_block(block: Block) -> tuple[np.ndarray, np.ndarray]:
            p = Softmax(with_first_class(finite(block.X @ theta.T))).p
            return hessian(theta, block), block.weighted(p).T @ block.X

        rows = data.transformed(partial(rows_in, self.A, self.centre))
        H, totals = rows.sum(of_block, extra=theta.size, min_rows=min(2 * theta.size, 1024))
        N, weight = self.size or (data.N, data.weight)
        copies = max(1, data.N // N)  # several whole copies ask what more such data would give
        misfit = min(abs(totals / (weight * n) - self.means).max() for n in (1, copies))
        root = inverse_cholesky(H) if misfit <= self.slack else None
        if root is None:
            raise ValueError(
                "These are not the rows and weights of the fit. Call standard_errors(X), without "
                "y, or standard_errors(X, sample_weight) if the fit had weights."
            )
        # H⁻¹ = rootᵀ root, and each row of root changes coordinates as θ does.
        root = balanced(root.reshape(-1, *theta.shape).swapaxes(0, 1))
        W = root[..., 1:] @ self.A
        return _Hessian(np.dstack([root[..., 0] - W @ self.centre, W]))


@dataclass
class _Hessian:
    root: np.ndarray  # for each class, the columns of an R with RᵀR = H⁻¹

    def diagonal_of_inverse(self) -> np.ndarray:
        return (self.root**2).sum(axis=1)
