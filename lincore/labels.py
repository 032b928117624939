"""Labels of any sortable kind, turned into class numbers 0 to K - 1 or refused."""

from itertools import repeat
from typing import Any

import numpy as np

from lincore.inputs import as_array, as_numbers, is_missing


def as_labels(y: Any) -> Any:
    """y as (N,) labels or (N, K) class probabilities."""
    array = as_array(y, "y")
    if array.dtype.kind in "US" and isinstance(y, list | tuple):
        distinct(np.array(y, dtype=object).ravel())  # numpy has turned any 1 or NaN into text
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim not in (1, 2):
        raise ValueError(f"y has shape {array.shape}. Give N labels or (N, K) probabilities.")
    if array.dtype.kind == "c":
        raise ValueError("Complex data not supported: labels must be sortable.")
    return array if array.ndim == 1 else as_numbers(array, "y")


def distinct(y: np.ndarray, first: int = 0) -> np.ndarray:
    """The sorted labels of a block that starts at row `first`."""
    if y.dtype.kind in "biu":
        y = np.sort(y)  # several times quicker than np.unique, which hashes
        return np.concatenate([y[:1], y[1:][y[1:] != y[:-1]]])
    labels = set(y) if y.dtype == object else np.unique(y)
    if any(map(_is_no_label, labels)):
        n = next(n for n, label in enumerate(y) if _is_no_label(label))
        raise ValueError(
            f"y is missing, NaN or infinite at row {first + n} ({y[n]}). Drop such rows."
        )
    try:
        return np.fromiter(sorted(labels), y.dtype)
    except TypeError as error:
        kinds = " and ".join(sorted({type(label).__name__ for label in labels}))
        raise ValueError(
            f"y mixes {kinds} labels, which cannot be sorted. Use one type."
        ) from error


def union(*found: np.ndarray) -> np.ndarray:
    """The sorted labels of several blocks."""
    if len({labels.dtype.kind for labels in found}) > 1:
        distinct(np.concatenate(found, dtype=object))  # or numpy would turn 1 into "1"
    return found[0] if len(found) == 1 else distinct(np.concatenate(found))


def _is_no_label(label: Any) -> bool:
    return is_missing(label) or (isinstance(label, float | np.floating) and np.isinf(label))


def class_numbers(y: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """Each label's place among the classes, in the smallest dtype.

    A row of weight 0 may be in no class. It gets any number, and is dropped later.
    """
    dtype = np.min_scalar_type(len(classes))
    if y.dtype == object:
        number = {label: k for k, label in enumerate(classes)}
        return np.fromiter(map(number.get, y, repeat(0)), dtype, len(y))
    if len(classes) == 2:
        return (y == classes[1]).view(dtype)
    are_whole = y.dtype.kind in "iu" and classes.dtype.kind in "iu"
    if are_whole and int(classes[-1]) - int(classes[0]) < len(classes):  # no gaps
        return np.subtract(y, classes[:1], dtype=dtype, casting="unsafe")
    return classes[:-1].searchsorted(y).astype(dtype)


def require_classes(classes: np.ndarray, N: int) -> None:
    """Refuse one class, and numbers that look like measurements or probabilities."""
    K = len(classes)
    if K < 2:
        raise ValueError(
            f"y has only one class, {classes.tolist()[0]!r}, among the rows that carry weight. "
            "A classifier needs at least two."
        )
    if not isinstance(classes[-1], float | np.floating):
        return
    fractional = (classes % 1 != 0).any()
    in_unit_interval = classes[0] >= 0 and classes[-1] <= 1
    many = K > 20 or K > N / 2
    if (fractional and (many or in_unit_interval)) or max(20, N / 2) < K:
        raise ValueError(
            f"Unknown label type: y looks continuous ({K} different values in {N} rows). Give "
            "classes as integers or strings, or probabilities p as np.column_stack([1 - p, p])."
        )
