"""The errors of a run, epoch by epoch, and why it stopped."""

from array import array
from copy import copy
from typing import Any, Literal, TypeAlias

import numpy as np

from nnlib._base.language import _
from nnlib._base.types import Array, Shape

Reason: TypeAlias = Literal["epochs", "settled", "target", "early", "diverged"]


class History:
    """What happened in a run. Errors are means per record, taken after each epoch.

    stopped      None while the run goes on; then "epochs", "settled", "target", "early", "diverged"
    best_epoch   that of the lowest validation error; 0 if none has beaten the starting weights
    diagnosis    why the run learned next to nothing, if that is so
    averaged     whether x was so large that `error` is the mean over each epoch's batches,
                 and `initial_error` that of a sample

    For a stack, the errors have a row per network, with NaN once it has diverged.
    `best_epoch` is that of the lowest error of all, and `best_network` is the one that had it.
    """

    def __init__(
        self,
        stack: Shape,
        initial_error: Array,
        initial_validation_error: Array | None = None,
        averaged: bool = False,
    ) -> None:
        self.initial_error, self.averaged = initial_error[()], averaged
        self.epochs = 0
        self.stopped: Reason | None = None
        self.diverged = np.zeros(stack, dtype=bool)
        self.best_epoch: int | None = None
        self.best_network: int | None = None
        self.diagnosis = ""
        self._stack, self._lowest, self._told = stack, np.inf, False
        self._errors, self._validation_errors = array("d"), array("d")
        if initial_validation_error is not None:
            self._compare(initial_validation_error)

    @property
    def error(self) -> Array:
        """The training error after each epoch."""
        return np.array(self._errors).reshape(-1, *self._stack).T

    @property
    def validation_error(self) -> Array:
        """The validation error after each epoch; empty if there were no validation records."""
        return np.array(self._validation_errors).reshape(-1, *self._stack).T

    def record(self, error: Array, validation_error: Array | None) -> None:
        """Add one epoch."""
        self._add(self._errors, error)
        self.epochs += 1
        if validation_error is not None:
            self._add(self._validation_errors, validation_error)
            self._compare(validation_error)

    def of_best(self) -> "History":
        """Return the history of a stack as that of its best network alone."""
        i, one = self.best_network or 0, copy(self)
        one._stack, one.initial_error, one.diverged = (), self.initial_error[i], self.diverged[i]
        one._errors = self._errors[i :: self.diverged.size]
        one._validation_errors = self._validation_errors[i :: self.diverged.size]
        return one

    def mark(self) -> dict[str, Any]:
        """Return the history as it stands, for `go_to`. The errors are shared, not copied."""
        return dict(vars(self))

    def go_to(self, mark: dict[str, Any]) -> None:
        """Take up a marked history. A list of errors only ever grows, so every mark stays true."""
        kept = mark["epochs"] * mark["diverged"].size
        errors = {key: mark[key][:kept] for key in ("_errors", "_validation_errors")}
        vars(self).update(mark, **errors)

    @property
    def ending(self) -> str:
        """One sentence on how far the run has come, or on why it stopped."""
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

    def print_trouble(self) -> None:
        """Say what went wrong, if anything did, even to someone who never looks at the history."""
        if trouble := _lines(self.ending if self.stopped == "diverged" else "", self.diagnosis):
            print(trouble)
            self._told = True

    def __repr__(self) -> str:
        return _lines(self._summary(), self.diagnosis)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        """At the end of a cell, the diagnosis has only just been printed."""
        printer.text(self._summary() if self._told else repr(self))

    def _summary(self) -> str:
        averaged = _("Each training error is the mean over that epoch's batches.")
        return f"{self.ending} {averaged}" if self.averaged else self.ending

    def _add(self, errors: "array[float]", error: Array) -> None:
        errors.extend(np.where(self.diverged, np.nan, error) if self._stack else [float(error)])

    def _compare(self, validation_error: Array) -> None:
        if self._stack:
            errors = np.where(self.diverged | np.isnan(validation_error), np.inf, validation_error)
            if (validation_error := errors.min()) < self._lowest:
                self.best_network = int(errors.argmin())
        if validation_error < self._lowest:
            self.best_epoch, self._lowest = self.epochs, float(validation_error)


def _lines(*texts: str) -> str:
    return "\n".join(filter(None, texts))
