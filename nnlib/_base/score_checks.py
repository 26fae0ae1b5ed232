"""The outputs and targets for which an error function or a score has a meaning."""

from typing import Any

import numpy as np

from nnlib._base.language import _
from nnlib._base.types import Array


def probabilities(loss: Any, values: Array, name: str) -> None:
    if values.min() < 0 or values.max() > 1:
        cure = (
            _("End the network with logistic or softmax, or use squared_error.")
            if name == "y"
            else _("Write two classes as 0 and 1. To predict a quantity, use squared_error.")
        )
        problem = _("{loss} needs {name} between 0 and 1, but it runs from {low:g} to {high:g}.")
        raise ValueError(
            problem.format(loss=loss, name=name, low=values.min(), high=values.max()) + " " + cure
        )


def class_probabilities(loss: Any, values: Array, name: str) -> None:
    if values.shape[-1] == 1:
        raise ValueError(
            _(
                "cross_entropy needs one output per class, but there is only one. "
                "For a single yes-or-no output, use binary_cross_entropy."
            )
        )
    probabilities(loss, values, name)
    if name != "y" and np.abs(values.sum(axis=-1) - 1).max() > 1e-5:
        raise ValueError(
            _(
                "For cross_entropy, each row of {name} must add up to 1. Give labels or "
                "one-hot rows; if a record can be in several classes, use "
                "binary_cross_entropy with logistic outputs."
            ).format(name=name)
        )


def classes(d: Array) -> None:
    """Refuse to count misclassified records when the targets are quantities."""
    if not np.isin(d.round(), (0, 1)).all():
        raise ValueError(
            _(
                "target_misclassification needs targets that are classes, but d holds "
                "quantities. Stop by min_change, patience or epochs instead."
            )
        )


def one_network(y: Array) -> None:
    if y.ndim != 2:
        raise ValueError(_("y must have a row per record. Score a stack's networks one by one."))
