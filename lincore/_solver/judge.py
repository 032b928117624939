"""Tells Newton's method when it has arrived, or that there is no minimum to arrive at."""

from math import sqrt

import numpy as np

from lincore._rows.one_block import Block
from lincore._rows.tables import column_name
from lincore._solver.curvature import Curvature
from lincore._solver.objective import Objective, Point
from lincore._solver.separation import refuse_if_separated, refuse_placeholders, separation_error
from lincore._summaries.whitening import inverse_cholesky
from lincore.errors import ConvergenceError
from lincore.linear import with_first_class
from lincore.probabilities import Softmax

MAX_STEPS = 3000
LOST = 200  # steps, after which it is worth a pass to look for the cause
MAX_TRIES = 40  # of a line search, each of which at least halves the step
MOVING = 1e-5  # a relative change in θ above which it has not arrived, whatever the loss says


class Judge:
    def __init__(self, E: Objective, H: Curvature) -> None:
        self.E, self.H, self.steps = E, H, 0
        self._may_be_separated = E.l2 == 0
        self._was_exact = H.is_exact  # when the last step was chosen

    def has_arrived(self, here: Point, step: np.ndarray) -> bool:
        """Whether this step ends at the minimum."""
        E, H, (theta, loss, gradient) = self.E, self.H, here
        self.steps, self._was_exact = self.steps + 1, H.is_exact
        if self._may_be_separated and not E.data.soft and loss < 0.5 * E.data.least_weight:
            raise separation_error(E.data, E.frame, theta)  # every row's own class is over ½

        gain = -np.vdot(gradient, step)  # twice the fall in the loss that the step promises
        # The loss also levels off under separation, so the log-odds must stop moving too.
        change = sqrt(np.vdot(step, step) / (1 + np.vdot(theta, theta)))
        tolerance = H.tolerance
        settled = change <= tolerance and gain <= 10 * tolerance**2 * loss
        # A wild value's curvature changes too quickly for an old Hessian to judge by.
        if settled and (H.is_exact or not E.frame.has_wild_values) and self._minimum_is_near(here):
            return True

        flat = gain <= 1e-20 * loss or (settled and change <= 1e-14)  # as far as rounding can tell
        is_late = self.steps >= 12 + theta.size // 10  # later than is usual for a minimum
        if settled or flat or (is_late and change > MOVING):
            self._rule_out_separation()
        if flat and change <= MOVING and H.is_exact:
            if E.l2 == 0:
                self._require_balance(theta + step)
            return True
        if self.steps == LOST:
            refuse_placeholders(E.data, E.frame)
        if self.steps >= MAX_STEPS:
            raise self._gave_up()
        if (settled or flat) and not H.is_exact:
            H.make_exact(here)
        return False

    def is_stuck(self, here: Point) -> None:
        """No part of the step lowers the loss. An exact Hessian is the last resort."""
        self._rule_out_separation()
        if self._was_exact:
            refuse_placeholders(self.E.data, self.E.frame)
            raise self._gave_up()
        self.H.make_exact(here)

    def _gave_up(self) -> ConvergenceError:
        return ConvergenceError(
            f"The optimiser stopped after {self.steps} steps, short of the optimum. The classes "
            "are all but separated, or some values are extreme. Standardise and raise l2."
        )

    def _rule_out_separation(self) -> None:
        if self._may_be_separated:
            refuse_if_separated(self.E.data, self.E.frame)
        self._may_be_separated = False

    def _minimum_is_near(self, here: Point) -> bool:
        """Whether a Newton step would move every log-odds by less than 1.

        Under separation it cannot. The proof holds with the Hessian of any subset of the rows,
        so few are tried first.
        """
        E, size = self.E, here.w.size
        if E.l2 and (size > 1000 or not E.has_room_for_hessian):
            return True  # a minimum exists anyway, and this second opinion would cost too much

        def is_short(root: np.ndarray, reach: float) -> bool:
            step = root @ here.gradient.ravel() @ root
            hidden = 1e-14 * E.data.weight * np.vdot(root, root)  # by the gradient's rounding
            return bool((sqrt(step @ step) + hidden) * reach < 0.25)  # 1, with room to spare

        if fresh := self.H.fresh_hessian:
            return is_short(fresh.root, fresh.reach)
        every = max(1, E.data.N // (3 * size + 200))
        while True:
            H, _, squares = E.curvature(here.w, every)
            root = inverse_cholesky(E.penalised(H))
            if root is not None and is_short(root, sqrt(squares)):
                return True
            if every == 1:
                return False
            every = max(1, every // 8)

    def _require_balance(self, theta: np.ndarray) -> None:
        """Refuse a weight that rests on rows so certain that the gradient's rounding hides them."""
        data, frame = self.E.data, self.E.frame

        def pulls(block: Block) -> tuple[np.ndarray, np.ndarray]:
            P = Softmax(with_first_class(frame.rows(block.X) @ theta.T))
            R, X = block.weighted(P - block.targets).T, block.X - frame.medians
            return R @ X, abs(R) @ abs(X)

        net, gross = data.sum(pulls, extra=3 * data.D + 4 * data.K)
        lopsided = (abs(net) >= 1e-3 * gross).any(axis=0)[frame.kept]
        if lopsided.any():
            name = column_name(data.names, frame.kept[lopsided.argmax()])
            raise ConvergenceError(
                f"Rounding hides the weight of {name}: it matters only in rows whose class is "
                "already all but certain. Remove the column, or standardise and set l2 > 0."
            )


def is_lower(here: Point, step: np.ndarray, there: Point) -> bool:
    """Whether the loss has fallen by a fair part of what its slope promised."""
    gain = -np.vdot(here.gradient, step)
    if there.loss <= here.loss - 1e-4 * gain:
        return True
    # Near the minimum the fall is lost in rounding, but the slope still shows it.
    return bool(there.loss <= here.loss * (1 + 1e-9) and np.vdot(there.gradient, step) <= gain / 2)


def shortened(here: Point, step: np.ndarray, there: Point) -> np.ndarray:
    """Where a parabola with the two slopes is least, but from a tenth to a half of the step."""
    before, after = np.vdot(here.gradient, step), np.vdot(there.gradient, step)
    return max(0.1, min(0.5, before / (before - after))) * step
