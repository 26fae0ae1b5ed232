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


def rmse(y: ArrayLike, d: ArrayLike) -> float:
    """Return the root of the mean of (y − d)², which is in the units of d."""
    y, d = checks.records(y, 1, np.float64, "y"), frames.targets_of(y, d)
    return float(np.sqrt(np.mean((y - checks.targets(d, y.shape, np.float64)) ** 2)))
