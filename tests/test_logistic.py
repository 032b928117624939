import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from samples import overlapping
from sklearn.linear_model import LogisticRegression as Oracle

import lincore as lc
from lincore import newton
from lincore._solver import hessians, judge


def oracle(l2):
    return Oracle(C=1 / l2 if l2 else np.inf, solver="newton-cholesky", tol=1e-13)


def residuals(model, X, y):
    """P - T, a column for each row of `coef_`, and accurate where P rounds to 1."""
    log_p, own = model.predict_log_proba(X), y[:, None] == model.classes_
    return np.where(own, np.expm1(log_p), np.exp(log_p))[:, -len(model.coef_) :]


def relative_gradient(model, X, y):
    """The optimality condition, term by term: Xᵀ(P - T) + λw = 0."""
    R, X = residuals(model, X, y), X - X.mean(axis=0)
    return abs(R.T @ X + model.l2 * model.coef_) / (abs(R).T @ abs(X))


@pytest.mark.parametrize("l2", [0, 0.3, 100])
@pytest.mark.parametrize(
    ("N", "D", "K"), [(150, 3, 2), (150, 3, 4), (30_000, 12, 2), (20_000, 9, 5)]
)
def test_matches_scikit_learn(N, D, K, l2):
    X, y = overlapping(N, D, K)
    weights = np.random.default_rng(0).uniform(0.1, 3, N)
    model, expected = lc.LogisticRegression(l2=l2).fit(X, y, weights), oracle(l2).fit(X, y, weights)
    assert_allclose(model.predict_proba(X), expected.predict_proba(X), atol=1e-7)
    assert_allclose(model.coef_, expected.coef_, atol=1e-6)
    assert_allclose(model.decision_function(X), expected.decision_function(X), atol=1e-6)


def test_weights_soft_labels_and_standard_errors_match_statsmodels():
    X, y = overlapping(K=2)
    X, t, weights = X * [1, 1e3, 1e-3] + 50, 0.2 + 0.7 * y, 1 + np.arange(len(y)) % 3
    fit = sm.GLM(t, sm.add_constant(X), sm.families.Binomial(), freq_weights=weights).fit(tol=1e-13)
    model = lc.LogisticRegression().fit(X, np.column_stack([1 - t, t]), weights)
    assert_allclose(model.predict_proba(X)[:, 1], fit.predict(), atol=1e-7)
    assert_allclose(model.standard_errors(X, weights), fit.bse, rtol=1e-6)


def test_softmax_standard_errors_are_those_of_the_centred_weights():
    X, y = overlapping()
    fit = sm.MNLogit(y, sm.add_constant(X)).fit(disp=0, tol=1e-13)
    centre = np.kron((np.eye(3) - 1 / 3)[:, 1:], np.eye(4))
    expected = np.sqrt(np.diag(centre @ fit.cov_params() @ centre.T)).reshape(3, 4)
    model = lc.LogisticRegression().fit(X, y)
    assert_allclose(model.predict_proba(X), fit.predict(), atol=1e-8)
    assert_allclose(model.standard_errors(X), expected, rtol=1e-6)


def test_standard_errors_of_ignored_columns_penalised_fits_and_bad_rows():
    X, y = overlapping(K=2)
    Z = np.column_stack([X, X[:, 0]])
    model = lc.LogisticRegression().fit(Z, y)
    expected = lc.LogisticRegression().fit(X, y).standard_errors(X)
    assert_allclose(model.standard_errors(Z), [*expected, np.nan])
    for rows, message in [(X, "3 features"), (Z[:2], "not the rows"), (Z * np.nan, "NaN")]:
        with pytest.raises(ValueError, match=message):
            model.standard_errors(rows)
    with pytest.raises(ValueError, match="l2=0"):
        lc.LogisticRegression(l2=1).fit(X, y).standard_errors(X)


def test_a_penalty_shares_the_weight_between_copies_of_a_column():
    X, y = overlapping()
    X = np.column_stack([X, X[:, 0], X[:, 0] + X[:, 1]])
    assert_allclose(
        lc.LogisticRegression(l2=5).fit(X, y).coef_, oracle(5).fit(X, y).coef_, atol=1e-8
    )


