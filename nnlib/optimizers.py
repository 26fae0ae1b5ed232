"""Rules that turn a gradient g into a change of the weights w."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, TypeAlias

import numpy as np

from nnlib._base import checks
from nnlib._base.types import Array

Amount: TypeAlias = "float | Array"  # one value, or a column with one per network of a stack
Schedule: TypeAlias = Callable[[int], float]


class GradientDescent:
    """v ← μ·v − η·g, then w ← w + v. With μ = 0, this is plain w ← w − η·g."""

    usual_rate: ClassVar[float] = 0.1
    usual_momentum: ClassVar[float] = 0.0

    def __init__(self, w: Array) -> None:
        self.v = np.zeros_like(w)

    def step(self, w: Array, g: Array, eta: Amount, mu: Amount) -> None:
        """Change w in place."""
        v = self.v
        v *= mu
        v -= eta * g
        w += v


class Adam:
    """Step along an average of g, divided by the usual size of g, weight by weight."""

    usual_rate: ClassVar[float] = 0.001
    usual_momentum: ClassVar[float] = 0.9  # Adam's β₁
    beta2, epsilon = 0.999, 1e-8

    def __init__(self, w: Array) -> None:
        self.m, self.s, self.t = np.zeros_like(w), np.zeros_like(w), 0

    def step(self, w: Array, g: Array, eta: Amount, mu: Amount) -> None:
        """Change w in place."""
        self.t += 1
        self.m += (1 - mu) * (g - self.m)
        self.s += (1 - self.beta2) * (g * g - self.s)
        m = self.m / (1 - mu**self.t)  # both averages start at 0: undo that bias
        s = self.s / (1 - self.beta2**self.t)
        w -= eta * m / (np.sqrt(s) + self.epsilon)


Optimizer: TypeAlias = GradientDescent | Adam
OPTIMIZERS: dict[str, type[Optimizer]] = {"sgd": GradientDescent, "adam": Adam}


def falling_rate(start: float, halved_after: int) -> Schedule:
    """Return the learning rate η(t) = start / (1 + t / halved_after), after t whole epochs."""
    checks.amount(start, "start", 0.5)
    checks.count(halved_after, "halved_after")
    return partial(_fallen, start, halved_after)


def _fallen(start: float, halved_after: int, t: int) -> float:
    return start / (1 + t / halved_after)


def decay(w: Array, l1: Amount, l2: Amount) -> Array:
    """Return the gradient of the penalty l1·Σ|w| + ½·l2·Σw²."""
    return l1 * np.sign(w) + l2 * w
