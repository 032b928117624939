"""The 36 headline cases: six operations on six shapes."""

from functools import partial

import numpy as np
import peers
from measure import extra_megabytes, problem, race, seconds

import lincore

SHAPES = [
    (200, 4, 2),
    (10_000, 20, 3),
    (1_000_000, 20, 2),
    (200_000, 100, 2),
    (100_000, 50, 10),
    (20_000, 500, 2),
]
MODELS = {
    "LDA": lincore.LDA,
    "QDA": lincore.QDA,
    "least squares": lincore.LeastSquaresClassifier,
    "logistic": lincore.LogisticRegression,
}


def cases():
    for shape in SHAPES:
        X, y = problem(*shape)
        for name, kind in MODELS.items():
            model = kind().fit(X, y)
            setting, peer_fit = peers.fastest(model, X, y)
            fit = partial(kind().fit, X, y)
            yield _row(f"{name} fit", shape, setting, fit, peer_fit, partial(np.matmul, X.T, X))
            if name in ("LDA", "QDA"):
                # QDA's is K - 1 triangular products, each half the work of a square one.
                halves = (shape[2] - 1) / 2
                W, times = (model.coef_, 1) if name == "LDA" else (model.covariances_[0], halves)
                ours, theirs = (partial(m.predict_proba, X) for m in (model, peer_fit()))
                product = partial(np.matmul, W, X.T)
                yield _row(
                    f"{name} predict_proba", shape, "scikit-learn", ours, theirs, product, times
                )


def _row(operation, shape, peer, ours, theirs, product, times=1):
    row = {"operation": operation, "shape": shape, "peer": peer}
    row["lincore_s"], row["peer_s"] = race(ours, theirs)
    row["product_s"] = times * seconds(product, 0.2)
    return row | {"lincore_mb": extra_megabytes(ours), "peer_mb": extra_megabytes(theirs)}
