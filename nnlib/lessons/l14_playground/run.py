"""A training run that can go back to any of its epochs.

Training is repeatable, so it is enough to keep a log of what was changed, and a bounded number
of checkpoints from which to replay it.
"""

from bisect import bisect_right
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

import nnlib as nn
from nnlib._base.types import Array
from nnlib.data.plane_features import features
from nnlib.lessons.l14_playground.design import Design
from nnlib.lessons.l14_playground.layout import Weight
from nnlib.runs.trainer import Snapshot

MOST_CHECKPOINTS = 1024  # with more than this, every second one is dropped


class Checkpoint(NamedTuple):
    """All that the next epoch depends on, before any edits made at this one."""

    epoch: int
    errors: tuple[float, float]
    snapshot: Snapshot


class Run:
    """A `Trainer` with a past. `epoch` is where it stands, and `end` the furthest it has been."""

    def __init__(self, design: Design) -> None:
        self.design, self.net = design, design.network()
        self.x, self.d = design.records()
        x, d, n = features(self.x, design.features), self.d, design.training_records
        self._trainer = nn.Trainer(
            self.net, x[:n], d[:n], design.error_function, validation=(x[n:], d[n:])
        )
        self.epoch = self.end = 0
        self.diverged = False  # whether the epoch after `end` ran away
        self.settings: dict[int, dict[str, Any]] = {}  # by the epoch after which they took over
        self.edits: dict[int, dict[Weight, float]] = {}  # by the epoch after which they were made
        self._in_force: dict[str, Any] = {}
        self._checkpoints: list[Checkpoint] = []
        self._keep_checkpoint()

    def advance(self, settings: Mapping[str, Any]) -> bool:
        """Train for an epoch, in place of any later ones. Return False if it diverged."""
        self.forget_future()
        if settings != self._in_force:
            self.settings[self.epoch] = dict(settings)
        if not self._train():
            self.settings.pop(self.epoch, None)
            self._restore(self.epoch)
            self.seek(self.end)
            self.diverged = True
            return False
        self.end = self.epoch
        self._keep_checkpoint()
        return True

    def seek(self, epoch: int) -> None:
        """Go to any epoch up to `end`."""
        if not self._checkpoint_before(epoch).epoch <= self.epoch <= epoch:
            self._restore(epoch)
        while self.epoch < epoch:
            self._train()

    def edit(self, weight: Weight, value: float) -> None:
        """Set a weight or a bias. Later epochs no longer follow, so they are forgotten."""
        self.forget_future()
        self.edits.setdefault(self.epoch, {})[weight] = value
        self._apply_edits()

    def forget_future(self) -> None:
        """Make the present epoch the last."""
        now, self.diverged = self.epoch, False
        if now < self.end:
            self.end = now
            self._checkpoints = [kept for kept in self._checkpoints if kept.epoch <= now]
            self.settings = {at: each for at, each in self.settings.items() if at < now}
            self.edits = {at: each for at, each in self.edits.items() if at <= now}

    def weight(self, weight: Weight) -> float:
        array, index = self._find(weight)
        return float(array[index])

    def predict(self, x: ArrayLike) -> Array:
        """Return the outputs for rows (x₁, x₂)."""
        return self.net(features(x, self.design.features))

    def errors(self) -> tuple[float, float]:
        """Return the training error and the test error, per record."""
        training, test = (float(self._trainer.error(x, d)) for x, d in self._sets)
        return training, test

    def accuracies(self) -> tuple[float, float]:
        """Return the shares of the training and the test records that are classed rightly."""
        training, test = (nn.accuracy(self.net(x), d) for x, d in self._sets)
        return training, test

    def curves(self) -> Array:
        """Return rows (epoch, training error, test error), for the checkpoints and the present."""
        rows = [(kept.epoch, *kept.errors) for kept in self._checkpoints]
        rows.insert(self._checkpoints_up_to(self.epoch), (self.epoch, *self.errors()))
        return np.array(rows)

    def first_weights(self) -> Array:
        """Return the parameters with which the first epoch began."""
        start = Run(self.design)
        for weight, value in self.edits.get(0, {}).items():
            start.edit(weight, value)
        return start.net.parameters

    def settings_before(self, epoch: int) -> dict[str, Any]:
        """Return the settings with which an epoch was trained; none for epoch 0."""
        return self.settings.get(max((at for at in self.settings if at < epoch), default=-1), {})

    @property
    def _sets(self) -> list[Any]:
        return [(self._trainer.x, self._trainer.d), self._trainer.validation]

    def _train(self) -> bool:
        """Take one epoch as the log describes it."""
        trainer = self._trainer
        if self.epoch in self.settings:
            self._use(self.settings[self.epoch])
        # The checkpoints hold the curves, so the trainer's own history need not grow.
        trainer.history = nn.History((), np.asarray(trainer.history.initial_error))
        if not trainer.epoch():
            return False
        self.epoch += 1
        self._apply_edits()
        return True

    def _use(self, settings: dict[str, Any]) -> None:
        self._in_force = settings
        for name, value in settings.items():
            setattr(self._trainer.settings, name, value)

    def _apply_edits(self) -> None:
        for weight, value in self.edits.get(self.epoch, {}).items():
            array, index = self._find(weight)
            array[index] = value

    def _find(self, weight: Weight) -> tuple[Array, tuple[int, ...]]:
        position, name, index = address(weight)
        return getattr(self.net.layers[position], name), index

    def _keep_checkpoint(self) -> None:
        spacing = 1 << (self.epoch // MOST_CHECKPOINTS).bit_length()
        if self.epoch % spacing == 0:
            if len(self._checkpoints) >= MOST_CHECKPOINTS:
                self._checkpoints = [k for k in self._checkpoints if k.epoch % spacing == 0]
            kept = Checkpoint(self.epoch, self.errors(), self._trainer.snapshot())
            self._checkpoints.append(kept)

    def _checkpoints_up_to(self, epoch: int) -> int:
        return bisect_right(self._checkpoints, epoch, key=lambda kept: kept.epoch)

    def _checkpoint_before(self, epoch: int) -> Checkpoint:
        return self._checkpoints[self._checkpoints_up_to(epoch) - 1]

    def _restore(self, epoch: int) -> None:
        """Go to the last checkpoint that is not after an epoch."""
        self.epoch, _errors, snapshot = self._checkpoint_before(epoch)
        self._trainer.restore(snapshot)
        self._use(self.settings_before(self.epoch))
        self._apply_edits()


def address(weight: Weight) -> tuple[int, str, tuple[int, ...]]:
    """Return where a weight is: its place in `net.layers`, "w" or "b", and its index there."""
    layer, j, i = weight
    return (2 * (layer - 2), "w", (i - 1, j - 1)) if i else (2 * (layer - 2), "b", (j - 1,))
