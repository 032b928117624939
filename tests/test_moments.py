import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from samples import overlapping

from lincore import ClassMoments


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("offset", [0, 1e12])
def test_any_split_merges_to_the_whole(seed, offset):
    (X, y), rng = overlapping(K=4, seed=seed), np.random.default_rng(seed)
    X, weights = np.round(X * 64), rng.uniform(0.1, 2, len(y))
    labels = np.array(["a", "bb", "ccc", "dddd"])[y].tolist()
    cuts = rng.choice(np.arange(1, len(y)), 30, replace=False)
    first, *rest = (
        ClassMoments.from_data(X[rows] + offset, [labels[n] for n in rows], weights[rows])
        for rows in np.split(rng.permutation(len(y)), np.sort(cuts))
    )
    merged = sum(rest, first)
    assert merged.classes.tolist() == ["a", "bb", "ccc", "dddd"]
    for k in range(4):
        rows, r = X[y == k], weights[y == k]
        assert_allclose(merged.counts[k], r.sum())
        assert_allclose(merged.means[k], r @ rows / r.sum() + offset, rtol=1e-12)
        assert_allclose(merged.covariances()[k], np.cov(rows.T, aweights=r, ddof=0), atol=1e-9)


def test_moments_that_do_not_belong_together():
    numbered = ClassMoments.from_data([1, 2], [0, 0])
    with pytest.raises(ValueError, match="numbers of features"):
        numbered + ClassMoments.from_data([[1, 2]], [0])
    with pytest.raises(ValueError, match="mixes"):
        numbered + ClassMoments.from_data([1], ["0"])
    with pytest.raises(TypeError, match="unsupported operand"):
        numbered + 1
    table = pd.DataFrame({"a": [1, 2], "b": [3, 4]})
    with pytest.raises(ValueError, match="differ"):
        ClassMoments.from_data(table) + ClassMoments.from_data(table[["b", "a"]])


@pytest.mark.parametrize("N", [300, 60_000])
@pytest.mark.parametrize("weighted", [False, True])
def test_classes_far_from_each_other_keep_their_digits(N, weighted):
    X, y = overlapping(N)
    X = np.round(X * 64)
    weights = np.random.default_rng(0).uniform(0.1, 2, N) if weighted else None
    far = ClassMoments.from_data(X + 1e12 * (y[:, None] == [0, 1, 2]), y, weights)
    assert_allclose(far.scatters, ClassMoments.from_data(X, y, weights).scatters, atol=1e-8 * N)


@pytest.mark.parametrize("N", [300, 60_000])
@pytest.mark.parametrize("value", [0, 0.1, 1e9 / 3])
def test_a_column_that_is_constant_in_one_class_has_no_scatter_there(N, value):
    X, y = overlapping(N)
    X[:, 1] = np.where(y == 2, value, X[:, 1] + 0.7)
    moments = ClassMoments.from_data(X, y, np.random.default_rng(0).uniform(0.1, 2, N))
    assert moments.means[2, 1] == value and not moments.scatters[2, 1].any()


def test_far_rows_of_tiny_weight_do_not_set_the_origin():
    X, y = overlapping(N=60_000)
    weights = np.where(np.arange(len(y)) < 5000, 1, 1e-60)
    X[5000:] += 1e15
    expected = ClassMoments.from_data(X[:5000], y[:5000]).covariances()
    assert_allclose(ClassMoments.from_data(X, y, weights).covariances(), expected, atol=1e-12)
