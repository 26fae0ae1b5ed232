"""Scores for people to read. Training minimises an error function instead."""

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base import checks, score_checks
from nnlib._base.types import Array


def classify(y: ArrayLike, cutoff: float = 0.5) -> Array:
    """Return each record's class: the largest output, or whether a lone one exceeds `cutoff`."""
    y = checks.records(y, 1, name="y")
    return y.argmax(axis=-1) if y.shape[-1] > 1 else (y[..., 0] > cutoff).astype(np.intp)


def accuracy(y: ArrayLike, d: ArrayLike) -> float:
    """Return the share of records put in the right class. y holds outputs or predicted labels."""
    predicted, true, _classes = _predicted_and_true(y, d)
    return float((predicted == true).mean())


def confusion_matrix(y: ArrayLike, d: ArrayLike) -> Array:
    """Count the records, with a row for each true class and a column for each predicted one."""
    predicted, true, classes = _predicted_and_true(y, d)
    return np.bincount(true * classes + predicted, minlength=classes**2).reshape(classes, classes)


def rmse(y: ArrayLike, d: ArrayLike) -> float:
    """Return the root of the mean of (y − d)², which is in the units of d."""
    y = checks.records(y, 1, np.float64, "y")
    return float(np.sqrt(np.mean((y - checks.targets(d, y.shape, np.float64)) ** 2)))


def _predicted_and_true(y: ArrayLike, d: ArrayLike) -> tuple[Array, Array, int]:
    given_labels = np.asarray(y).dtype.kind in "iub" or np.ndim(y) == 1
    y, d = checks.records(y, 1, name="y"), checks.records(d, 1, name="d")
    score_checks.one_network(y)
    if given_labels and y.shape[1] == 1 and (y == y.round()).all():
        predicted = checks.labels(y[:, 0], "y")
        highest = max(predicted.max(), checks.labels(d.round(), "d").max())
        classes = max(2, d.shape[1], int(highest) + 1)
    else:
        predicted, classes = classify(y), max(2, y.shape[1])
    true = checks.targets(d, (len(y), classes), np.float64).argmax(axis=1)
    return predicted, true, classes
