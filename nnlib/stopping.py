"""When to stop training. Each rule is asked at the end of an epoch."""

import numpy as np

from nnlib._base.types import Array
from nnlib.metrics import accuracy

RUNAWAY = 1e12  # an error this many times the first one has diverged, finite or not


def has_settled(before: Array, after: Array, min_change: float) -> bool:
    """Tell whether no weight moved by as much as `min_change` in the last epoch."""
    return bool(np.abs(after - before).max() < min_change)


def has_reached(y: Array, d: Array, target: float) -> bool:
    """Tell whether the share of misclassified records is down to the target."""
    return round(1 - accuracy(y, d), 12) <= target


def has_stalled(epoch: int, best_epoch: int, patience: int) -> bool:
    """Tell whether `patience` epochs have brought no lower validation error: early stopping."""
    return epoch - best_epoch >= patience


def has_diverged(w: Array, error: Array, first_error: Array) -> Array:
    """Tell, for each network, whether its weights or its error have run away."""
    sound = (error < RUNAWAY) | (error < RUNAWAY * first_error)
    return ~(sound & np.isfinite(w).all(axis=-1))
