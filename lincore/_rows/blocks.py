"""The only loop over rows: sum or stack a function of one block, wherever the rows are kept.

The function is plain numpy. Chunks, threads and Dask are dealt with here. Floating-point warnings
are off inside it, since callers look for NaN in the result, which is far cheaper. A product with
a small result is best written `np.dot`, because `@` then keeps the other threads waiting.
"""

import math
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from functools import partial, reduce
from typing import Any

import numpy as np

from lincore._rows.threads import borrowed_cores, in_threads, quietly

CACHE = 2**20  # values that the threads work on at a time: 8 MB, which stays in the processor
TINY = 2**12  # so few values that BLAS would not use threads either
SHARE = 2**19  # values that are worth starting a thread for
UNSPLIT = 2 * SHARE  # values, below which a pass takes all the rows as one block
MAX_THREADS = 16  # with more, each one's part of the cache would be too small a block
HUGE = 2**24  # values in a block, or 128 MB, which only one thread may hold
WIDE = 1500  # columns, from which products are large enough for BLAS's own threads

Chunk = tuple[Any, ...]  # arrays with one entry a row; all but the first may be None
Source = Chunk | Callable[[], Iterable[Chunk]]


def cores_for(N: int, D: int) -> AbstractContextManager[int]:
    """Borrow the cores once for all of a fit's passes, unless BLAS is better left alone."""
    return borrowed_cores() if N * D > TINY and D < WIDE else nullcontext(1)


@np.errstate(all="ignore")
def sum_blocks(
    f: Callable[..., Any], source: Source, extra: int = 0, min_rows: int = 1, every: int = 1
) -> Any:
    """The sum of `f(first_row, *arrays)` over the blocks, taken on one row in `every`.

    Blocks leave room for the `extra` values that `f` makes for each row.
    """

    def sum_chunk(first: int, *chunk: Any) -> Any:
        if every > 1:
            chunk = _cut(chunk, slice(-first % every, None, every))
        if chunk[0].size <= TINY:
            return f(first, *chunk) if chunk[0].size else None

        def sum_part(part: list[slice]) -> Any:
            return reduce(add, (f(first + s.start, *_cut(chunk, s)) for s in part), None)

        return reduce(add, _share_out(sum_part, chunk[0], extra, min_rows))

    return sum_chunks(sum_chunk, source)


def sum_chunks(f: Callable[..., Any], source: Source) -> Any:
    """The sum of `f(first_row, *arrays)` over the parts that are in memory at one time."""
    if callable(source):
        total, first = None, 0
        for chunk in source():
            total, first = add(total, f(first, *chunk)), first + len(chunk[0])
        return total
    return _sum_dask(f, source) if is_dask(source[0]) else f(0, *source)


@np.errstate(all="ignore")
def stack_blocks(f: Callable[[int, Any], np.ndarray], source: Source, extra: int = 0) -> Any:
    """The rows of `f(first_row, X)` over the blocks, in order; lazily for a Dask array."""

    def stack_chunk(first: int, X: Any) -> np.ndarray:
        if X.size <= TINY:
            return f(first, X)
        if X.size + extra * len(X) < 3 * SHARE:  # too few to repay starting a thread
            with cores_for(len(X), X.size // len(X)):
                return f(first, X)
        probe = f(first, X[:2])  # for the result's shape, dtype and memory order
        out = np.empty_like(probe, shape=(len(X), *probe.shape[1:]))

        def fill(part: list[slice]) -> None:
            for s in part:
                out[s] = f(first + s.start, X[s])

        _share_out(fill, X, extra)
        return out

    if callable(source):
        parts: list[np.ndarray] = []
        first = 0
        for X, *_ in source():
            parts.append(stack_chunk(first, X))
            first += len(X)
        return np.concatenate(parts)
    X = source[0]
    return _stack_dask(stack_chunk, X) if is_dask(X) else stack_chunk(0, X)


def add(a: Any, b: Any) -> Any:
    """`a + b`, where None is nothing and tuples add term by term."""
    if a is None or b is None:
        return b if a is None else a
    return tuple(map(add, a, b)) if isinstance(a, tuple) else a + b


def is_dask(array: Any) -> bool:
    return hasattr(type(array), "__dask_graph__")


def _cut(chunk: Chunk, rows: slice) -> Chunk:
    return tuple([None if array is None else array[rows] for array in chunk])


def _share_out(
    work: Callable[[list[slice]], Any], X: Any, extra: int, min_rows: int = 1
) -> list[Any]:
    """Cut X into blocks, and call `work` on one run of them for each core."""
    N, size = len(X), X.size + extra * len(X)
    # Wide products are left to BLAS, or each thread would hold a large result of its own.
    is_wide = X.size >= WIDE * N and (size <= CACHE or min_rows >= min(N, 256))
    is_huge = min_rows * X.size >= HUGE * N
    with nullcontext(1) if is_wide or is_huge else borrowed_cores() as cores:
        if size < UNSPLIT:
            return [work([slice(0, N)])]
        runs = min(cores, MAX_THREADS, N, size // SHARE)
        rows = max(CACHE // max(runs, 2) * N // size, min_rows)  # in a block, at most
        each = math.ceil(N / rows / runs)  # blocks in a run
        count = min(N, runs * each)
        slices = [slice(N * i // count, N * (i + 1) // count) for i in range(count)]
        return in_threads(work, [slices[i : i + each] for i in range(0, count, each)])


def _sum_dask(sum_chunk: Callable[..., Any], arrays: Chunk) -> Any:
    import dask.array as da
    from dask.delayed import delayed

    as_dask: Any = da.asarray
    heights = arrays[0].chunks[0]

    def pieces(array: Any) -> Any:
        if array is None:
            return [None] * len(heights)
        return as_dask(array).rechunk((heights, *array.shape[1:])).to_delayed().ravel()

    firsts = np.cumsum((0, *heights[:-1])).tolist()
    sums = list(map(delayed(partial(quietly, sum_chunk)), firsts, *map(pieces, arrays)))
    add_all = delayed(partial(quietly, lambda *terms: reduce(add, terms)))
    while len(sums) > 1:  # a tree, so that no worker has to hold every partial sum
        sums = [add_all(*sums[i : i + 8]) for i in range(0, len(sums), 8)]
    return sums[0].compute()


def _stack_dask(stack_chunk: Callable[[int, Any], np.ndarray], X: Any) -> Any:
    def on_chunk(chunk: np.ndarray, block_info: Any) -> np.ndarray:
        return quietly(stack_chunk, block_info[0]["array-location"][0][0], chunk)

    probe = stack_chunk(0, np.empty((0, X.shape[1])))
    chunks = (X.chunks[0], *probe.shape[1:])
    lost = [1] if probe.ndim == 1 else []
    return X.rechunk({1: -1}).map_blocks(on_chunk, chunks=chunks, drop_axis=lost, meta=probe)
