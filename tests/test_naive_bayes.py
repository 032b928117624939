import numpy as np
import pytest
from numpy.testing import assert_allclose
from samples import extra_memory, in_chunks, overlapping
from sklearn import naive_bayes

import lincore as lc

spam = lc.datasets.spambase()


@pytest.mark.parametrize("K", [2, 4])
@pytest.mark.parametrize("uniform", [False, True])
def test_both_match_scikit_learn(K, uniform):
    X, y = overlapping(N=503, D=6, K=K)
    weights, priors = np.linspace(0, 2, len(y)), np.full(K, 1 / K) if uniform else None
    gaussian = lc.GaussianNB(priors=priors), naive_bayes.GaussianNB(priors=priors, var_smoothing=0)
    counts = (
        lc.BernoulliNB(alpha=3, priors=priors),
        naive_bayes.BernoulliNB(alpha=3, class_prior=priors),
    )
    for pair, rows in [(gaussian, X), (counts, X > 0)]:
        ours, theirs = (model.fit(rows, y, weights) for model in pair)
        assert_allclose(ours.predict_log_proba(rows), theirs.predict_log_proba(rows), atol=1e-10)
    assert_allclose(*(model.predict_joint_log_proba(X) for model in gaussian))
    assert_allclose(counts[0].means_, np.exp(counts[1].feature_log_prob_))


def test_both_match_scikit_learn_on_spam():
    oracles = naive_bayes.GaussianNB(var_smoothing=0), naive_bayes.BernoulliNB()
    for model, oracle, X in zip(
        [lc.GaussianNB(), lc.BernoulliNB()], oracles, [spam.X, spam.X > 0], strict=True
    ):
        expected = oracle.fit(X, spam.y).predict_proba(X)
        assert_allclose(model.fit(X, spam.y).predict_proba(X), expected, atol=1e-8)
        assert_allclose(
            model.fit(in_chunks(X, spam.y, size=999)).predict_proba(X), expected, atol=1e-8
        )


@pytest.mark.parametrize("offset", [0, 1e12])
def test_units_offsets_and_constant_columns_change_nothing(offset):
    X, y = overlapping()
    X = np.round(64 * X)
    Z = np.column_stack([(X + offset) * [2.0**-60, 1, 2.0**60], np.full(len(X), 7)])
    model = lc.GaussianNB().fit(Z, y)
    assert_allclose(model.predict_proba(Z), lc.GaussianNB().fit(X, y).predict_proba(X), atol=1e-9)
    assert model.ignored_columns_.tolist() == [3]


def test_full_shrinkage_is_diagonal_lda_near_and_far():
    X, y = overlapping()
    rows = X * np.geomspace(1, 1e18, len(X))[:, None]
    found, expected = (kind(shrinkage=1, ddof=1).fit(X, y) for kind in (lc.GaussianNB, lc.LDA))
    assert_allclose(found.predict_log_proba(rows), expected.predict_log_proba(rows), atol=1e-9)


def test_distances_are_in_each_features_standard_deviations():
    X, y = overlapping()
    Z = [(X - X[y == k].mean(axis=0)) / X[y == k].std(axis=0) for k in range(3)]
    assert_allclose(lc.GaussianNB().fit(X, y).mahalanobis(X), np.linalg.norm(Z, axis=2).T)
    with pytest.raises(ValueError, match="must be a QDA"):
        lc.RefuseFar(lc.GaussianNB()).fit(X, y)


@pytest.mark.parametrize("value", [2, 0.5, -1])
def test_only_zeros_and_ones(value):
    X, y = overlapping()
    X = (X > 0) * 1.0
    model = lc.BernoulliNB().fit(X, y)
    for X[7, 2], message in [(value, f"column 2 holds {value}"), (np.nan, "NaN at row 7")]:
        with pytest.raises(ValueError, match=message):
            model.fit(X, y)
        with pytest.raises(ValueError, match=message):
            model.predict(X)


def test_soft_labels_are_weighted_copies():
    X, y = overlapping(K=2)
    T = np.column_stack([0.9 - 0.7 * y, 0.1 + 0.7 * y])
    copies = lc.BernoulliNB().fit((X > 0).repeat(2, axis=0), np.tile([0, 1], len(y)), T.ravel())
    assert_allclose(lc.BernoulliNB().fit(X > 0, T).coef_, copies.coef_)


@pytest.mark.parametrize("kind", [lc.GaussianNB, lc.BernoulliNB])
@pytest.mark.parametrize("shape", [(400, 100_000), (2_000_000, 20)])
def test_memory_is_flat_with_no_square_matrix(kind, shape):
    X = np.random.default_rng(0).integers(0, 2, shape, dtype=np.uint8)
    y = np.arange(len(X)) % 2
    assert extra_memory(lambda: kind().fit(X, y).score(X, y)) < 0.2 * 8 * X.size
