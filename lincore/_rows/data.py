"""A training set, checked once and then seen only as a sum over blocks."""

from collections.abc import Callable
from copy import copy, deepcopy
from typing import Any, Self

import numpy as np

from lincore._rows import checks, labels
from lincore._rows.blocks import UNSPLIT, is_dask, stack_blocks, sum_blocks, sum_chunks
from lincore._rows.one_block import Block
from lincore._rows.sources import open_source
from lincore._rows.tables import column_name

ONE_BLOCK = 2**15  # values, up to which the rows are converted once and kept
SURVEYED = 2**17  # labels that are read at a time


class Data:
    """N rows of D features in K classes, from arrays, Dask arrays or a function of chunks."""

    def __init__(self, X: Any, y: Any, sample_weight: Any, labelled: bool = True) -> None:
        self.source, head, self.names, self.storage_eps = open_source(X, y, sample_weight, labelled)
        X, y, weights = head
        self.D: int = X.shape[1]
        self.soft: bool = labelled and y.ndim == 2
        self._steps: tuple[Callable[[Block], Block], ...] = ()
        self._only_block: Block | None = None

        survey = sum_blocks(_survey, self.source, min_rows=SURVEYED)
        N, weight, least_weights, found = survey or (0, 0.0, [], [])
        if N == 0 and weights is None:
            raise ValueError("X has no rows.")
        if not 0 < weight < 1e150:  # so that a product of two counts is finite
            raise ValueError(
                f"The sample weights sum to {weight:g}: they are all zero, or too large."
            )
        self.N: int = N
        self.weight: float = weight
        self.least_weight: float = min(least_weights)
        self.classes = self._labels = labels.union(*found)  # a contest changes only `classes`
        self.K = len(self.classes)
        self.y_columns: int = y.shape[1] if self.soft else 0

        # For rows in memory, do once what every pass would repeat.
        self._is_in_memory = not callable(self.source) and not is_dask(X)
        self._rows_in_memory = len(X) if self._is_in_memory else np.inf
        if self._is_in_memory and labelled and not self.soft:
            y = stack_blocks(lambda _, y: labels.class_numbers(y, self.classes), (y,))
            self.source = (X, y, weights)
        if self._is_in_memory and X.size <= ONE_BLOCK:
            self._only_block = self._block(X, y, weights)

    def require_classes(self) -> None:
        """Refuse labels that no classifier can be fitted to."""
        if self.y_columns > self.K:
            empty = np.setdiff1d(np.arange(self.y_columns), self.classes)[0]
            raise ValueError(f"Class {empty} has probability 0 in every row of y. Remove it.")
        rows = max(self.N, min(int(self.weight), 2000))  # a weight may count a row many times
        labels.require_classes(self.classes, np.inf if self.soft else rows)

    def sum(
        self, f: Callable[[Block], Any], extra: int = 0, min_rows: int = 1, every: int = 1
    ) -> Any:
        """The sum of `f` over the blocks, as in `sum_blocks`."""
        block, reader = self._only_block, self._without_rows()

        def on_block(first: int, *arrays: Any) -> Any:
            block = reader._block(*arrays)
            return f(block) if len(block.X) else None

        try:
            if block:
                return f(block if every == 1 else block.rows(slice(None, None, every)))
            return sum_blocks(on_block, self.source, extra, min_rows, every)
        except checks.NotFinite:
            self.require_finite()
            raise

    def sum_parts(self, f: Callable[["Data"], Any]) -> Any:
        """The sum of `f` over the parts that are in memory, where a second look is cheap."""
        if self._is_in_memory:
            return f(self)
        reader = self._without_rows()

        def on_chunk(first: int, *chunk: Any) -> Any:
            part = copy(reader)
            part.source, part.N = chunk, len(chunk[0])
            return f(part)

        return sum_chunks(on_chunk, self.source)

    def sample(self, count: int) -> np.ndarray:
        """About `count` rows of X, evenly spaced; fewer, or none, if many have no weight."""
        every = max(1, self.N // count)
        if self._only_block:
            return self._only_block.X[::every]
        few = self.sum(lambda block: [block.X.copy()], every=every)
        return np.concatenate(few) if few else np.empty((0, self.D))

    def in_one_piece(self) -> tuple[np.ndarray, np.ndarray, np.ndarray | None]:
        blocks = self.sum(lambda block: [deepcopy(block)])
        parts = zip(*((b.X, b.y, b.weighted(np.ones(len(b.X)))) for b in blocks), strict=True)
        X, y, weights = map(np.concatenate, parts)
        return X, y, weights if any(block.weights is not None for block in blocks) else None

    def transformed(self, prepare: Callable[[np.ndarray], Any]) -> Self:
        """The same rows, with `prepare` applied to the features of each block."""
        return self._then(lambda block: Block(prepare(block.X), block.y, block.weights, block.K))

    def can_keep(self, extra: int) -> bool:
        """Whether a pass that makes `extra` values a row would take all the rows as one block."""
        return self._rows_in_memory * (self.D + extra) < UNSPLIT

    def keep(self) -> None:
        """Prepare the rows once, for all later passes."""
        (self._only_block,) = self.sum(lambda block: [block])

    def reweighted(self, weigh: Callable[[np.ndarray], np.ndarray]) -> Self:
        """The same rows, with `weigh(X)` in place of their weights."""
        data = self._then(lambda block: Block(block.X, block.y, weigh(block.X), block.K))
        data.weight = data.sum(lambda block: block.weight)
        return data

    def contest(self, against: list[int], k: int) -> Self:
        """Two classes out of K: those in `against` as class 0, and k as class 1."""
        sides = np.zeros((self.K, 2))
        sides[against, 0] = sides[k, 1] = 1

        def relabelled(block: Block) -> Block:
            if block.y.ndim == 1:
                if len(against) + 1 < len(sides):
                    block = block.rows(np.isin(block.y, [*against, k]))
                return Block(block.X, (block.y == k).view(np.uint8), block.weights, 2)
            T = block.y @ sides
            share = T.sum(axis=1)
            rows = share > 0
            return Block(block.X[rows], T[rows] / share[rows, None], block.weighted(share)[rows], 2)

        data = self._then(relabelled)
        data.classes, data.K, data.y_columns = np.arange(2), 2, 2 * self.soft
        data.N, data.weight = data.sum(lambda block: (len(block.X), block.weight))
        return data

    @property
    def is_wide(self) -> bool:
        return self.N < self.D

    @property
    def is_one_block(self) -> bool:
        return self._only_block is not None

    def require_finite(self) -> None:
        """Search X for NaN and infinity. That is done only once a sum has shown a fault."""
        names = self.names  # or Dask would send all of `self` with `search`

        def search(first: int, X: np.ndarray, y: Any, weights: Any) -> None:
            checks.require_finite(X, first, names, weights is None or weights[:, None] > 0)

        sum_blocks(search, self.source)

    def require_finite_squares(self, squares: np.ndarray) -> None:
        """Refuse the rows unless each column's sum of squares is finite."""
        if not squares.max() < np.inf:
            self.require_finite()
            raise ValueError(
                f"The values in {column_name(self.names, squares.argmax())} are so large that "
                "their squares overflow. Divide the column by a constant."
            )

    def __copy__(self) -> Self:  # copy's own way takes a few per cent of a small fit
        data = object.__new__(type(self))
        vars(data).update(vars(self))
        return data

    def _then(self, step: Callable[[Block], Block]) -> Self:
        """The same rows, with one more step applied to each block."""
        data = copy(self)
        data._steps = (*self._steps, step)
        data._only_block = self._only_block and step(self._only_block)
        return data

    def _without_rows(self) -> Self:
        """Dask sends a function to its workers with all that it refers to."""
        if self._is_in_memory:
            return self
        data = copy(self)
        data.source = ()
        return data

    def _block(self, X: Any, y: Any, weights: Any) -> Block:
        X, weights = np.asarray(X), None if weights is None else np.asarray(weights, float)
        if y is None:
            y = np.zeros(len(X), np.uint8)
        elif y.ndim == 2:
            y = y / (y @ np.ones(y.shape[1]))[:, None]
        elif not self._is_in_memory:
            y = labels.class_numbers(y, self._labels)
        block = Block(X.astype(float, copy=not X.flags.forc), y, weights, len(self._labels))
        if weights is not None and not weights.all():
            block = block.rows(weights > 0)
        for step in self._steps:
            block = step(block)
        return block


def _survey(first: int, X: np.ndarray, y: Any, weights: Any) -> tuple[Any, ...]:
    """A block's size, total and least weight, and classes. Rows of weight 0 are not there."""
    used: Any = slice(None)
    if weights is not None:
        checks.require_weights(weights, first)
        used = weights > 0
    if y is None:
        found = np.zeros(1, int)
    elif y.ndim == 2:
        checks.require_probabilities(y, "a 2-D y", first, weights is None or used)
        found = np.flatnonzero(y[used].any(axis=0))
    else:
        found = labels.distinct(y, first, used)
    if weights is None:
        return len(X), float(len(X)), [1.0], [found]
    weights = weights[used].astype(float)
    return len(weights), weights.sum(), [weights.min(initial=np.inf)], [found]
