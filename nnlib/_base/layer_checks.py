"""What a layer or a network needs, and what to tell a student who gives it something else."""

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from nnlib._base import checks
from nnlib._base.language import _
from nnlib._base.own_layers import is_own
from nnlib._base.types import Array, Shape

MOST_WEIGHTS = 50_000_000
MOST_IN_MAPS = 100_000_000
MEANT_FOR_OTHERS = {
    "w", "b", "weight", "weights", "bias", "biases", "params", "activation", "hidden", "output",
    "learning_rate", "lr", "eta", "momentum", "mu", "optimizer", "batch_size", "l1", "l2",
}  # fmt: skip

# The shape of one record, as it reaches a layer


def dense_input(layer: Any, shape: Shape) -> None:
    if shape == (layer.inputs,):
        return
    if len(shape) > 1:
        raise ValueError(
            _(
                "{layer} takes a row of numbers per record, but gets an array of shape "
                "{shape}. Put nn.Flatten() before it, or reshape x to (records, inputs)."
            ).format(layer=layer, shape=shape)
        )
    raise ValueError(
        _(
            "{layer} takes {inputs} input(s) per record, but gets {found}. Check that "
            "each record is a row, or make the layer Dense({found}, {units})."
        ).format(layer=layer, inputs=layer.inputs, units=layer.units, found=shape[0])
    )


def image(layer: Any, shape: Shape, size: int, padding: int = 0) -> None:
    if len(shape) != 3:
        raise ValueError(
            _(
                "{layer} takes images, but each record has shape {shape}. Give x the shape "
                "(records, height, width, channels), as in image[None, :, :, None] for one "
                "grey image, and put this layer before any Flatten or Dense."
            ).format(layer=layer, shape=shape)
        )
    if min(shape[:2]) + 2 * padding < size:
        raise ValueError(
            _(
                "The window of {layer} does not fit in an image of {height} × {width} pixels. "
                "Use a smaller window, more padding, or fewer layers that shrink the image. "
                "If x is a single image, give it as x[None]."
            ).format(layer=layer, height=shape[0], width=shape[1])
        )


def grey_images(x: Array) -> Array:
    """Give (records, height, width) its one channel, unless it looks like a single picture."""
    if x.shape[2] in (1, 3, 4) and min(x.shape[:2]) > 8:
        raise ValueError(
            _(
                "x has shape {shape}, which looks like one image with {channels} colour "
                "channel(s). Give it as x[None], to a first layer of {channels} channel(s). If it "
                "really holds {records} narrow grey images, give x[..., None]."
            ).format(shape=x.shape, channels=x.shape[2], records=len(x))
        )
    return x[..., None]


def maps(layer: Any, shape: Shape) -> Shape:
    """Return the shape of one record's feature maps, unless they would fill the memory."""
    if prod(shape) > MOST_IN_MAPS:
        raise ValueError(
            _(
                "{layer} would make {count:,} numbers from one image, over the limit of {most:,}. "
                "Shrink the image first, as with x[:, ::4, ::4], or use fewer filters."
            ).format(layer=layer, count=prod(shape), most=MOST_IN_MAPS)
        )
    return shape


def channels(layer: Any, shape: Shape) -> None:
    if len(shape) == 3 and shape[-1] != layer.in_channels:
        raise ValueError(
            _(
                "{layer} takes {channels} channel(s), but gets {found}. Check that the "
                "channels come last in x, or make the layer's first number {found}."
            ).format(layer=layer, channels=layer.in_channels, found=shape[-1])
        )


def normalized_units(layer: Any, shape: Shape) -> None:
    if shape[-1] != layer.units:
        message = _("{layer} gets {found} units or channels. Make it BatchNorm({found}).")
        raise ValueError(message.format(layer=layer, found=shape[-1]))


def whole_groups(pieces: int, shape: Shape) -> None:
    if shape[-1] % pieces:
        raise ValueError(
            _(
                "Maxout takes its inputs in groups of {pieces}, but gets {found}. "
                "Give the layer before it a multiple of {pieces} units."
            ).format(pieces=pieces, found=shape[-1])
        )


def several_units(shape: Shape) -> None:
    if shape[-1] == 1:
        raise ValueError(
            _(
                "Softmax of a single unit is always 1. Give it a row with one unit per "
                "class, or use logistic for a yes-or-no output."
            )
        )


def one_function_each(layer: Any, shape: Shape) -> None:
    if shape[-1] != len(layer.functions):
        message = _("{layer} gets {found} units. Give it exactly one function per unit.")
        raise ValueError(message.format(layer=layer, found=shape[-1]))


def given_alone(layer: Any, x: Array) -> Array:
    """Return the records with which a layer was called, ready for its `forward`."""
    layer.output_shape(x.shape[1:])
    return np.broadcast_to(x, layer.stack + x.shape)


# A layer's arrays and methods


def not_too_many_weights(shape: Shape) -> None:
    if prod(shape) > MOST_WEIGHTS:
        message = _("A layer of {count:,} weights is over the limit of {most:,}. Use fewer units.")
        raise ValueError(message.format(count=prod(shape), most=MOST_WEIGHTS))


