"""Finds the minimum of the cross-entropy by Newton's method, or finds that there is none."""

import numpy as np

from lincore.cross_entropy import CrossEntropy
from lincore.curvature import Curvature
from lincore.errors import ConvergenceError
from lincore.separation import refuse_if_separated, separation_error

MAX_STEPS = 3000


def minimise(E: CrossEntropy) -> tuple[np.ndarray, int]:
    """The optimal θ, and the number of steps taken."""
    theta, loss, gradient = _start(E)
    curvature = Curvature(E, theta, gradient)
    may_be_separated = E.l2 == 0

    def rule_out_separation() -> None:
        nonlocal may_be_separated
        if may_be_separated:
            refuse_if_separated(E.data, E.frame)
        may_be_separated = False

    for steps in range(1, MAX_STEPS):
        step = -curvature.solve(gradient)
        gain = -np.vdot(gradient, step)  # twice the fall in the loss that the step promises
        # The loss also levels off under separation, so the log-odds must stop moving too.
        change = (np.vdot(step, step) / (1 + np.vdot(theta, theta))) ** 0.5
        tolerance = curvature.tolerance
        settled = change <= tolerance and gain <= 10 * tolerance**2 * loss
        if settled and curvature.proves_minimum(theta, gradient):
            return theta + step, steps

        flat = gain <= 1e-20 * loss or (settled and change <= 1e-14)  # as far as rounding can tell
        if settled or flat or (steps >= 12 + theta.size // 10 and change > 1e-5):
            rule_out_separation()
        if flat and change <= 1e-5 and curvature.is_exact:
            return theta + step, steps

        stuck = (settled or flat) and not curvature.is_exact
        if stuck or not (found := _line_search(E, theta, step, loss, gain)):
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
    # z has covariance I, so the pooled one is I - Mᵀ diag(π) M, and its inverse is a K × K job.
    W = np.linalg.solve(1.001 * np.eye(len(pi)) - M @ M.T * pi, M)
    W /= max(1, np.vecdot(W, M).max() / 15)  # far classes would leave no curvature to steer by
    log_pi = np.log(pi)
    for weights in (W, 0 * W) if E.frame.is_dense else (0 * W,):
        b = log_pi - np.vecdot(weights, M / 2 + E.frame.mean)
        theta = np.concatenate([b[:, None], weights], axis=1)
        theta = theta[1:] - theta[0]
        loss, gradient = E(theta)
        if loss < -E.data.weight * (pi @ log_pi):
            break
    return theta, loss, gradient


def _line_search(
    E: CrossEntropy, theta: np.ndarray, step: np.ndarray, loss: float, gain: float
) -> tuple[np.ndarray, float, np.ndarray] | None:
    """A part of the step that lowers the loss, with the loss and gradient there."""
    for _ in range(40):
        new_loss, gradient = E(theta + step)
        slope = np.vdot(gradient, step)
        # Near the minimum the fall is lost in rounding, but the slope still shows it.
        if new_loss <= loss - 1e-4 * gain or (new_loss <= loss * (1 + 1e-9) and slope <= gain / 2):
            return step, new_loss, gradient
        part = max(0.1, min(0.5, gain / (gain + slope)))
        step, gain = part * step, part * gain
    return None
