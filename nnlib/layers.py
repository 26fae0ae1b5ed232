"""What every layer can do, and the dense layer.

A gradient is named after its variable: `du` is ∂E/∂u and `dw` is ∂E/∂w.

The formulas count axes from the end (`.mT`, `axis=-2`), so they work unchanged when a stack of
networks shares one extra axis at the front.
"""

from math import prod
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base import checks
from nnlib._base.arrays import column_sums, product
from nnlib._base.language import _
from nnlib._base.types import Array, Random, Shape
from nnlib.initialisation import Initialisation

MOST_WEIGHTS = 50_000_000


class Layer:
    """One step of a network: a formula, and the way to send a gradient back through it."""

    learned: ClassVar[tuple[str, ...]] = ()  # the parameters; the gradient of `w` is `dw`
    running: ClassVar[tuple[str, ...]] = ()  # arrays that are kept up to date, but not learned
    stack: Shape = ()  # (networks,) in a stack of networks
    assigned = False  # whether its parameters have been given values

    def forward(self, x: Array, /) -> Array:
        """Return the output for the input `x`."""
        raise NotImplementedError

    def forward_training(self, x: Array, rng: Random, /) -> Array:
        """Return the output during training, which for most layers is no different."""
        return self.forward(x)

    def backward(self, x: Array, y: Array, dy: Array, /) -> Array:
        """Return ∂E/∂x, given the input x, the output y and ∂E/∂y."""
        raise NotImplementedError

    def find_gradients(self, x: Array, dy: Array, /) -> None:
        """Store the gradients of the parameters, given the input x and ∂E/∂y."""

    def output_shape(self, shape: Shape) -> Shape:
        """Return the shape of one record's output, or say why this input does not fit."""
        return shape

    def parts(self) -> list["Layer"]:
        """Return this layer and any layers inside it."""
        return [self]

    def __call__(self, x: ArrayLike) -> Array:
        return self.forward(checks.numbers(x, "x"))

    def __setattr__(self, name: str, value: Any) -> None:
        """Assign a parameter by copying into it: it is a view of its network's one array."""
        if name in self.learned + self.running and hasattr(self, name):
            old = getattr(self, name)
            old[...] = checks.replacement(value, old, name)
            name, value = "assigned", self.assigned or name == "w"
        super().__setattr__(name, value)


class Weighted(Layer):
    """A layer with weights `w`, whose last two axes are (inputs, units), and biases `b`."""

    learned = ("w", "b")

    def __init__(self, *shape: int) -> None:
        if prod(shape) > MOST_WEIGHTS:
            raise ValueError(
                _(
                    "A layer of {count:,} weights is over the limit of {most:,}. Use fewer units."
                ).format(count=prod(shape), most=MOST_WEIGHTS)
            )
        self.w, self.b = np.zeros(shape), np.zeros(shape[-1])
        self.dw, self.db = np.zeros(shape), np.zeros(shape[-1])

    def initialise(self, draw: Initialisation, rng: Random) -> None:
        """Draw the first weights, unless the layer has been given some already."""
        w, b = draw(rng, self.w.shape)
        if not (self.assigned or self.w.any()):
            self.w, self.b = w, self.b if self.b.any() else b


class Dense(Weighted):
    """Every unit takes a weighted sum of every input. `w` has a row per input."""

    def __init__(self, inputs: int, units: int) -> None:
        self.inputs, self.units = checks.count(inputs, "inputs"), checks.count(units, "units")
        super().__init__(self.inputs, self.units)

    def forward(self, z: Array) -> Array:
        """u = z W + b"""
        u = product(z, self.w)
        u += self.b[..., None, :]
        return u

    def backward(self, z: Array, u: Array, du: Array) -> Array:
        """∂E/∂z = δ Wᵀ: each input collects the δ of the units that it feeds."""
        return product(du, self.w.mT)

    def find_gradients(self, z: Array, du: Array) -> None:
        """∂E/∂W = zᵀ δ and ∂E/∂b = δ, both summed over the records."""
        product(z.mT, du, out=self.dw)
        column_sums(du, out=self.db)

    def output_shape(self, shape: Shape) -> Shape:
        if len(shape) > 1:
            raise ValueError(
                _(
                    "{layer} takes a row of numbers per record, but gets an array of shape "
                    "{shape}. Put nn.Flatten() before it, or reshape x to (records, inputs)."
                ).format(layer=self, shape=shape)
            )
        if shape != (self.inputs,):
            raise ValueError(
                _(
                    "{layer} takes {inputs} input(s) per record, but gets {found}. Check that "
                    "each record is a row, or make the layer Dense({found}, {units})."
                ).format(layer=self, inputs=self.inputs, units=self.units, found=shape[0])
            )
        return (self.units,)

    def __call__(self, x: ArrayLike) -> Array:
        z = checks.records(x, self.inputs)
        self.output_shape(z.shape[1:])
        return self.forward(z)

    def __repr__(self) -> str:
        return f"Dense({self.inputs}, {self.units})"
