"""Made-up data sets, small enough to draw. Each returns inputs x and targets d.

Points in the plane lie roughly between −1 and 1. The same `seed` gives the same records.
"""

import numpy as np

from nnlib._base import checks
from nnlib._base.types import Array, Random


def gate(name: str) -> tuple[Array, Array]:
    """The four rows of a logic gate: "and", "or", "nand" or "xor"."""
    tables = {"and": [0, 0, 0, 1], "or": [0, 1, 1, 1], "nand": [1, 1, 1, 0], "xor": [0, 1, 1, 0]}
    d = checks.named(str(name).lower(), tables, "name")
    return np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]), np.array(d)


def blobs(n: int = 200, noise: float = 0.2, classes: int = 2, seed: int = 0) -> tuple[Array, Array]:
    """One round cloud per class."""
    rng, d = _start(n, noise, classes, seed)
    angle = np.pi / 4 + 2 * np.pi * (d + 1) / classes
    return _polar(0.55, angle) + rng.normal(0, noise, (n, 2)), d


def circles(
    n: int = 200, noise: float = 0.05, classes: int = 2, seed: int = 0
) -> tuple[Array, Array]:
    """A disc inside one or more rings."""
    rng, d = _start(n, noise, classes, seed)
    radius = (classes - 1 - d + 0.65 * np.sqrt(rng.random(n))) / (classes - 0.25)
    return _polar(radius, rng.uniform(0, 2 * np.pi, n)) + rng.normal(0, noise, (n, 2)), d


def xor(n: int = 200, noise: float = 0.05, classes: int = 2, seed: int = 0) -> tuple[Array, Array]:
    """Opposite sectors share a class. With two classes, these are the four quadrants."""
    rng, d = _start(n, noise, classes, seed)
    sector = d + classes * rng.integers(0, 2, n) + rng.uniform(0.08, 0.92, n)
    x = _polar(np.sqrt(rng.uniform(0.03, 1, n)), np.pi * sector / classes)
    return x + rng.normal(0, noise, (n, 2)), d


def spiral(
    n: int = 200, noise: float = 0.03, classes: int = 2, seed: int = 0, turns: float = 1.25
) -> tuple[Array, Array]:
    """One arm per class, winding outwards."""
    rng, d = _start(n, noise, classes, seed)
    along = (np.arange(n) + rng.random(n)) / n
    x = _polar(0.08 + 0.87 * along, 2 * np.pi * (turns * along + d / classes))
    order = rng.permutation(n)
    return (x + rng.normal(0, noise, (n, 2)))[order], d[order]


def moons(n: int = 200, noise: float = 0.1, seed: int = 0) -> tuple[Array, Array]:
    """Two half circles that hook into each other."""
    rng, d = _start(n, noise, 2, seed)
    x = (_polar(0.6, rng.uniform(0, np.pi, n)) - [0.3, 0.15]) * (1 - 2 * d)[:, None]
    return x + rng.normal(0, noise, (n, 2)), d


def wave(n: int = 30, noise: float = 0.2, seed: int = 0) -> tuple[Array, Array]:
    """One input and one quantity to predict: d = sin(πx) plus noise. Both are columns."""
    rng, _d = _start(n, noise, 2, seed)
    x = rng.uniform(-1, 1, (n, 1))
    return x, np.sin(np.pi * x) + rng.normal(0, noise, (n, 1))


def plane(n: int = 200, noise: float = 0.05, seed: int = 0) -> tuple[Array, Array]:
    """Two inputs and a quantity to predict: the slope d = (x₁ + x₂) / 2, plus noise."""
    rng, _d = _start(n, noise, 2, seed)
    x = rng.uniform(-1, 1, (n, 2))
    return x, x.mean(axis=1, keepdims=True) + rng.normal(0, noise, (n, 1))


def hills(n: int = 200, noise: float = 0.05, seed: int = 0) -> tuple[Array, Array]:
    """Two inputs and a quantity to predict: three hills and three hollows, plus noise."""
    rng, _d = _start(n, noise, 2, seed)
    x = rng.uniform(-1, 1, (n, 2))
    height = np.cos(1.5 * np.pi * x[:, :1]) * np.sin(np.pi * x[:, 1:])
    return x, height + rng.normal(0, noise, (n, 1))


def _start(n: int, noise: float, classes: int, seed: int) -> tuple[Random, Array]:
    """Check the settings; return a generator and labels that take the classes in turn."""
    checks.amount(noise, "noise", 0.1)
    d = np.arange(checks.count(n, "n")) % checks.count(classes, "classes", 2)
    return np.random.default_rng(checks.count(seed, "seed", 0)), d


def _polar(radius: Array | float, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
