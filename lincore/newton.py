"""Finds the minimum of the cross-entropy by Newton's method, or finds that there is none."""

from math import sqrt

import numpy as np

from lincore.cross_entropy import CrossEntropy
from lincore.curvature import Curvature
from lincore.errors import ConvergenceError
from lincore.frame import Frame
from lincore.hessians import Hessian
from lincore.inputs import column_name
from lincore.separation import refuse_if_separated, separation_error
from lincore.triangular import inverse_cholesky

MAX_STEPS = 3000
MOVING = 1e-5  # a relative change in θ above which it has not arrived, whatever the loss says


def minimise(E: CrossEntropy) -> tuple[np.ndarray, int]:
    """The optimal θ, and the number of steps taken."""
    theta, loss, gradient = _start(E)
    curvature = Curvature(E, theta, gradient)
    may_be_separated = E.l2 == 0
    usual_steps = 12 + theta.size // 10  # where there is a minimum

    def rule_out_separation() -> None:
        nonlocal may_be_separated
        if may_be_separated:
            refuse_if_separated(E.data, E.frame)
        may_be_separated = False

    for steps in range(1, MAX_STEPS):
        step = -curvature.solve(gradient)
        gain = -np.vdot(gradient, step)  # twice the fall in the loss that the step promises
        # The loss also levels off under separation, so the log-odds must stop moving too.
        change = sqrt(np.vdot(step, step) / (1 + np.vdot(theta, theta)))
        tolerance = curvature.tolerance
        settled = change <= tolerance and gain <= 10 * tolerance**2 * loss
        # A wild value's curvature changes too quickly for an old Hessian to judge by.
        is_trusted = settled and (curvature.is_exact or not E.frame.has_wild_values)
        if is_trusted and _minimum_is_near(E, theta, gradient, curvature.fresh_hessian):
            return theta + step, steps

        flat = gain <= 1e-20 * loss or (settled and change <= 1e-14)  # as far as rounding can tell
        if settled or flat or (steps >= usual_steps and change > MOVING):
            rule_out_separation()
        if flat and change <= MOVING and curvature.is_exact:
            if E.l2 == 0:
                _require_balance(E, theta + step)
            return theta + step, steps

        needs_exact_hessian = (settled or flat) and not curvature.is_exact
        found = None if needs_exact_hessian else _line_search(E, theta, step, loss, gain)
        if found is None:
            rule_out_separation()
            if curvature.is_exact:
                break
            curvature.make_exact(theta, gradient)
            continue

        step, loss, new_gradient = found
        theta = theta + step
        if may_be_separated and not E.data.soft and loss < 0.5 * E.data.least_weight:
            raise separation_error(E.data, E.frame, theta)  # every row's own class is over ½
        curvature.update(theta, step, gradient, new_gradient)
        gradient = new_gradient

    raise ConvergenceError(
        f"The optimiser stopped after {steps} steps, short of the optimum. The classes are all "
        "but separated, or some values are extreme. Standardise the features and raise l2."
    )


def _start(E: CrossEntropy) -> tuple[np.ndarray, float, np.ndarray]:
    """LDA's weights, which the moments have already paid for, unless w = 0 is better."""
    pi, M = E.frame.shares, E.frame.deviations
    if E.frame.is_dense:
        # z has covariance I, so the pooled one is I - Mᵀ diag(π) M, whose inverse is a K × K job.
        # A little is added to I, since classes that lie far apart would leave next to nothing.
        W = np.linalg.solve(1.001 * np.eye(len(pi)) - M @ M.T * pi, M)
        W /= max(1, np.vecdot(W, M).max() / 15)  # larger scores leave no curvature to steer by
        theta = _with_intercepts(W, E.frame)
        loss, gradient = E(theta)
        if loss < -E.data.weight * (pi @ np.log(pi)):  # the loss at w = 0
            return theta, loss, gradient
    theta = _with_intercepts(np.zeros(M.shape), E.frame)
    return theta, *E(theta)


def _with_intercepts(W: np.ndarray, frame: Frame) -> np.ndarray:
    """θ from a weight vector for each class, with LDA's intercepts."""
    b = np.log(frame.shares) - np.vecdot(W, frame.deviations / 2 + frame.mean)
    theta = np.concatenate([b[:, None], W], axis=1)
    return theta[1:] - theta[0]


def _line_search(
    E: CrossEntropy, theta: np.ndarray, step: np.ndarray, loss: float, gain: float
) -> tuple[np.ndarray, float, np.ndarray] | None:
    """A part of the step that lowers the loss, with the loss and gradient there."""
    for _ in range(40):  # each round at least halves the step
        new_loss, gradient = E(theta + step)
        if new_loss <= loss - 1e-4 * gain:
            return step, new_loss, gradient
        # Near the minimum the fall is lost in rounding, but the slope still shows it.
        slope = np.vdot(gradient, step)
        if new_loss <= loss * (1 + 1e-9) and slope <= gain / 2:
            return step, new_loss, gradient
        part = max(0.1, min(0.5, gain / (gain + slope)))  # where a parabola would be least
        step, gain = part * step, part * gain
    return None


def _minimum_is_near(
    E: CrossEntropy, theta: np.ndarray, gradient: np.ndarray, fresh: Hessian | None
) -> bool:
    """Whether a Newton step would move every log-odds by less than 1.

    Under separation it cannot. The proof holds with the Hessian of any subset of the rows,
    so few are tried first.
    """
    if E.l2 and (theta.size > 1000 or not E.has_room_for_hessian):
        return True  # a minimum exists anyway, and this second opinion would cost too much

    def is_short(root: np.ndarray, reach: float) -> bool:
        step = root @ gradient.ravel() @ root
        hidden = 1e-14 * E.data.weight * np.vdot(root, root)  # by the gradient's rounding
        return bool((sqrt(step @ step) + hidden) * reach < 0.25)  # 1, with room to spare

    if fresh:
        return is_short(fresh.root, fresh.reach)
    every = max(1, E.data.N // (3 * theta.size + 200))
    while True:
        H, _, squares = E.curvature(theta, every)
        root = inverse_cholesky(E.penalised(H))
        if root is not None and is_short(root, sqrt(squares)):
            return True
        if every == 1:
            return False
        every = max(1, every // 8)


def _require_balance(E: CrossEntropy, theta: np.ndarray) -> None:
    """Refuse a weight that rests on rows so certain that the gradient's rounding hides them."""
    net, gross = E.pulls(theta)
    lopsided = (abs(net) >= 1e-3 * gross).any(axis=0)[E.frame.kept]
    if lopsided.any():
        name = column_name(E.data.names, E.frame.kept[lopsided.argmax()])
        raise ConvergenceError(
            f"Rounding hides the weight of {name}: it matters only in rows whose class is "
            "already all but certain. Remove the column, or set l2 > 0 on standardised features."
        )
