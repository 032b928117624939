"""scikit-learn's conventions, kept without importing it until it asks."""

import sys
from copy import deepcopy
from dataclasses import fields
from typing import Any, Self

import numpy as np

from lincore._rows.data import Data
from lincore._rows.labels import argmax
from lincore._rows.one_block import Block
from lincore._rows.tables import column_names


class Settings:
    """Settings are the fields of a dataclass."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings by name; with `deep`, those of a wrapped model too, as `model__name`."""
        params = {field.name: getattr(self, field.name) for field in fields(self)}  # type: ignore[arg-type]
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

    def set_fit_request(self, *, sample_weight: bool | str | None) -> Self:
        """Under scikit-learn's metadata routing, say whether `fit` wants the weights."""
        return self._request("fit", sample_weight)

    def set_score_request(self, *, sample_weight: bool | str | None) -> Self:
        """The same for `score`."""
        return self._request("score", sample_weight)

    def get_metadata_routing(self) -> Any:
        from sklearn.utils.metadata_routing import MetadataRequest

        routing = MetadataRequest(owner=type(self).__name__)
        for method in ("fit", "score"):
            getattr(routing, method).add_request(param="sample_weight", alias=None)
        return deepcopy(vars(self).get("_metadata_request", routing))

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils

        classifies = hasattr(self, "predict")
        return utils.Tags(
            estimator_type="classifier" if classifies else None,
            target_tags=utils.TargetTags(required=self._labelled),  # type: ignore[attr-defined]
            classifier_tags=utils.ClassifierTags() if classifies else None,
            transformer_tags=None if classifies else utils.TransformerTags(),
        )

    def _request(self, method: str, alias: bool | str | None) -> Self:
        self._metadata_request = self.get_metadata_routing()
        getattr(self._metadata_request, method).add_request(param="sample_weight", alias=alias)
        return self


def input_names(model: Any, given: Any) -> list[str]:
    """The names of a transformer's columns: as given, as fitted, or else x0, x1 and so on."""
    D, fitted = model.n_features_in_, getattr(model, "feature_names_in_", None)
    if given is None:
        return [f"x{j}" for j in range(D)] if fitted is None else list(fitted)
    if fitted is not None and list(given) != list(fitted):
        raise ValueError(f"input_features is not equal to feature_names_in_, {list(fitted)}.")
    if len(given) != D:
        raise ValueError(f"input_features should have length equal to the {D} features of the fit.")
    return list(given)


def output_config(kind: str) -> dict[str, str]:
    if kind not in ("default", "pandas", "polars"):
        raise ValueError(f"transform must be 'default', 'pandas' or 'polars', not {kind!r}.")
    return {"transform": kind}


def as_asked(model: Any, Z: Any, X: Any) -> Any:
    """A transformer's output as the frame that `set_output`, or scikit-learn's config, asks for."""
    kind = vars(model).get("_sklearn_output_config", {}).get("transform")
    if kind is None and "sklearn" in sys.modules:
        kind = sys.modules["sklearn"].get_config()["transform_output"]
    if kind == "pandas":
        import pandas as pd

        index = X.index if isinstance(X, pd.DataFrame | pd.Series) else None
        return pd.DataFrame(np.asarray(Z), index, model.get_feature_names_out(), copy=False)
    if kind == "polars":
        import polars as pl

        return pl.DataFrame(np.asarray(Z), model.get_feature_names_out().tolist(), orient="row")
    return Z


def accuracy(model: Any, data: Data, y: Any) -> float:
    classes, names = model.classes_.tolist(), column_names(y) if data.soft else None
    if names and set(names) == set(classes) and names != classes:
        raise ValueError(f"The columns of y are in another order than the classes, {classes}.")
    if data.soft and data.y_columns != len(classes):
        raise ValueError(f"y has {data.y_columns} columns for {len(classes)} classes.")
    if not data.soft and isinstance(data.classes[0], str) != isinstance(classes[0], str):
        raise ValueError(f"y has labels {data.classes}, but the classes are {model.classes_}.")
    place = {label: k for k, label in enumerate(model.classes_)}
    truth = np.array([place.get(label, -1) for label in data.classes])

    def right(block: Block) -> float:
        k = argmax(model._scores(block.X))
        credit = block.y[np.arange(len(k)), k] if block.y.ndim == 2 else truth[block.y] == k
        return float(block.weighted(credit).sum())

    return float(data.sum(right, extra=model._width) / data.weight)
