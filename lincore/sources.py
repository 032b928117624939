"""The arguments of `fit`, as a source of chunks whose X, y and weights belong together."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lincore import inputs, labels
from lincore.blocks import Chunk, Source, is_dask


def open_source(
    X: Any, y: Any, weights: Any, labelled: bool
) -> tuple[Source, Chunk, inputs.Names, Any]:
    """The source, and of its first chunk: the arrays, column names and precision."""
    if not callable(X):
        chunk, names = _as_chunk(labelled, X, y, weights)
        return chunk, chunk, names, inputs.storage_eps(X)
    if y is not None or weights is not None:
        raise ValueError("With a function of chunks, yield y and sample_weight in each chunk.")
    first = next(tuples(X), None)
    if first is None:
        raise ValueError("The function of chunks yields no rows.")
    head, names = _as_chunk(labelled, *first)
    D = head[0].shape[1]
    heights: list[int] = []  # the rows that each pass has found

    def chunks() -> Iterator[Chunk]:
        N = 0
        for item in tuples(X):
            chunk, its_names = _as_chunk(labelled, *item)
            inputs.require_same_columns(chunk[0], its_names, D, names, "the model")
            if labelled and chunk[1].shape[1:] != head[1].shape[1:]:
                raise ValueError("y must have the same number of columns in each chunk.")
            N += len(chunk[0])
            yield chunk
        heights.append(N)
        if heights[0] != N or len(head[0]) > N:
            raise ValueError(
                "The function of chunks gave different rows on different calls. "
                "Each call must start afresh and yield the same rows."
            )

    return chunks, head, names, inputs.storage_eps(first[0])


def tuples(chunks: Any) -> Iterator[Chunk]:
    """What a function of chunks yields, with a bare X as a tuple of one."""
    for item in chunks():
        is_pair = isinstance(item, list) and len(item) > 1 and np.ndim(item[0]) == 2
        yield tuple(item) if is_pair or isinstance(item, tuple) else (item,)


def _as_chunk(
    labelled: bool, X: Any, y: Any = None, weights: Any = None
) -> tuple[Chunk, inputs.Names]:
    X, names = inputs.as_features(X)
    if labelled and y is None:
        raise ValueError("This model requires y to be passed, but the target y is None.")
    y = labels.as_labels(y) if labelled else None
    if weights is not None:
        weights = inputs.as_numbers(weights, "sample_weight")
        weights = weights[:, 0] if weights.shape[1:] == (1,) else weights
        if weights.shape != (len(X),):
            raise ValueError(f"sample_weight has shape {weights.shape}, not ({len(X)},).")
    if y is not None and len(y) != len(X):
        raise ValueError(f"X has {len(X)} rows, but y has {len(y)}. Give one label for each row.")
    if not is_dask(X):
        y, weights = (a.compute() if is_dask(a) else a for a in (y, weights))
    return (X, y, weights), names
