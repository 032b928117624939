"""Input as people give it works, or gets a message that names the cause."""

import datetime
import decimal

import dask.dataframe as dd
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal
from samples import LABELLED, MODELS, UNIT_FREE, each, output, overlapping

import lincore as lc

X, y = overlapping()
NAMES = ["age", "dose", "mass"]
frames = pytest.mark.parametrize("library", [pd, pl], ids=["pandas", "polars"])


def frame(library, **more):
    return library.DataFrame(dict(zip(NAMES, X.T, strict=True)) | more)


def spoilt(array, index, value, dtype=float):
    array = array.astype(dtype)
    array[index] = value
    return array


BAD_X = {
    "NaN at row 7, column 1": spoilt(X, (7, 1), np.nan),
    "infinity at row 0, column 2": spoilt(X, (0, 2), -np.inf),
    "NaN at row 9, column 0": spoilt(X, (9, 0), None, object).tolist(),
    "NaN at row 3, column 2": np.ma.masked_equal(spoilt(X, (3, 2), -999), -999),
    "row 5, column 1 holds text.*'n/a'": spoilt(X, (5, 1), "n/a", object).tolist(),
    "holds text": X.astype(str),
    "Complex": X + 0j,
    "dates": np.zeros(X.shape, "datetime64[D]"),
    "differ in length": [*X[:-1].tolist(), [1.0]],
    "Reshape": X[:, :, None],
    "0 feature": X[:, :0],
    "generator": (row for row in X),
    "lazy frame": frame(pl).lazy(),
}


@each(MODELS)
@pytest.mark.parametrize("message", BAD_X)
def test_bad_features_are_refused_and_the_model_stays_as_it_was(model, message):
    before = output(model.fit(X, y), X)
    with pytest.raises(ValueError, match=message):
        model.fit(BAD_X[message], y)
    with pytest.raises(ValueError, match=message):
        output(model, BAD_X[message])
    assert_array_equal(output(model, X), before)


@each(MODELS)
def test_sparse_input(model):
    with pytest.raises(TypeError, match="sparse.*toarray"):
        model.fit(scipy.sparse.csr_array(X), y)


@each(MODELS)
@pytest.mark.parametrize("N", [1, 5])
def test_nan_in_an_ignored_column_is_still_refused(model, N):
    Z = np.column_stack([X, np.zeros(len(X))])
    with pytest.raises(ValueError, match="NaN at row 0, column 3"):
        output(model.fit(Z, y), spoilt(Z[:N], (0, 3), np.nan))


@each(MODELS)
def test_squares_that_overflow(model):
    with pytest.raises(ValueError, match="column 1 .* overflow"):
        model.fit(X * [1, 1e200, 1], y)


@each(UNIT_FREE)
def test_classes_so_far_apart_that_the_square_overflows(model):
    with pytest.raises(ValueError, match="column 0 .* overflow"):
        model.fit([0, 1, 2.0**515, 2.0**515], [0, 0, 1, 1], [1e-9] * 4)


@each(UNIT_FREE)
def test_squares_that_underflow(model):
    with pytest.raises(ValueError, match="column 1 .* underflow"):
        model.fit(X * [1, 1e-200, 1], y)


@each(UNIT_FREE)
def test_a_row_of_placeholders_does_not_make_columns_look_redundant(model):
    with pytest.raises(ValueError, match="column 0 .* missing data"):
        model.fit(spoilt(X, 5, 9.97e36), y)


BAD_Y = {
    "only one class, 'ok'": ["ok"] * len(y),
    "continuous": X[:, 0],
    "continuous.*1 - p, p": np.where(y == 0, 0.1, 0.9),
    r"continuous \(120": np.arange(120.0),
    "missing.* row 4": spoilt(y, 4, np.nan),
    "missing.* row 5": spoilt(y.astype(str), 5, None, object),
    "missing.* row 6": spoilt(y.astype(str), 6, np.nan, object).tolist(),
    "missing.* row 7": pd.Series(spoilt(y, 7, None, object), dtype="Int64"),
    "missing.* row 8": pl.Series(spoilt(y.astype(str), 8, None, object).tolist()),
    "mixes int and str": spoilt(y, 0, "other", object).tolist(),
    "120 rows, but y has 119": y[1:],
    "sum to 1, but row 0": np.eye(3)[y] * 2,
    "Class 3 has probability 0": np.eye(4)[y],
    "requires y": None,
    r"shape \(120, 2, 2\)": np.ones((120, 2, 2)),
    "Complex": y + 0j,
}


