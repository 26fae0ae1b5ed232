"""Taking in whatever a student gives, safely, and writing it out again."""

import reprlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any

import numpy as np

from nnlib._base.types import Array

MOST_NUMBERS, DEEPEST, LONGEST = 1_000_000, 8, 600


@dataclass(repr=False)
class Unreadable:
    """Stands for a value that is neither numbers nor text, or has no end."""

    kind: type
    text: str

    def __repr__(self) -> str:
        return self.text


def attempt(function: Callable[..., Any], *arguments: Any) -> Any:
    """Return what a student's code returns or raises. Only an interrupt gets through."""
    try:
        return function(*arguments)
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # sys.exit() raises no ordinary Exception
        return error


def plain(value: Any) -> Any:
    """Return a copy made of numbers, text, arrays, lists and tuples, or else an `Unreadable`."""
    copy = attempt(_copy, value, MOST_NUMBERS, DEEPEST)
    if not isinstance(copy, BaseException):
        return copy
    text = attempt(_brief.repr, value)
    named = isinstance(value, Iterator) or not isinstance(text, str)
    return Unreadable(type(value), f"<{type(value).__name__}>" if named else shortened(text))


def as_numbers(value: Any) -> Array | None:
    """Return a plain value as an array of floats, or None if it is not numbers."""
    if isinstance(value, BaseException):
        return None
    try:
        array = np.asarray(value)
    except ValueError:  # rows of unequal length
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def as_text(value: Any) -> list[str] | None:
    """Return a word or a list of words, without regard to capitals or outer spaces."""
    words = np.atleast_1d(value).tolist() if isinstance(value, str | np.ndarray) else value
    if isinstance(words, list | tuple) and words and all(isinstance(each, str) for each in words):
        return [each.strip().casefold() for each in words]
    return None


def shaped_like(actual: Any, expected: Array) -> Array | None:
    """Return `actual` in the expected shape. A row, a column and a flat list are all alike."""
    array = as_numbers(actual)
    if array is None or array.squeeze().shape != expected.squeeze().shape:
        return None
    return array.reshape(expected.shape)


def written(value: Any) -> str:
    """Write a value briefly, and alike in every version of NumPy."""
    if isinstance(value, tuple | list) and any(isinstance(v, tuple | np.ndarray) for v in value):
        inner = shortened(",\n".join(map(written, value[:8])), 4 * LONGEST).replace("\n", "\n ")
        return f"({inner})" if isinstance(value, tuple) else f"[{inner}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(written, value[:8]))})"
    if (array := as_numbers(value)) is not None:
        digits: Any = {"float_kind": _number}
        text = np.array2string(array, separator=", ", threshold=60, formatter=digits)
        return shortened(text, 2 * LONGEST)
    text = repr(value.tolist() if isinstance(value, np.ndarray) else value)
    return "..." if value is ... else shortened(text)


def shortened(text: str, longest: int = LONGEST) -> str:
    return text if len(text) <= longest else text[:longest] + "…"


def _number(number: float) -> str:
    return (
        f"{number:z.0f}" if float(number).is_integer() and abs(number) < 1e12 else f"{number:z.6g}"
    )


def _copy(value: Any, room: int, depth: int) -> Any:
    if value is None or value is ... or isinstance(value, str | bool):
        return value
    if hasattr(value, "__array__") and prod(getattr(value, "shape", ())) <= room:
        array = np.array(value)
        return _copy(array.tolist(), room, depth) if array.dtype.kind == "O" else array[()]
    if isinstance(value, Sequence) and depth and len(value) <= room:
        items = [_copy(each, room // len(value), depth - 1) for each in value]
        return tuple(items) if isinstance(value, tuple) else items
    if isinstance(value, int) and abs(value) < 2**63:
        return value
    return value.__float__()  # a fraction, say. All else fails here.


_brief = reprlib.Repr()
_brief.maxlevel, _brief.maxother = 2, 60
