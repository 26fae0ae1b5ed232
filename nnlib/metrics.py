"""Scores for people to read. Training minimises an error function instead."""

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base import checks, frames, score_checks
from nnlib._base.types import Array


def classify(y: ArrayLike, cutoff: float = 0.5) -> Array:
    """Return each record's class: the largest output, or whether a lone one exceeds `cutoff`."""
    y = score_checks.outputs_to_classify(y, cutoff)
    return y.argmax(axis=-1) if y.shape[-1] > 1 else (y[..., 0] > cutoff).astype(np.intp)


def accuracy(y: ArrayLike, d: ArrayLike) -> float:
    """Return the share of records put in the right class. y holds outputs or predicted labels.

    Where each output answers a question of its own, a record is right if all its answers are.
    """
    predicted, true, _classes = score_checks.predicted_and_true(y, d)
    return float((predicted == true).all(axis=1).mean())


def confusion_matrix(y: ArrayLike, d: ArrayLike) -> Array:
    """Count the records, with a row for each true class and a column for each predicted one."""
    predicted, true, classes = score_checks.predicted_and_true(y, d, one_question=True)
    counts = np.zeros((classes, classes), np.intp)
    np.add.at(counts, (true, predicted), 1)
    return counts


def precision(y: ArrayLike, d: ArrayLike, cutoff: float = 0.5) -> float:
    """Of the records called class 1, return the share that are: NaN if none is called so."""
    y, yes = score_checks.two_classes(y, d, cutoff)
    called = y > cutoff
    return float(yes[called].mean()) if called.any() else np.nan


def recall(y: ArrayLike, d: ArrayLike, cutoff: float = 0.5) -> float:
    """Of the records of class 1, return the share that are called so."""
    y, yes = score_checks.two_classes(y, d, cutoff, needed=[1])
    return float((y[yes] > cutoff).mean())


def roc_curve(y: ArrayLike, d: ArrayLike) -> tuple[Array, Array, Array]:
    """Return the false positive rates, the recalls, and the falling cut-offs that give them."""
    y, yes = score_checks.two_classes(y, d, needed=[0, 1])
    cutoffs = np.append(np.unique(y)[::-1], -np.inf)
    return _share_above(y[~yes], cutoffs), _share_above(y[yes], cutoffs), cutoffs


def auc(y: ArrayLike, d: ArrayLike) -> float:
    """Return the area under the ROC curve.

    It is the chance that a record of class 1 has a larger y than one of class 0. A tie counts half.
    """
    across, up, _cutoffs = roc_curve(y, d)
    return float(np.diff(across) @ (up[:-1] + up[1:]) / 2)


def lift_curve(y: ArrayLike, d: ArrayLike) -> tuple[Array, Array, Array]:
    """Return the shares of records called class 1, their lifts, and the cut-offs that give them.

    A lift of 3 finds three times as many of class 1 as taking that many records at random.
    """
    y, yes = score_checks.two_classes(y, d, needed=[1])
    cutoffs = np.append(np.unique(y)[::-1], -np.inf)[1:]  # the highest would call no record
    called = _share_above(y, cutoffs)
    return called, _share_above(y[yes], cutoffs) / called, cutoffs


def rmse(y: ArrayLike, d: ArrayLike) -> float:
    """Return the root of the mean of (y − d)², which is in the units of d."""
    y, d = checks.records(y, 1, np.float64, "y"), frames.targets_of(y, d)
    return float(np.sqrt(np.mean((y - checks.targets(d, y.shape, np.float64)) ** 2)))


def _share_above(y: Array, cutoffs: Array) -> Array:
    """Return the mean of y > cutoff for each cut-off, with one sort instead of a loop."""
    return (len(y) - np.searchsorted(np.sort(y), cutoffs, side="right")) / len(y)
