"""Features, weights and settings as people give them, turned into numbers or refused."""

import math
from collections.abc import Iterator
from functools import lru_cache
from numbers import Integral, Real
from typing import Any

import numpy as np

from lincore.blocks import is_dask

Names = list[Any] | None
MEMORY_LIMIT = 8 * 2**30
_NOT_REAL = (str, bytes, complex, np.ndarray)  # though numpy's kinds of these have a __float__


def as_features(X: Any) -> tuple[Any, Names]:
    """X as an (N, D) array of real numbers, copied only if it must be, and its column names."""
    if hasattr(X, "collect"):
        raise ValueError("X is a lazy frame. Pass X.collect(), or a function that yields chunks.")
    names = list(X.columns) if _is_frame(X) else None
    if hasattr(X, "toarray"):
        raise TypeError("X is sparse, and lincore takes dense data only. Pass X.toarray().")
    if isinstance(X, Iterator):
        raise ValueError(
            "X is a generator or iterator, which would be empty on a second pass. "
            "Pass a list, or the function that yields the chunks without calling it."
        )
    if names and is_dask(X):
        X = X.map_partitions(lambda part: as_features(part)[0], meta=np.empty((0, len(names))))
    elif names:
        X = _frame_as_numbers(X, names)
    elif hasattr(X, "to_frame") and isinstance(getattr(X, "name", None), str) and X.name:
        names = [X.name]
    X = as_numbers(X, "X")
    if X.ndim > 2:
        raise ValueError(f"X has shape {X.shape}. Reshape it to (rows, features).")
    if X.ndim < 2:
        X = X.reshape(-1, 1)
    if X.shape[1] == 0:
        raise ValueError(f"X has 0 feature(s) (shape={X.shape}) while a minimum of 1 is required.")
    return X, names


def as_array(values: Any, what: str) -> Any:
    """A numpy array, or a Dask array of known shape. Masked entries become None."""
    if type(values) is np.ndarray:
        return values
    if is_dask(values):
        if hasattr(values, "map_partitions"):
            values = values.map_partitions(np.asarray, meta=np.asarray(values._meta))
        elif np.ma.isMaskedArray(values._meta):
            values = values.map_blocks(lambda part: np.ma.filled(part * 1.0, np.nan))
        return values.copy().compute_chunk_sizes() if math.isnan(values.size) else values
    if hasattr(values, "mask") and np.ma.is_masked(values):
        return np.array(values.tolist(), dtype=object)
    try:
        return np.asarray(values)
    except ValueError as error:
        raise ValueError(f"The rows of {what} differ in length.") from error


def as_numbers(values: Any, what: str) -> Any:
    """An array of any real dtype; a missing value becomes NaN."""
    array = as_array(values, what)
    kind = array.dtype.kind
    if kind in "biuf":
        return array
    if kind == "c":
        raise ValueError(f"Complex data not supported: {what} must hold real numbers.")
    first = array.flat[0] if kind == "O" and array.size and not is_dask(array) else None
    if kind in "mM" or hasattr(first, "year"):
        raise ValueError(f"{what} holds dates or times. Convert them to numbers, such as days.")
    # Beside one word, numpy turns every number into a word.
    cells = array if kind == "O" else np.asarray(values, dtype=object)
    numbers = np.empty(cells.shape)
    for index, cell in np.ndenumerate(cells):
        if is_missing(cell):
            numbers[index] = np.nan
        elif hasattr(cell, "__float__") and not isinstance(cell, _NOT_REAL):
            numbers[index] = cell
        elif isinstance(cell, dict | list | set):
            raise TypeError(
                f"{what}: the argument must be neither string nor {cell!r}, but numbers."
            )
        else:
            place = "".join(f", {a} {i}" for a, i in zip(("row", "column"), index, strict=False))
            raise ValueError(
                f"{what}{place} holds text or another non-number: {cell!r}. "
                "Convert it to numbers (one 0/1 column for each category), or remove the column."
            )
    return numbers


def _is_frame(X: Any) -> bool:
    return hasattr(X, "dtypes") and hasattr(X, "columns")