@pytest.mark.parametrize("l2", [1e-4, 1e-12, 1e-40])
def test_a_tiny_penalty_on_separated_data_is_solved_to_the_end(l2):
    X, y = lc.datasets.fourteen_points()
    model = lc.LogisticRegression(l2=l2).fit(X, y)
    sign = np.where(y == 2, 1, -1)
    pull = sign * lc.sigmoid(-sign * model.decision_function(X))
    assert_allclose(pull @ X, l2 * model.coef_[0], rtol=1e-6)
    assert abs(lc.boundaries_1d(model)[0] - 0.625) < 0.01


@pytest.mark.parametrize("name", ["breast_cancer", "wine", "digits", "penguins"])
@pytest.mark.parametrize("l2", [1e-4, 1])
def test_raw_separable_data_with_a_penalty(name, l2):
    X, y = getattr(lc.datasets, name)()
    X = X[:, X.std(axis=0) > 0]
    assert relative_gradient(lc.LogisticRegression(l2=l2).fit(X, y), X, y).max() < 1e-5


@pytest.mark.parametrize("K", [2, 4])
@pytest.mark.parametrize("spread", [0, 3])
def test_wide_data_with_uneven_units_and_a_timestamp(K, spread):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(80, 5)) @ rng.normal(size=(5, 1500)) + rng.normal(size=(80, 1500))
    X *= 10 ** rng.uniform(-spread, spread, 1500)
    X[:, 0] = 1.7e9 + 1e6 * rng.normal(size=80)
    y = np.arange(80) % K
    model = lc.LogisticRegression(l2=1).fit(X, y)
    expected = -residuals(model, X, y).T @ (X - X.mean(axis=0))
    assert_allclose(model.coef_[:, 1:], expected[:, 1:], atol=1e-5 * abs(model.coef_).max())


def test_an_optimiser_that_cannot_finish_says_so(monkeypatch):
    monkeypatch.setattr(judge, "MAX_STEPS", 2)
    with pytest.raises(lc.ConvergenceError, match="short of the optimum"):
        lc.LogisticRegression().fit(*overlapping())


@pytest.mark.parametrize("steps", [1, 7, hessians.MEMORY + 9])
def test_the_corrections_are_the_textbooks_bfgs_updates(steps):
    rng, P = np.random.default_rng(0), 12
    S = rng.normal(size=(steps, P))
    Y = S * rng.uniform(1, 5, (steps, P))
    corrections = hessians.Corrections(P)
    for s, y in zip(S, Y, strict=True):
        corrections.add(s, y)
    inverse = np.eye(P) * (S[-1] @ Y[-1]) / (Y[-1] @ Y[-1])
    for s, y in zip(S[-hessians.MEMORY :], Y[-hessians.MEMORY :], strict=True):
        V = np.eye(P) - np.outer(y, s) / (s @ y)
        inverse = V.T @ inverse @ V + np.outer(s, s) / (s @ y)
    gradient, identity = rng.normal(size=(2, 6)), hessians.Hessian(np.eye(P), np.eye(P), 0)
    assert_allclose(corrections.solve(identity, gradient).ravel(), inverse @ gradient.ravel())


def test_heavy_tails_that_samples_cannot_describe():
    rng = np.random.default_rng(0)
    X = np.exp(3 * rng.normal(size=(20_000, 10)))
    y = (X @ rng.normal(size=(10, 4)) + rng.gumbel(size=(20_000, 4))).argmax(axis=1)
    model = lc.LogisticRegression().fit(X, y)
    assert relative_gradient(model, X, y).max() < 1e-7 and model.n_iter_ < 100


@pytest.mark.parametrize("K", [2, 3])
@pytest.mark.parametrize("gap", [1e2, 1e5])
def test_a_penalty_copes_with_a_column_that_gives_the_label_away(K, gap):
    X, y = overlapping(N=3000, D=8, K=K)
    X[:, 0] += gap * y
    model = lc.LogisticRegression(l2=0.1).fit(X, y)
    R = residuals(model, X, y)
    assert_allclose(-R.T @ (X - X.mean(axis=0)), 0.1 * model.coef_, atol=1e-6 * model.coef_.max())
    assert model.n_iter_ < 80