@each(LABELLED)
@pytest.mark.parametrize("message", BAD_Y)
def test_bad_labels(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, BAD_Y[message])
    with pytest.raises(lc.NotFittedError):
        output(model, X)


@each(MODELS)
@pytest.mark.parametrize(
    ("weights", "message"),
    [
        (spoilt(y + 1, 2, -1), "-1.0 at row 2"),
        (spoilt(y + 1, 3, np.nan), "nan at row 3"),
        (spoilt(y + 1, 4, np.inf), "inf at row 4"),
        (0 * y, "all zero"),
        (np.ones(5), r"shape \(5,\)"),
    ],
)
def test_bad_weights(model, weights, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, y, weights)


@each(MODELS)
def test_no_rows(model):
    with pytest.raises(ValueError, match="no rows"):
        model.fit(X[:0], y[:0])
    assert len(output(model.fit(X, y), X[:0])) == 0


@pytest.mark.parametrize(
    ("model", "setting", "values"),
    [
        (lc.QDA(), "shrinkage", [-0.1, 1.5, "auto", None, np.nan, True]),
        (lc.LDA(), "shrinkage", [2]),
        (lc.FisherDiscriminant(), "n_components", [0, 3, 1.5]),
        (lc.QDA(), "ddof", [-1, 40, "1"]),
        (lc.LDA(), "ddof", [40]),
        (lc.LDA(), "priors", [[0.5, 0.5], [1, 1, 1], [1, 0, 0], [np.nan] * 3, {0: 1}, "equal"]),
        (lc.LogisticRegression(), "l2", [-1, np.inf, None]),
        (lc.LeastSquaresClassifier(), "l2", [-1]),
        (lc.PCA(), "n_components", [4, 0.95]),
        (lc.Whitener(), "method", ["zca"]),
        (lc.PolynomialBasis(), "degree", [0, 2.5, 900]),
        (lc.RadialBasis(), "width", [0]),
        (lc.RadialBasis(), "centres", [[[0, 0]], [[0, 0, np.nan]], np.zeros((0, 3))]),
        (lc.OneVsRest(None), "model", [lc.PCA(), lc.LDA]),
        (lc.RefuseFar(None), "model", [lc.LogisticRegression()]),
        (lc.UniformFloor(lc.QDA(), None), "bounds", [(1, 0), 5, (0, np.inf), ([0, 0], [1, 1])]),
        (lc.UniformFloor(lc.QDA(), (-9, 9)), "weight", [0, 1]),
        (lc.OutlierClass(lc.QDA(), (-9, 9)), "label", [0]),
    ],
    indirect=["model"],
)
def test_bad_settings(model, setting, values):
    for value in values:
        with pytest.raises(ValueError, match=setting):
            model.set_params(**{setting: value}).fit(X, y)


def test_a_misspelt_setting():
    with pytest.raises(ValueError, match="no setting 'C'.*l2"):
        lc.LogisticRegression().set_params(C=1)


@frames
@each(MODELS)
def test_frames(model, library):
    table, labels = frame(library), library.Series(np.array(["a", "b", "c"])[y])
    expected = output(model.fit(X.tolist(), y[:, None]), X)
    assert_allclose(output(model.fit(table, labels), table), expected, atol=1e-9)
    assert model.feature_names_in_.tolist() == NAMES
    with pytest.raises(ValueError, match="another order"):
        output(model, table[NAMES[::-1]])
    with pytest.raises(ValueError, match=r"missing \['mass'\]"):
        output(model, table[NAMES[:2]])
    assert not hasattr(model.fit(X, y), "feature_names_in_")


