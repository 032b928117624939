"""Newton's method: step to the lowest point of the parabola that matches the loss, and repeat."""

import numpy as np

from lincore._solver.curvature import Curvature
from lincore._solver.judge import MAX_TRIES, Judge, is_lower, shortened
from lincore._solver.objective import Objective, Point


def minimise(E: Objective, here: Point) -> tuple[np.ndarray, int]:
    """The best w, and the number of steps. A point holds w, its loss and its gradient."""
    H = Curvature(E, here)  # the Hessian, or on large data an estimate of it
    judge = Judge(E, H)
    while True:
        step = -H.solve(here.gradient)  # -H⁻¹ ∇E
        if judge.has_arrived(here, step):  # raises SeparationError if there is no minimum
            return here.w + step, judge.steps
        if found := line_search(E, here, step):
            step, there = found
            H.update(here, step, there)
            here = there
        else:
            judge.is_stuck(here)


def line_search(E: Objective, here: Point, step: np.ndarray) -> tuple[np.ndarray, Point] | None:
    """Far from the minimum a whole step can overshoot, so shorten it until the loss falls."""
    for _ in range(MAX_TRIES):
        there = E.at(here.w + step)
        if is_lower(here, step, there):
            return step, there
        step = shortened(here, step, there)
    return None
