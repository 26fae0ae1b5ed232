"""Activation functions z = f(u), each with its derivative right under it."""

import copy
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base import checks, layer_checks
from nnlib._base.arrays import row_sums, safe_for_exp
from nnlib._base.types import Array, Shape
from nnlib.layers import Layer


class Activation(Layer):
    """A function f. Call it for f(u), and ask `derivative` for f′(u).

    For one of your own, write `forward(u)`, and then `slope(u, z)` or `derivative(u)`.
    """

    name: ClassVar[str]
    init: ClassVar[str] = "glorot"  # the initial weights that suit the layer before it

    def slope(self, u: Array, z: Array) -> Array:
        """Return f′(u), given also z = f(u), from which it often follows more cheaply."""
        raise layer_checks.unwritten(self, "slope(self, u, z)")

    def backward(self, u: Array, z: Array, dz: Array) -> Array:
        """∂E/∂u = ∂E/∂z · f′(u)"""
        return dz * self.slope(u, z)

    def derivative(self, u: ArrayLike) -> Array:
        """Return f′(u). At a corner, this is the slope on the left."""
        u = checks.numbers(u, "u")
        return self.slope(u, self(u)).astype(u.dtype)[()]

    def __call__(self, u: ArrayLike) -> Array:
        u = checks.numbers(u, "u")
        self.output_shape(u.shape[-1:] or (1,))
        return self.forward(u)[()]

    def __repr__(self) -> str:
        return vars(type(self)).get("name") or super().__repr__()


class Step(Activation):
    """The perceptron's all-or-nothing answer. It has no slope to learn from."""

    name = "step"

    def forward(self, u: Array) -> Array:
        return (u > 0).astype(u.dtype)

    def slope(self, u: Array, z: Array) -> Array:
        return np.zeros_like(u)


class Identity(Activation):
    """f(u) = u"""

    name = "identity"

    def forward(self, u: Array) -> Array:
        return u.copy()

    def slope(self, u: Array, z: Array) -> Array:
        return np.ones_like(u)


class Linear(Activation):
    """f(u) = b·u"""

    name = "linear"

    def __init__(self, b: float = 1.0) -> None:
        self.b = float(b)

    def forward(self, u: Array) -> Array:
        return self.b * u

    def slope(self, u: Array, z: Array) -> Array:
        return np.full_like(u, self.b)

    def __repr__(self) -> str:
        return f"Linear({self.b:g})"


class Exponential(Activation):
    """f(u) = exp(b·u)"""

    name = "exponential"

    def __init__(self, b: float = 1.0) -> None:
        self.b = float(b)

    def forward(self, u: Array) -> Array:
        return np.exp(self.b * u)

    def slope(self, u: Array, z: Array) -> Array:
        return self.b * z

    def __repr__(self) -> str:
        return f"Exponential({self.b:g})"


class Logistic(Activation):
    """f(u) = 1 / (1 + exp(−u)) = exp(u) / (exp(u) + 1)"""

    name = "logistic"

    def forward(self, u: Array) -> Array:
        e = np.exp(np.minimum(u, 80.0))  # beyond 80, f is 1 to the last digit; exp would overflow
        return e / (e + 1.0)

    def slope(self, u: Array, z: Array) -> Array:
        return z * (1.0 - z)


class Tanh(Activation):
    """f(u) = tanh(u)"""

    name = "tanh"

    def forward(self, u: Array) -> Array:
        return np.tanh(u)

    def slope(self, u: Array, z: Array) -> Array:
        return 1.0 - z * z


class ReLU(Activation):
    """f(u) = max(0, u)"""

    name = "relu"
    init = "he"

    def forward(self, u: Array) -> Array:
        return np.maximum(u, 0.0)

    def slope(self, u: Array, z: Array) -> Array:
        return (u > 0.0).astype(u.dtype)


class LeakyReLU(Activation):
    """f(u) = u where u > 0, and a·u elsewhere. The slope a is fixed."""

    name = "leaky_relu"
    init = "he"

    def __init__(self, a: float = 0.01) -> None:
        self.a: Any = float(a)

    def forward(self, u: Array) -> Array:
        return u * self.slope(u, u)

    def slope(self, u: Array, z: Array) -> Array:
        a = np.asarray(self.a, u.dtype)
        a = a.reshape(a.shape + (1,) * (u.ndim - a.ndim))  # in a stack, one a per network
        return np.where(u > 0.0, 1.0, a)

    def __repr__(self) -> str:
        return f"LeakyReLU({self.a:g})"


