"""What lets a student's own layer or activation be written the plain way.

The library's layers alter no argument, keep the type of their numbers and say what shape they
give. A class from outside the library gets all that added when it is defined.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

from nnlib._base.language import _
from nnlib._base.types import Array, Shape

NUDGE = 1e-6
PARAMETERS = {
    "forward": "self, x",
    "forward_training": "self, x, rng",
    "backward": "self, x, y, dy",
    "slope": "self, u, z",
    "find_gradients": "self, x, dy",
}

Method = Callable[..., Any]


def is_own(kind: type) -> bool:
    """Tell whether a class was written outside the library."""
    return kind.__module__.partition(".")[0] != "nnlib"


def guard(kind: Any) -> None:
    """Complete the methods of a new class of layer, if it is a student's own."""
    if not is_own(kind):
        return
    written = dict(vars(kind))
    for name in written.keys() & {"forward", "forward_training", "backward", "slope"}:
        setattr(kind, name, _on_copies(getattr(kind, name)))
    if "find_gradients" in written:
        kind.find_gradients = _from_zero(kind.find_gradients)
    if "forward" in written and "output_shape" not in written:
        kind.output_shape = _measuring_shape(kind.output_shape)

    # An activation's gradient must follow from what was written here, not from its parent's.
    if hasattr(kind, "slope") and not written.keys() & {"slope", "backward"}:
        if "derivative" in written:
            kind.backward = _on_copies(_backward_by_derivative)
        elif "forward" in written:
            kind.slope, kind.backward = _measured_slope, _on_copies(_measured_backward)


def _on_copies(method: Method) -> Method:
    """Let a method alter its arguments, and return numbers of any type."""

    @wraps(method)
    def guarded(layer: Any, x: Any, *others: Any, **named: Any) -> Array:
        result = _explained(method, layer, x, *others, **named)
        if result is None:
            message = _("{layer}.{method} gives back nothing. End it with return.")
            raise TypeError(message.format(layer=type(layer).__name__, method=method.__name__))
        return np.asarray(result, np.float32 if np.asarray(x).dtype == np.float32 else float)

    return guarded


def _from_zero(method: Method) -> Method:
    """Let `find_gradients` add to a gradient as well as assign it."""

    @wraps(method)
    def guarded(layer: Any, *arguments: Any) -> None:
        for name in layer.learned:
            setattr(layer, "d" + name, np.zeros(np.shape(getattr(layer, name))))
        _explained(method, layer, *arguments)

    return guarded


def _explained(method: Method, layer: Any, *arguments: Any, **named: Any) -> Any:
    """Call a method on copies, and add the cure to the errors that other books' habits cause."""
    try:
        return method(layer, *map(_copy, arguments), **named)
    except (TypeError, ValueError) as error:
        name = f"{type(layer).__name__}.{method.__name__}"
        called = error.__traceback__ and error.__traceback__.tb_next
        if not called and method.__name__ in PARAMETERS:
            cure = _("Write {name} with the parameters ({parameters}).")
            error.add_note(cure.format(name=name, parameters=PARAMETERS[method.__name__]))
        elif "truth value" in str(error) or "Python scalars" in str(error):
            cure = _(
                "{name} gets whole arrays. Use np.where in place of if, and np in place of math."
            )
            error.add_note(cure.format(name=name))
        raise


def _measuring_shape(inherited: Method) -> Method:
    def output_shape(layer: Any, shape: Shape) -> Shape:
        inherited(layer, shape)  # which may refuse this input
        with np.errstate(all="ignore"):
            return layer.forward(np.ones((2, *shape))).shape[1:]

    return output_shape


def _backward_by_derivative(f: Any, u: Array, z: Array, dz: Array) -> Array:
    return dz * f.derivative(u)


def _measured_slope(f: Any, u: Array, z: Array) -> Array:
    return _change(f, u, NUDGE) / (2 * NUDGE)


def _measured_backward(f: Any, u: Array, z: Array, dz: Array) -> Array:
    """Nudge one unit at a time, since an output may depend on the whole row, as in softmax."""
    changes = [np.sum(dz * _change(f, u, nudge), axis=-1) for nudge in NUDGE * np.eye(u.shape[-1])]
    return np.stack(changes, axis=-1) / (2 * NUDGE)


def _change(f: Any, u: Array, nudge: float | Array) -> Array:
    u = np.asarray(u, float)
    return f.forward(u + nudge) - f.forward(u - nudge)


def _copy(value: Any) -> Any:
    return value.copy(order="K") if isinstance(value, np.ndarray) else value
