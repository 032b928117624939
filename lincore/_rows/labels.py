"""Labels of any sortable kind, turned into class numbers 0 to K - 1 and back, or refused."""

from dataclasses import dataclass
from itertools import repeat
from numbers import Number
from typing import Any

import numpy as np

from lincore._rows.arrays import as_array, as_numbers, is_missing
from lincore._rows.blocks import TINY, is_dask


@dataclass
class Coded:
    """A long pandas column of labels, read without making a Python object for each row."""

    codes: np.ndarray
    labels: np.ndarray  # a missing label has the code -1
    ndim = 1

    @property
    def shape(self) -> tuple[int, ...]:
        return self.codes.shape

    @property
    def size(self) -> int:
        return len(self.codes)

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Any) -> "Coded":
        return Coded(self.codes[rows], self.labels)

    def __array__(self, dtype: Any = None, copy: Any = None) -> np.ndarray:
        return np.fromiter([*self.labels, None], object)[self.codes]


def as_labels(y: Any) -> Any:
    """y as (N,) labels or (N, K) class probabilities."""
    if hasattr(type(y), "factorize") and y.dtype.kind in "OU" and len(y) > TINY:
        codes, labels = y.factorize()
        return Coded(codes.astype(np.min_scalar_type(-1 - len(labels))), np.asarray(labels))
    array = as_array(y, "y")
    if array.dtype.kind in "US" and isinstance(y, list | tuple):
        cells = np.array(y, dtype=object)
        if not all(issubclass(kind, str | bytes) for kind in set(map(type, cells.flat))):
            array = cells  # numpy has turned a 1 or a NaN into text
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim not in (1, 2):
        raise ValueError(f"y has shape {array.shape}. Give N labels or (N, K) probabilities.")
    if array.dtype.kind == "c":
        raise ValueError("Complex data not supported: labels must be sortable.")
    return array if array.ndim == 1 else as_numbers(array, "y")


def distinct(y: Any, first: int = 0, used: Any = slice(None)) -> np.ndarray:
    """The sorted labels in the `used` rows of a block that starts at row `first`."""
    if isinstance(y, Coded):
        codes = distinct(y.codes[used])
        return distinct(np.asarray(y), first, used) if -1 in codes else distinct(y.labels[codes])
    if y.dtype.kind in "biu":
        y = np.sort(y[used], kind="stable" if y.itemsize == 1 else None)  # np.unique is slower
        return np.concatenate([y[:1], y[1:][y[1:] != y[:-1]]])
    labels = set(y[used]) if y.dtype == object else np.unique(y[used])
    if any(map(_is_no_label, labels)):
        n = next(n for n in np.arange(len(y))[used] if _is_no_label(y[n]))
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


def class_numbers(y: Any, classes: np.ndarray) -> np.ndarray:
    """Each label's place among the classes, in the smallest dtype.

    A row of weight 0 may be in no class. It gets any number, and is dropped later.
    """
    if isinstance(y, Coded):
        return class_numbers(y.labels, classes).take(y.codes)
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


def labels_of(numbers: Any, classes: np.ndarray) -> Any:
    """The way back. It is taken outside the threads, which Python objects would hold up."""
    if is_dask(numbers):
        return numbers.map_blocks(classes.copy().take, meta=classes[:0])
    if len(classes) != 2 or len(numbers) <= TINY:
        return classes.take(numbers)
    # Eight labels at a time take under half as long.
    eights = classes.take(np.unpackbits(np.arange(256, dtype=np.uint8)).reshape(256, 8))
    return eights.take(np.packbits(numbers), axis=0).ravel()[: len(numbers)]


def argmax(a: np.ndarray) -> np.ndarray:
    """`a.argmax(axis=1)`, where one column is a₁ - a₀. numpy's own is slow on many short rows."""
    (n, K), dtype = a.shape, np.min_scalar_type(a.shape[1])
    if K <= 2:
        return (a[:, -1] > (a[:, 0] if K == 2 else 0)).view(dtype)
    if n < 100 * K:
        return a.argmax(axis=1)
    is_largest = (a == a.max(axis=1, keepdims=True)).view(np.uint8)
    return K - (is_largest * np.arange(K, 0, -1, dtype=dtype)).max(axis=1)


def given_classes(classes: Any, K: int) -> np.ndarray:
    labels = np.arange(K) if classes is None else np.asarray(as_labels(classes))
    if labels.shape != (K,) or len(distinct(labels)) < K:
        raise ValueError(f"classes must be {K} different labels, not {classes}.")
    return labels


def with_new_class(classes: np.ndarray, label: Any) -> tuple[np.ndarray, int]:
    """The sorted classes with one more, and its place among them."""
    last = classes.tolist()[-1]
    if label is None and isinstance(last, str | bytes):
        label = "outlier" if isinstance(last, str) else b"outlier"
    elif label is None and isinstance(last, Number):
        label = classes.tolist()[-1] + 1
    kinds = [kind for kind in (str, bytes, Number) if isinstance(last, kind)] or [type(last)]
    if not isinstance(label, kinds[0]) or label in classes.tolist():
        raise ValueError(
            f"label must be of the same type as the classes {classes.tolist()}, and not one of "
            f"them, but it is {label!r}."
        )
    new = np.array([label], classes.dtype if classes.dtype.kind in "OM" else None)
    return union(classes, new), sum(other < label for other in classes.tolist())


def require_classes(classes: np.ndarray, N: float) -> None:
    """Refuse one class, and labels that look like measurements, probabilities or identifiers."""
    K = len(classes)
    if K < 2:
        raise ValueError(
            f"y has only one class, {classes.tolist()[0]!r}, among the rows that carry weight. "
            "A classifier needs at least two."
        )
    hardly_repeat = max(20, N / 2) < K
    if isinstance(classes[-1], float | np.floating):
        in_unit_interval = classes[0] >= 0 and classes[-1] <= 1
        is_fractional = (classes % 1 != 0).any() and (K > 20 or K > N / 2 or in_unit_interval)
        if is_fractional or hardly_repeat:
            raise ValueError(
                f"Unknown label type: y looks continuous ({K} different values in {N} rows). Give "
                "classes as integers or strings, or probabilities p as np.column_stack([1 - p, p])."
            )
    elif hardly_repeat:
        raise ValueError(
            f"The labels in y look like identifiers ({K:,} different values in {N:,} rows). "
            "Pass the column that holds the classes, or merge the rare ones."
        )


def _is_no_label(label: Any) -> bool:
    return is_missing(label) or (isinstance(label, float | np.floating) and np.isinf(label))