@frames
def test_a_frame_of_mixed_number_types(library):
    more = {"flag": X[:, 0] > 1, "count": np.arange(len(y))}
    Z = np.column_stack([X, *more.values()])
    assert_allclose(lc.LDA().fit(frame(library, **more), y).coef_, lc.LDA().fit(Z, y).coef_)


@frames
@pytest.mark.parametrize(
    ("column", "message"),
    [
        (["red"] * len(y), "Column 'extra'.* text"),
        (np.zeros(len(y), "datetime64[ms]"), "Column 'extra' holds dates"),
        ([datetime.date(2020, 1, 1)] * len(y), "Column 'extra' holds dates"),
        ([1] * 6 + [None] * (len(y) - 6), "NaN at row 6, column 'extra'"),
        ([True] * 7 + [None] * (len(y) - 7), "NaN at row 7, column 'extra'"),
        (y, "column 'extra' is constant within every class.*Remove it"),
    ],
)
def test_a_bad_column_is_named(library, column, message):
    with pytest.raises(ValueError, match=message):
        lc.LDA().fit(frame(library, extra=column), y)


@frames
def test_a_float32_column_in_a_mixed_frame_can_be_redundant(library):
    table = frame(library, kelvin=(X[:, 0] + 273.15).astype("float32"))
    assert lc.QDA().fit(table, y).ignored_columns_.tolist() == [3]


def test_pandas_rows_are_matched_by_position():
    labels = pd.Series(y, index=np.arange(len(y))[::-1])
    assert_allclose(lc.LDA().fit(frame(pd), labels).coef_, lc.LDA().fit(X, y).coef_)


@pytest.mark.parametrize(
    "labels",
    [
        np.array([False, True]),
        np.array([-1.0, 1.0]),
        np.array([1.5, 2.5]),
        np.array([b"x", b"y"]),
        np.array([2**62, 2**62 + 1]),
        np.array(["2020-01-01", "2021-01-01"], "datetime64[D]"),
        np.array([decimal.Decimal(1), decimal.Decimal(2)]),
        pd.Series([(0, "a"), (0, "b")]).to_numpy(),
    ],
    ids=str,
)
@pytest.mark.parametrize("N", [3, 5000, 5003])
def test_labels_come_back_as_given(labels, N):
    sides = np.random.default_rng(0).integers(2, size=N)
    predicted = lc.LDA().fit([0, 1, 2, 7, 8, 9], labels.repeat(3)).predict(9 * sides)
    assert predicted.dtype == labels.dtype
    assert_array_equal(predicted, labels[sides])


def test_a_single_column_is_known_by_its_name():
    with pytest.raises(ValueError, match="unexpected"):
        lc.LDA().fit(frame(pd)[["age"]], y).predict(frame(pd)["dose"])


def test_a_row_given_as_a_vector_gets_a_hint():
    with pytest.raises(ValueError, match=r"one row is written \[\[...\]\]"):
        lc.LDA().fit(X, y).predict(X[0])


def test_priors_by_label_are_not_taken_in_order():
    counts = pd.Series([0.7, 0.2, 0.1], index=[2, 0, 1])
    assert_allclose(lc.LDA(priors=counts).fit(X, y).priors_, [0.2, 0.1, 0.7])


def test_score():
    model = lc.LDA().fit([0, 1, 2, 7, 8, 9], [0, 0, 0, 1, 1, 1])
    assert model.score([0, 9], [0, 0]) == 0.5
    assert model.score([0, 9], [[0], [0]], sample_weight=[3, 1]) == 0.75
    assert model.score([0, 9], [[1, 0], [0.5, 0.5]]) == 0.75
    with pytest.raises(ValueError, match="the classes are"):
        model.score([0, 9], ["0", "1"])
    with pytest.raises(ValueError, match="3 columns for 2 classes"):
        model.score([0, 9], [[1, 0, 0], [0, 0.5, 0.5]])


