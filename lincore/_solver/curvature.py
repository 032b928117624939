"""The H⁻¹ of Newton's method, on which about as much time is spent as on gradients.

On small data it is exact. On large data the Hessian would cost far more than the gradient, so it
is taken seldom and on a sample, and the gradients seen since then correct it (L-BFGS). Gradients
are always exact: a sample can change the number of steps, never the answer.
"""

from math import sqrt

import numpy as np

from lincore._rows.data import Data
from lincore._solver.hessians import (
    Corrections,
    Hessian,
    ThinHessian,
    hessian_at,
    hessian_at_zero,
    thin_hessian_at,
)
from lincore._solver.objective import Objective, Point, keeps_rows

PATIENCE = 25  # steps, after which samples give way to all the rows if those are affordable
FRESH = 0.2  # the change in any log-odds within which an exact H is as good as new
STALE_DISTANCE, STALE_AGE = 0.3, 15  # θ's path, or steps, after which a sample is taken again
SLOW = 0.2  # a step that leaves more of the gradient than this had a poor H
OVERHEAD = 4e6  # of a step, however few its rows, in multiplications or their rough equivalents
LEAST_ROWS = 60  # for each weight, or a sample's Hessian is too noisy to steer by
MOST_ROWS = 8000  # for each weight and step: more would hardly improve it


class Curvature:
    """The last Hessian, what the steps since then have shown, and when to take the next."""

    def __init__(self, E: Objective, here: Point) -> None:
        self.E, self._steps, theta, gradient = E, 0, here.w, here.gradient
        self._corrections = Corrections(theta.size)
        self._age, self._moved = 0, 0.0  # the count and length of the steps since H was taken
        self._rate = 1.0  # the largest part of the gradient that one of them has left

        M, d = theta.shape
        self.is_exact = E.has_room_for_hessian and affordable_rows(E.data, M, d, 1) >= E.data.N
        first: Hessian | ThinHessian | None = None
        if self.is_exact:
            first = hessian_at(E, theta, gradient, every=1)
        elif E.frame.is_dense and d > 1:
            # It saves many steps, so it may cost a few if that is what enough rows take.
            strides = (sampling_stride(E.data, M, min(d, 1 + M), n) for n in (0.5, 1, 2, 4, 8))
            every = next(filter(None, strides), 0)
            first = thin_hessian_at(E, theta, gradient, every) if every else None
        self._hessian = first or hessian_at_zero(E)

    @property
    def tolerance(self) -> float:
        """A change in the log-odds so small that it should leave an error under 1e-9."""
        return min(1e-5, max(1e-8, 1e-9 / self._rate))

    @property
    def fresh_hessian(self) -> Hessian | None:
        """H, if it is that of all the rows and no log-odds has moved far since it was taken."""
        H = self._hessian
        return H if isinstance(H, Hessian) and self._moved * H.reach < FRESH else None

    def solve(self, gradient: np.ndarray) -> np.ndarray:
        """H⁻¹ gradient."""
        return self._corrections.solve(self._hessian, gradient)

    def update(self, here: Point, step: np.ndarray, there: Point) -> None:
        """Learn from a step, and from the gradients before and after it."""
        theta, old, new = there.w, here.gradient, there.gradient
        data, (M, d) = self.E.data, theta.shape
        left = (np.vdot(new, new) / np.vdot(old, old)) ** 0.5
        self._rate = max(self._rate, left) if self._age else left
        self._moved += sqrt(np.vdot(step, step))
        self._age += 1
        self._steps += 1
        if self._steps >= PATIENCE and not self.is_exact:
            self.is_exact = affordable_rows(data, M, d, self._steps) >= 5 * data.N

        if self.is_exact:
            every = 0 if self.fresh_hessian else 1
        else:
            is_poor = isinstance(self._hessian, ThinHessian) and self._age > 1 and left > SLOW
            is_stale = is_poor or self._moved > STALE_DISTANCE or self._age >= STALE_AGE
            is_enough = self._age > 3 and left < SLOW  # the corrections have made up for it
            every = sampling_stride(data, M, d, self._age) if is_stale and not is_enough else 0
        if not (every and self._retake(theta, new, every)) and not self.fresh_hessian:
            self._corrections.add(step, new - old)

    def make_exact(self, here: Point) -> None:
        """From now on, take the Hessian of every row."""
        self.is_exact = True
        self._retake(here.w, here.gradient, every=1)

    def _retake(self, theta: np.ndarray, gradient: np.ndarray, every: int) -> bool:
        """Take a new Hessian, and say whether there was one to be had."""
        if not self.E.has_room_for_hessian:
            return False
        self._age = 0
        hessian = hessian_at(self.E, theta, gradient, every)
        if hessian:
            self._hessian, self._moved = hessian, 0.0
            self._corrections.count = 0
        return hessian is not None


def affordable_rows(data: Data, M: int, d: int, steps: float) -> int:
    """How many rows' Hessian of M × d weights, factorised, can be had for the price of steps."""
    N, D, P = data.N, data.D, M * d
    a_step = OVERHEAD + N * (10 * D + 2 * M * D + 200 * (M + 1))  # read, multiply, softmax
    a_row = P**2 + 100 * P + (2 * d + 30) * D + 400 * (M + 1)  # multiply, scale, whiten, softmax
    if keeps_rows(data, P):
        a_row //= 3  # the rows are whitened once, and stay in the processor's cache
    return int((steps * a_step - P**3) / a_row)


def sampling_stride(data: Data, M: int, d: int, steps: float) -> int:
    """One row in how many these steps have paid for; 0 if the rows would be too few."""
    rows = min(affordable_rows(data, M, d, steps), int(MOST_ROWS * M * data.D * steps))
    return max(1, data.N // rows) if rows >= min(data.N, LEAST_ROWS * M * d) else 0
