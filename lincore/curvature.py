"""The H⁻¹ of Newton's method, on which about as much time is spent as on gradients.

On small data it is exact. On large data the Hessian would cost far more than the gradient, so it
is taken seldom and on a sample, and the gradients seen since then correct it (L-BFGS). Gradients
are always exact: a sample can change the number of steps, never the answer.
"""

from collections import deque

import numpy as np

from lincore.cross_entropy import CrossEntropy
from lincore.triangular import inverse_cholesky
from lincore.whitening import EPS


class Curvature:
    def __init__(self, E: CrossEntropy, theta: np.ndarray, gradient: np.ndarray) -> None:
        self.E, self.is_exact = E, False
        self._root: np.ndarray | None = None  # A with AᵀA = H⁻¹, for the last H that was taken
        self._pairs: deque[tuple[np.ndarray, np.ndarray, float]] = deque(maxlen=30)
        self._moved, self._age, self._steps, self._squares = np.inf, 1, 0, np.inf
        if self._affordable_rows(theta, steps=1) >= E.data.N:
            self.make_exact(theta, gradient)

    @property
    def tolerance(self) -> float:
        """The change in the log-odds at which to stop. An exact step squares the error."""
        return max(1e-8, min(1e-5, 1e-3 / self._squares**0.5)) if self.is_exact else 1e-8

    def solve(self, gradient: np.ndarray) -> np.ndarray:
        """H⁻¹ gradient, by the two loops of L-BFGS around the last Hessian."""
        alphas = []
        for s, y, sy in reversed(self._pairs):
            alphas.append(np.vdot(s, gradient) / sy)
            gradient = gradient - alphas[-1] * y
        step = self._solve(gradient)
        if self._pairs:
            _, y, sy = self._pairs[-1]
            step *= sy / np.vdot(y, self._solve(y))
        for s, y, sy in self._pairs:
            step += (alphas.pop() - np.vdot(y, step) / sy) * s
        return step

    def update(
        self, theta: np.ndarray, gradient: np.ndarray, step: np.ndarray, change: np.ndarray
    ) -> None:
        """Learn from the step to θ, and the change in the gradient that it caused."""
        if self.is_exact and self._measure(theta, gradient, every=1):
            return
        if (sy := float(np.vdot(step, change))) > 0:
            self._pairs.append((step, change, sy))
        self._moved += float(np.linalg.norm(step))
        self._age, self._steps, N = self._age + 1, self._steps + 1, self.E.data.N
        if self._steps >= 25 and self._affordable_rows(theta, self._steps) >= 5 * N:
            self.make_exact(theta, gradient)  # samples have had their chance
        elif self._moved > 0.3 or self._age >= 15:
            rows = min(self._affordable_rows(theta, self._age), 2000 * theta.size * self._age)
            if rows >= min(N, 60 * theta.size):
                self._measure(theta, gradient, every=max(1, N // rows))

    def make_exact(self, theta: np.ndarray, gradient: np.ndarray) -> None:
        """From now on, take the Hessian of every row at every step."""
        self.is_exact = True
        self._measure(theta, gradient, every=1)

    def proves_minimum(self, theta: np.ndarray, gradient: np.ndarray) -> bool:
        """Whether a Newton step would move every log-odds by less than 1.

        Under separation it cannot. The proof holds with the Hessian of any subset of the rows,
        so few are tried first.
        """
        E = self.E
        if E.l2 and (theta.size > 1000 or not E.has_room_for_hessian):
            return True  # a minimum exists anyway, and this second opinion would cost too much

        def is_short(A: np.ndarray | None, squares: float) -> bool:
            if A is None:
                return False
            rounding = 1e-14 * E.data.weight * np.vdot(A, A)  # what the gradient's may hide
            return bool((np.linalg.norm(A @ gradient.ravel() @ A) + rounding) * squares**0.5 < 0.25)

        if self.is_exact:
            return is_short(self._root, self._squares)
        every = max(1, E.data.N // (3 * theta.size + 200))
        while every:
            H, _, squares = E.curvature(theta, every)
            if is_short(inverse_cholesky(E.penalised(H)), squares):
                return True
            every = every // 8 or int(every > 1)
        return False

    def _solve(self, gradient: np.ndarray) -> np.ndarray:
        if self._root is not None:
            return (self._root @ gradient.ravel() @ self._root).reshape(gradient.shape)
        # At w = 0 the Hessian is N (diag π - ππᵀ) ⊗ E[z̃z̃ᵀ], and both factors have plain inverses.
        pi, mean = self.E.frame.shares, self.E.frame.mean
        step = (gradient / pi[1:, None] + gradient.sum(axis=0) / pi[0]) / self.E.data.weight
        step[:, 1:] -= step[:, :1] * mean
        step[:, 0] -= step[:, 1:] @ mean
        return step

    def _affordable_rows(self, theta: np.ndarray, steps: int) -> int:
        """How many rows' Hessian costs as much as these steps, counted in multiplications."""
        data, P = self.E.data, theta.size
        a_step = 4e6 + data.N * (10 * data.D + 2 * P + 200 * data.K)
        return int((steps * a_step - P**3) / (P**2 + 2 * data.D**2 + 100 * P + 400 * data.K))

    def _measure(self, theta: np.ndarray, gradient: np.ndarray, every: int) -> bool:
        if not self.E.has_room_for_hessian:
            return False
        H, weight, squares = self.E.curvature(theta, every)
        # Where probabilities saturate, the curvature is next to 0 and the step must be held back.
        damping = abs(gradient) * (0.01 / (1 + np.vdot(theta, theta) ** 0.5))
        if every > 1 and weight > 0:
            H *= self.E.data.weight / weight
            # So it must along the rare columns that a sample has missed.
            damping += (
                H.diagonal().reshape(theta.shape).sum(axis=1)[:, None] * every / self.E.data.N
            )
        H = self.E.penalised(H)
        H.flat[:: len(H) + 1] = H.diagonal() * (1 + 4 * EPS * len(H)) + damping.ravel()
        self._moved, self._age, self._squares = 0.0, 0, np.inf
        if (root := inverse_cholesky(H)) is not None:
            self._root, self._squares = root, squares
            self._pairs.clear()
        return root is not None
