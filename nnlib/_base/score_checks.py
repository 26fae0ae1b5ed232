"""The outputs and targets for which an error function or a score has a meaning."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base import checks, frames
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


def outputs_to_classify(y: ArrayLike, cutoff: float) -> Array:
    """Return outputs with a row per record. A flat list is one row if it looks like softmax's."""
    flat, y = np.ndim(y) == 1, checks.records(y, 1, name="y")
    slack = 0.02 if np.allclose(y, y.round(4), 0, 1e-7) else 1e-5  # as printed, or as computed
    like_a_row = len(y) > 1 and y.min() >= 0 and abs(y.sum() - 1) <= slack and (y % 1).any()
    if flat and cutoff == 0.5 and like_a_row:
        if len(y) == 2 or not _add_up_to_one(y.T):
            raise ValueError(
                _(
                    "These could be the outputs of one record, or one output for each of several. "
                    "Give one record as y[None, :], or several as y[:, None]."
                )
            )
        y = y.T
    if cutoff != 0.5 and y.shape[-1] > 2:
        raise ValueError(_("A cut-off needs two classes. Of more, the largest output wins."))
    return y[..., 1:] if cutoff != 0.5 and y.shape[-1] == 2 else y


def predicted_and_true(
    y: ArrayLike, d: ArrayLike, one_question: bool = False
) -> tuple[Array, Array, int]:
    """Return the classes that y and d stand for, a column for each question, and their number."""
    given_labels = np.ndim(y) == 1 or np.asarray(y).dtype.kind in "iub"
    y, d = checks.records(y, 1, name="y"), checks.records(frames.targets_of(y, d), 1, name="d")
    if y.ndim != 2:
        raise ValueError(_("y must have a row per record. Score a stack's networks one by one."))
    cutoff = 0.5
    if d.min() < 0 and (abs(d) == 1).all():  # no and yes, for a tanh output
        cutoff, d = 0, (d + 1) / 2
    elif d.shape[1] == 1 and (d % 1).any() and _softened(d):
        d = d.round()

    if y.shape[1] > 1:
        d = checks.targets(d.ravel() if 1 in d.shape else d, y.shape, np.float64)
        if _add_up_to_one(d) or (_softened(d) and _add_up_to_one(d.round())):
            return y.argmax(axis=1)[:, None], d.argmax(axis=1)[:, None], y.shape[1]
        if one_question or not _softened(d):
            raise ValueError(
                _(
                    "The rows of d do not each name one class. Score the outputs one by one, as "
                    "y[:, 0] and d[:, 0], and use nn.rmse for a quantity."
                )
            )
        return (y > cutoff).astype(np.intp), d.round().astype(np.intp), 2

    predicted, classes = (y > cutoff).astype(np.intp), 2
    if given_labels and cutoff and (y == y.round()).all():
        predicted = checks.labels(y, "y")
        highest = max(predicted.max(), checks.labels(d.round(), "d").max())
        classes = max(2, d.shape[1], int(highest) + 1)
    true = checks.targets(d, (len(y), classes), np.float64).argmax(axis=1)
    return predicted, true[:, None], classes


def two_classes(
    y: ArrayLike, d: ArrayLike, cutoff: float | None = None, needed: Sequence[int] = ()
) -> tuple[Array, Array]:
    """Return each record's output for class 1, and whether the record is of that class."""
    d = checks.records(frames.targets_of(y, d), 1, np.float64, "d")
    y = checks.records(y, 1, name="y")
    if y.ndim != 2:
        raise ValueError(_("y must have a row per record. Score a stack's networks one by one."))
    if cutoff is not None and (not isinstance(cutoff, Real) or np.isnan(cutoff)):
        raise ValueError(_("The cut-off must be one number, not {!r}. Try 0.5.").format(cutoff))
    if d.min() < 0 and (abs(d) == 1).all():
        if cutoff == 0.5:
            raise ValueError(_("For classes written as −1 and 1, give the cut-off. Try cutoff=0."))
        d = (d + 1) / 2
    y, d = (each[:, 1:] if _is_a_pair(each) else each for each in (y, d))
    if y.shape[1] > 1 or d.shape[1] > 1 or not _softened(d):
        raise ValueError(
            _(
                "This score needs one output y for each record, and two classes in d, written as "
                "0 and 1. Of several classes, score class k against the rest: give y[:, k] and "
                "d == k. For a quantity, use nn.rmse."
            )
        )
    yes = checks.targets(d, y.shape, np.float64)[:, 0] >= 0.5
    for label in needed:
        if label not in yes:
            raise ValueError(
                _(
                    "No record in d is of class {label}, so this score has no value. "
                    "Give more records, or split them with stratify."
                ).format(label=label)
            )
    return y[:, 0], yes


def _is_a_pair(rows: Array) -> bool:
    """Tell whether rows hold the probabilities of two classes."""
    return rows.shape[1:] == (2,) and _add_up_to_one(rows)


def are_classes(d: Array) -> bool:
    """Tell whether targets name classes, and not quantities."""
    return bool((abs(d) == 1).all()) or _softened(d) or (d.shape[-1] > 1 and _add_up_to_one(d))


def _softened(d: Array) -> bool:
    """Tell whether d holds only a no and a yes: 0 and 1, or such as 0.1 and 0.9."""
    no, yes = d[d < 0.5], d[d >= 0.5]
    return bool(d.min() >= 0 and d.max() <= 1 and (no == no[:1]).all() and (yes == yes[:1]).all())


def _add_up_to_one(rows: Array) -> bool:
    return bool(rows.min() >= 0 and np.abs(rows.sum(axis=-1) - 1).max() < 1e-5)
