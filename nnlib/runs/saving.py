"""Saving a network: its layers in words, and all their arrays in one row of numbers."""

from collections.abc import Iterator, Sequence
from math import isfinite
from pathlib import Path
from typing import Any

import numpy as np

from nnlib import activations as f
from nnlib._base import checks
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.convolution import Conv2D, Flatten, MaxPool
from nnlib.layers import Dense, Layer
from nnlib.network import Network
from nnlib.normalization import BatchNorm, Dropout
from nnlib.runs import archive
from nnlib.runs.stacks import Stack, layers_of, stack

MOST_DEEP, MOST_LAYERS = 4000, 20_000  # layers in one network, and in all those of a stack

# All that a file can name: each kind of layer, with its arguments in order.
ARGUMENTS: dict[type[Layer], tuple[str, ...]] = {
    Dense: ("inputs", "units"),
    Conv2D: ("in_channels", "filters", "size", "stride", "padding"),
    MaxPool: ("size",),
    BatchNorm: ("units",),
    Dropout: ("p",),
    f.Linear: ("b",),
    f.Exponential: ("b",),
    f.LeakyReLU: ("a",),
    f.Maxout: ("pieces",),
} | dict.fromkeys(
    [Flatten, f.Step, f.Identity, f.Logistic, f.Tanh, f.ReLU, f.PReLU, f.Softmax, f.PerUnit], ()
)
SETTINGS: dict[type[Layer], tuple[str, ...]] = {BatchNorm: ("epsilon", "update")}  # set afterwards
KINDS = {kind.__name__: kind for kind in ARGUMENTS}


def save(net: Network, path: archive.FilePath) -> Path:
    return archive.write(archive.pack("network", *describe(net)), path)


def load(path: archive.FilePath) -> Network:
    """Open a network that `net.save` wrote. Nothing in the file is ever run."""
    return archive.read(path, "network", rebuild)


def describe(net: Network) -> tuple[dict[str, Any], Array]:
    """Return a network in plain values, and its numbers. A stack has a row for each network."""
    _check_ours(net, type(net) in (Network, Stack))
    networks = [layers_of(net, i) for i in range(net.stack[0] if net.stack else 1)]
    if _too_many([sum(len(layer.parts()) for layer in layers) for layers in networks]):
        raise archive.too_large_to_save()
    description = {
        "networks": [list(map(_describe, layers)) for layers in networks],
        "columns": _plain(net.columns),
        "target_columns": _plain(net.target_columns),
    }
    rows = [
        np.concatenate([np.zeros(0), *map(np.ravel, _arrays(layers, i))], dtype=net.dtype)
        for i, layers in enumerate(networks)
    ]
    numbers = np.stack(rows) if net.stack else rows[0]
    if not np.isfinite(numbers).all():
        raise ValueError(_("Some weights are NaN or infinite. Train again, at a lower rate."))
    return description, numbers


def rebuild(description: dict[str, Any], numbers: Array) -> Network:
    """Undo `describe`. No layer is made until the numbers are known to fill them all."""
    rows, designs = np.atleast_2d(numbers), description["networks"]
    sizes = [list(_sizes(design)) for design in designs[:MOST_LAYERS]]
    if _too_many(list(map(len, sizes))) or rows.ndim != 2 or len(rows) != len(sizes):
        raise ValueError("the layers are too many, or the networks not those of the numbers")
    if {sum(each) for each in sizes} != {rows.shape[1]} or not np.isfinite(rows).all():
        raise ValueError("the numbers do not fit the layers")
    networks = [_network(design, row) for design, row in zip(designs, rows, strict=True)]
    net = stack(networks) if numbers.ndim == 2 else networks[0]
    names = description["columns"], description["target_columns"]
    net.columns, net.target_columns = (each and _hashable([*each]) for each in names)
    return net


def _describe(layer: Any) -> dict[str, Any]:
    kind = type(layer)
    _check_ours(layer, kind in ARGUMENTS)
    names = ARGUMENTS[kind] + SETTINGS.get(kind, ())
    entry = {"kind": kind.__name__} | {name: _plain(getattr(layer, name)) for name in names}
    if kind is f.PerUnit:
        entry["functions"] = list(map(_describe, layer.functions))
    if frozen := [name for name in kind.learned if name not in layer.learned]:
        entry["frozen"] = frozen
    return entry


def _layer(entry: dict[str, Any]) -> Layer:
    kind = KINDS[entry["kind"]]
    if kind is f.PerUnit:
        return f.PerUnit(*map(_layer, entry["functions"]))  # type: ignore[arg-type]
    if not all(isfinite(entry[name]) for name in ARGUMENTS[kind]):
        raise ValueError("an argument is not finite")
    layer = kind(*(entry[name] for name in ARGUMENTS[kind]))
    for name in SETTINGS.get(kind, ()):
        setattr(layer, name, checks.amount(entry[name], name, 0.1))
    return layer


def _network(design: list[dict[str, Any]], numbers: Array) -> Network:
    net, start = Network(*map(_layer, design), dtype=numbers.dtype.name), 0
    for array in _arrays(net.layers):
        array[...] = numbers[start : start + array.size].reshape(array.shape)
        start += array.size
    for entry, layer in zip(design, net.layers, strict=True):
        for inner, part in zip([entry, *entry.get("functions", [])], layer.parts(), strict=True):
            if "frozen" in inner:
                part.learned = tuple(name for name in part.learned if name not in inner["frozen"])
    return net


def _arrays(layers: Sequence[Layer], member: int = 0) -> Iterator[Array]:
    """Yield the arrays of one network, in the order that they have in a file."""
    for part in (part for layer in layers for part in layer.parts()):
        for name in (*type(part).learned, *part.running):
            yield getattr(part, name)[member] if part.stack else getattr(part, name)


def _sizes(design: list[dict[str, Any]]) -> Iterator[int]:
    """Yield how many numbers each layer would hold."""
    for entry in design:
        yield from _sizes(entry.get("functions", []))
        kind, n = KINDS[entry["kind"]], checks.count
        if kind is Dense:
            yield (n(entry["inputs"], "inputs") + 1) * n(entry["units"], "units")
        elif kind is Conv2D:
            patch = n(entry["size"], "size") ** 2 * n(entry["in_channels"], "in_channels")
            yield (patch + 1) * n(entry["filters"], "filters")
        elif kind is BatchNorm:
            yield 4 * n(entry["units"], "units")
        else:
            yield len(kind.learned)


def _too_many(layers: list[int]) -> bool:
    return max(layers) > MOST_DEEP or sum(layers) > MOST_LAYERS


def _check_ours(thing: object, known: bool) -> None:
    """Refuse a student's own class, or one of ours that was given a method of theirs."""
    if not known or any(map(callable, vars(thing).values())):
        raise TypeError(
            _(
                "{name} holds code of your own, and a saved file holds no code. Save the numbers "
                "alone, with np.save('state.npy', net.state). Later, build the same network and "
                "set net.state[...] = np.load('state.npy')."
            ).format(name=type(thing).__name__)
        )


def _plain(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return list(map(_plain, value))
    value = value.item() if isinstance(value, np.generic | np.ndarray) else value
    if not isinstance(value, str | int | float | None):
        message = _(
            "The column name {name!r} cannot be saved. Turn the names into text, as in "
            "table.rename(columns=str), and train again."
        )
        raise TypeError(message.format(name=value))
    return value


def _hashable(value: Any) -> Any:
    hash(value := tuple(map(_hashable, value)) if isinstance(value, list) else value)
    return value
