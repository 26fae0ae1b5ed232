"""Training a grid of learning rates × momenta at once, as one stack of networks."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base import checks
from nnlib._base.language import _
from nnlib._base.layer_checks import MOST_WEIGHTS
from nnlib._base.types import Array
from nnlib.losses import Loss
from nnlib.network import Network
from nnlib.runs.stacks import Stack, single
from nnlib.runs.trainer import Trainer


class Sweep:
    """One copy of a network for each pair of settings, all from the same weights and batches.

    `trainer.epoch()` advances them all. Results have shape (rates, momenta, …).
    """

    def __init__(
        self,
        net: Network,
        x: ArrayLike,
        d: ArrayLike,
        loss: str | Loss | None = None,
        *,
        learning_rate: float | Sequence[float] | Array,
        momentum: float | Sequence[float] | Array = 0.0,
        **settings: Any,
    ) -> None:
        self.learning_rate = checks.numbers(learning_rate, "learning_rate").ravel()
        self.momentum = checks.numbers(momentum, "momentum").ravel()
        self.shape = (len(self.learning_rate), len(self.momentum))
        cells = self.shape[0] * self.shape[1]
        if cells * single(net).state.size > MOST_WEIGHTS:
            raise ValueError(
                _(
                    "{cells} copies of this network hold over {most:,} parameters. "
                    "Use fewer settings or a smaller network."
                ).format(cells=cells, most=MOST_WEIGHTS)
            )
        rates, momenta = np.meshgrid(self.learning_rate, self.momentum, indexing="ij")
        settings |= {"learning_rate": rates.ravel().tolist(), "momentum": momenta.ravel().tolist()}
        self.trainer = Trainer(Stack([net], np.tile(net.state, (cells, 1))), x, d, loss, **settings)

    @property
    def error(self) -> Array:
        """The training error, (rates, momenta, epochs): NaN from the epoch a cell diverged."""
        return self._grid(self.trainer.history.error)

    @property
    def validation_error(self) -> Array:
        """The same for the validation records."""
        errors = self.trainer.history.validation_error
        return self._grid(errors) if self.trainer.validation else np.empty((*self.shape, 0))

    @property
    def diverged(self) -> Array:
        """Which cells diverged, (rates, momenta)."""
        return self.trainer.history.diverged.reshape(self.shape)

    def network(self, rate: int, momentum: int) -> Network:
        """Return a copy of the network in one cell, given its row and column."""
        return self.trainer.net[np.arange(self.diverged.size).reshape(self.shape)[rate, momentum]]

    def _grid(self, errors: Array) -> Array:
        if self.diverged.all():  # the run ended there
            missing = (self.trainer.settings.epochs or errors.shape[1]) - errors.shape[1]
            errors = np.pad(errors, ((0, 0), (0, missing)), constant_values=np.nan)
        return errors.reshape(*self.shape, errors.shape[1])

    def __repr__(self) -> str:
        text = _("{0} rates × {1} momenta after {epochs} epochs; {diverged} diverged.")
        epochs, diverged = self.trainer.history.epochs, self.diverged.sum()
        return text.format(*self.shape, epochs=epochs, diverged=diverged)


def sweep(
    net: Network,
    x: ArrayLike,
    d: ArrayLike,
    loss: str | Loss | None = None,
    *,
    epochs: int = 100,
    progress: bool = True,
    **settings: Any,
) -> Sweep:
    """Like `train`, for lists of `learning_rate` and `momentum`. `net` is left as it was."""
    result = Sweep(net, x, d, loss, epochs=checks.count(epochs, "epochs"), **settings)
    if diagnosis := result.trainer.run(progress).diagnosis:
        print(diagnosis)
    return result
