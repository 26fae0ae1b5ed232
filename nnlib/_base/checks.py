"""Turning what a beginner passes in into arrays and settings, or into a helpful error."""

import math
from collections.abc import Callable, Iterable, Mapping
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from nnlib._base.language import _
from nnlib._base.types import Array, Shape

T = TypeVar("T")

MOST_CLASSES = 1000  # where the outputs do not say how many there are


def numbers(values: ArrayLike, name: str, dtype: DTypeLike | None = None) -> Array:
    """Return `values` as a non-empty array of finite floats. It may share their memory."""
    if dtype is None:
        dtype = np.float32 if getattr(values, "dtype", None) == np.float32 else np.float64
    try:
        with np.errstate(over="ignore"):
            array = np.asarray(values, dtype=dtype, order="C")
    except (TypeError, ValueError) as error:
        raise ValueError(
            _(
                "{name} must hold only numbers, in rows of equal length ({detail}). "
                "Turn words into numbers and fill in missing cells first."
            ).format(name=name, detail=error)
        ) from None
    if array.size == 0:
        raise ValueError(_("{name} is empty. Give at least one record.").format(name=name))
    if not np.isfinite(array).all():
        places = np.argwhere(~np.isfinite(np.atleast_1d(array)))
        raise ValueError(
            _(
                "{name} holds NaN or infinity in {count} place(s), first at {name}{place}. "
                "Fill in the missing values or leave those records out."
            ).format(name=name, count=len(places), place=places[0].tolist())
        )
    return array


def records(
    x: ArrayLike, inputs: int | None, dtype: DTypeLike | None = None, name: str = "x"
) -> Array:
    """Return `x` with a row per record. A flat list is one record, unless `inputs` is 1."""
    x = numbers(x, name, dtype)
    if x.ndim >= 2:
        return x
    return x.reshape(-1, 1) if inputs == 1 else x.reshape(1, -1)


def labels(values: Array, name: str, classes: int | None = None) -> Array:
    """Return class labels as integers from 0 up to, but not including, `classes`."""
    wrong = (values != np.round(values)) | (values < 0) | (values >= (classes or MOST_CLASSES))
    if wrong.any():
        raise ValueError(
            _(
                "{name} holds the label {label:g}, but labels must be whole numbers from 0 to "
                "{last}. Number the classes from 0, and give the network one output for each."
            ).format(name=name, label=values[wrong][0], last=(classes or MOST_CLASSES) - 1)
        )
    return values.astype(np.intp)


def one_hot(d: ArrayLike, classes: int | None = None) -> Array:
    """Turn labels into rows that hold 1 for the true class and 0 for the others."""
    d = numbers(d, "d")
    if d.size != max(d.shape, default=1):
        message = _("one_hot takes a label for each record, but d has shape {shape}.")
        raise ValueError(message.format(shape=d.shape))
    true = labels(d.ravel(), "d", classes)
    return (true[:, None] == np.arange(classes or true.max() + 1)).astype(np.float64)


def targets(d: ArrayLike, shape: Shape, dtype: DTypeLike, name: str = "d") -> Array:
    """Return the targets in exactly the `shape` of the outputs, so that nothing broadcasts."""
    d = numbers(d, name, dtype)
    records, outputs = shape[0], math.prod(shape[1:])
    one_row_or_column = d.ndim <= 1 and d.size == records * outputs and 1 in (records, outputs)
    if d.shape == shape or one_row_or_column:
        return d.reshape(shape)
    if len(shape) == 2 and d.size == records and d.shape in ((), (records,), (records, 1)):
        return one_hot(labels(d, name, outputs), outputs).astype(dtype)
    if len(np.atleast_1d(d)) != records:
        raise ValueError(
            _(
                "There are {records} record(s), but {name} has shape {found}. "
                "Give one target, or one row of targets, for each record."
            ).format(name=name, records=records, found=d.shape)
        )
    raise ValueError(
        _(
            "The outputs have shape {shape}, but {name} has shape {found}. "
            "Give the last layer as many units as {name} has columns."
        ).format(name=name, shape=shape, found=d.shape)
    )


def count(value: Any, name: str, least: int = 1) -> int:
    """Return a whole number of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(
            _("{name} must be a whole number, {least} or more, not {value!r}.").format(
                name=name, least=least, value=value
            )
        )
    return int(value)


def amount(value: Any, name: str, example: float, below: float = math.inf) -> float:
    """Return a number from 0 up to, but not including, `below`."""
    if not isinstance(value, Real) or not 0 <= float(value) < below:
        message = (
            _("{name} must be a number, 0 or more, not {value!r}. Try {example}.")
            if below == math.inf
            else _("{name} must be at least 0 and below {below}, not {value!r}. Try {example}.")
        )
        raise ValueError(message.format(name=name, value=value, below=below, example=example))
    return float(value)


def unknown_name(name: object, known: Iterable[str], setting: str) -> str:
    """Word the message for a misspelt name."""
    from difflib import get_close_matches

    known = list(known)
    message = _("{name!r} is not known as {setting}.").format(name=name, setting=setting)
    for guess in get_close_matches(str(name).lower(), known, n=1):
        message += " " + _("Did you mean {guess!r}?").format(guess=guess)
    return message + " " + _("Choose from: {known}.").format(known=", ".join(known))


def named(name: object, table: Mapping[str, T], setting: str) -> T:
    """Look a name up in a table of choices."""
    if not isinstance(name, str) or name not in table:
        raise ValueError(unknown_name(name, table, setting))
    return table[name]


def optional(check: Callable[..., T], value: Any, *details: Any) -> T | None:
    """Apply a check to a setting that may also be None."""
    return None if value is None else check(value, *details)


def replacement(new: ArrayLike, old: Array, name: str) -> Array:
    """Return `new` ready to be copied into the parameter array `old`."""
    new = numbers(new, name, old.dtype)
    if new.ndim == 0 or new.shape == old.shape:
        return new
    if new.ndim == 1 and new.size == old.size == max(old.shape, default=1):
        return new.reshape(old.shape)
    message = _("{name} must have shape {shape}, not {found}.").format(
        name=name, shape=old.shape, found=new.shape
    )
    if new.T.shape == old.shape:
        message += " " + _("It has a row per input and a column per unit: transpose it with .T.")
    raise ValueError(message)
