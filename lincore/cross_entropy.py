"""The loss of logistic regression, with its gradient and its Hessian.

Only differences of scores matter, so the first class's is fixed at 0. That leaves M = K - 1 rows
of parameters, and for two classes softmax is then the sigmoid.
"""

from functools import cached_property

import numpy as np

from lincore.data import Block, Data
from lincore.frame import Frame
from lincore.linear import with_first
from lincore.probabilities import probabilities, probabilities_and_logs
from lincore.scatter import gram

MAX_HESSIAN = 8000  # rows, or 0.5 GB, where a penalty lets the fit do without one


def loss_and_residuals(a: np.ndarray, block: Block) -> tuple[float, np.ndarray]:
    """E = -Σ t ln p and ∂E/∂a = p - t, from the log-odds a, (M, n)."""
    T, (p, log_p) = block.targets, probabilities_and_logs(with_first(a))
    loss = -np.vdot(block.weighted(T), log_p)
    R = p - T
    # Each column sums to 0, but for what rounding took from a p near 1.
    R = R[1:] - T[1:] * R.sum(axis=0)
    return float(loss), block.weighted(R)


def hessian(a: np.ndarray, Z: np.ndarray, block: Block) -> np.ndarray:
    """H_jk = Σ p_j (δ_jk - p_k) z̃ z̃ᵀ, as one matrix of M × M blocks."""
    p, M, d = probabilities(with_first(a)), len(a), Z.shape[1]
    if M == 1:
        return gram(Z * np.sqrt(block.weighted(p[0] * p[1]))[:, None])
    scaled = p[1:] if block.weights is None else p[1:] * np.sqrt(block.weights)
    V = (scaled[:, None] * Z.T).reshape(M * d, -1)
    H = -(V @ V.T)
    others = (1 - np.eye(M, M + 1, 1)) @ p  # 1 - p_j, with nothing cancelled
    for j, sd in enumerate(np.sqrt(block.weighted(p[1:] * others))):
        H[j * d : (j + 1) * d, j * d : (j + 1) * d] = gram(Z * sd[:, None])
    return H


class CrossEntropy:
    """E(θ) over all the rows, penalty included, for θ of shape (M, 1 + d) in a frame."""

    def __init__(self, data: Data, frame: Frame, l2: float) -> None:
        self.data, self.frame, self.l2 = data, frame, l2
        self.whitened = data.transformed(frame.rows)
        self.has_room_for_hessian = frame.is_dense and (l2 == 0 or data.K * data.D <= MAX_HESSIAN)

    @cached_property
    def penalty(self) -> np.ndarray:
        """(M, M). Softmax penalises all K vectors, which are then least when they sum to 0."""
        K = self.data.K
        return self.l2 * (np.eye(K - 1) - (K > 2) / K)

    def __call__(self, theta: np.ndarray) -> tuple[float, np.ndarray]:
        """The loss and its gradient."""
        if not self.data.is_one_block and self.frame.is_mild:
            loss, gradient = self._on_raw_rows(theta)
        else:
            loss, gradient = self._on_whitened_rows(theta)
        if self.l2:
            W = theta[:, 1:] @ self.frame.A
            pull = self.penalty @ W
            loss += 0.5 * float(np.vdot(W, pull))
            gradient[:, 1:] += (self.frame.A @ pull.T).T
        return loss, gradient

    def curvature(self, theta: np.ndarray, every: int = 1) -> tuple[np.ndarray, float, float]:
        """On one row in `every`: the Hessian without the penalty, Σ weights, and Σ ‖z̃‖²."""

        def of_block(block: Block) -> tuple[np.ndarray, float, float]:
            Z = block.X
            return hessian(theta @ Z.T, Z, block), block.weight, float(np.vdot(Z.T, Z.T))

        P = theta.size
        sums = self.whitened.sum(of_block, extra=P, min_rows=min(2 * P, 1024), every=every)
        return sums or (np.zeros((P, P)), 0, 0)  # no row of the sample has any weight

    def pulls(self, theta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Σ (p - t) x and Σ |p - t| |x| for each class and column, with x from its median."""
        frame = self.frame

        def of_block(block: Block) -> tuple[np.ndarray, np.ndarray]:
            p, log_p = probabilities_and_logs(with_first(theta @ frame.rows(block.X).T))
            T, X = block.targets, block.X - frame.medians
            R = block.weighted(np.where(T == 1, np.expm1(log_p), p - T))
            return R @ X, abs(R) @ abs(X)

        return self.data.sum(of_block, extra=3 * self.data.D + 4 * self.data.K)

    def penalised(self, H: np.ndarray) -> np.ndarray:
        """H plus the penalty's Hessian, which in this frame is penalty ⊗ AAᵀ."""
        if not self.l2:
            return H
        A = self.frame.A
        metric = np.zeros((1 + len(A), 1 + len(A)))
        metric[1:, 1:] = A @ A.T
        return H + (self.penalty[:, None, :, None] * metric[:, None, :]).reshape(H.shape)

    def _on_whitened_rows(self, theta: np.ndarray) -> tuple[float, np.ndarray]:
        def of_block(block: Block) -> tuple[float, np.ndarray]:
            loss, R = loss_and_residuals(theta @ block.X.T, block)
            return loss, np.dot(R, block.X)

        return self.whitened.sum(of_block, extra=self.data.D + 2 * self.data.K)

    def _on_raw_rows(self, theta: np.ndarray) -> tuple[float, np.ndarray]:
        """The same, with A applied once to the weights and not to every row."""
        A, centre = self.frame.A, self.frame.centre
        W = theta[:, 1:] @ A
        b = theta[:, :1] - W @ centre[:, None]

        def of_block(block: Block) -> tuple[float, np.ndarray, np.ndarray]:
            loss, R = loss_and_residuals(np.dot(W, block.X.T) + b, block)
            return loss, R.sum(axis=1, keepdims=True), np.dot(R, block.X)

        loss, db, dW = self.data.sum(of_block, extra=2 * self.data.K, min_rows=16)
        return loss, np.hstack([db, (A @ (dW - db * centre).T).T])
