"""Three ways to draw a layer's first weights and biases."""

from collections.abc import Callable
from math import prod, sqrt
from typing import TypeAlias

import numpy as np

from nnlib._base.types import Array, Random, Shape

Initialisation: TypeAlias = Callable[[Random, Shape], tuple[Array, Array]]

# A shape ends in (inputs, units). A convolution's begins with the height and width of its filter.


def small(rng: Random, shape: Shape) -> tuple[Array, Array]:
    """Weights and biases uniform between −0.05 and +0.05."""
    return rng.uniform(-0.05, 0.05, shape), rng.uniform(-0.05, 0.05, shape[-1])


def glorot(rng: Random, shape: Shape) -> tuple[Array, Array]:
    """Uniform, with variance 2 / (fan in + fan out): suits tanh, logistic and softmax."""
    fan_in, fan_out = prod(shape[:-1]), prod(shape) // shape[-2]
    limit = sqrt(6 / (fan_in + fan_out))
    return rng.uniform(-limit, limit, shape), np.zeros(shape[-1])


def he(rng: Random, shape: Shape) -> tuple[Array, Array]:
    """Normal, with variance 2 / fan in: suits ReLU, which silences half of its inputs."""
    fan_in = prod(shape[:-1])
    return rng.normal(0, sqrt(2 / fan_in), shape), np.zeros(shape[-1])


INITIALISATIONS: dict[str, Initialisation] = {"small": small, "glorot": glorot, "he": he}
