"""When two results count as the same, and what can be said of two that do not."""

from typing import Any

import numpy as np

from nnlib._base.language import _
from nnlib._base.types import Array

RELATIVE, ABSOLUTE = 1e-4, 1e-6  # room for float32, a numerical slope, or 1e-7 inside a logarithm
BY_CALCULATOR = 0.01  # the share by which rounding along the way may move a long result


def as_numbers(value: Any) -> Array | None:
    """Return a number, list, array or table as an array of floats, and anything else as None."""
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O":  # fractions, say; float() refuses None and the blank
            return np.array([float(each) for each in array.flat]).reshape(array.shape)
        return array.astype(float) if array.dtype.kind in "biuf" else None
    except (TypeError, ValueError, OverflowError):
        return None


def shaped_like(actual: Any, expected: Array) -> Array | None:
    """Return `actual` in the expected shape. A row, a column and a flat list are all alike."""
    array = as_numbers(actual)
    if array is None or array.squeeze().shape != expected.squeeze().shape:
        return None
    return array.reshape(expected.shape)


def same(actual: Any, expected: Any, rounding: bool = True) -> bool:
    """Compare a function's result, which may have been rounded to two decimals or more."""
    if isinstance(expected, tuple):
        pairs = _paired(actual, expected)
        return pairs is not None and all(same(*pair, rounding) for pair in pairs)
    wanted = as_numbers(expected)
    if wanted is None or (found := shaped_like(actual, wanted)) is None:
        return False
    if np.allclose(found, wanted, RELATIVE, ABSOLUTE, equal_nan=True):
        return True
    return rounding and any(_is_rounding(found, wanted, 10.0**-k).all() for k in range(2, 6))


def same_by_hand(actual: Any, expected: Any, figures: int = 2) -> bool:
    """Compare a result from paper. A count must be exact; others may be rounded to `figures`."""
    wanted = np.asarray(expected)
    if (found := shaped_like(actual, wanted)) is None:
        return False
    agree = np.isclose(found, wanted, 1e-9, 1e-12)
    if wanted.dtype.kind == "f":
        first_place = 10 ** np.floor(np.log10(np.where(wanted, abs(wanted), 1e-12)))
        for kept in range(figures, 9):
            agree |= _is_rounding(found, wanted, first_place / 10 ** (kept - 1))
        short = _is_rounding(wanted, wanted, first_place / 100)  # nothing in it needed rounding
        agree |= ~short & np.isclose(found, wanted, BY_CALCULATOR, 0)
    return bool(agree.all())


def difference(actual: Any, expected: Any) -> str | None:
    """Say how a wrong result differs, if it does so in a way that has a name."""
    if actual is None:
        return _("Your function gives back nothing. End it with `return`; `print` only shows.")
    if isinstance(expected, tuple):
        if (pairs := _paired(actual, expected)) is None:
            words = _("Return {count} results, with commas between them.")
            return words.format(count=len(expected))
        if len(pairs) == 2 and same(actual[::-1], expected):
            return _("The two results are right, but in the wrong order.")
        place = next(i for i, pair in enumerate(pairs) if not same(*pair))
        words = _("Look at result {place} of {count}.").format(place=place + 1, count=len(pairs))
        return " ".join(filter(None, [words, difference(*pairs[place])]))
    if actual is ...:
        return _("There is still a `...` to replace.")
    wanted, found = np.asarray(expected, float), as_numbers(actual)
    if found is None:
        return _("The result should be a number or an array of numbers.")
    if same(found.T, wanted):
        return _("The numbers are right, but rows and columns have changed places.")
    if (fitted := shaped_like(found, wanted)) is None:
        if wanted.ndim == 0:
            return _("The result should be one number, but its shape is {}.").format(found.shape)
        words = _("The result should have the shape {wanted}, but it has the shape {found}.")
        return words.format(wanted=wanted.shape, found=found.shape)
    if not np.isfinite(fitted).all():
        return _("The result holds `nan` or `inf`. Look for 0 / 0, log(0) or a huge exponent.")
    if same(-fitted, wanted):
        return _("The size is right, but the sign is not.")
    if np.unique(wanted[wanted != 0]).size > 2 and fitted.any():
        times = np.vdot(fitted, wanted) / np.vdot(wanted, wanted)
        if np.allclose(fitted, times * wanted):
            return _("Each number is {times:.4g} times what it should be.").format(times=times)
    return None


def written(value: Any) -> str:
    """Write a value briefly, and alike in every version of NumPy."""
    if isinstance(value, tuple | list) and any(isinstance(v, tuple | np.ndarray) for v in value):
        inner = ",\n".join(map(written, value[:8])).replace("\n", "\n ")
        return f"({inner})" if isinstance(value, tuple) else f"[{inner}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(written, value[:8]))})"
    if (array := as_numbers(value)) is not None:
        digits: Any = {"float_kind": lambda number: f"{number:z.6g}"}
        return np.array2string(array, separator=", ", threshold=60, formatter=digits)
    text = repr(value.tolist() if isinstance(value, np.ndarray) else value)
    return "..." if value is ... else text if len(text) < 300 else text[:300] + "…"


def _paired(actual: Any, expected: tuple[Any, ...]) -> list[tuple[Any, Any]] | None:
    several = isinstance(actual, tuple | list) or (
        isinstance(actual, np.ndarray) and actual.ndim == np.ndim(expected[0]) + 1
    )
    fits = several and len(actual) == len(expected)
    return list(zip(actual, expected, strict=True)) if fits else None


def _is_rounding(found: Array, wanted: Array, unit: Array | float) -> Array:
    """Is `found` the multiple of `unit` nearest to `wanted`? A half may go either way."""
    with np.errstate(invalid="ignore", over="ignore"):
        steps = found / unit
        return (abs(steps - np.round(steps)) < 1e-6) & (abs(steps - wanted / unit) < 0.500001)
