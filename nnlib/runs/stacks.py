"""Networks that train side by side: one network whose arrays all have an extra first axis."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any

import numpy as np

from nnlib._base.language import _
from nnlib._base.own_layers import is_own
from nnlib._base.storage import Storage
from nnlib._base.types import Array, Random, Shape
from nnlib.layers import Layer
from nnlib.network import Network


class Stack(Network):
    """Copies of networks, with a row of `states` for each. One network may serve every row."""

    def __init__(self, networks: Sequence[Network], states: Array) -> None:
        # Until it has once seen a large block freed, glibc returns each step's arrays to the system
        # and fetches them again, which adds half to the time of a sweep.
        np.empty(2**21)
        self.stack, first = (len(states),), networks[0]
        vars(self).update(vars(first))
        columns = zip(*(net.storage.layers for net in networks), strict=True)
        self.layers = [self._joined(column) for column in columns]
        self._storage = Storage(self.layers, self.dtype, self.stack)
        self.state[...] = states

    def __getitem__(self, i: int) -> Network:
        """Return a copy of one of the networks."""
        state = self.state[i]
        layers = deepcopy([_member(layer, i) for layer in self.layers])
        for part in (part for layer in layers for part in layer.parts() if part.stack):
            for name in (*part.learned, *part.running):
                part.hold(name, getattr(part, name)[i, ...])
            part.stack = ()
        net = Network(*layers, dtype=self.dtype)
        net.state[...], net.columns, net.target_columns = state, self.columns, self.target_columns
        return net

    def _gather(self, known: Sequence[object]) -> Storage:
        self.layers[:] = [each if each in known else self._joined([each]) for each in self.layers]
        return Storage(self.layers, self.dtype, self.stack)

    def _joined(self, column: Sequence[Any]) -> Layer:
        """Return one layer that does the work of the networks' layers at one place."""
        if all(_can_share(column[0], other) for other in column):
            return deepcopy(column[0])
        return EachInTurn([deepcopy(column[i % len(column)]) for i in range(self.stack[0])])

    def __repr__(self) -> str:
        return f"{self.stack[0]} × {super().__repr__()}"


class EachInTurn(Layer):
    """A layer for each network, run one after another. A student's own knows of no extra axis."""

    def __init__(self, members: Sequence[Layer], inside: bool = False) -> None:
        self.members = list(members)
        inner = zip(*(member.parts()[1:] for member in members), strict=True)
        self._inner = [] if inside else [EachInTurn(column, inside=True) for column in inner]
        self.running, self.learned = members[0].running, members[0].learned
        for name in (*self.learned, *self.running):
            vars(self)[name] = np.array(getattr(members[0], name))

    def parts(self) -> list[Layer]:
        return [self, *self._inner]

    def hold(self, name: str, view: Array) -> None:
        super().hold(name, view)
        for i, member in enumerate(self.members):
            member.hold(name, view[i, ...])

    def forward(self, x: Array) -> Array:
        return np.stack([member.forward(*row) for member, row in self._rows(x)])

    def forward_training(self, x: Array, rng: Random) -> Array:
        draws, outputs = rng.bit_generator.state, []
        for member, (row,) in self._rows(x):
            rng.bit_generator.state = draws  # a stack shares its random numbers
            outputs.append(member.forward_training(row, rng))
        return np.stack(outputs)

    def backward(self, x: Array, y: Array, dy: Array) -> Array:
        return np.stack([member.backward(*row) for member, row in self._rows(x, y, dy)])

    def find_gradients(self, x: Array, dy: Array) -> None:
        for member, row in self._rows(x, dy):
            member.find_gradients(*row)

    def output_shape(self, shape: Shape) -> Shape:
        return self.members[0].output_shape(shape)

    def _rows(self, *arrays: Array) -> Iterator[tuple[Layer, tuple[Array, ...]]]:
        return zip(self.members, zip(*arrays, strict=True), strict=True)

    def __repr__(self) -> str:
        return repr(self.members[0])


def stack(networks: Sequence[Network]) -> Stack:
    """Join copies of networks with the same layers into one, to train them side by side.

    Outputs and errors gain a first axis, and `stacked[i]` takes a network out again.
    """
    networks = [single(net) for net in networks]
    if len({_design(net) for net in networks}) != 1:
        raise ValueError(_("A stack needs one or more networks that differ only in their weights."))
    return Stack(networks, np.stack([net.state for net in networks]))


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


def layers_of_first(net: Network) -> list[Layer]:
    """Return the layers of a network, or layers of the kinds that a stack's networks have."""
    return layers_of(net, 0)


def layers_of(net: Network, i: int) -> list[Layer]:
    """Return the layers that serve one network of a stack. The others may share them."""
    return [_member(layer, i) for layer in net.storage.layers]


def _member(layer: Any, i: int) -> Layer:
    return layer.members[i] if isinstance(layer, EachInTurn) else layer


def _design(net: Network) -> object:
    """Return all that the networks of a stack must have in common."""
    storage = net.storage
    parts = [part for layer in storage.layers for part in layer.parts()]
    kinds = [type(part).__name__ if is_own(type(part)) else repr(part) for part in parts]
    return *kinds, *storage.shapes, net.dtype, net.columns, net.target_columns


def _can_share(first: Layer, other: Layer) -> bool:
    """Tell whether two layers are the library's own, and differ in nothing but their state."""
    return all(
        not is_own(type(b))
        and "learned" not in vars(b)
        and (a is b or _settings(a) == _settings(b))
        for a, b in zip(first.parts(), other.parts(), strict=True)
    )


def _settings(part: Layer) -> dict[str, Any]:
    return {name: value for name, value in vars(part).items() if isinstance(value, int | float)}
