"""A model of one feature, as one curve for each class."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lincore.plot import _axes, _inputs
from lincore.plot._grid import answerable
from lincore.plot._inputs import Floats
from lincore.plot._rows import mark_rows


def scores(model: Any, X: Any = None, y: Any = None, ax: Axes | None = None) -> Axes:
    r"""Plot each class's score against the one feature, with the data along y = 0.

    For a Gaussian model the score is prior times density:

    $$
    s_k(x) = \pi_k \, \mathcal{N}(x; \mu_k, \sigma_k^2)
    $$

    For least squares it is the fitted target, and otherwise `decision_function` (with two classes,
    the first one's is 0). `X` is (N,) or (N, 1), and `y` is (N,). The curves span the data, or the
    x limits of `ax` if those are set, and cost 1,000 predictions. Used on the
    [start page](../../index.md); derivation: [chapter 1](../../course/01-bayes-rule.md).

    Examples:
        >>> import matplotlib.pyplot as plt
        >>> from lincore import QDA, datasets, plot
        >>> X, y = datasets.fourteen_points()
        >>> ax = plot.scores(QDA().fit(X, y), X, y)
        >>> plt.show()
    """
    return _curves(_scores, model, X, y, ax)


def posterior(model: Any, X: Any = None, y: Any = None, ax: Axes | None = None) -> Axes:
    r"""Plot each class's probability against the one feature, with the data along y = 0.

    The curves are `predict_proba`, which for a Gaussian model is each class's share of the scores:

    $$
    P(y = k \mid x) = \frac{s_k(x)}{\sum_j s_j(x)}
    $$

    `X` is (N,) or (N, 1), and `y` is (N,). The curves span the data, or the x limits of `ax` if
    those are set, and break off wherever the model refuses to answer. They cost 1,000 predictions.
    Used on the [start page](../../index.md); derivation:
    [chapter 1](../../course/01-bayes-rule.md).

    Examples:
        >>> import matplotlib.pyplot as plt
        >>> from lincore import QDA, datasets, plot
        >>> X, y = datasets.fourteen_points()
        >>> ax = plot.posterior(QDA().fit(X, y), X, y)
        >>> plt.show()
    """
    if not hasattr(model, "predict_proba"):
        raise ValueError(f"{type(model).__name__} gives no probabilities: use plot.scores.")
    return _curves(_probabilities, model, X, y, ax)


def _probabilities(model: Any, rows: Any) -> tuple[str, Floats]:
    return "posterior probability", model.predict_proba(rows)


def _scores(model: Any, rows: Any) -> tuple[str, Floats]:
    if hasattr(model, "predict_joint_log_proba"):
        return "prior × density", np.exp(model.predict_joint_log_proba(rows))
    if hasattr(model, "scores"):
        return "score", model.scores(rows)
    if not hasattr(model, "decision_function"):
        return _probabilities(model, rows)
    a = model.decision_function(rows)
    return "discriminant", np.column_stack([np.zeros_like(a), a]) if a.ndim == 1 else a


def _curves(
    measure: Callable[[Any, Any], tuple[str, Floats]], model: Any, X: Any, y: Any, ax: Axes | None
) -> Axes:
    data = None if X is None else _inputs.features(X, 1)
    classes = _inputs.fitted_classes(model, 1)
    ax = _axes.axes_or_new(ax)
    left, right = _axes.span(ax, data, 0)
    x = np.linspace(left, right, 1000)
    classifier, rows, inside = answerable(model, x[:, None], X)
    if not inside.any():
        raise ValueError(f"The model refuses every x from {left:g} to {right:g}: change the range.")
    heights = np.full((len(x), len(classes)), np.nan)
    quantity, heights[inside] = measure(classifier, rows)
    for k, label in enumerate(classes):
        ax.plot(x, heights[:, k], **_axes.line(k), label=_axes.class_name(label))
    if data is not None and y is not None:
        mark_rows(ax, data, _inputs.labels(y, len(data)), classes)
    ax.set_xlim(left, right)
    _axes.label_axes(ax, _inputs.feature_names(X, model, 1)[0], quantity)
    _axes.legend(ax)
    return ax
