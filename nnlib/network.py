"""A network is a row of layers; the forward pass hands each one's output to the next."""

from __future__ import annotations  # keeps the signatures short under `??`

import copy
from collections.abc import Sequence
from itertools import pairwise
from math import prod
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from nnlib._base import checks, frames, layer_checks, names
from nnlib._base.storage import Storage
from nnlib._base.types import Array, Random, Shape
from nnlib.activations import Activation, Maxout, activation
from nnlib.initialisation import INITIALISATIONS
from nnlib.layers import Dense, Layer, Weighted

NUMBERS_AT_ONCE = 2**18  # predict in pieces whose widest layer holds about this many numbers


def forward(layers: Sequence[Layer], x: Array, rng: Random | None = None) -> list[Array]:
    """Return x and the output of every layer. An `rng` means training, as for dropout."""
    z, values = x, [x]
    for layer in layers:
        z = layer.forward(z) if rng is None else layer.forward_training(z, rng)
        values.append(z)
    return values


def predict(net: Network, layers: Sequence[Layer], x: Array) -> Array:
    """Return the output of a network's first `layers`, in pieces so that memory stays small."""
    size = max(1, NUMBERS_AT_ONCE // net.widest(x))
    if len(x) <= size:
        return forward(layers, net.for_each(x))[-1]
    pieces = [predict(net, layers, x[i : i + size]) for i in range(0, len(x), size)]
    return np.concatenate(pieces, axis=len(net.stack))


class Network:
    """Layers in order, an activation being a layer: `Network(Dense(2, 3), tanh, Dense(3, 1))`.

    `init` is "small", "glorot" or "he"; by default each layer gets what suits its activation.
    A layer that already has weights keeps them. The list `net.layers` may be changed.
    """

    stack: Shape = ()  # (networks,) when several run side by side
    columns: frames.Names = None  # of the tables that it was trained on, if it was
    target_columns: frames.Names = None

    def __init__(
        self,
        *layers: Layer | str,
        seed: int | None = 0,
        init: str | None = None,
        dtype: DTypeLike = np.float64,
    ) -> None:
        self.layers: list[Layer] = list(layers)  # type: ignore[arg-type]
        self._seed, self._init = checks.optional(checks.count, seed, "seed", 0), init
        self.dtype = layer_checks.floats(dtype)
        self._storage = self._store(known=[])

    def __call__(self, x: ArrayLike) -> Array:
        """Return the outputs y, a row for each record of x."""
        return np.array(predict(self, self.layers, self.records(x)))  # never x itself

    def values(self, x: ArrayLike) -> list[Array]:
        """Return x and every layer's output: `values[i + 1]` comes out of `layers[i]`."""
        return forward(self.layers, self.for_each(self.records(x)))

    def records(self, x: ArrayLike, name: str = "x") -> Array:
        """Return x as an array that fits this network, or say why it does not fit."""
        x = frames.by_name(x, self.columns, name)
        x = checks.records(x, _inputs(self.storage.layers), self.dtype, name)
        if x.ndim == 3 and not isinstance(self.layers[0], Dense):
            x = layer_checks.grey_images(x)
        self.shapes(x)
        return x

    def shapes(self, x: Array) -> list[Shape]:
        """Return the shape of one record at the input and after each layer."""
        return _shapes(self.layers, x.shape[1:])

    def widest(self, x: Array) -> int:
        """Count the numbers that one record of x becomes at the widest layer."""
        widths, shape = self._storage.widths, x.shape[1:]
        if shape not in widths:
            widths[shape] = max(map(prod, self.shapes(x))) * prod(self.stack)
        return widths[shape]

    def for_each(self, x: Array) -> Array:
        """Give each network of a stack the same records."""
        return np.broadcast_to(x, self.stack + x.shape) if self.stack else x

    @property
    def parameters(self) -> Array:
        """Every weight and bias in one flat array. Changing it changes the network."""
        return self.storage.parameters

    @parameters.setter
    def parameters(self, values: ArrayLike) -> None:
        self.parameters[...] = checks.replacement(values, self.parameters, "parameters")

    @property
    def state(self) -> Array:
        """The parameters followed by any running statistics: all that training changes."""
        return self.storage.state

    @property
    def storage(self) -> Storage:
        """The flat arrays behind the layers, made anew if the layers have changed."""
        if not self._storage.holds(self.layers):
            self._storage = self._store(known=self._storage.layers)
        return self._storage

    def copy(self, state: Array | None = None) -> Self:
        """Return an independent twin, or one with the same layers and another `state`."""
        twin = copy.deepcopy(self)
        twin.state[...] = self.state if state is None else state
        return twin

    def save(self, path: str | Path) -> Path:
        """Write a file for `nn.load`, and return its path: "net (2).npz" if "net.npz" is taken."""
        return names.fetch("nnlib.runs.saving:save")(self, path)

    def _store(self, known: Sequence[object]) -> Storage:
        """Check the layers, draw weights for those that have none, and gather all their arrays."""
        layer_checks.layers(self.layers, Layer)
        layers = self.layers
        layers[:] = [layer if layer in known else _own_copy(layer) for layer in layers]
        layer_checks.can_join(layers, self.stack)
        weighted = [(i, layer) for i, layer in enumerate(layers) if isinstance(layer, Weighted)]
        if inputs := _inputs(layers):
            _shapes(layers[weighted[0][0] :], (inputs,))
        if any(layer not in known for _i, layer in weighted):
            rng = np.random.default_rng(self._seed)
            for i, layer in weighted:
                suited = next((f.init for f in layers[i:] if isinstance(f, Activation)), "glorot")
                name = suited if self._init is None else self._init
                layer.initialise(checks.named(name, INITIALISATIONS, "init"), rng)
        return self._gather(known)

    def _gather(self, known: Sequence[object]) -> Storage:
        return Storage(self.layers, self.dtype)

    def __setattr__(self, name: str, value: object) -> None:
        layer_checks.network_attribute(self, name)
        super().__setattr__(name, value)

    def __getitem__(self, i: int) -> Network:
        raise layer_checks.not_a_stack()

    def __repr__(self) -> str:
        return f"Network({', '.join(map(repr, self.layers))})"


def mlp(
    sizes: Sequence[int],
    hidden: str | Activation | Sequence[str | Activation] = "tanh",
    output: str | Activation = "identity",
    *,
    seed: int | None = 0,
    init: str | None = None,
    dtype: DTypeLike = np.float64,
) -> Network:
    """Build dense layers from their sizes: `mlp([2, 8, 3], hidden="tanh", output="softmax")`.

    `hidden` is one activation for all the hidden layers, or a list with one for each.
    """
    functions = map(activation, [*layer_checks.hidden_activations(sizes, hidden), output])
    layers: list[Layer] = []
    for (inputs, units), f in zip(pairwise(sizes), functions, strict=True):
        layers += [Dense(inputs, units * f.pieces if isinstance(f, Maxout) else units), f]
    return Network(*layers, seed=seed, init=init, dtype=dtype)


def _own_copy(layer: Layer | str) -> Layer:
    """A plain activation such as `tanh` serves many networks, so each takes a copy."""
    shared = isinstance(layer, str) or (isinstance(layer, Activation) and not layer.learned)
    return activation(layer) if shared else layer  # type: ignore[arg-type,return-value]


def _inputs(layers: Sequence[object]) -> int | None:
    """Count the inputs, if the first layer with weights is dense."""
    first = next((layer for layer in layers if isinstance(layer, Weighted)), None)
    return first.inputs if isinstance(first, Dense) else None


def _shapes(layers: Sequence[Layer], shape: Shape) -> list[Shape]:
    shapes = [shape]
    for layer in layers:
        shapes.append(layer.output_shape(shapes[-1]))
    return shapes
