"""The numbers that a right calculation can end in, if it keeps three digits at each step."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from math import isclose, isfinite
from typing import Any

DIGITS = 3  # as lesson 01 asks
MOST_STEPS = 8  # each multiplies the ways to round by about three
NOISE = 2e-7  # of binary arithmetic, in float32 too

Step = Callable[[float], float]
Working = Callable[[Step], Mapping[str, Any]]


def roundings(value: float, digits: Iterable[int]) -> set[float]:
    """Round to so many significant digits, or decimals if those keep more. Halves go both ways."""
    if not isfinite(value):
        return set()
    clean = Decimal(f"{value:.12g}")  # 0.1·0.35 is a hair less than 0.035
    first = clean.adjusted() + 1
    places = {place - kept for kept in digits for place in (first, min(first, 0))}
    return {
        float(clean.quantize(Decimal(1).scaleb(place), half))
        for place in places
        if place > clean.adjusted() - 12
        for half in (ROUND_HALF_UP, ROUND_HALF_DOWN)
    }


def outcomes(working: Working) -> Iterator[Mapping[str, Any]]:
    """Run a calculation once for each way to round, or not to round, each of its steps."""
    plans: list[list[float]] = [[]]
    while plans:
        plan = plans.pop()
        results, steps = follow(working, plan)
        if len(steps) == len(plan):
            yield results
        else:
            value = steps[len(plan)]
            ways = roundings(value, [DIGITS, DIGITS + 1]) | {float(f"{value:.12g}")}
            plans += [[*plan, each] for each in ways]


def follow(working: Working, plan: list[float]) -> tuple[Mapping[str, Any], list[float]]:
    """Return a calculation's results and steps, if the first steps are written down as planned."""
    steps: list[float] = []

    def step(value: float) -> float:
        steps.append(float(value))
        return plan[len(steps) - 1] if len(steps) <= len(plan) else value

    return working(step), steps


def explains(found: float, exact: float, reached: set[float]) -> bool:
    """Can rounding have led to `found`? `reached` holds what the known workings end in."""
    ends = {exact, *reached}
    if not isclose(exact, float(f"{exact:.8g}"), rel_tol=1e-12):
        # Digits without end may be cut off anywhere, so only the size of the gap tells. With no
        # working to go by, the last digit may be one out.
        unit = 10.0 ** (Decimal(exact).adjusted() + 1 - DIGITS)
        bounds = [round(each / unit) * unit for each in reached]
        bounds = bounds or [exact // unit * unit, (exact // unit + 1) * unit]
        ends.update(bounds)
        if min(*bounds, exact) <= found <= max(*bounds, exact):
            return True
    ends = ends.union(*(roundings(each, range(DIGITS, 8)) for each in ends))
    return any(isclose(found, each, rel_tol=NOISE, abs_tol=1e-14) for each in ends)
