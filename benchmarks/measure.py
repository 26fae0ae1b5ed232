"""Timing rivals fairly, and the rows of the table."""

from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass
from io import StringIO
from statistics import median
from time import perf_counter


@dataclass
class Row:
    """One line of the table. `met` is None where there is no target."""

    what: str
    measured: str
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "met", False: "**missed**", None: ""}[self.met]
        return f"| {self.what} | {self.measured} | {self.target} | {verdict} |"


def race(rivals: Mapping[str, Callable[[], object]], rounds: int = 5) -> dict[str, float]:
    """Return each rival's median seconds. They take turns, after one round to warm up."""
    seconds: dict[str, list[float]] = {name: [] for name in rivals}
    for _round in range(rounds + 1):
        for name, rival in rivals.items():
            with redirect_stdout(StringIO()):  # a failed run's diagnosis is no row of the table
                began = perf_counter()
                rival()
                seconds[name].append(perf_counter() - began)
    return {name: median(times[1:]) for name, times in seconds.items()}
