"""What every layer can do, and the dense layer.

A gradient is named after its variable: `du` is ∂E/∂u and `dw` is ∂E/∂w.

The formulas count axes from the end (`.mT`, `axis=-2`), so they work unchanged when a stack of
networks shares one extra axis at the front.
"""

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base import checks, layer_checks
from nnlib._base.arrays import add_to_rows, column_sums, product
from nnlib._base.storage import ArrayOwner
from nnlib._base.types import Array, Random, Shape
from nnlib.initialisation import Initialisation


class Layer(ArrayOwner):
    """One step of a network: a formula, and the way to send a gradient back through it.

    For one of your own, write `forward` and `backward`. If it has parameters, also list them in
    `learned`, and write `find_gradients`.
    """

    learned: tuple[str, ...] = ()  # the parameters; the gradient of `w` is `dw`
    running: tuple[str, ...] = ()  # arrays that are kept up to date, but not learned

    def forward(self, x: Array, /) -> Array:
        """Return the output for the input x, which has a row per record."""
        raise layer_checks.unwritten(self, "forward(self, x)")

    def forward_training(self, x: Array, rng: Random, /) -> Array:
        """Return the output during training, which for most layers is no different."""
        return self.forward(x)

    def backward(self, x: Array, y: Array, dy: Array, /) -> Array:
        """Return ∂E/∂x, given the input x, the output y and ∂E/∂y."""
        raise layer_checks.unwritten(self, "backward(self, x, y, dy)")

    def find_gradients(self, x: Array, dy: Array, /) -> None:
        """Store the gradients of the parameters, given the input x and ∂E/∂y."""
        if self.learned:
            raise layer_checks.unwritten(self, "find_gradients(self, x, dy)")

    def output_shape(self, shape: Shape) -> Shape:
        """Return the shape of one record's output, or say why this input does not fit."""
        return shape

    def __call__(self, x: ArrayLike) -> Array:
        return self.forward(checks.numbers(x, "x"))

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class Weighted(Layer):
    """A layer with weights `w`, whose last two axes are (inputs, units), and biases `b`."""

    learned = ("w", "b")

    def __init__(self, *shape: int) -> None:
        layer_checks.not_too_many_weights(shape)
        self.w, self.b = np.zeros(shape), np.zeros(shape[-1])
        self.dw, self.db = np.zeros(shape), np.zeros(shape[-1])

    def initialise(self, draw: Initialisation, rng: Random) -> None:
        """Draw the first weights and biases, unless the layer has been given some already."""
        w, b = draw(rng, self.w.shape)
        if not self.has_values("w"):
            self.w, self.b = w, self.b if self.has_values("b") else b


class Dense(Weighted):
    """Every unit takes a weighted sum of every input. `w` has a row per input."""

    def __init__(self, inputs: int, units: int) -> None:
        self.inputs, self.units = checks.count(inputs, "inputs"), checks.count(units, "units")
        super().__init__(self.inputs, self.units)

    def forward(self, z: Array) -> Array:
        """u = z W + b"""
        u = product(z, self.w)
        add_to_rows(u, self.b)
        return u

    def backward(self, z: Array, u: Array, du: Array) -> Array:
        """∂E/∂z = δ Wᵀ: each input collects the δ of the units that it feeds."""
        return product(du, self.w.mT)

    def find_gradients(self, z: Array, du: Array) -> None:
        """∂E/∂W = zᵀ δ and ∂E/∂b = δ, both summed over the records."""
        product(z.mT, du, out=self.dw)
        column_sums(du, out=self.db)

    def output_shape(self, shape: Shape) -> Shape:
        layer_checks.dense_input(self, shape)
        return (self.units,)

    def __call__(self, x: ArrayLike) -> Array:
        return self.forward(layer_checks.given_alone(self, checks.records(x, self.inputs)))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.inputs}, {self.units})"
