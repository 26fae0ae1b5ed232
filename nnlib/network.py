"""A network is a row of layers; the forward pass hands each one's output to the next."""

import copy
from collections.abc import Sequence
from itertools import pairwise
from math import prod

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from nnlib._base import checks
from nnlib._base.language import _
from nnlib._base.storage import Storage
from nnlib._base.types import Array, Random, Shape
from nnlib.activations import Activation, Maxout, activation
from nnlib.initialisation import INITIALISATIONS
from nnlib.layers import Dense, Layer, Weighted

NUMBERS_AT_ONCE = 2**18  # predict in pieces whose widest layer holds about this many numbers


class Network:
    """Layers in order, an activation being a layer: `Network(Dense(2, 3), tanh, Dense(3, 1))`.

    `init` is "small", "glorot" or "he"; by default each layer gets what suits its activation.
    A layer that already has weights keeps them.
    """

    def __init__(
        self,
        *layers: Layer | str,
        seed: int | None = 0,
        init: str | None = None,
        dtype: DTypeLike = np.float64,
    ) -> None:
        self.layers = _usable(layers)
        self.dtype = np.dtype(dtype)
        if self.dtype not in (np.float32, np.float64):
            raise ValueError(_("dtype must be np.float64 or np.float32, not {}.").format(dtype))
        first = next((layer for layer in self.layers if isinstance(layer, Weighted)), None)
        self.inputs = first.inputs if isinstance(first, Dense) else None
        if isinstance(first, Dense):
            _shapes(self.layers[self.layers.index(first) :], (first.inputs,))

        rng = np.random.default_rng(checks.optional(checks.count, seed, "seed", 0))
        for i, layer in enumerate(self.layers):
            if isinstance(layer, Weighted):
                suited = (f.init for f in self.layers[i:] if isinstance(f, Activation))
                name = next(suited, "glorot") if init is None else init
                layer.initialise(checks.named(name, INITIALISATIONS, "init"), rng)
        self._storage = Storage(self.layers, self.dtype)
        self.stack: Shape = self.state.shape[:-1]  # (networks,) when several run side by side

    def forward(
        self, x: Array, rng: "Random | None" = None, stop: int | None = None
    ) -> list[Array]:
        """Return x and the output of every layer before `stop`. An `rng` means training."""
        z = np.broadcast_to(x, self.stack + x.shape) if self.stack else x
        values = [z]
        for layer in self.layers[:stop]:
            z = layer.forward(z) if rng is None else layer.forward_training(z, rng)
            values.append(z)
        return values

    def predict(self, x: Array, stop: int | None = None) -> Array:
        """Return the last value of the forward pass, in pieces so that memory stays small."""
        widest = max(map(prod, self.shapes(x))) * prod(self.stack)
        size = max(1, NUMBERS_AT_ONCE // widest)
        pieces = [self.forward(x[i : i + size], stop=stop)[-1] for i in range(0, len(x), size)]
        return np.concatenate(pieces, axis=len(self.stack))

    def __call__(self, x: ArrayLike) -> Array:
        """Return the outputs y, a row for each record of x."""
        return self.predict(self.records(x))

    def values(self, x: ArrayLike) -> list[Array]:
        """Return x and every layer's output: `values[i + 1]` comes out of `layers[i]`."""
        return self.forward(self.records(x))

    def records(self, x: ArrayLike, name: str = "x") -> Array:
        """Return x as an array that fits this network, or say why it does not fit."""
        x = checks.records(x, self.inputs, self.dtype, name)
        if x.ndim == 3 and not isinstance(self.layers[0], Dense):
            x = x[..., None]  # grey images have one channel
        self.shapes(x)
        return x

    def shapes(self, x: Array) -> list[Shape]:
        """Return the shape of one record at the input and after each layer."""
        return _shapes(self.layers, x.shape[1:])

    @property
    def storage(self) -> Storage:
        """The flat arrays behind the layers."""
        return self._storage.linked()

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

    def copy(self, state: Array | None = None) -> "Network":
        """Return an independent twin, or one with the same layers and another `state`."""
        twin = copy.deepcopy(self)
        twin._storage.adopt(self.state if state is None else state)
        twin.stack = twin.state.shape[:-1]
        return twin

    def __getitem__(self, i: int) -> "Network":
        """Return a copy of one network of a stack."""
        if not self.stack:
            raise TypeError(_("This is one network, not a stack. For a layer, use net.layers[i]."))
        return self.copy(self.state[i])

    def __repr__(self) -> str:
        text = f"Network({', '.join(map(repr, self.layers))})"
        return f"{self.stack[0]} × {text}" if self.stack else text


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
    if np.ndim(sizes) != 1 or len(sizes) < 2:
        raise ValueError(
            _("sizes must list the inputs, any hidden layers and the outputs, as in [2, 3, 1].")
        )
    if not isinstance(hidden, list | tuple):
        hidden = [activation(hidden)] * (len(sizes) - 2)  # type: ignore[arg-type]
    if len(hidden) != len(sizes) - 2:
        raise ValueError(
            _(
                "hidden lists {found} activation(s) for {layers} hidden layer(s). "
                "Give one for each layer, or a single one for all."
            ).format(found=len(hidden), layers=len(sizes) - 2)
        )
    layers: list[Layer] = []
    for (inputs, units), f in zip(pairwise(sizes), map(activation, [*hidden, output]), strict=True):
        layers += [Dense(inputs, units * f.pieces if isinstance(f, Maxout) else units), f]
    return Network(*layers, seed=seed, init=init, dtype=dtype)


def stack(networks: Sequence[Network]) -> Network:
    """Join copies of networks with the same layers into one, to train them side by side.

    Outputs and errors gain a first axis, and `stacked[i]` takes a network out again.
    """
    networks = [single(net) for net in networks]
    if len({(repr(net), net.dtype) for net in networks}) != 1:
        raise ValueError(_("A stack needs one or more networks that differ only in their weights."))
    return networks[0].copy(np.stack([net.state for net in networks]))


def single(net: Network) -> Network:
    """Return `net`, having checked that it is one network."""
    if not isinstance(net, Network) or net.stack:
        raise TypeError(
            _(
                "This needs one network, made by nn.mlp or nn.Network. "
                "Take one out of a stack with stacked[i]."
            )
        )
    return net


def _shapes(layers: Sequence[Layer], shape: Shape) -> list[Shape]:
    shapes = [shape]
    for layer in layers:
        shapes.append(layer.output_shape(shapes[-1]))
    return shapes


def _usable(given: Sequence[Layer | str]) -> list[Layer]:
    """Check the layers, and give the network its own copy of each plain activation."""
    if not given or not all(isinstance(layer, Layer | str) for layer in given):
        raise TypeError(
            _(
                "Give Network its layers one by one, as in "
                "nn.Network(nn.Dense(2, 3), nn.tanh, nn.Dense(3, 1))."
            )
        )
    layers = [
        activation(layer)
        if isinstance(layer, str) or (isinstance(layer, Activation) and not layer.learned)
        else layer
        for layer in given
    ]
    if len(set(map(id, layers))) < len(layers):
        raise ValueError(_("The same layer appears twice. Make a new one for each place."))
    return layers
