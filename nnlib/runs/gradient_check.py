"""Checking backpropagation against the definition of a derivative."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base import layer_checks
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.backprop import backward
from nnlib.losses import Loss
from nnlib.network import Network, forward
from nnlib.runs.examples import examples, loss_for
from nnlib.runs.stacks import single
from nnlib.runs.trace import backprop

NUDGE = 1e-6  # h
TOLERANCE = 1e-5  # relative
MOST_PARAMETERS = 2000  # a larger network is checked on this many, drawn from all its arrays
FEW = 8  # records, and parameters of each array, in the trial before training


@dataclass(frozen=True, repr=False)
class GradientCheck:
    """The verdict: true when the two gradients agree."""

    exact: Array
    numerical: Array
    places: list[str]
    allowed: Array  # the gap that counts as agreement, rounding included
    corners: Array  # where E has a corner, as at a ReLU's u = 0, and so no derivative

    @property
    def differences(self) -> Array:
        """The gap between the two at each parameter, corners apart."""
        return np.where(self.corners, 0, abs(self.exact - self.numerical))

    @property
    def passed(self) -> bool:
        return bool((self.differences <= self.allowed).all() and not self.corners.all())

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        corners = int(self.corners.sum())
        if self.passed:
            text = _("Passed: all {count} derivatives agree with numerical ones.")
            text = text.format(count=len(self.exact) - corners)
        else:
            i = int((self.differences - self.allowed).argmax())
            text = _("Failed: {place} has gradient {exact:.6g}, but numerically {numerical:.6g}.")
            text = text.format(
                place=self.places[i], exact=self.exact[i], numerical=self.numerical[i]
            )
        if corners:
            note = _("{count} more sit at a corner of E, where there is no derivative to check.")
            text += " " + note.format(count=corners)
        return text


def gradient_check(
    net: Network, x: ArrayLike, d: ArrayLike, loss: str | Loss | None = None
) -> GradientCheck:
    """Compare each ∂E/∂w with [E(w + h) − E(w − h)] / 2h, on a float64 copy of the network."""
    given, net = net, Network(*single(net).copy().layers)
    net.columns, net.target_columns, loss = given.columns, given.target_columns, loss_for(net, loss)
    return _check(net, *examples(net, x, d, loss), loss, MOST_PARAMETERS)


def doubt_about_own_layers(net: Network, x: Array, d: Array, loss: Loss) -> str:
    """Try a student's own layers on a few records, and say so if their gradient is wrong."""
    before = net[0] if net.stack else net
    net = Network(*before.copy().layers)
    x, d = (rows[:: max(1, len(rows) // FEW)][:FEW].astype(float) for rows in (x, d))
    check = _check(net, x, d, loss, FEW * len(net.storage.learned))
    again, values = (forward(net.layers, x, np.random.default_rng(0)) for _time in range(2))
    backward(net.layers, values, values[-1])
    for old, layer in zip(before.layers, net.layers, strict=True):
        for name, value in vars(
            old
        ).items():  # an array with a gradient, which nothing would update
            unlisted = name not in layer.learned and "d" + name in vars(layer)
            if unlisted and np.ndim(value) and np.array_equal(value, getattr(layer, name)):
                raise layer_checks.unlisted(layer)
    repeatable = np.array_equal(again[-1], values[-1])  # or nudging can tell nothing
    if check or check.corners.all() or not repeatable:
        return ""
    return _(
        "The gradient is wrong, so training will not go straight downhill. Mend the derivatives "
        "of your own layer, until nn.gradient_check(net, x, d) passes (lesson 07). {failure}"
    ).format(failure=check)


def _check(net: Network, x: Array, d: Array, loss: Loss, most: int) -> GradientCheck:
    layers, measured = loss.shortcut(net.layers)
    w, h = net.parameters, NUDGE

    def error_at(i: int, nudge: float) -> float:
        saved = w[i]
        w[i] += nudge
        last = forward(layers, x, np.random.default_rng(0))[-1]  # the same dropout each time
        error = float(measured.terms(last, d).sum())
        w[i] = saved
        return error

    chosen, places = _choose(net, most)
    left, right = (np.array([error_at(i, nudge) for i in chosen]) for nudge in (-h, h))
    numerical = (right - left) / (2 * h)
    exact = backprop(net, x, d, loss).gradient[chosen]

    error, gap = error_at(0, 0), abs(exact - numerical)
    rounding = 10 * np.finfo(float).eps * (abs(error) + np.sum(d**2)) / h
    allowed = TOLERANCE * (abs(numerical) + 0.01 * abs(numerical).max()) + rounding
    # At a corner the slopes to the left and right differ, and any value between them will do.
    corners = (allowed < gap) & (gap <= abs(left - 2 * error + right) / h)
    return GradientCheck(exact, numerical, places, allowed, corners)


def _choose(net: Network, most: int) -> tuple[list[int], list[str]]:
    """Return which parameters to check, and a name for each."""
    storage, rng = net.storage, np.random.default_rng(0)
    if not storage.learned:
        raise ValueError(_("This network has nothing to learn. Add a Dense layer."))
    few = net.parameters.size <= most
    chosen, places = [], []
    for (part, name), start in zip(storage.learned, storage.edges, strict=False):
        array = getattr(part, name)
        share = array.size if few else max(1, most // len(storage.learned))
        owner = next(i for i, layer in enumerate(net.layers) if part in layer.parts())
        for k in np.sort(rng.permutation(array.size)[:share]):
            index = [int(i) for i in np.unravel_index(k, array.shape)] if array.ndim else ""
            chosen.append(int(start + k))
            places.append(f"layers[{owner}].{name}{index}")
    return chosen, places
