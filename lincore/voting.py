"""K classes from two-class models, by voting."""

from copy import deepcopy
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from lincore.data import Data
from lincore.estimator import Classifier, Estimator


@dataclass(eq=False)
class Voting(Classifier):
    """Each model sets a group of classes against one class, and votes by its score's sign."""

    model: Any

    def votes(self, X: Any) -> Any:
        """How many models vote for each class, (N, K)."""
        return self._map(self._margins, X, lambda margins: self._votes(margins).T)

    def ambiguous(self, X: Any) -> Any:
        """Whether no single class has the most votes, (N,)."""

        def tied(margins: np.ndarray) -> np.ndarray:
            votes = self._votes(margins)
            return (votes == votes.max(axis=0)).sum(axis=0) > 1

        return self._map(self._margins, X, tied)

    def _contests(self, K: int) -> list[tuple[list[int], int]]:
        """For each model, the classes that play class 0, and the one that plays class 1."""
        raise NotImplementedError

    def _votes(self, margins: np.ndarray) -> np.ndarray:
        """(K, n), from each model's scores."""
        raise NotImplementedError

    def _fit(self, data: Data) -> None:
        if isinstance(self.model, type) or not hasattr(self.model, "decision_function"):
            raise ValueError(f"model must be a classifier such as LDA(), not {self.model!r}.")
        labels = data.classes.tolist()
        self.models_ = []
        for against, k in self._contests(data.K):
            try:
                self.models_.append(_fit_contest(deepcopy(self.model), data.contest(against, k)))
            except ValueError as error:
                rival = repr(labels[against[0]]) if len(against) == 1 else "the rest"
                error.args = (f"With {labels[k]!r} as class 1 and {rival} as class 0: {error}",)
                raise
        if len(self.models_[0].classes_) != 2:
            raise ValueError(f"model must be a two-class model, but {self.model!r} adds a class.")
        ignored = [set(getattr(model, "ignored_columns_", [])) for model in self.models_]
        self.ignored_columns_ = np.array(sorted(set.intersection(*ignored)), int)

    def _margins(self, X: np.ndarray) -> np.ndarray:
        if not np.isfinite(X).all() or len(X) == 0:
            return np.full((len(self.models_), len(X)), np.nan)  # the caller says where
        return np.array([model.decision_function(X) for model in self.models_])


def _fit_contest(model: Any, data: Data) -> Any:
    if isinstance(model, Estimator):
        return model._fit_data(data)
    # Another library's model needs the rows in one piece.
    blocks = data.sum(lambda block: [deepcopy(block)])
    X, y, weights = zip(*((b.X, b.y, b.weighted(np.ones(len(b.X)))) for b in blocks), strict=True)
    is_weighted = any(block.weights is not None for block in blocks)
    extra = {"sample_weight": np.concatenate(weights)} if is_weighted else {}
    return model.fit(np.concatenate(X), np.concatenate(y), **extra)


@dataclass(eq=False)
class OneVsRest(Voting):
    r"""One model for each class, against all the others; the largest score wins.

    $$
    \text{class } k \text{ gets a vote} \iff a_k(\mathbf{x}) > 0
    $$

    The vote is ambiguous where no model claims the point, or several do. It costs K fits on all
    the rows. Derivation: [chapter 4](../../course/04-more-classes.md).

    Args:
        model: A two-class model, which is copied and left as it is.

    Attributes:
        models_: The K fitted copies.

    Examples:
        >>> import lincore
        >>> X, y = [-4, -3, -0.5, 0.5, 3, 4], ["a", "a", "b", "b", "c", "c"]
        >>> print(lincore.OneVsRest(lincore.LDA()).fit(X, y).ambiguous([-4, 0]))
        [False  True]
    """

    def _contests(self, K: int) -> list[tuple[list[int], int]]:
        return [([j for j in range(K) if j != k], k) for k in range(K)]

    def _votes(self, margins: np.ndarray) -> np.ndarray:
        return (margins > 0).astype(int)

    def _scores(self, X: np.ndarray) -> np.ndarray:
        return self._margins(X)


@dataclass(eq=False)
class OneVsOne(Voting):
    r"""One model for each pair of classes; the most votes win, and summed scores break ties.

    $$
    \text{votes}_k = \#\{\, j : a_{kj}(\mathbf{x}) > 0 \,\}
    $$

    The vote is ambiguous where the leaders tie. It costs $K(K-1)/2$ fits, each on two classes'
    rows. Derivation: [chapter 4](../../course/04-more-classes.md).

    Args:
        model: A two-class model, which is copied and left as it is.

    Attributes:
        models_: The fitted copies, for the pairs (0, 1), (0, 2), … in order.

    Examples:
        >>> import lincore
        >>> X, y = [-4, -3, -0.5, 0.5, 3, 4], ["a", "a", "b", "b", "c", "c"]
        >>> print(lincore.OneVsOne(lincore.LDA()).fit(X, y).votes([1]))
        [[0 2 1]]
    """

    def _contests(self, K: int) -> list[tuple[list[int], int]]:
        return [([j], k) for j, k in combinations(range(K), 2)]

    def _votes(self, margins: np.ndarray) -> np.ndarray:
        return self._tally(margins <= 0, margins > 0).astype(int)

    def _scores(self, X: np.ndarray) -> np.ndarray:
        margins = self._margins(X)
        summed = self._tally(-margins, margins)
        return self._votes(margins) + summed / (3 * (1 + abs(summed)))  # less than half a vote

    def _tally(self, for_first: np.ndarray, for_second: np.ndarray) -> np.ndarray:
        """Each class's total, from what each pair's model gives its first and its second."""
        K = len(self.classes_)
        first, second = np.eye(K)[np.array(np.triu_indices(K, 1))]
        return first.T @ for_first + second.T @ for_second