def new_attribute(layer: Any, name: str) -> None:
    """Refuse `layer.W = …` on a finished layer: nothing would use it."""
    if name == "name" or (is_own(type(layer)) and name.lower() not in layer.learned):
        return
    if layer.learned and hasattr(layer, layer.learned[-1]):
        known = [*layer.learned, *layer.running]
        part = _("a parameter of {layer}").format(layer=layer)
        raise AttributeError(checks.unknown_name(name, known, part))
    if "stack" in vars(layer):  # it has joined a network
        message = _(
            "{layer} has no {name} to set. An activation counts as a layer, so the weights are "
            "in every second one: net.layers[0].w, net.layers[2].w, and so on."
        )
        raise AttributeError(message.format(layer=layer, name=name))


def network_attribute(net: Any, name: str) -> None:
    """Refuse `net.w = …` or `net.learning_rate = …` on a finished network, for the same reason."""
    if name.lower() in MEANT_FOR_OTHERS and not is_own(type(net)):
        message = _(
            "A network has no {name} to set. Its weights are in its layers, as in net.layers[0].w, "
            "and settings go to nn.train, as in learning_rate=0.1."
        )
        raise AttributeError(message.format(name=name))


def gradient(layer: Any, name: str, value: ArrayLike | None, shape: Shape) -> Array:
    """Return a gradient in the shape of its parameter. Nothing is broadcast."""
    array = np.zeros(shape) if value is None else np.asarray(value)
    if [n for n in array.shape if n != 1] != [n for n in shape if n != 1]:
        raise ValueError(
            _(
                "In {layer}, {name} must have the shape of {parameter}, {shape}, not {found}. "
                "Sum it over the records, and over nothing else."
            ).format(layer=layer, name=name, parameter=name[1:], shape=shape, found=array.shape)
        )
    return array.reshape(shape)


def unwritten(layer: Any, method: str) -> NotImplementedError:
    """Word the error for a method that a student's own layer lacks."""
    message = _("{layer} has no method {method}. Add it to the class: help(nn.Layer) shows how.")
    return NotImplementedError(message.format(layer=type(layer).__name__, method=method))


# A network


def layers(given: Sequence[Any], kind: type) -> None:
    if not (isinstance(given, list) and given and all(isinstance(x, kind | str) for x in given)):
        raise TypeError(
            _(
                "Give Network its layers one by one, as in "
                "nn.Network(nn.Dense(2, 3), nn.tanh, nn.Dense(3, 1))."
            )
        )


def can_join(given: Sequence[Any], stack: Shape) -> None:
    """Refuse layers whose parameters could not be stored, or would never be learned."""
    parts = [part for layer in given for part in layer.parts()]
    if len(set(map(id, parts))) < len(parts):
        raise ValueError(_("The same layer appears twice. Make a new one for each place."))
    if any(part.stack not in ((), stack) for part in parts):
        raise ValueError(_("This layer belongs to a stack. Take it from stacked[i] instead."))
    for layer in (part for part in parts if is_own(type(part))):
        names = [name for part in layer.parts() for name in part.learned]
        listed = isinstance(layer.learned, tuple | list) and all(
            getattr(layer, name, None) is not None for name in layer.learned
        )
        if not listed or (not names and "find_gradients" in vars(type(layer))):
            raise unlisted(layer)


def unlisted(layer: Any) -> TypeError:
    message = _(
        'List the parameters of {layer} in its class, as in learned = ("w", "b"), '
        "and give each its first values in __init__."
    )
    return TypeError(message.format(layer=type(layer).__name__))


def floats(dtype: DTypeLike) -> np.dtype[Any]:
    if np.dtype(dtype) not in (np.float32, np.float64):
        raise ValueError(_("dtype must be np.float64 or np.float32, not {}.").format(dtype))
    return np.dtype(dtype)


def hidden_activations(sizes: Sequence[int], hidden: Any) -> list[Any]:
    """Return an activation for each hidden layer, given one for all or a list of them."""
    if np.ndim(sizes) != 1 or len(sizes) < 2:
        raise ValueError(
            _("sizes must list the inputs, any hidden layers and the outputs, as in [2, 3, 1].")
        )
    each = list(hidden) if isinstance(hidden, list | tuple) else [hidden] * (len(sizes) - 2)
    if len(each) != len(sizes) - 2:
        raise ValueError(
            _(
                "hidden lists {found} activation(s) for {layers} hidden layer(s). "
                "Give one for each layer, or a single one for all."
            ).format(found=len(each), layers=len(sizes) - 2)
        )
    return each


def not_a_stack() -> TypeError:
    return TypeError(_("This is one network, not a stack. For a layer, use net.layers[i]."))


def activation(name: object, known: dict[str, checks.T]) -> checks.T:
    if callable(name):
        raise ValueError(
            _(
                "{name} is not known as an activation. For one of your own, write a class as "
                "help(nn.Activation) shows, and give it with brackets, as in Sine()."
            ).format(name=getattr(name, "__name__", name))
        )
    return checks.named(name, known, _("an activation"))
