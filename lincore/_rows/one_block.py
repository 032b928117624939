"""The rows that a formula sees at one time, with their labels and weights."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass
class Block:
    """Some rows, all of positive weight."""

    X: Any  # (n, D), float64
    y: np.ndarray  # (n,) class numbers, or (n, K) probabilities
    weights: np.ndarray | None
    K: int

    @property
    def targets(self) -> np.ndarray:
        """T, (n, K), one-hot or soft. Stored by columns, so that numpy's inner loops are long."""
        if self.y.ndim == 2:
            return np.asfortranarray(self.y)
        return (self.y == np.arange(self.K, dtype=self.y.dtype)[:, None]).astype(float).T

    @property
    def weight(self) -> float:
        return len(self.X) if self.weights is None else float(self.weights.sum())

    def rows(self, which: Any) -> "Block":
        weights = None if self.weights is None else self.weights[which]
        return Block(self.X[which], self.y[which], weights, self.K)

    def weighted(self, values: np.ndarray) -> np.ndarray:
        """Each row of values times that row's weight r_n."""
        return values if self.weights is None else (values.T * self.weights).T

    def by_class(self) -> Iterator[tuple[int, np.ndarray, np.ndarray | None]]:
        """Each class that is present, a copy of its rows, and their weights in that class."""
        X = np.ascontiguousarray(self.X)
        for k in range(self.K):
            share = self.y[:, k] if self.y.ndim == 2 else self.y == k
            r = self.weighted(share) if self.y.ndim == 2 else self.weights
            (rows,) = share.nonzero()
            if len(rows):
                yield k, X.take(rows, axis=0), None if r is None else r[rows]
