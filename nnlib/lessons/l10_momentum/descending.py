"""The path of gradient descent across a made-up landscape, for labs that need no network."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base.types import Array
from nnlib.optimizers import Amount, GradientDescent


def descend(
    gradient: Callable[[Array], Array], start: ArrayLike, eta: Amount, mu: Amount, steps: int
) -> Array:
    """Return the start and the weights after each step. A runaway path ends in inf or NaN."""
    w = np.array(start, dtype=float)
    optimizer, path = GradientDescent(w), [w.copy()]
    with np.errstate(all="ignore"):
        for _step in range(steps):
            optimizer.step(w, gradient(w), eta, mu)
            path.append(w.copy())
    return np.array(path)
