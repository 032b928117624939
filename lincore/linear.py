"""An affine map that keeps its digits when the features sit far from zero."""

import numpy as np


class Affine:
    """x ↦ W (x - centre) + b, applied to a block and returned class-major, (K, n)."""

    def __init__(self, W: np.ndarray, b: np.ndarray, centre: np.ndarray, unit: float = 1) -> None:
        """`unit` is the size of the outputs that matter."""
        self.W, self.at_centre, self.intercept = W, b, b - W @ centre
        # Centring costs a copy of each block, so it is done only where it saves four digits.
        self.centre = centre if (abs(W) @ abs(centre)).max() > 1e4 * unit else None

    def __call__(self, X: np.ndarray) -> np.ndarray:
        a = self.W @ (X if self.centre is None else X - self.centre).T
        a += (self.intercept if self.centre is None else self.at_centre)[:, None]
        return a

    def coef_and_intercept(self) -> tuple[np.ndarray, np.ndarray]:
        return contrast(self.W).copy(), contrast(self.intercept).copy()


def contrast(rows: np.ndarray) -> np.ndarray:
    """A row for each class; for two classes, as in scikit-learn, the second's minus the first's."""
    return rows[1:] - rows[:1] if len(rows) == 2 else rows


def with_first(a: np.ndarray) -> np.ndarray:
    """Scores from the log-odds against the first class, (K - 1, n). A contrast is left as it is."""
    return a if len(a) == 1 else np.concatenate([np.zeros((1, a.shape[1])), a])
