"""K classes from two-class models, by voting."""

from copy import deepcopy
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from lincore._rows.checks import finite
from lincore._rows.data import Data
from lincore._rows.rowwise import rowwise
from lincore.estimator import Classifier, Estimator

MOST_CLASSES = 500  # for OneVsOne, which then fits 124,750 models


@dataclass(eq=False)
class Voting(Classifier):
    """Each model sets some classes against one class, and votes by its discriminant's sign."""

    model: Any

    @rowwise
    def votes(self, X: Any) -> Any:
        """How many models vote for each class, (N, K)."""
        return self._votes(self._discriminants(X))

    @rowwise
    def ambiguous(self, X: Any) -> Any:
        """Whether no single class has the most votes, (N,)."""
        votes = self._votes(self._discriminants(X))
        return (votes == votes.max(axis=1, keepdims=True)).sum(axis=1) > 1

    def _contests(self, K: int) -> list[tuple[list[int], int]]:
        """For each model, the classes that play class 0, and the one that plays class 1."""
        raise NotImplementedError

    def _votes(self, a: np.ndarray) -> np.ndarray:
        """(n, K), from each model's discriminant."""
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
        self._width += len(self.models_)
        ignored = [set(getattr(model, "ignored_columns_", [])) for model in self.models_]
        self.ignored_columns_ = np.array(sorted(set.intersection(*ignored)), int)

    def _discriminants(self, X: np.ndarray) -> np.ndarray:
        if len(finite(X)) == 0:  # which another library's model would refuse
            return np.empty((0, len(self.models_)))
        return finite(np.transpose([model.decision_function(X) for model in self.models_]))


def _fit_contest(model: Any, data: Data) -> Any:
    if isinstance(model, Estimator):
        return model._fit_data(data)
    X, y, weights = data.in_one_piece()  # as another library's model needs them
    return model.fit(X, y) if weights is None else model.fit(X, y, sample_weight=weights)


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
        models_: The K fitted copies. Two classes have only one contest, and so one copy.

    Examples:
        >>> import lincore
        >>> X, y = [-4, -3, -0.5, 0.5, 3, 4], ["a", "a", "b", "b", "c", "c"]
        >>> print(lincore.OneVsRest(lincore.LDA()).fit(X, y).ambiguous([-4, 0]))
        [False  True]
    """

    def _contests(self, K: int) -> list[tuple[list[int], int]]:
        return [([j for j in range(K) if j != k], k) for k in (range(K) if K > 2 else [1])]

    def _discriminants(self, X: np.ndarray) -> np.ndarray:
        a = super()._discriminants(X)
        return np.hstack([-a, a]) if a.shape[1] == 1 else a

    def _votes(self, a: np.ndarray) -> np.ndarray:
        return (a > 0).astype(int)

    def _scores(self, X: np.ndarray) -> np.ndarray:
        return self._discriminants(X)


@dataclass(eq=False)
class OneVsOne(Voting):
    r"""One model for each pair of classes; the most votes win, and summed scores break ties.

    $$
    \text{votes}_k = \#\{\, j : a_{kj}(\mathbf{x}) > 0 \,\}
    $$

    A point on a pair's boundary goes to its first class.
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
        if K > MOST_CLASSES:
            raise ValueError(
                f"y has {K:,} classes, and OneVsOne takes at most {MOST_CLASSES}. Use OneVsRest."
            )
        return [([j], k) for j, k in combinations(range(K), 2)]

    def _votes(self, a: np.ndarray) -> np.ndarray:
        return self._tally(a <= 0, a > 0).astype(int)

    def _scores(self, X: np.ndarray) -> np.ndarray:
        a = self._discriminants(X)
        summed = self._tally(-a, a)
        return self._votes(a) + summed / (3 * (1 + abs(summed)))  # less than half a vote

    def _tally(self, for_first: np.ndarray, for_second: np.ndarray) -> np.ndarray:
        """Each class's total, from what each pair's model gives its first and its second."""
        K = len(self.classes_)
        totals = np.zeros((len(for_first), K), order="F")
        for pair, (j, k) in enumerate(combinations(range(K), 2)):
            totals[:, j] += for_first[:, pair]
            totals[:, k] += for_second[:, pair]
        return totals
