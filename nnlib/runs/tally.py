"""The training error of a large run, from the outputs that its steps compute anyway."""

from collections.abc import Sequence

import numpy as np

from nnlib._base.arrays import total
from nnlib._base.types import Array, Shape
from nnlib.layers import Layer
from nnlib.losses import Loss


class Tally(Loss):
    """Stands in for an error function in `descend`, and keeps what it is asked about."""

    def __init__(self, loss: Loss, stack: Shape) -> None:
        self._loss, self._stack = loss, stack
        self._outputs: list[Array] = []
        self._targets: list[Array] = []

    def shortcut(self, layers: Sequence[Layer]) -> tuple[Sequence[Layer], Loss]:
        layers, self._loss = self._loss.shortcut(layers)
        return layers, self

    def slope(self, y: Array, d: Array) -> Array:
        self._outputs.append(y)
        self._targets.append(d)
        return self._loss.slope(y, d)

    def total(self) -> Array | float:
        """Return E summed over all the batches, each as it was just before its step."""
        if not self._outputs:
            return 0.0
        y, d = np.concatenate(self._outputs, axis=len(self._stack)), np.concatenate(self._targets)
        return total(self._loss.terms(y, d), self._stack)