def _frame_as_numbers(frame: Any, names: list[Any]) -> np.ndarray:
    if len(set(frame.dtypes)) == 1:
        array = np.asarray(frame)
        if array.dtype.kind in "biuf":
            return array
    columns = (column for _, column in frame.items()) if hasattr(frame, "items") else frame
    pairs = zip(names, columns, strict=True)
    return np.array([as_numbers(column, f"Column {name!r}") for name, column in pairs]).T


def storage_eps(X: Any) -> Any:
    """The largest relative rounding error of each column stored below float64, else 0 or None."""
    if _is_frame(X):
        return np.array([_eps(dtype) for dtype in X.dtypes])
    return _eps(getattr(X, "dtype", None)) or None


@lru_cache
def _eps(dtype: Any) -> float:
    return {"float16": 2.0**-11, "float32": 2.0**-24}.get(str(dtype).lower(), 0)


def is_missing(value: Any) -> bool:
    """None, or what is not equal to itself: NaN, NaT and pandas' NA."""
    return value is None or str(value != value) in ("True", "<NA>")


def column_name(names: Names, j: int) -> str:
    return f"column {j}" if names is None else f"column {names[j]!r}"


def require_same_columns(X: Any, names: Names, D: int, expected: Names, owner: str) -> None:
    if names is not None and expected is not None and names != expected:
        missing = [name for name in expected if name not in names]
        extra = [name for name in names if name not in expected]
        how = f"missing {missing}, unexpected {extra}" if missing or extra else "in another order"
        raise ValueError(
            f"The columns of X differ from those {owner} was fitted on ({how}). "
            f"Select them by name, in this order: {expected}."
        )
    if X.shape[1] != D:
        hint = " Reshape your data: a 1-D X is one feature, and one row is written [[...]]."
        raise ValueError(
            f"X has {X.shape[1]} features, but {owner} is expecting {D} features as input."
            + (hint if X.shape[1] == 1 else "")
        )


def require_finite(X: np.ndarray, first: int, names: Names, used: Any = True) -> None:
    """Refuse the first NaN or infinity among the `used` rows of a block, saying where it is."""
    bad = ~np.isfinite(X) & used
    if bad.any():
        n, j = np.argwhere(bad)[0]
        raise ValueError(
            f"X holds {'NaN' if np.isnan(X[n, j]) else 'infinity'} at row {first + n}, "
            f"{column_name(names, j)}. Drop such rows or fill in the values."
        )


def require_weights(weights: np.ndarray, first: int) -> None:
    fine = (weights >= 0) & (weights < np.inf)
    if not fine.all():
        n = fine.argmin()
        raise ValueError(
            f"sample_weight is {weights[n]} at row {first + n}. "
            "Weights must be finite, not NaN and not negative."
        )


def require_probabilities(P: np.ndarray, what: str, first: int = 0) -> None:
    slack = 1e-6 if P.dtype.itemsize > 4 else 1e-5  # float32, or six decimals in a file
    fine = (P >= 0).all(axis=1) & (abs(P @ np.ones(P.shape[1]) - 1) <= slack * P.shape[1])
    if not fine.all():
        n = fine.argmin()
        raise ValueError(
            f"Each row of {what} must hold class probabilities, which are not negative or NaN "
            f"and sum to 1, but row {first + n} is {P[n].tolist()}."
        )


def require_setting(
    name: str, value: Any, low: float, high: float = math.inf, whole: bool = False
) -> None:
    kinds = (int, Integral) if whole else (int, float, Real)  # the built-in ones are quick to check
    is_number = isinstance(value, kinds) and not isinstance(value, bool)
    if not (is_number and low <= value <= high and math.isfinite(value)):
        span = f"of at least {low}" if high == math.inf else f"from {low} to {high}"
        kind = "whole" if whole else "finite"
        raise ValueError(f"{name} must be a {kind} number {span}, not {value!r}.")


def require_memory(values: int, what: str, remedy: str) -> None:
    if 8 * values > MEMORY_LIMIT:
        raise ValueError(
            f"{what} would need {8 * values / 2**30:,.1f} GiB, "
            f"over the limit of {MEMORY_LIMIT // 2**30} GiB. {remedy}"
        )
