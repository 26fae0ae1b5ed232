"""Batch normalization and dropout: the layers that act differently during training."""

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base import checks, layer_checks
from nnlib._base.types import Array, Random, Shape
from nnlib.layers import Layer


class BatchNorm(Layer):
    """Standardise each unit (or channel), then scale by a learned γ and shift by a learned β.

    Training uses the mean and variance of the batch. Predicting uses their running averages, so
    that a record's answer does not depend on its neighbours.
    """

    learned = ("gamma", "beta")
    running = ("mean", "variance")
    epsilon = 1e-5
    update = 0.1  # the weight of the newest batch in the running averages

    def __init__(self, units: int) -> None:
        self.units = checks.count(units, "units")
        self.gamma, self.beta = np.ones(units), np.zeros(units)
        self.dgamma, self.dbeta = np.zeros(units), np.zeros(units)
        self.mean, self.variance = np.zeros(units), np.ones(units)

    def forward(self, u: Array) -> Array:
        u_hat, _spread = self._standardise(u, self.mean, self.variance)
        return self._rescale(u_hat).reshape(u.shape)

    def forward_training(self, u: Array, rng: Random) -> Array:
        rows = self._rows(u)
        n, mean, variance = rows.shape[-2], rows.mean(axis=-2), rows.var(axis=-2)
        self.mean[...] += self.update * (mean - self.mean)
        self.variance[...] += self.update * (variance * n / max(n - 1, 1) - self.variance)
        self._u_hat, self._spread = self._standardise(u, mean, variance)
        return self._rescale(self._u_hat).reshape(u.shape)

    def backward(self, u: Array, y: Array, dy: Array) -> Array:
        """A record's u also moves the batch's mean and variance: hence the two corrections."""
        du_hat = self._rows(dy) * self.gamma[..., None, :]
        through_mean = du_hat.mean(axis=-2, keepdims=True)
        through_variance = self._u_hat * (du_hat * self._u_hat).mean(axis=-2, keepdims=True)
        return ((du_hat - through_mean - through_variance) / self._spread).reshape(u.shape)

    def find_gradients(self, u: Array, dy: Array) -> None:
        np.sum(self._rows(dy) * self._u_hat, axis=-2, out=self.dgamma)
        np.sum(self._rows(dy), axis=-2, out=self.dbeta)

    def _standardise(self, u: Array, mean: Array, variance: Array) -> tuple[Array, Array]:
        spread = np.sqrt(variance + self.epsilon)[..., None, :]
        return (self._rows(u) - mean[..., None, :]) / spread, spread

    def _rescale(self, u_hat: Array) -> Array:
        return self.gamma[..., None, :] * u_hat + self.beta[..., None, :]

    def _rows(self, u: Array) -> Array:
        """Give each record, or each pixel of each image, a row."""
        return u.reshape(*self.stack, -1, self.units)

    def output_shape(self, shape: Shape) -> Shape:
        layer_checks.normalized_units(self, shape)
        return shape

    def __call__(self, x: ArrayLike) -> Array:
        return self.forward(layer_checks.given_alone(self, checks.records(x, self.units)))

    def __repr__(self) -> str:
        return f"BatchNorm({self.units})"


class Dropout(Layer):
    """In training, silence each output with probability `p` and scale the others up to match."""

    def __init__(self, p: float = 0.5) -> None:
        self.p = checks.amount(p, "p", 0.5, below=1)

    def forward(self, z: Array) -> Array:
        return z

    def forward_training(self, z: Array, rng: Random) -> Array:
        kept = rng.random(z.shape[len(self.stack) :]) >= self.p  # a stack shares its draw
        self._mask = kept.astype(z.dtype) / (1 - self.p)
        return z * self._mask

    def backward(self, z: Array, y: Array, dy: Array) -> Array:
        return dy * self._mask

    def __repr__(self) -> str:
        return f"Dropout({self.p:g})"
