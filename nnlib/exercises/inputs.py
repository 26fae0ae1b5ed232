"""Inputs to try a function on: always the same ones, and with few enough digits to show."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from nnlib._base.types import Array, Shape


def arrays(*shapes: int | Shape, seed: int = 0) -> tuple[Array, ...]:
    """Return an array of each shape, with one decimal from −2 to 2 and no zeros."""
    rng = np.random.default_rng(seed)
    return tuple(rng.integers(1, 21, s) * rng.choice([-1, 1], s) / 10 for s in shapes)


class Draw:
    """Sizes and numbers for one trial, from the ordinary to the extreme."""

    def __init__(self, rng: np.random.Generator, large: bool) -> None:
        self.rng, self.large = rng, large

    def one_of(self, *choices: Any) -> Any:
        return choices[self.rng.integers(len(choices))]

    def size(self, least: int = 1, most: int = 16) -> int:
        """Return a length. Most trials keep near `least`, so that a failure can be read."""
        return int(self.rng.integers(least, (most if self.large else min(least + 2, most)) + 1))

    def records(self, least: int = 1) -> int:
        return self.size(least, 150)

    def shape(self) -> Shape:
        """Return the shape of a number, a row or a table."""
        return self.one_of((), (self.size(),), (self.records(), self.size()))

    def numbers(self, *shape: int, most: float = 5000) -> Any:
        """Return a number or an array: tiny or as large as `most`, of one sign or both."""
        scale = min(most, self.one_of(0.002, 0.1, 2, 2, 2, 20, 200, most, most))
        low, high = self.one_of((-100, 100), (-100, 100), (1, 100), (-100, -1))
        hundredths = self.rng.integers(low, high + 1, shape)
        if self.rng.random() < 0.15:
            hundredths = np.where(self.rng.random(shape) < 0.4, 0, hundredths)
        values = np.round(hundredths * scale / 100, 12)
        return values if shape else float(values)

    def shares(self, *shape: int) -> Any:
        """Return a number or an array from 0 up to, but not including, 1."""
        rare = self.rng.choice([0, 0.00005, 0.001, 0.005, 0.995, 0.999], shape)
        values = np.where(
            self.rng.random(shape) < 0.25, rare, self.rng.integers(1, 100, shape) / 100
        )
        return values if shape else float(values)

    def rate(self) -> float:
        return self.one_of(0.00002, 0.001, 0.03, 0.1, 0.25, 0.5, 1.0, 3.0, 20.0, 1000.0)


def drawn(generate: Callable[[Draw], tuple[Any, ...]], count: int) -> Iterator[tuple[Any, ...]]:
    """Yield the arguments of so many trials. One in eight has large arrays."""
    rng = np.random.default_rng(0)
    for trial in range(count):
        yield generate(Draw(rng, large=trial % 8 == 7))


def in_float32(value: Any) -> Any:
    """Return arguments with every float cut to float32."""
    if isinstance(value, tuple | list):
        return type(value)(map(in_float32, value))
    is_float = isinstance(value, float | np.ndarray) and np.asarray(value).dtype.kind == "f"
    return np.float32(value) if is_float else value
