import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from samples import overlapping

import lincore as lc


def test_decide_takes_the_least_expected_loss():
    rng = np.random.default_rng(0)
    P, loss = rng.dirichlet(np.ones(3), 200), rng.uniform(0, 5, (3, 3)) * (1 - np.eye(3))
    risks = [[sum(p[k] * loss[k, j] for k in range(3)) for j in range(3)] + [0.9] for p in P]
    assert_array_equal(lc.decide(P, loss, 0.9), np.argmin(risks, axis=1))
    assert set(lc.decide(P, loss, 0.9)) == {0, 1, 2, 3}
    assert_array_equal(lc.decide(P), P.argmax(axis=1))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (([0.5, 0.5],), "shape"),
        (([[1.2, -0.2]],), "probabilities"),
        (([[np.nan, 1]],), "NaN"),
        (([[0.5, 0.5]], np.eye(3)), "loss must have shape"),
        (([[0.5, 0.5]], None, np.nan), "reject_cost"),
    ],
)
def test_decide_refuses(given, message):
    with pytest.raises(ValueError, match=message):
        lc.decide(*given)


@pytest.mark.parametrize("seed", range(30))
def test_boundaries_are_exactly_where_the_prediction_changes(seed):
    rng = np.random.default_rng(seed)
    model = lc.QDA.from_parameters(
        rng.normal(size=2), rng.uniform(0.2, 3, 2), rng.dirichlet([1, 1])
    )
    roots = lc.boundaries_1d(model)
    assert_allclose(model.decision_function(roots), 0, atol=1e-9)
    grid = np.sinh(np.linspace(-12, 12, 100_001))
    assert len(roots) == np.count_nonzero(np.diff(model.predict(grid)))


def test_boundaries_at_the_edges_of_the_quadratic():
    def roots(*given):
        return lc.boundaries_1d(lc.QDA.from_parameters(*given))

    assert_allclose(roots([0, 1], [1, 1 + 1e-9]), [-2e9, 0.5], rtol=1e-6)
    assert_allclose(roots([1e9, 1e9 + 1], [1, 1]) - 1e9, [0.5])
    assert len(roots([0, 0], [1, 1])) == len(roots([0, 0], [1, 2], [0.01, 0.99])) == 0
    equal_in_decimal = lc.QDA().fit([0.1, 0.2, 0.3, 1.1, 1.2, 1.3], [0, 0, 0, 1, 1, 1])
    assert_allclose(lc.boundaries_1d(equal_in_decimal), [0.7])
    assert len(lc.boundaries_1d(lc.QDA().fit([5, 5, 5], [0, 1, 1]))) == 0


def test_boundaries_refuses():
    with pytest.raises(ValueError, match="two classes and one feature"):
        lc.boundaries_1d(lc.LDA().fit(*overlapping()))
    with pytest.raises(ValueError, match="QDA or a linear model, not PCA"):
        lc.boundaries_1d(lc.PCA().fit([0, 1]))
    with pytest.raises(lc.NotFittedError):
        lc.boundaries_1d(lc.QDA())
