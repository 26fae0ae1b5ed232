"""When two results of a function count as the same, and what can be said of two that do not."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.exercises.values import Unreadable, as_numbers, as_text, shaped_like

RELATIVE, ABSOLUTE = 1e-4, 1e-6  # room for float32 or a numerical slope
DECIMALS = range(2, 7)  # to which a right function may round

Measure = Callable[[Array, Array], Any]


def within(times: float) -> Measure:
    """Allow so many times the usual room. Beside a large entry, a small one has more."""

    def measure(found: Array, wanted: Array) -> Any:
        near = abs(found - wanted) <= times * _room(wanted)
        return near | (found == wanted) | (np.isnan(found) & np.isnan(wanted))

    return measure


def rounded_to(decimals: int, cut: bool = False) -> Measure:
    """Ask for the nearest number with so many decimals, or with `cut` for either neighbour."""

    def measure(found: Array, wanted: Array) -> Any:
        unit = 10.0**-decimals
        is_round = abs(found - found.round(decimals)) <= 2e-7 * abs(found)
        gap = abs(found - wanted)
        near = gap < unit if cut else gap <= unit / 2 + _room(wanted)
        return (is_round & near) | (found == wanted)

    return measure


def leading_digits(found: Array, wanted: Array) -> Any:
    """Ask for about two digits of the largest entry."""
    largest = abs(wanted[np.isfinite(wanted)]).max(initial=0)
    return EXACTLY(found, wanted) | (abs(found - wanted) <= largest / 20)


EXACTLY = within(1)


def same(actual: Any, expected: Any, measure: Measure = EXACTLY) -> bool:
    if isinstance(expected, tuple):
        pairs = _paired(actual, expected)
        return pairs is not None and all(same(*pair, measure) for pair in pairs)
    if (wanted := as_numbers(expected)) is None:
        return as_text(expected) is not None and np.array_equal(_text(actual), _text(expected))
    if (found := shaped_like(actual, wanted)) is None:
        return False
    with np.errstate(all="ignore"):
        return bool(measure(found, wanted).all())


def nearness(results: list[Any], expected: list[Any]) -> str | None:
    """Say so if every result is only a little off."""

    def throughout(measure: Measure) -> bool:
        return all(same(*pair, measure) for pair in zip(results, expected, strict=True))

    coarse = [
        *map(rounded_to, range(-2, DECIMALS.stop)),
        *(rounded_to(k, cut=True) for k in range(3)),
    ]
    if any(map(throughout, coarse)):
        return _("It is close, but it rounds too much. Return the result with all of its digits.")
    if throughout(within(300)):
        return _(
            "It is close, but not exact. Look for a rounded constant, such as 2.718 for e, "
            "a rounded step, or a small term that is missing or added."
        )
    return None


def difference(actual: Any, expected: Any) -> str | None:
    """Say how a wrong result differs, if it does so in a way that has a name."""
    if actual is None:
        return _("Your function gives back nothing. End it with `return`; `print` only shows.")
    if isinstance(actual, Unreadable) and issubclass(actual.kind, Iterator):
        return _("The result is a generator, not yet numbers. Return a list or an array.")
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
    wanted, found = as_numbers(expected), as_numbers(actual)
    if wanted is None:
        return None
    if isinstance(actual, Unreadable) and issubclass(actual.kind, Sequence | np.ndarray):
        return _("The result is far too large, holds itself, or holds something besides numbers.")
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
        place = int(abs(wanted).argmax())
        times = float(fitted.flat[place]) / float(wanted.flat[place])
        if same(fitted, wanted, lambda a, b: np.isclose(a / times, b, 1e-5, 0)):
            return _("Each number is {times:.4g} times what it should be.").format(times=times)
    return None


def _paired(actual: Any, expected: tuple[Any, ...]) -> list[tuple[Any, Any]] | None:
    several = isinstance(actual, tuple | list) or (
        isinstance(actual, np.ndarray) and actual.ndim == np.ndim(expected[0]) + 1
    )
    fits = several and len(actual) == len(expected)
    return list(zip(actual, expected, strict=True)) if fits else None


def _room(wanted: Array) -> Array:
    sizes = np.where(np.isfinite(wanted), abs(wanted), 0)
    return RELATIVE * sizes + ABSOLUTE * sizes.max(initial=1)


def _text(value: Any) -> Any:
    return np.ravel(value) if as_text(value) else None
