"""The three error functions. Each is summed over records and outputs."""

from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base import checks
from nnlib._base.arrays import row_sums, safe_for_exp
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.activations import Identity, Logistic, Softmax
from nnlib.layers import Layer


class Loss:
    """An error function E(y, d).

    Each has a partner: the output activation with which ∂E/∂u is simply y − d. For that pair
    the error is worked out from the sums u, which stays exact where y has rounded to 0 or 1.
    """

    name: ClassVar[str]
    partner: ClassVar[type[Layer]]

    def terms(self, y: Array, d: Array) -> Array:
        """Return the terms that add up to E."""
        raise NotImplementedError

    def slope(self, y: Array, d: Array) -> Array:
        """Return ∂E/∂y."""
        raise NotImplementedError

    def terms_from_sums(self, u: Array, d: Array) -> Array:
        """Return the terms of E for y = partner(u)."""
        raise NotImplementedError

    def check(self, values: Array, name: str) -> None:
        """Refuse outputs or targets for which this error has no meaning."""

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
        one_row = self.partner is Softmax or np.shape(d) == (1, np.size(y))
        y = checks.records(y, None if one_row else 1, np.float64, name)
        d = checks.targets(d, y.shape, np.float64)
        self.check(d, "d")
        return y, d

    def __repr__(self) -> str:
        return self.name


class SquaredError(Loss):
    """E = ½ Σ (y − d)²"""

    name = "squared_error"
    partner = Identity

    def terms(self, y: Array, d: Array) -> Array:
        return 0.5 * (y - d) ** 2

    def slope(self, y: Array, d: Array) -> Array:
        return y - d

    def terms_from_sums(self, u: Array, d: Array) -> Array:
        return self.terms(u, d)


class BinaryCrossEntropy(Loss):
    """E = −Σ [d log y + (1 − d) log(1 − y)]"""

    name = "binary_cross_entropy"
    partner = Logistic

    def terms(self, y: Array, d: Array) -> Array:
        return -d * np.log(_never_zero(y)) - (1 - d) * np.log(_never_zero(1 - y))

    def slope(self, y: Array, d: Array) -> Array:
        return -d / _never_zero(y) + (1 - d) / _never_zero(1 - y)

    def terms_from_sums(self, u: Array, d: Array) -> Array:
        """log(1 + exp(u)) − d·u, arranged so that exp never gets a positive number."""
        return np.maximum(u, 0) - d * u + np.log1p(np.exp(-np.abs(u)))

    def check(self, values: Array, name: str) -> None:
        _check_probabilities(self, values, name)


class CrossEntropy(Loss):
    """E = −Σ d log y"""

    name = "cross_entropy"
    partner = Softmax

    def terms(self, y: Array, d: Array) -> Array:
        return -d * np.log(_never_zero(y))

    def slope(self, y: Array, d: Array) -> Array:
        return -d / _never_zero(y)

    def terms_from_sums(self, u: Array, d: Array) -> Array:
        """−log y_k = log Σ_j exp(u_j) − u_k, which rounding must not push below 0."""
        u = safe_for_exp(u)
        return d * np.maximum(np.log(row_sums(np.exp(u))) - u, 0)

    def check(self, values: Array, name: str) -> None:
        if values.shape[-1] == 1:
            raise ValueError(
                _(
                    "cross_entropy needs one output per class, but there is only one. "
                    "For a single yes-or-no output, use binary_cross_entropy."
                )
            )
        _check_probabilities(self, values, name)
        if name != "y" and np.abs(values.sum(axis=-1) - 1).max() > 1e-5:
            raise ValueError(
                _(
                    "For cross_entropy, each row of {name} must add up to 1. Give labels or "
                    "one-hot rows; if a record can be in several classes, use "
                    "binary_cross_entropy with logistic outputs."
                ).format(name=name)
            )


def _never_zero(y: Array) -> Array:
    """Add the smallest float there is: 0·log 0 then counts as 0, and no other digit changes."""
    return y + np.finfo(y.dtype).tiny


def _check_probabilities(loss: Loss, values: Array, name: str) -> None:
    if values.min() < 0 or values.max() > 1:
        cure = (
            _("End the network with logistic or softmax, or use squared_error.")
            if name == "y"
            else _("Write two classes as 0 and 1. To predict a quantity, use squared_error.")
        )
        problem = _("{loss} needs {name} between 0 and 1, but it runs from {low:g} to {high:g}.")
        raise ValueError(
            problem.format(loss=loss, name=name, low=values.min(), high=values.max()) + " " + cure
        )


squared_error = SquaredError()
binary_cross_entropy = BinaryCrossEntropy()
cross_entropy = CrossEntropy()

LOSSES = {loss.name: loss for loss in (squared_error, binary_cross_entropy, cross_entropy)}


def loss_for(output: Layer, loss: str | Loss | None = None) -> Loss:
    """Return the error function asked for, or else the partner of the output layer."""
    if loss is None:
        partners = (each for each in LOSSES.values() if isinstance(output, each.partner))
        return next(partners, squared_error)
    return loss if isinstance(loss, Loss) else checks.named(loss, LOSSES, _("an error function"))
