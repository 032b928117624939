import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from samples import each, overlapping

import lincore as lc

X, y = lc.datasets.fourteen_points()
BOUNDED = [lc.UniformFloor(lc.QDA(), (-10, 10)), lc.OutlierClass(lc.LDA(), (-10, 10))]


@each(BOUNDED)
def test_the_joint_density_integrates_to_one_and_stops_at_the_bounds(model):
    grid = np.linspace(-10, 10, 20_001)
    density = np.exp(model.fit(X, y).predict_joint_log_proba(grid)).sum(axis=1)
    assert np.trapezoid(density, grid) == pytest.approx(1)
    with pytest.raises(lc.OutOfRangeError, match=r"\[10.5\] is outside the bounds"):
        model.predict([0, 10.5])


def test_the_floor_is_the_mixture_and_returns_to_the_prior():
    X, y = overlapping(N=100, D=2)
    qda = lc.QDA().fit(X, y)
    model = lc.UniformFloor(lc.QDA(), ([-50, -20], [50, 20]), weight=0.2).fit(X, y)
    expected = 0.8 * np.exp(qda.predict_joint_log_proba(X)) + 0.2 * qda.priors_ / 4000
    assert_allclose(np.exp(model.predict_joint_log_proba(X)), expected)
    assert_allclose(model.predict_proba([[49, -19]]), [qda.priors_])


def test_the_outlier_class_takes_the_tails():
    model = lc.OutlierClass(lc.QDA(), (-9, 9), label=0).fit(X, y)
    assert model.predict([0.2, 5]).tolist() == [1, 0]


def test_refusing_far_from_the_data():
    model, edge = lc.RefuseFar(lc.QDA()).fit(X, y), 0.26 - 4 * 0.0149**0.5
    assert model.too_far([edge - 1e-6, edge + 1e-6]).tolist() == [True, False]
    assert_allclose(model.predict_proba(X), lc.QDA().fit(X, y).predict_proba(X))
    with pytest.raises(lc.OutOfRangeError, match="standard deviations"):
        model.predict([3.5])


@pytest.mark.parametrize("K", [2, 3])
def test_refusing_leaves_the_scores_as_they_are(K):
    X, y = overlapping(K=K)
    model = lc.RefuseFar(lc.QDA()).fit(X, y)
    assert_allclose(model.decision_function(X), lc.QDA().fit(X, y).decision_function(X))
    with pytest.raises(lc.OutOfRangeError):
        model.decision_function(X + 100)


def test_the_default_distance_accepts_ordinary_rows_in_many_dimensions():
    X, y = overlapping(N=2000, D=50)
    assert not lc.RefuseFar(lc.LDA()).fit(X, y).too_far(X).any()


def test_bounds_from_a_frame_are_matched_by_name():
    table = pd.DataFrame({"x": X[:, 0], "constant": 7.0})
    model = lc.UniformFloor(lc.QDA(), (table.min()[::-1], table.max())).fit(table, y)
    expected = lc.UniformFloor(lc.QDA(), (0.1, 1)).fit(X, y).predict_proba(X)
    assert_allclose(model.predict_proba(table), expected)