def test_a_minimum_that_rounding_keeps_from_being_proved(monkeypatch):
    X, y = overlapping()
    monkeypatch.setattr(judge.Judge, "_minimum_is_near", lambda *_: False)
    assert relative_gradient(lc.LogisticRegression().fit(X, y), X, y).max() < 1e-9


def test_a_line_search_that_fails_is_not_taken_for_the_minimum(monkeypatch):
    monkeypatch.setattr(newton, "line_search", lambda *_: None)
    with pytest.raises(lc.ConvergenceError, match="after 2 steps"):  # one sampled, one exact
        lc.LogisticRegression().fit(*overlapping(N=30_000, D=12))


@pytest.mark.parametrize(("N", "K"), [(50_000, 8), (5000, 6), (30_000, 12)])
def test_many_classes_and_rows_take_few_passes(N, K):
    assert lc.LogisticRegression().fit(*overlapping(N, 30, K)).n_iter_ < 10


@pytest.mark.parametrize("K", [2, 3])
def test_wide_data_whose_columns_are_mostly_constant(K):
    X, y = overlapping(N=20, D=5, K=K)
    model = lc.LogisticRegression(l2=1).fit(np.column_stack([X, np.zeros((20, 600))]), y)
    assert_allclose(model.coef_[:, :5], oracle(1).fit(X, y).coef_, atol=1e-7)


def test_many_rows_with_no_varying_column_take_one_step():
    model = lc.LogisticRegression(l2=1).fit(np.ones(200_000), np.arange(200_000) % 4 > 0)
    assert_allclose(model.predict_proba([1]), [[0.25, 0.75]])
    assert model.n_iter_ == 1


@pytest.mark.parametrize("slope", [3, 30])
def test_a_dummy_on_two_certain_rows_is_right_or_refused(slope):
    rng = np.random.default_rng(0)
    x = rng.normal(size=3000)
    y = slope * x + rng.logistic(size=3000) > 0
    x[:2], y[:2] = [2, -3], [True, False]
    X = np.column_stack([x, np.arange(3000) < 2])
    if slope == 30:
        with pytest.raises(lc.ConvergenceError, match="weight of column 1"):
            lc.LogisticRegression().fit(X, y)
    else:  # the two rows must pull equally on the dummy's weight
        a = lc.LogisticRegression().fit(X, y).decision_function(X[:2])
        assert_allclose(a[0], -a[1], rtol=1e-7)


def test_the_weight_of_a_column_with_one_wild_value():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(50_000, 4))
    y = 2 * X[:, 0] + rng.logistic(size=len(X)) > 0
    for X[7, 3] in (1e6, -1e6):
        assert relative_gradient(lc.LogisticRegression().fit(X, y), X, y).max() < 1e-9


@pytest.mark.parametrize("K", [2, 3])
def test_standard_errors_take_only_the_rows_and_weights_of_the_fit(K):
    (X, y), weights = overlapping(K=K), np.full(120, 100)
    other = overlapping(K=K, seed=1)[0]
    other = (other - other.mean(axis=0)) / other.std(axis=0) * X.std(axis=0) + X.mean(axis=0)
    plain, weighted = (lc.LogisticRegression().fit(X, y, r) for r in (None, weights))
    assert_allclose(weighted.standard_errors(X[::-1], weights), plain.standard_errors(X) / 10)
    assert_allclose(plain.standard_errors(np.tile(X, (4, 1))), plain.standard_errors(X) / 2)
    light = lc.LogisticRegression().fit(X, y, 1 / weights)
    for model, *wrong in [(light, X), (plain, X, y), (plain, X[1:]), (plain, other), (weighted, X)]:
        with pytest.raises(ValueError, match="not the rows and weights of the fit"):
            model.standard_errors(*wrong)
