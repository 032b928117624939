"""What all models share: scikit-learn's protocol, and the way from a user's X to a block."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from lincore import inputs
from lincore.blocks import TINY, WIDE, Chunk, stack_blocks
from lincore.data import Data
from lincore.errors import NotFittedError
from lincore.labels import as_labels, require_classes
from lincore.linear import contrast
from lincore.probabilities import probabilities, probabilities_and_logs
from lincore.sources import tuples
from lincore.threads import one_blas_thread


@dataclass(eq=False)
class Estimator:
    """Settings are dataclass fields; what `fit` learns ends in an underscore."""

    _labelled = True
    _width = 0  # about how many values are made for each row of a prediction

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

    def _fit_data(self, data: Data) -> Self:
        """Fit a fresh copy, and take over its attributes only if that succeeds."""
        fitted = type(self)(**self.get_params(deep=False))
        fitted._describe(data.D, data.names)
        if self._labelled:
            require_classes(data.classes, data.N)
            fitted.classes_, fitted._width = data.classes, 4 * data.K
        borrow_cores = data.N * data.D > TINY and data.D < WIDE
        with one_blas_thread() if borrow_cores else nullcontext():
            fitted._fit(data)
        vars(self).pop("feature_names_in_", None)
        vars(self).update(vars(fitted))
        return self

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings by name; with `deep`, those of a wrapped model too, as `model__name`."""
        params = {field.name: getattr(self, field.name) for field in fields(self)}
        inner: Any = params.get("model")
        if deep and hasattr(inner, "get_params"):
            params |= {f"model__{name}": value for name, value in inner.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        """Change settings for the next `fit`."""
        for key in sorted(params):
            name, _, inner = key.partition("__")
            known = self.get_params(deep=False)
            if name not in known:
                raise ValueError(f"{type(self).__name__} has no setting {name!r}: {list(known)}.")
            if inner:
                known[name].set_params(**{inner: params[key]})
            else:
                setattr(self, name, params[key])
        return self

    def _fit(self, data: Data) -> None:
        raise NotImplementedError

    def _describe(self, D: int, names: inputs.Names = None) -> None:
        self.classes_: np.ndarray
        self.n_features_in_, self._names = D, names
        self.ignored_columns_ = np.zeros(0, int)
        if names is not None and all(isinstance(name, str) for name in names):
            self.feature_names_in_ = np.array(names, dtype=object)

    def _keep_columns(self, kept: np.ndarray) -> None:
        """Record the others as ignored."""
        if len(kept) < self.n_features_in_:
            self.ignored_columns_ = np.delete(np.arange(self.n_features_in_), kept)

    def _map(self, f: Callable[[np.ndarray], np.ndarray], X: Any, then: Any = None) -> Any:
        """`then(f(block))` for the blocks of X. A NaN in a row must show in `f`'s result."""
        D, owner = self.n_features_in_, type(self).__name__

        def checked(X: Any) -> Chunk:
            X, names = inputs.as_features(X)
            inputs.require_same_columns(X, names, D, self._names, owner)
            return (X,)

        def on_block(first: int, X: np.ndarray) -> np.ndarray:
            out = f(np.asarray(X, float))
            if not np.isfinite(out).all():
                inputs.require_finite(X, first, self._names)
                raise ValueError("X has values so large that the result overflows.")
            return then(out) if then else out

        source = (lambda: (checked(item[0]) for item in tuples(X))) if callable(X) else checked(X)
        return stack_blocks(on_block, source, self._width)

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils  # only scikit-learn calls this

        classifies = isinstance(self, Classifier)
        return utils.Tags(
            estimator_type="classifier" if classifies else None,
            target_tags=utils.TargetTags(required=self._labelled),
            classifier_tags=utils.ClassifierTags() if classifies else None,
            transformer_tags=None if classifies else utils.TransformerTags(),
        )

    if not TYPE_CHECKING:  # or mypy would accept any misspelt attribute

        def __getattr__(self, name):
            owner = type(self).__name__
            if name[-1:] == "_" and name[0] != "_" and "n_features_in_" not in vars(self):
                raise NotFittedError(f"This {owner} is not fitted yet. Call fit(X, y) first.")
            raise AttributeError(f"{owner!r} object has no attribute {name!r}")


class Transformer(Estimator):
    """Makes new features from old ones."""

    _labelled = False

    def transform(self, X: Any) -> Any:
        """The new features of X, (N, M)."""
        return self._map(self._transform, X)

    def fit_transform(self, X: Any, y: Any = None, sample_weight: Any = None) -> Any:
        """`fit`, then `transform` of the same rows."""
        return self.fit(X, y, sample_weight).transform(X)

    def _transform(self, X: np.ndarray) -> np.ndarray:
        raise NotImplementedError


class Classifier(Estimator):
    """Gives each class a score and picks the largest."""

    def predict(self, X: Any) -> Any:
        """The label with the largest score, (N,). A tie goes to the first class."""

        def winners(a: np.ndarray) -> np.ndarray:
            return self.classes_.take(contrast(a)[0] > 0 if len(a) < 3 else a.argmax(axis=0))

        return self._map(self._scores, X, winners)

    def decision_function(self, X: Any) -> Any:
        """The scores, (N, K); for two classes the second's minus the first's, (N,)."""
        return self._map(self._scores, X, lambda a: contrast(a)[0] if len(a) < 3 else a.T)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The weighted share of the rows that are predicted right."""
        predicted = self.predict(X)
        truth = Data(np.empty(len(predicted), bool), y, sample_weight)
        labels = np.asarray(as_labels(y))
        if truth.soft:
            if labels.shape[1] != len(self.classes_):
                raise ValueError(
                    f"y has {labels.shape[1]} columns for {len(self.classes_)} classes."
                )
            right = (labels * (np.asarray(predicted)[:, None] == self.classes_)).sum(axis=1)
        elif isinstance(truth.classes[0], str) != isinstance(self.classes_[0], str):
            raise ValueError(f"y has labels {truth.classes}, but the classes are {self.classes_}.")
        else:
            right = np.asarray(predicted) == labels
        return float(np.average(right, weights=sample_weight))

    def _scores(self, X: np.ndarray) -> np.ndarray:
        """(K, n) for a block. For two classes their contrast will do, (1, n)."""
        raise NotImplementedError


class ProbabilisticClassifier(Classifier):
    """A classifier whose scores are log-probabilities, up to a constant in each row."""

    def predict_proba(self, X: Any) -> Any:
        """P(y = k | x), (N, K), with columns in the order of `classes_`."""
        return self._map(self._scores, X, lambda a: probabilities(a).T)

    def predict_log_proba(self, X: Any) -> Any:
        """ln P(y = k | x), (N, K): finite and accurate where the probability rounds to 0 or 1."""
        return self._map(self._scores, X, lambda a: probabilities_and_logs(a)[1].T)
