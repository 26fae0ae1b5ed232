"""One unit with one input: a problem so small that its whole error landscape can be drawn."""

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base.types import Array
from nnlib.activations import Activation
from nnlib.backprop import Objective
from nnlib.layers import Dense
from nnlib.network import Network
from nnlib.optimizers import GradientDescent


class OneUnit:
    """y = f(w·x + b) and its records. E is the squared error per record; a place is (w, b)."""

    def __init__(self, f: Activation, x: ArrayLike, d: ArrayLike) -> None:
        self.net = Network(Dense(1, 1), f)
        self.objective = Objective(self.net, "squared_error")
        self.x, self.d = self.objective.examples(x, d)

    def outputs(self, place: Array, x: Array) -> Array:
        self.net.parameters[...] = place
        return self.net.forward(x.reshape(-1, 1))[-1][:, 0]

    def error(self, w: ArrayLike, b: ArrayLike = 0.0) -> Array:
        """Return E for many weights and biases at once."""
        places = np.stack(np.broadcast_arrays(w, b), axis=-1)
        many = Objective(self.net.copy(places.reshape(-1, 2)), "squared_error")
        return many.error(self.x, self.d).reshape(places.shape[:-1]) / len(self.x)

    def descend(
        self, start: ArrayLike, rate: float, steps: int, *, bias: bool = True
    ) -> tuple[Array, Array]:
        """Return the place and the gradient there, at the start and after each step."""
        w, g = self.net.parameters, self.net.storage.gradient
        w[...] = start
        rule = GradientDescent(w)
        places, gradients = np.empty((2, steps + 1, 2))
        for step in range(steps + 1):
            self.objective.backward(self.net.forward(self.x), self.d, 1 / len(self.x))
            g[1] *= bias
            places[step], gradients[step] = w, g
            rule.step(w, g, rate, 0)
        return places, gradients
