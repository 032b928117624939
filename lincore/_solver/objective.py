"""Sums logistic.py's formulas over all the rows, in a frame's coordinates.

The parameters θ have a row for each class but the first, whose score is fixed at 0.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from lincore._rows.checks import require_memory
from lincore._rows.data import Data
from lincore._rows.one_block import Block
from lincore._solver.frame import Frame, choose_frame
from lincore._solver.separation import refuse_if_wide_and_separated

MAX_HESSIAN = 8000  # rows, or 0.5 GB, where a penalty lets the fit do without one
HESSIANS = 8  # held at once: each thread's sums, the last one, and their factors


class Formulas(NamedTuple):
    loss_and_gradient: Callable[[np.ndarray, Block], tuple[float, np.ndarray]]
    hessian: Callable[[np.ndarray, Block], np.ndarray]
    penalty: Callable[[np.ndarray, float], tuple[float, np.ndarray]]


class Point(NamedTuple):
    w: np.ndarray  # θ
    loss: float
    gradient: np.ndarray


class Objective:
    """E(θ), penalty included."""

    def __init__(self, formulas: Formulas, data: Data, frame: Frame, l2: float) -> None:
        self.formulas, self.data, self.frame, self.l2 = formulas, data, frame, l2
        self.whitened = data.transformed(frame.rows)
        self.has_room_for_hessian = frame.is_dense and (l2 == 0 or data.K * data.D <= MAX_HESSIAN)

    @classmethod
    def of(cls, formulas: Formulas, data: Data, l2: float) -> "Objective":
        """In a frame that suits the data; or a quick refusal, if the fit would run away."""
        K, P = data.K, (data.K - 1) * (data.D + 1)
        require_memory(HESSIANS * K * K, f"The {K:,} classes in y", "Merge the rare ones.")
        if l2 == 0:
            if data.is_wide:
                refuse_if_wide_and_separated(data)
            what = f"The Hessian of {P:,} weights, for the {K:,} classes in y,"
            require_memory(HESSIANS * P * P, what, "Set l2 > 0, which needs none.")
        return cls(formulas, data, choose_frame(data, l2), l2)

    def at(self, theta: np.ndarray) -> Point:
        f, frame, D, K = self.formulas.loss_and_gradient, self.frame, self.data.D, self.data.K
        if self.whitened.is_one_block or not frame.is_mild:
            loss, gradient = self.whitened.sum(partial(f, theta), extra=D + 5 * K)
        else:  # apply A once to the weights, and not to every row
            W = theta[:, 1:] @ frame.A
            raw = np.concatenate([(theta[:, 0] - W @ frame.centre)[:, None], W], axis=1)
            loss, g = self._raw.sum(partial(f, raw), extra=5 * K, min_rows=16)
            on_z = (frame.A @ (g[:, 1:] - g[:, :1] * frame.centre).T).T
            gradient = np.concatenate([g[:, :1], on_z], axis=1)
        if self.l2:
            penalty, pull = self.formulas.penalty(theta[:, 1:] @ frame.A, self.l2)
            loss += penalty
            gradient[:, 1:] += (frame.A @ pull.T).T
        return Point(theta, float(loss), gradient)

    def start(self, W: np.ndarray, b: np.ndarray) -> Point:
        """The point with these weights on z less its mean, unless w = 0 is better."""
        pi = self.frame.shares
        theta = np.concatenate([(b - W @ self.frame.mean)[:, None], W], axis=1)
        here = self.at(theta if len(pi) == 2 else theta[1:] - theta[0])
        if here.loss < -self.data.weight * (pi @ np.log(pi)) or not W.any():  # the loss at w = 0
            return here
        theta = np.zeros_like(here.w)
        theta[:, 0] = np.log(pi[1:] / pi[0])
        return self.at(theta)

    def curvature(self, theta: np.ndarray, every: int = 1) -> tuple[np.ndarray, float, float]:
        """On one row in `every`: the Hessian without the penalty, Σ weights, and Σ ‖z̃‖²."""
        hessian, P = self.formulas.hessian, theta.size

        def of_block(block: Block) -> tuple[np.ndarray, float, float]:
            return hessian(theta, block), block.weight, float(np.vdot(block.X.T, block.X.T))

        if every == 1 and keeps_rows(self.data, P):
            self.whitened.keep()
        sums = self.whitened.sum(of_block, extra=P, min_rows=min(2 * P, 1024), every=every)
        return sums or (np.zeros((P, P)), 0, 0)  # no row of the sample has any weight

    @cached_property
    def coupling(self) -> np.ndarray:
        """The penalty's Hessian for one feature's weights, which is its gradient at I."""
        return self.formulas.penalty(np.eye(self.data.K - 1), self.l2)[1]

    def penalised(self, H: np.ndarray) -> np.ndarray:
        """H plus the penalty's Hessian, which in this frame is coupling ⊗ AAᵀ."""
        if not self.l2:
            return H
        return H + (self.coupling[:, None, :, None] * self._metric[:, None, :]).reshape(H.shape)

    @cached_property
    def _metric(self) -> np.ndarray:
        A = self.frame.A
        metric = np.zeros((1 + len(A), 1 + len(A)))
        metric[1:, 1:] = A @ A.T
        return metric

    @cached_property
    def _raw(self) -> Data:
        return self.data.transformed(_WithOnes)


def keeps_rows(data: Data, P: int) -> bool:
    """Whether the rows are few enough to stay whitened, beside a Hessian's work on P weights."""
    return data.can_keep(extra=P + 5 * data.K)


@dataclass
class _WithOnes:
    """Acts in products as the rows with a leading 1, which it never makes."""

    X: np.ndarray
    __array_ufunc__ = None  # so that `array @ self` comes here

    def __len__(self) -> int:
        return len(self.X)

    def __matmul__(self, W: np.ndarray) -> Any:
        return np.dot(W[1:].T, self.X.T).T + W[0]

    def __rmatmul__(self, R: np.ndarray) -> np.ndarray:
        return np.concatenate([R.sum(axis=1, keepdims=True), np.dot(R, self.X)], axis=1)