class PReLU(LeakyReLU):
    """A leaky ReLU whose slope a is learned, one for the whole layer."""

    name = "prelu"
    learned = ("a",)

    def __init__(self, a: float = 0.25) -> None:
        super().__init__(a)
        self.da = np.zeros(())

    def find_gradients(self, u: Array, dz: Array) -> None:
        """∂E/∂a = Σ ∂E/∂z · u, over the places where u is negative."""
        self.da[...] = (dz * np.minimum(u, 0.0)).reshape(*self.stack, -1).sum(axis=-1)

    def __repr__(self) -> str:
        return "PReLU()"


class Maxout(Activation):
    """Each unit keeps the largest of `pieces` neighbouring weighted sums."""

    name = "maxout"

    def __init__(self, pieces: int = 2) -> None:
        self.pieces = checks.count(pieces, "pieces")

    def forward(self, u: Array) -> Array:
        return self._groups(u).max(axis=-1)

    def slope(self, u: Array, z: Array) -> Array:
        """1 for the piece that won (the first, in a tie), and 0 for the others."""
        winner = self._groups(u).argmax(axis=-1, keepdims=True)
        return (winner == np.arange(self.pieces)).reshape(u.shape).astype(u.dtype)

    def backward(self, u: Array, z: Array, dz: Array) -> Array:
        return np.repeat(dz, self.pieces, axis=-1) * self.slope(u, z)

    def _groups(self, u: Array) -> Array:
        return u.reshape(*u.shape[:-1], -1, self.pieces)

    def output_shape(self, shape: Shape) -> Shape:
        layer_checks.whole_groups(self.pieces, shape)
        return (*shape[:-1], shape[-1] // self.pieces)

    def __repr__(self) -> str:
        return f"Maxout({self.pieces})"


class Softmax(Activation):
    """z_k = exp(u_k) / Σ_j exp(u_j): a row of sums becomes a row of probabilities."""

    name = "softmax"

    def forward(self, u: Array) -> Array:
        e = np.exp(safe_for_exp(u))  # shifting a whole row changes nothing
        return e / row_sums(e)

    def slope(self, u: Array, z: Array) -> Array:
        """Every output depends on every sum, so this is a matrix: ∂z_k/∂u_j = z_k ([k=j] − z_j)."""
        return z[..., :, None] * (np.eye(z.shape[-1]) - z[..., None, :])

    def backward(self, u: Array, z: Array, dz: Array) -> Array:
        """That matrix times ∂E/∂z, without building the matrix."""
        return z * (dz - row_sums(dz * z))

    def output_shape(self, shape: Shape) -> Shape:
        layer_checks.several_units(shape)
        return shape


class PerUnit(Activation):
    """A different activation for each unit of a layer: `PerUnit(tanh, relu, "identity")`."""

    def __init__(self, *functions: str | Activation) -> None:
        self.functions = [activation(f) for f in functions]
        for f in self.functions:
            f.output_shape((1,))  # refuses softmax and maxout, which need several units

    def forward(self, u: Array) -> Array:
        return np.concatenate([f.forward(u[j]) for f, j in self._units()], axis=-1)

    def slope(self, u: Array, z: Array) -> Array:
        return self.backward(u, z, np.ones_like(u))

    def backward(self, u: Array, z: Array, dz: Array) -> Array:
        return np.concatenate([f.backward(u[j], z[j], dz[j]) for f, j in self._units()], axis=-1)

    def find_gradients(self, u: Array, dz: Array) -> None:
        for f, j in self._units():
            f.find_gradients(u[j], dz[j])

    def _units(self) -> list[tuple[Activation, Any]]:
        """Pair each function with the index of its column."""
        return [(f, np.s_[..., j : j + 1]) for j, f in enumerate(self.functions)]

    def parts(self) -> list[Layer]:
        return [self, *self.functions]

    def output_shape(self, shape: Shape) -> Shape:
        layer_checks.one_function_each(self, shape)
        return shape

    def __repr__(self) -> str:
        return f"PerUnit({', '.join(map(repr, self.functions))})"


step, identity, linear, exponential = Step(), Identity(), Linear(), Exponential()
logistic, tanh, relu, leaky_relu = Logistic(), Tanh(), ReLU(), LeakyReLU()
maxout, softmax = Maxout(), Softmax()

ACTIVATIONS = {
    f.name: f
    for f in (step, identity, linear, exponential, logistic, tanh, relu, leaky_relu)
    + (PReLU(), maxout, softmax)
} | {"sigmoid": logistic}


def activation(f: str | Activation) -> Activation:
    """Return a layer's own copy of an activation, given the activation or its name."""
    return copy.deepcopy(
        f if isinstance(f, Activation) else layer_checks.activation(f, ACTIVATIONS)
    )