@each(MODELS)
def test_columns_named_like_methods(model):
    for names in (["collect", "toarray", "mask"], ["column_names", "iloc", "name"]):
        table = pd.DataFrame(X, columns=names)
        assert_allclose(output(model.fit(table, y), table), output(model.fit(X, y), X), atol=1e-9)


TABLES = {
    "Arrow": lambda table: pa.table(table),
    "an Arrow batch": lambda table: pa.RecordBatch.from_pandas(table),
    "Dask": lambda table: dd.from_pandas(table, npartitions=2),
    "a list of rows": lambda table: [row for _, row in table.iterrows()],
    "named tuples": lambda table: list(table.itertuples(index=False)),
    "chunks": lambda table: lambda: [table],
}


@pytest.mark.parametrize("kind", TABLES)
def test_every_kind_of_table_has_its_columns_checked(kind):
    model, table = lc.PCA().fit(TABLES[kind](frame(pd))), frame(pd)
    assert model.feature_names_in_.tolist() == NAMES
    assert_allclose(model.transform(TABLES[kind](table)), model.transform(X))
    with pytest.raises(ValueError, match="another order"):
        np.asarray(model.transform(TABLES[kind](table[NAMES[::-1]])))


@each(LABELLED)
def test_a_row_of_weight_zero_is_not_there(model):
    weights, words = (np.arange(len(y)) > 0) * 1.0, np.array(["a", "b", "c"], object)[y]
    expected, rows = output(model.fit(X[1:], y[1:]), X), spoilt(X, 0, np.nan)
    absent = [spoilt(words, 0, None, object), spoilt(words, 0, np.nan, object).tolist()]
    for labels in [spoilt(y, 0, np.nan), *absent, np.eye(3)[y] * weights[:, None]]:
        assert_allclose(output(model.fit(rows, labels, weights), X), expected, atol=1e-9)
    if hasattr(model, "score"):
        found = model.fit(X, y).score(rows, spoilt(y, 0, np.nan), weights[:, None])
        assert found == pytest.approx(model.score(X[1:], y[1:]))


@pytest.mark.parametrize("dtype", ["str", "string", "object", "category"])
def test_a_long_pandas_column_of_labels(dtype):
    X, y = overlapping(N=9000)
    words, weights = np.array(["pear", "fig", "apple"], object)[y], np.arange(9000) != 8000
    expected, labels = lc.LDA().fit(X, words, weights), pd.Series(words, dtype=dtype)
    labels[8000] = None
    assert_array_equal(lc.LDA().fit(X, labels, weights).predict(X), expected.predict(X))
    with pytest.raises(ValueError, match="missing.* row 8000"):
        lc.LDA().fit(X, labels)


def test_probabilities_typed_to_four_decimals():
    P = np.random.default_rng(0).dirichlet(np.ones(3), len(y))
    typed, model = P.round(4), lc.LDA(priors=[0.3333] * 3)
    assert_allclose(model.fit(X, typed).means_, lc.LDA().fit(X, P).means_, atol=1e-4)
    assert_array_equal(lc.decide(typed), typed.argmax(axis=1))


def test_frames_of_targets_and_of_parameters_have_their_columns_checked():
    table, words = frame(pd), np.array(["a", "b", "c"])[y]
    model, targets = lc.LDA().fit(table, words), pd.get_dummies(words)
    assert model.score(table, targets) == model.score(table, words)
    means, backwards = table.groupby(words).mean(), table[NAMES[::-1]]
    for wrong in (
        lambda: model.score(table, targets.iloc[:, ::-1]),
        lambda: lc.LDA.from_parameters(means, table.cov()).predict(backwards),
        lambda: lc.QDA.from_parameters(means, [backwards.cov()] * 3),
    ):
        with pytest.raises(ValueError, match="another order"):
            wrong()


def test_weighted_rows_that_stand_for_many_are_not_identifiers():
    model = lc.LeastSquaresClassifier().fit(X[:40], np.arange(40) % 26, np.full(40, 100))
    assert len(model.classes_) == 26
