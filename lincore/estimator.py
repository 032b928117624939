"""What all models share: `fit`, and the steps from scores to labels and probabilities.

A method marked `@rowwise` is written for one block of rows, and takes an X of any kind and size.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from lincore._protocol import learnt, pickles, scikit
from lincore._rows.blocks import cores_for
from lincore._rows.data import Data
from lincore._rows.labels import argmax, labels_of
from lincore._rows.rowwise import rowwise, rowwise_without_softmax
from lincore._rows.tables import Names, require_same_columns
from lincore.errors import NotFittedError
from lincore.linear import Affine, contrast, each_class
from lincore.probabilities import Softmax


@dataclass(eq=False)
class Estimator(scikit.Settings):
    """Settings are dataclass fields. What `fit` learns ends in an underscore, and is read-only."""

    _labelled = True
    _width = 0  # about how many values a prediction makes for each row

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Learn from the rows, and return the model. A refusal leaves it as it was.

        Args:
            X: (N, D) numbers, or (N,) for one feature: a list, array, frame, memmap or Dask array.
                Or a function that yields tuples `(X, y)` or `(X, y, sample_weight)` at each call.
            y: (N,) labels, or (N, K) class probabilities.
            sample_weight: (N,) weights. A weight of 2 counts the row twice.
        """
        with np.errstate(all="ignore"):  # results are checked instead
            return self._fit_data(Data(X, y, sample_weight, self._labelled))

    def _fit(self, data: Data) -> None:
        """Each model's own mathematics."""
        raise NotImplementedError

    def _fit_data(self, data: Data) -> Self:
        """Fit a fresh copy, and take over its attributes only if that succeeds."""
        if self._labelled:
            data.require_classes()
        fitted = type(self)(**self.get_params(deep=False))
        fitted._describe(data.D, data.classes, data.names)
        with cores_for(data.N, data.D):
            fitted._fit(data)
        vars(self).pop("feature_names_in_", None)
        vars(self).update(vars(fitted._sealed()))
        return self

    def _describe(self, D: int, classes: np.ndarray, names: Names = None) -> None:
        self.n_features_in_, self._names = D, names
        self.ignored_columns_ = np.zeros(0, int)
        if self._labelled:
            self.classes_, self._width = classes, 4 * len(classes)
        if names is not None and all(isinstance(name, str) for name in names):
            self.feature_names_in_ = np.array(names, dtype=object)

    def _keep_columns(self, kept: np.ndarray) -> None:
        """Record the others as ignored."""
        if len(kept) < self.n_features_in_:
            self.ignored_columns_ = np.delete(np.arange(self.n_features_in_), kept)

    def _read(self, X: Any, y: Any, sample_weight: Any, labelled: bool) -> Data:
        """Rows for a fitted model."""
        D, owner = self.n_features_in_, type(self).__name__
        data = Data(X, y, sample_weight, labelled)
        require_same_columns(data.D, data.names, D, self._names, owner)
        return data

    def _sealed(self) -> Self:
        learnt.seal(vars(self))
        return self

    def __getstate__(self) -> dict[str, Any]:
        return pickles.stored(vars(self))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(pickles.restored(state))

    if not TYPE_CHECKING:  # or mypy would accept any misspelt attribute

        def __getattr__(self, name):
            owner = type(self).__name__
            if learnt.is_learnt(name) and "n_features_in_" not in vars(self):
                raise NotFittedError(f"This {owner} is not fitted yet. Call fit(X, y) first.")
            raise AttributeError(f"{owner!r} object has no attribute {name!r}")

        def __setattr__(self, name, value):
            if name in self.__dict__.get("_read_only", ()):
                raise AttributeError(learnt.REFUSAL)
            self.__dict__[name] = value


class Classifier(Estimator):
    """Gives each class a score and picks the largest."""

    def predict(self, X: Any) -> Any:
        """The label with the largest score, (N,). A tie goes to the first class."""
        return labels_of(self._winners(X), self.classes_)

    @rowwise_without_softmax
    def decision_function(self, X: Any) -> Any:
        """The scores, (N, K); for two classes the second's minus the first's, (N,)."""
        a = contrast(self._scores(X).T).T
        return a[:, 0] if a.shape[1] == 1 else a

    @np.errstate(all="ignore")
    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The weighted share of the rows that are predicted right."""
        return scikit.accuracy(self, self._read(X, y, sample_weight, labelled=True), y)

    @rowwise_without_softmax
    def _winners(self, X: np.ndarray) -> np.ndarray:
        return argmax(self._scores(X))

    def _scores(self, X: np.ndarray) -> np.ndarray:
        """a_k for each row of a block, (n, K). For two classes a₁ - a₀ will do, (n, 1)."""
        raise NotImplementedError

    def _adopt_weights(self, linear: Affine) -> None:
        self._linear = linear
        self.coef_, self.intercept_ = linear.coef_and_intercept()


class ProbabilisticClassifier(Classifier):
    """A classifier whose scores are ln p but for a shared term, so softmax is Bayes' rule."""

    @rowwise
    def predict_proba(self, X: Any) -> Any:
        """P(y = k | x), (N, K), with columns in the order of `classes_`."""
        return Softmax(each_class(self._scores(X))).p

    @rowwise
    def predict_log_proba(self, X: Any) -> Any:
        """ln P(y = k | x), (N, K): finite and accurate where the probability rounds to 0 or 1."""
        return Softmax(each_class(self._scores(X))).log


class Transformer(Estimator):
    """Makes new features from old ones."""

    _labelled = False

    def transform(self, X: Any) -> Any:
        """The new features of X, (N, M)."""
        return scikit.as_asked(self, self._transform(X), X)

    def fit_transform(self, X: Any, y: Any = None, sample_weight: Any = None) -> Any:
        """`fit`, then `transform` of the same rows."""
        return self.fit(X, y, sample_weight).transform(X)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """A name for each new feature, (M,)."""
        return np.array(self._new_names(scikit.input_names(self, input_features)), dtype=object)

    def set_output(self, *, transform: str | None = None) -> Self:
        """Have `transform` return a "pandas" or "polars" frame, or by "default" an array."""
        if transform is not None:
            self._sklearn_output_config = scikit.output_config(transform)
        return self

    def _transform(self, X: Any) -> Any:
        raise NotImplementedError

    def _new_names(self, names: list[str]) -> list[str]:
        return [f"{type(self).__name__.lower()}{m}" for m in range(self._width)]
