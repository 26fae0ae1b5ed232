"""All of a network's numbers in one flat array, of which each layer's arrays are views.

One line of NumPy can then update, save or restore every weight at once.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import DTypeLike

from nnlib._base.types import Array, Shape
from nnlib.layers import Layer


class Storage:
    """The flat arrays of one network, or of a stack of networks with a row for each."""

    def __init__(self, layers: Sequence[Layer], dtype: DTypeLike) -> None:
        self.parts = [part for layer in layers for part in layer.parts()]
        self.learned = [(part, name) for part in self.parts for name in part.learned]
        self.places = self.learned + [(part, name) for part in self.parts for name in part.running]
        self.shapes = [getattr(part, name).shape[len(part.stack) :] for part, name in self.places]
        self.edges = np.cumsum([0] + [np.prod(shape, dtype=int) for shape in self.shapes])
        self.dtype = dtype
        self.gather()

    def gather(self) -> None:
        """Collect the layers' present values, and leave views in their place."""
        stack = self.parts[0].stack
        arrays = [getattr(part, name).reshape(*stack, -1) for part, name in self.places]
        self.adopt(np.concatenate([np.empty((*stack, 0)), *arrays], axis=-1))

    def adopt(self, state: Array) -> None:
        """Take a copy of `state`, of shape (numbers,) or (networks, numbers), as the values."""
        self.state = np.array(state, dtype=self.dtype)
        self.parameters = self.state[..., : self.edges[len(self.learned)]]
        self.gradient = np.zeros_like(self.parameters)
        for part in self.parts:
            part.stack = state.shape[:-1]
        for i, (part, name) in enumerate(self.places):
            vars(part)[name] = self._view(self.state, i)
        for i, (part, name) in enumerate(self.learned):
            vars(part)["d" + name] = self._view(self.gradient, i)

    def linked(self) -> "Storage":
        """Mend the views, which copying, pickling or lending a layer to another network cuts."""
        if any(getattr(part, name).base is not self.state for part, name in self.places):
            self.gather()
        return self

    def is_weight(self) -> Array:
        """Return 1 for each parameter that is a weight, and 0 for biases and the like."""
        flags = np.array([name == "w" for _part, name in self.learned], dtype=self.dtype)
        return np.repeat(flags, np.diff(self.edges)[: len(flags)])

    def _view(self, flat: Array, i: int) -> Array:
        shape: Shape = flat.shape[:-1] + self.shapes[i]
        return flat[..., self.edges[i] : self.edges[i + 1]].reshape(shape)
