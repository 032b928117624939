"""Turns a method that is written for one block of floats into one that takes any X."""

from collections.abc import Callable
from copy import copy
from functools import wraps
from typing import Any, TypeVar

import numpy as np

from lincore._rows.blocks import Chunk, is_dask, stack_blocks
from lincore._rows.checks import NotFinite, require_finite
from lincore._rows.sources import tuples
from lincore._rows.tables import as_features, require_same_columns

Model = TypeVar("Model")


def rowwise(
    method: Callable[[Model, np.ndarray], np.ndarray], spared: int = 0
) -> Callable[[Model, Any], Any]:
    """The method makes about the model's `_width` values for each row, less `spared` a class."""

    @wraps(method)
    def on_any(self: Any, X: Any) -> Any:
        D, names, owner = self.n_features_in_, self._names, type(self).__name__
        model = copy(self) if is_dask(X) else self  # a lazy result must outlast the next fit

        def checked(X: Any) -> Chunk:
            X, its_names = as_features(X)
            require_same_columns(X.shape[1], its_names, D, names, owner)
            return (X,)

        def on_block(first: int, X: Any) -> np.ndarray:
            try:
                return method(model, np.asarray(X, float))
            except NotFinite:
                require_finite(X, first, names)
                raise

        source = (lambda: (checked(item[0]) for item in tuples(X))) if callable(X) else checked(X)
        extra = max(1, self._width - spared * len(self.classes_)) if spared else self._width
        return stack_blocks(on_block, source, extra)

    return on_any


def rowwise_without_softmax(
    method: Callable[[Model, np.ndarray], np.ndarray],
) -> Callable[[Model, Any], Any]:
    """With less to do for each row, it takes more rows before threads pay."""
    return rowwise(method, spared=3)
