"""Solving with the Hessian of the cross-entropy: all of it, or the part that matters most."""

from dataclasses import dataclass, replace
from math import sqrt

import numpy as np

from lincore._rows.rounding import EPS
from lincore._solver.objective import Objective
from lincore._summaries.whitening import inverse_cholesky

MEMORY = 30  # steps that correct H


@dataclass
class Hessian:
    """H, factorised."""

    H: np.ndarray
    root: np.ndarray  # rootᵀ root = H⁻¹
    reach: float  # no row of z̃ in H is longer; infinite if H was altered, and so proves nothing

    def solve(self, gradient: np.ndarray) -> np.ndarray:
        return (self.root @ gradient.ravel() @ self.root).reshape(gradient.shape)


@dataclass
class ThinHessian:
    """H along the weights' own directions Q, which alone decide the probabilities.

    Across them z is white, and taken to say nothing of p, so there H is a small matrix ⊗ I.
    """

    Q: np.ndarray  # orthonormal columns, of which the first is the intercept's
    along: Hessian | None  # None at w = 0, where the small matrix serves in every direction
    across: np.ndarray  # the inverse of that small matrix
    mean: np.ndarray  # of z̃

    def solve(self, gradient: np.ndarray) -> np.ndarray:
        centred = gradient - gradient[:, :1] * self.mean
        step = self.across @ (centred - centred @ self.Q @ self.Q.T)
        step[:, 0] -= step @ self.mean
        inside = gradient @ self.Q
        return step + (self.along.solve(inside) if self.along else self.across @ inside) @ self.Q.T


class Corrections:
    """L-BFGS: what the last steps s, and the gradient's changes y along them, say of H."""

    def __init__(self, size: int) -> None:
        self.S, self.Y = np.empty((2, 1, size))  # once full, the newest row replaces the oldest
        self.sy = np.empty(MEMORY)
        self.U = np.empty((MEMORY, MEMORY))  # the inverse of the triangle s_iᵀy_j, i not after j
        self.count = 0

    def add(self, s: np.ndarray, y: np.ndarray) -> None:
        sy = np.vdot(s, y)
        if sy > 0:  # as it is for a convex loss, but for rounding
            i, n = self.count % MEMORY, min(self.count + 1, MEMORY)
            if i == len(self.S):
                shape = min(2 * i, MEMORY), s.size
                self.S, self.Y = np.resize(self.S, shape), np.resize(self.Y, shape)
            self.S[i], self.Y[i], self.sy[i], self.count = s.ravel(), y.ravel(), sy, self.count + 1
            self.U[i] = self.U[:, i] = 0
            self.U[:n, i] = self.U[:n, :n] @ (self.S[:n] @ self.Y[i]) / -sy
            self.U[i, i] = 1 / sy

    def solve(self, H: Hessian | ThinHessian, gradient: np.ndarray) -> np.ndarray:
        """The method's two loops around H⁻¹, each as a product with U."""
        if self.count == 0:
            return H.solve(gradient)
        last, n, shape = (self.count - 1) % MEMORY, min(self.count, MEMORY), gradient.shape
        S, Y, sy, U = self.S[:n], self.Y[:n], self.sy[:n], self.U[:n, :n]
        alphas = U @ (S @ gradient.ravel())
        scale = sy[last] / np.vdot(Y[last], H.solve(Y[last].reshape(shape)))  # as on the last step
        step = scale * H.solve(gradient - (alphas @ Y).reshape(shape))
        return step + ((sy * alphas - Y @ step.ravel()) @ U @ S).reshape(shape)


def hessian_at(E: Objective, theta: np.ndarray, gradient: np.ndarray, every: int) -> Hessian | None:
    """From one row in `every`; None if even damping leaves it singular."""
    H, weight, squares = E.curvature(theta, every)
    is_sample = every > 1
    if is_sample and weight > 0:
        H *= E.data.weight / weight
        # A sample misses rare columns, and the step along them must be held back.
        traces = H.diagonal().reshape(theta.shape).sum(axis=1)
        H.flat[:: len(H) + 1] += traces.repeat(theta.shape[1]) * every / E.data.N
    H = E.penalised(H)
    diagonal = np.einsum("ii->i", H)  # a view that can be written to
    diagonal *= 1 + 4 * EPS * len(H)  # or rounding may make H indefinite

    longest = 100 * (1 + sqrt(np.vdot(theta, theta)))  # about the longest step to allow
    root = inverse_cholesky(H)
    if root is not None:
        hessian = Hessian(H, root, np.inf if is_sample else sqrt(squares))
        if abs(hessian.solve(gradient)).max() < longest / 30:
            return hessian
    # Where probabilities saturate the curvature is next to 0, and the step needs damping.
    diagonal += abs(gradient.ravel()) / longest + 1e-300
    root = inverse_cholesky(H)
    return None if root is None else Hessian(H, root, np.inf)


def thin_hessian_at(
    E: Objective, theta: np.ndarray, gradient: np.ndarray, every: int
) -> ThinHessian | None:
    """From one row in `every`, projected onto the span of θ's weights."""
    directions = np.linalg.qr(theta[:, 1:].T).Q
    m = directions.shape[1]
    Q = np.zeros((theta.shape[1], 1 + m))
    Q[0, 0], Q[1:, 1:] = 1, directions
    thin = Objective(E.formulas, E.data, replace(E.frame, A=directions.T @ E.frame.A), E.l2)
    along = hessian_at(thin, theta @ Q, gradient @ Q, every)
    if along is None:
        return None
    small = along.H[:: 1 + m, :: 1 + m]  # the intercepts' entries
    if E.l2:  # the penalty's curvature, averaged over the directions
        small = small + E.coupling * np.vdot(E.frame.A, E.frame.A) / len(E.frame.A)
    return ThinHessian(Q, along, np.linalg.inv(small), np.r_[1, E.frame.mean])


def hessian_at_zero(E: Objective) -> ThinHessian:
    """At w = 0 the small matrix is N (diag π - ππᵀ), and takes no pass over the rows."""
    pi, mean = E.frame.shares, np.concatenate([[1], E.frame.mean])
    across = (np.diag(1 / pi[1:]) + 1 / pi[0]) / E.data.weight
    return ThinHessian(np.eye(len(mean), 1), None, across, mean)
