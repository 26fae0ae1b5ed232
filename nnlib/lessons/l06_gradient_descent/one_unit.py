"""One unit with one input: a problem so small that its whole error landscape can be drawn."""

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base.types import Array
from nnlib.activations import Activation
from nnlib.layers import Dense
from nnlib.losses import squared_error
from nnlib.network import Network, forward
from nnlib.optimizers import GradientDescent
from nnlib.runs.examples import examples
from nnlib.runs.stacks import Stack
from nnlib.training import descend, mean_error


class OneUnit:
    """y = f(w·x + b) and its records. E is the squared error per record; a place is (w, b)."""

    def __init__(self, f: Activation, x: ArrayLike, d: ArrayLike) -> None:
        self.net = Network(Dense(1, 1), f)
        self.x, self.d = examples(self.net, x, d, squared_error)

    def outputs(self, place: Array, x: Array) -> Array:
        self.net.parameters[...] = place
        return forward(self.net.layers, x.reshape(-1, 1))[-1][:, 0]

    def error(self, w: ArrayLike, b: ArrayLike = 0.0) -> Array:
        """Return E for many weights and biases at once."""
        places = np.stack(np.broadcast_arrays(w, b), axis=-1)
        many = Stack([self.net], places.reshape(-1, 2))
        return mean_error(many, self.x, self.d, squared_error).reshape(places.shape[:-1])

    def descend(
        self, start: ArrayLike, rate: float, steps: int, *, bias: bool = True
    ) -> tuple[Array, Array]:
        """Return the place and the gradient there, at the start and after each step."""
        w, g = self.net.parameters, self.net.storage.gradient
        w[...] = start
        rule, rng = GradientDescent(w), np.random.default_rng(0)
        eta = np.array([rate, rate if bias else 0])
        places, gradients = np.empty((2, steps + 1, 2))
        for step in range(steps + 1):
            places[step] = w
            descend(self.net, [(self.x, self.d)], squared_error, rule, eta, 0, rng)
            gradients[step] = g
        return places, gradients
