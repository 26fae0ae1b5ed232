"""All of a network's numbers in one flat array, of which each layer's arrays are views.

One line of NumPy can then update, save or restore every weight at once. Two rules keep the views
true: assigning to a layer's array copies into it, and a network whose layers are no longer the
ones in its storage makes a new one.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import prod
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from nnlib._base import checks, layer_checks, own_layers
from nnlib._base.types import Array, Shape


class ArrayOwner:
    """The part of a layer that looks after its arrays."""

    learned: tuple[str, ...] = ()
    running: tuple[str, ...] = ()
    stack: Shape = ()  # (networks,) in a stack of networks
    assigned: frozenset[str] = frozenset()  # the arrays that have been given their values

    def parts(self) -> Sequence[Any]:
        """Return this layer and any layers inside it."""
        return [self]

    def has_values(self, name: str) -> bool:
        """Tell whether an array has been assigned or written to, and so must not be drawn."""
        return name in self.assigned or bool(getattr(self, name).any())

    def hold(self, name: str, view: Array) -> None:
        """Take a view of a network's flat array in place of one of the layer's own."""
        vars(self)[name] = view

    def __init_subclass__(cls) -> None:
        own_layers.guard(cls)

    def __setattr__(self, name: str, value: Any) -> None:
        old = vars(self).get(name)
        if name in self.learned or name in self.running:
            if isinstance(old, np.ndarray):
                old[...] = checks.replacement(value, old, name)
                name, value = "assigned", self.assigned | {name}
            elif value is not None:
                value = np.array(value, dtype=float)
        elif name[0] == "d" and name[1:] in self.learned:
            if isinstance(old, np.ndarray):
                old[...] = layer_checks.gradient(self, name, value, old.shape)
                return
        elif name[0] != "_" and not hasattr(self, name):
            layer_checks.new_attribute(self, name)
        super().__setattr__(name, value)


class Storage:
    """The flat arrays of one network, or of a stack of networks with a row for each.

    state        the parameters, followed by any running statistics
    parameters   the first part of that
    gradient     ∂E/∂w for each parameter
    """

    def __init__(self, layers: Sequence[ArrayOwner], dtype: DTypeLike, stack: Shape = ()) -> None:
        self.layers, self._contents = list(layers), _contents(layers)
        parts = [part for part, _names in self._contents]
        self.learned = [(part, name) for part in parts for name in part.learned]
        self._places = self.learned + [(part, name) for part in parts for name in part.running]
        self.shapes = [
            np.shape(getattr(part, name))[len(part.stack) :] for part, name in self._places
        ]
        self.edges = list(accumulate(map(prod, self.shapes), initial=0))
        self.widths: dict[Shape, int] = {}  # what the network has worked out for these layers

        self.state = np.empty((*stack, self.edges[-1]), dtype)
        self.parameters = self.state[..., : self.edges[len(self.learned)]]
        self.gradient = np.zeros(self.parameters.shape, dtype)
        for i, (part, name) in enumerate(self._places):
            view = self._view(self.state, i)
            view[...] = getattr(part, name)
            part.hold(name, view)
        for i, (part, name) in enumerate(self.learned):
            part.hold("d" + name, self._view(self.gradient, i))
        for part in parts:
            vars(part).update(stack=stack, assigned=frozenset(part.learned))

    def holds(self, layers: Sequence[ArrayOwner]) -> bool:
        """Tell whether these layers are all here. Copying or lending one cuts its views."""
        if self.layers != layers or self._contents != _contents(layers):
            return False
        for part, name in self._places:  # noqa: SIM110  (asked at every epoch, and all() is slower)
            if getattr(part, name).base is not self.state:
                return False
        return True

    def is_weight(self) -> Array:
        """Return 1 for each weight (in a matrix, or named w…), and 0 for biases and the like."""
        flags = np.zeros(len(self.learned), self.state.dtype)
        for i, (_part, name) in enumerate(self.learned):
            flags[i] = name[0] in "wW" or len([n for n in self.shapes[i] if n > 1]) > 1
        return np.repeat(flags, np.diff(self.edges)[: len(flags)])

    def _view(self, flat: Array, i: int) -> Array:
        shape: Shape = flat.shape[:-1] + self.shapes[i]
        return flat[..., self.edges[i] : self.edges[i + 1]].reshape(shape)


def _contents(layers: Sequence[ArrayOwner]) -> list[tuple[ArrayOwner, tuple[str, ...]]]:
    return [(part, part.learned) for layer in layers for part in layer.parts()]
