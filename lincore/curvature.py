"""The H⁻¹ of Newton's method, on which about as much time is spent as on gradients.

On small data it is exact. On large data the Hessian would cost far more than the gradient, so it
is taken seldom and on a sample, and the gradients seen since then correct it (L-BFGS). Gradients
are always exact: a sample can change the number of steps, never the answer.
"""

from collections import deque

import numpy as np

from lincore.cross_entropy import CrossEntropy
from lincore.hessians import Hessian, ThinHessian, hessian_at, hessian_at_zero, thin_hessian_at
from lincore.triangular import inverse_cholesky


class Curvature:
    def __init__(self, E: CrossEntropy, theta: np.ndarray, gradient: np.ndarray) -> None:
        self.E, self.is_exact = E, False
        self._pairs: deque[tuple[np.ndarray, np.ndarray, float]] = deque(maxlen=30)
        self._steps, self._age, self._moved = 0, 0, 0.0  # the last two: since H was taken
        self._rate = 1.0  # the largest part of the gradient that a step has left since then
        M, d = theta.shape
        first: Hessian | ThinHessian | None = None
        if E.has_room_for_hessian and self._affordable_rows(M, d, steps=1) >= E.data.N:
            first, self.is_exact = hessian_at(E, theta, gradient, every=1), True
        elif E.frame.is_dense and d > 1 and (every := self._every(M, min(d, 1 + M), steps=0.5)):
            first = thin_hessian_at(E, theta, gradient, every)
        self._hessian = first or hessian_at_zero(E)

    @property
    def tolerance(self) -> float:
        """A change in the log-odds so small that it should leave an error under 1e-9."""
        return min(1e-5, max(1e-8, 1e-9 / self._rate))

    def solve(self, gradient: np.ndarray) -> np.ndarray:
        """H⁻¹ gradient, by the two loops of L-BFGS around the last Hessian."""
        alphas = []
        for s, y, sy in reversed(self._pairs):
            alphas.append(np.vdot(s, gradient) / sy)
            gradient = gradient - alphas[-1] * y
        step = self._hessian.solve(gradient)
        if self._pairs:
            _, y, sy = self._pairs[-1]
            step *= sy / np.vdot(y, self._hessian.solve(y))
        for s, y, sy in self._pairs:
            step += (alphas.pop() - np.vdot(y, step) / sy) * s
        return step

    def update(self, theta: np.ndarray, step: np.ndarray, old: np.ndarray, new: np.ndarray) -> None:
        """Learn from the step to θ, and from the gradients before and after it."""
        left = (np.vdot(new, new) / np.vdot(old, old)) ** 0.5
        self._rate = max(self._rate, left) if self._age else left
        self._moved += np.vdot(step, step) ** 0.5
        self._age, self._steps = self._age + 1, self._steps + 1
        M, d = theta.shape
        if self._steps >= 25 and not self.is_exact:  # samples have had their chance
            self.is_exact = self._affordable_rows(M, d, self._steps) >= 5 * self.E.data.N

        if self.is_exact:
            every = 0 if self._is_fresh else 1
        else:
            is_poor = isinstance(self._hessian, ThinHessian) and self._age > 1 and left > 0.2
            is_stale = is_poor or self._moved > 0.3 or self._age >= 15
            every = self._every(M, d, self._age) if is_stale else 0
        if every and self._measure(theta, new, every):
            return
        if (sy := float(np.vdot(step, change := new - old))) > 0 and not self._is_fresh:
            self._pairs.append((step, change, sy))

    def make_exact(self, theta: np.ndarray, gradient: np.ndarray) -> None:
        """From now on, take the Hessian of every row."""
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

        def is_short(A: np.ndarray | None, reach: float) -> bool:
            if A is None:
                return False
            rounding = 1e-14 * E.data.weight * np.vdot(A, A)  # what the gradient's may hide
            step = A @ gradient.ravel() @ A
            return bool(((step @ step) ** 0.5 + rounding) * reach < 0.25)

        if isinstance(self._hessian, Hessian) and self._is_fresh:
            return is_short(self._hessian.root, self._hessian.reach)
        every = max(1, E.data.N // (3 * theta.size + 200))
        while every:
            H, _, squares = E.curvature(theta, every)
            if is_short(inverse_cholesky(E.penalised(H)), squares**0.5):
                return True
            every = every // 8 or int(every > 1)
        return False

    @property
    def _is_fresh(self) -> bool:
        """Whether H is that of all the rows, and no log-odds has moved far since it was taken."""
        return isinstance(self._hessian, Hessian) and self._moved * self._hessian.reach < 0.2

    def _measure(self, theta: np.ndarray, gradient: np.ndarray, every: int) -> bool:
        if not self.E.has_room_for_hessian:
            return False
        self._age = 0
        if hessian := hessian_at(self.E, theta, gradient, every):
            self._hessian, self._moved = hessian, 0.0
            self._pairs.clear()
        return hessian is not None

    def _every(self, M: int, d: int, steps: float) -> int:
        """One row in how many these steps have paid for; 0 if the rows would be too few."""
        N = self.E.data.N
        rows = min(self._affordable_rows(M, d, steps), int(8000 * M * self.E.data.D * steps))
        return max(1, N // rows) if rows >= min(N, 60 * M * d) else 0

    def _affordable_rows(self, M: int, d: int, steps: float) -> int:
        """How many rows' Hessian of M × d weights takes as many multiplications as these steps."""
        N, D, P = self.E.data.N, self.E.data.D, M * d
        a_step = 4e6 + N * (10 * D + 2 * M * D + 200 * (M + 1))
        a_row = P**2 + 100 * P + (2 * d + 30) * D + 400 * (M + 1)
        return int((steps * a_step - P**3) / a_row)
