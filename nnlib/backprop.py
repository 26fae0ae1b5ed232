"""Backpropagation: the chain rule, applied layer by layer from the output to the input."""

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base import checks
from nnlib._base.types import Array, Random
from nnlib.losses import Loss, loss_for
from nnlib.network import Network, single
from nnlib.runs.trace import Trace


class Objective:
    """A network together with its error function: E(w), and the gradient of E."""

    def __init__(self, net: Network, loss: str | Loss | None = None) -> None:
        self.net, self.loss = net, loss_for(net.layers[-1], loss)
        self.partners = isinstance(net.layers[-1], self.loss.partner)
        self.last = len(net.layers) - self.partners  # partners start from u instead of y
        self.terms = self.loss.terms_from_sums if self.partners else self.loss.terms

    def backward(self, values: list[Array], d: Array, scale: float | Array = 1.0) -> list[Array]:
        """Store the gradient of scale·E in the layers, given the values of a forward pass.

        Returns the gradient of each value after x, the last first.
        """
        y = values[-1]
        gradient = (y - d if self.partners else self.loss.slope(y, d)) * scale
        gradients, layers = [gradient], self.net.layers
        for i in range(self.last - 1, -1, -1):
            layer = layers[i]
            layer.find_gradients(values[i], gradient)
            if i > 0:  # nothing before the first layer can learn
                gradient = layer.backward(values[i], values[i + 1], gradient)
                gradients.append(gradient)
        return gradients

    def error(self, x: Array, d: Array, rng: "Random | None" = None) -> Array:
        """Return E, summed over the records, for each network of a stack."""
        net = self.net
        out = net.predict(x, self.last) if rng is None else net.forward(x, rng, self.last)[-1]
        return self.terms(out, d).reshape(*net.stack, -1).sum(axis=-1, dtype=np.float64)

    def examples(self, x: ArrayLike, d: ArrayLike, prefix: str = "") -> tuple[Array, Array]:
        """Return inputs and targets as arrays that fit the network and the error function."""
        x = self.net.records(x, prefix + "x")
        d = checks.targets(d, (len(x), *self.net.shapes(x)[-1]), x.dtype, prefix + "d")
        self.loss.check(d, prefix + "d")
        if not self.partners:
            with np.errstate(all="ignore"):
                self.loss.check(self.net.predict(x[:1000]), "y")
        return x, d


def backprop(
    net: Network, x: ArrayLike, d: ArrayLike, loss: str | Loss | None = None, seed: int = 0
) -> Trace:
    """Run forwards and backwards once, and return every value. The network stays as it was.

    E and its gradients are summed over the records. `seed` matters only for dropout.
    """
    objective = Objective(single(net).copy(), loss)
    x, d = objective.examples(x, d)
    values = objective.net.forward(x, np.random.default_rng(seed))
    gradients = objective.backward(values, d)[::-1]
    error = float(objective.terms(values[objective.last], d).sum())
    if objective.partners:  # the shortcut skipped ∂E/∂y
        gradients.append(objective.loss.slope(values[-1], d))
    return Trace(objective.net, values, gradients, d, error)
