"""The three error functions. Each is summed over records and outputs."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base import checks, frames, score_checks
from nnlib._base.arrays import row_sums, safe_for_exp
from nnlib._base.types import Array
from nnlib.activations import Identity, Logistic, Softmax
from nnlib.layers import Layer


class Loss:
    """An error function E(y, d)."""

    name: ClassVar[str]

    def terms(self, y: Array, d: Array) -> Array:
        """Return the terms that add up to E."""
        raise NotImplementedError

    def slope(self, y: Array, d: Array) -> Array:
        """Return ∂E/∂y."""
        raise NotImplementedError

    def terms_from_sums(self, u: Array, d: Array) -> Array:
        """Return the terms of E from the sums u, given its paired output activation."""
        raise NotImplementedError

    def check(self, values: Array, name: str) -> None:
        """Refuse outputs or targets for which this error has no meaning."""

    def shortcut(self, layers: Sequence[Layer]) -> tuple[Sequence[Layer], "Loss"]:
        """If the last layer and this error are a pair, move that layer into the error."""
        if type(PAIRS.get(type(layers[-1]))) is type(self):  # a subclass has a formula of its own
            return layers[:-1], FromSums(layers[-1], self)
        return layers, self

    def __call__(self, y: ArrayLike, d: ArrayLike) -> float:
        y, d = self._paired(y, d)
        self.check(y, "y")
        return float(self.terms(y, d).sum())

    def derivative(self, y: ArrayLike, d: ArrayLike) -> Array:
        """Return ∂E/∂y, in the shape of y."""
        return self.slope(*self._paired(y, d)).reshape(np.shape(y))[()]

    def from_sums(self, u: ArrayLike, d: ArrayLike) -> float:
        """Return E from the output layer's sums u, exactly, however large they are."""
        return float(self.terms_from_sums(*self._paired(u, d, "u")).sum())

    def _paired(self, y: ArrayLike, d: ArrayLike, name: str = "y") -> tuple[Array, Array]:
        one_row = isinstance(self, CrossEntropy) or np.shape(d) == (1, np.size(y))
        y, d = checks.records(y, None if one_row else 1, np.float64, name), frames.targets_of(y, d)
        d = checks.targets(d, y.shape, np.float64)
        self.check(d, "d")
        return y, d

    def __repr__(self) -> str:
        return self.name


class SquaredError(Loss):
    """E = ½ Σ (y − d)²"""

    name = "squared_error"

    def terms(self, y: Array, d: Array) -> Array:
        return 0.5 * (y - d) ** 2

    def slope(self, y: Array, d: Array) -> Array:
        return y - d

    def terms_from_sums(self, u: Array, d: Array) -> Array:
        return self.terms(u, d)


class BinaryCrossEntropy(Loss):
    """E = −Σ [d log y + (1 − d) log(1 − y)]"""

    name = "binary_cross_entropy"

    def terms(self, y: Array, d: Array) -> Array:
        return -d * np.log(_never_zero(y)) - (1 - d) * np.log(_never_zero(1 - y))

    def slope(self, y: Array, d: Array) -> Array:
        return -d / _never_zero(y) + (1 - d) / _never_zero(1 - y)

    def terms_from_sums(self, u: Array, d: Array) -> Array:
        """log(1 + exp(u)) − d·u, arranged so that exp never gets a positive number."""
        return np.maximum(u, 0) - d * u + np.log1p(np.exp(-np.abs(u)))

    def check(self, values: Array, name: str) -> None:
        score_checks.probabilities(self, values, name)


class CrossEntropy(Loss):
    """E = −Σ d log y"""

    name = "cross_entropy"

    def terms(self, y: Array, d: Array) -> Array:
        return -d * np.log(_never_zero(y))

    def slope(self, y: Array, d: Array) -> Array:
        return -d / _never_zero(y)

    def terms_from_sums(self, u: Array, d: Array) -> Array:
        """−log y_k = log Σ_j exp(u_j) − u_k, which rounding must not push below 0."""
        u = safe_for_exp(u)
        return d * np.maximum(np.log(row_sums(np.exp(u))) - u, 0)

    def check(self, values: Array, name: str) -> None:
        score_checks.class_probabilities(self, values, name)


class FromSums(Loss):
    """An output activation f and the error that is paired with it, as one function of the sums u.

    Their slopes cancel to y − d, and E stays exact where y has rounded to 0 or 1.
    """

    def __init__(self, f: Layer, loss: Loss) -> None:
        self.f, self.loss = f, loss

    def terms(self, u: Array, d: Array) -> Array:
        return self.loss.terms_from_sums(u, d)

    def slope(self, u: Array, d: Array) -> Array:
        """δ = ∂E/∂u = y − d"""
        return self.f.forward(u) - d


def _never_zero(y: Array) -> Array:
    """Add the smallest float there is: 0·log 0 then counts as 0, and no other digit changes."""
    return y + np.finfo(y.dtype).tiny


squared_error = SquaredError()
binary_cross_entropy = BinaryCrossEntropy()
cross_entropy = CrossEntropy()

LOSSES = {loss.name: loss for loss in (squared_error, binary_cross_entropy, cross_entropy)}
PAIRS: dict[type[Layer], Loss] = {
    Identity: squared_error,
    Logistic: binary_cross_entropy,
    Softmax: cross_entropy,
}


def usual_loss(output: Layer) -> Loss:
    """Return the error that is paired with an output layer, or else the squared error."""
    return next((loss for f, loss in PAIRS.items() if isinstance(output, f)), squared_error)
