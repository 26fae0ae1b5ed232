"""When to stop training, and the history that says why it stopped."""

from array import array
from typing import Literal, TypeAlias

import numpy as np

from nnlib._base.language import _
from nnlib._base.types import Array, Shape
from nnlib.metrics import classify

Reason: TypeAlias = Literal["epochs", "settled", "target", "early", "diverged"]

RUNAWAY = 1e12  # an error this many times the first one has diverged, finite or not


def has_diverged(state: Array, error: Array, first_error: Array) -> Array:
    """Tell, for each network, whether its weights or its error have run away."""
    return ~(np.isfinite(state).all(axis=-1) & (error < RUNAWAY * np.maximum(first_error, 1)))


def has_settled(before: Array, after: Array, min_change: float) -> bool:
    """Tell whether no weight moved by as much as `min_change` in the last epoch."""
    return bool(np.abs(after - before).max() < min_change)


def has_reached(y: Array, d: Array, target: float) -> bool:
    """Tell whether the share of misclassified records is down to the target."""
    return bool(np.mean(classify(y) != classify(d)) <= target)


def check_classes(d: Array) -> None:
    """Refuse to count misclassified records when the targets are quantities."""
    if not np.isin(d.round(), (0, 1)).all():
        raise ValueError(
            _(
                "target_misclassification needs targets that are classes, but d holds "
                "quantities. Stop by min_change, patience or epochs instead."
            )
        )


class History:
    """What happened in a run. Errors are means per record, taken after each epoch.

    `stopped` is None while the run goes on, and then "epochs", "settled", "target", "early" or
    "diverged". For a stack, the errors have a row per network, with NaN once it has diverged.
    """

    def __init__(self, stack: Shape, initial_error: Array) -> None:
        self.initial_error = initial_error[()]
        self.epochs = 0
        self.stopped: Reason | None = None
        self.diverged = np.zeros(stack, dtype=bool)
        self.best_epoch: int | None = None  # counted from 1; the lowest validation error so far
        self._stack, self._lowest = stack, np.inf
        self._errors, self._validation_errors = array("d"), array("d")

    def record(self, error: Array, validation_error: Array | None) -> None:
        """Add one epoch."""
        self._errors.extend(np.where(self.diverged, np.nan, error).flat)
        self.epochs += 1
        if validation_error is not None:
            self._validation_errors.extend(np.where(self.diverged, np.nan, validation_error).flat)
            if not self._stack and validation_error < self._lowest:
                self.best_epoch, self._lowest = self.epochs, float(validation_error)

    @property
    def error(self) -> Array:
        """The training error after each epoch."""
        return np.array(self._errors).reshape(-1, *self._stack).T

    @property
    def validation_error(self) -> Array:
        """The validation error after each epoch; empty if there were no validation records."""
        return np.array(self._validation_errors).reshape(-1, *self._stack).T

    def __repr__(self) -> str:
        sentences = {
            None: _("Trained up to epoch {epochs} so far."),
            "epochs": _("Stopped at the limit, epoch {epochs}."),
            "settled": _("Stopped at epoch {epochs}: the weights barely change."),
            "target": _("Stopped at epoch {epochs}: the misclassification target is met."),
            "early": _(
                "Stopped early at epoch {epochs}, and restored the best weights, of epoch {best}."
            ),
            "diverged": _(
                "Diverged in epoch {next}: the error grew without bound. The last sound weights "
                "are kept. Lower the learning rate or the momentum, or scale the inputs."
            ),
        }
        text = sentences[self.stopped]
        return text.format(epochs=self.epochs, next=self.epochs + 1, best=self.best_epoch)
