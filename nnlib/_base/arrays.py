"""Products and sums, asked of NumPy in the way that costs least on small arrays.

In a classroom network, starting a NumPy call takes longer than the arithmetic that it does.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import DTypeLike

from nnlib._base.types import Array, Shape

SAFE_EXPONENT = 60.0  # float32 reaches exp(88)


def product(a: Array, b: Array, out: Array | None = None) -> Array:
    """a @ b"""
    return a.dot(b, out) if a.ndim <= 2 == b.ndim else np.matmul(a, b, out)


def add_to_rows(u: Array, b: Array) -> None:
    """u += b"""
    u += b if u.ndim == 2 and len(u) > 1 else b[..., None, :]


def column_sums(a: Array, out: Array | None = None) -> Array:
    """a.sum(axis=-2)"""
    ones = _ones(a.shape[-2], a.dtype)
    return ones.dot(a, out) if a.ndim == 2 else np.matmul(ones, a, out)


def row_sums(a: Array) -> Array:
    """a.sum(axis=-1, keepdims=True), repeated along a short row to save broadcasting it."""
    k = a.shape[-1]
    return product(a, _ones((k, k if k <= 10 else 1), a.dtype))


def total(a: Array, stack: Shape) -> Array:
    """a.sum() in float64, for each network of a stack."""
    return np.add.reduce(a.reshape(*stack, -1), -1, np.float64)


def safe_for_exp(u: Array) -> Array:
    """Shift each row whose exponentials would overflow or vanish, so that its largest is 0."""
    size = abs(u)
    if size.item(size.argmax()) <= SAFE_EXPONENT:
        return u
    largest = u.max(axis=-1, keepdims=True)
    return u - np.where(abs(largest) > SAFE_EXPONENT, largest, 0)


@lru_cache(maxsize=32)
def one_over(n: int, dtype: DTypeLike) -> Array:
    """1 / n, as an array: NumPy would convert a plain number at each use."""
    return np.array(1 / n, dtype)


@lru_cache(maxsize=32)
def _ones(shape: int | Shape, dtype: DTypeLike) -> Array:
    return np.ones(shape, dtype)
