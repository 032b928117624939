import numpy as np
import pytest
from numpy.testing import assert_allclose
from samples import overlapping
from sklearn.linear_model import Ridge

import lincore as lc


def test_the_fourteen_points():
    X, y = lc.datasets.fourteen_points()
    model = lc.LeastSquaresClassifier().fit(X, y)
    assert_allclose(model.scores([0.6])[0, 0], 0.478026, atol=5e-7)
    assert_allclose(lc.boundaries_1d(model), [0.584388], atol=5e-7)
    assert not hasattr(model, "predict_proba")


def test_is_the_pseudo_inverse_solution():
    X, y = overlapping()
    W = np.linalg.pinv(np.column_stack([np.ones(len(X)), X])) @ np.eye(3)[y]
    model = lc.LeastSquaresClassifier().fit(X, y)
    assert_allclose(np.vstack([model.intercept_, model.coef_.T]), W)


@pytest.mark.parametrize("D", [3, 200])
def test_the_penalty_matches_ridge_regression(D):
    (X, y), weights = overlapping(D=D), np.linspace(1, 2, 120)
    X = np.column_stack([X, X[:, 0]])
    expected = Ridge(alpha=7).fit(X, np.eye(3)[y], weights).predict(X)
    assert_allclose(lc.LeastSquaresClassifier(l2=7).fit(X, y, weights).scores(X), expected)


def test_a_wide_penalised_fit_with_a_constant_column_and_a_class_at_the_centre():
    X = np.random.default_rng(0).integers(-9, 9, (4, 30))
    X = np.column_stack([np.vstack([X[:2], -X[:2], X[2:], -X[2:]]), np.full(8, 0.1)])
    y = np.array([0, 0, 1, 1, 2, 2, 2, 2])
    model = lc.LeastSquaresClassifier(l2=3).fit(X, y)
    assert_allclose(model.coef_, Ridge(alpha=3).fit(X, np.eye(3)[y]).coef_, atol=1e-14)
    assert model.ignored_columns_.tolist() == [30] and not model.coef_[:, 30].any()


def test_with_too_few_rows_the_shortest_weights_are_taken():
    X, y = overlapping(N=9, D=20)
    model = lc.LeastSquaresClassifier().fit(X, y)
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    assert_allclose((model.coef_ * X.std(axis=0)).T, np.linalg.pinv(Z, 1e-10) @ np.eye(3)[y])
    assert len(model.ignored_columns_) == 0


def test_with_too_few_rows_a_tiny_penalty_gives_the_pseudo_inverse():
    X, y = overlapping(N=9, D=20)
    expected = np.linalg.pinv(X - X.mean(axis=0), 1e-10) @ np.eye(3)[y]
    assert_allclose(lc.LeastSquaresClassifier(l2=1e-14).fit(X, y).coef_.T, expected)
