"""One update of a 2-2-2 network as a list of steps, each with its formula. No widgets, no drawing.

Every value is read from the trace of `backprop`. For an answer key:

    for step in Walkthrough(*example()).steps:
        print(step.line)
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base import checks
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.exercises.calculator import Formula, Line, Quantity
from nnlib.layers import Dense
from nnlib.losses import squared_error
from nnlib.network import Network, mlp
from nnlib.optimizers import GradientDescent
from nnlib.plots.notation import symbol
from nnlib.runs.stacks import single
from nnlib.runs.trace import Trace, backprop

Stage = Literal["forwards", "backwards", "update", "check"]
Link = tuple[int, int, int]  # (layer, j, i), as in a Diagram; E counts as the one unit of layer 4

UNITS = (1, 2)
TO_ERROR = ((4, 1, 1), (4, 1, 2))

SAME = Formula("{}", lambda a: a)
MISS = Formula("{} − {}", lambda y, d: y - d)
PRODUCT = Formula("{} · {}", lambda a, b: a * b)
GATHERED = Formula("{} · {} + {} · {}", lambda a, b, c, d: a * b + c * d)
WEIGHTED_SUM = Formula("{} + {} · {} + {} · {}", lambda b, w1, z1, w2, z2: b + w1 * z1 + w2 * z2)
UPDATE = Formula("{} − {} · {}", lambda w, eta, g: w - eta * g)
VELOCITY = Formula("{} · {} − {} · {}", lambda mu, v, eta, g: mu * v - eta * g)
MOVE = Formula("{} + {}", lambda w, v: w + v)
ERROR = Formula(
    "½ · ({} − {})² + ½ · ({} − {})²", lambda y1, d1, y2, d2: ((y1 - d1) ** 2 + (y2 - d2) ** 2) / 2
)

# For each activation: z from u, then δ from ∂E/∂z and z.
ACTIVATIONS = {
    "logistic": (
        Formula("1 / (1 + exp(−{}))", lambda u: (1 + math.tanh(u / 2)) / 2),
        Formula("{0} · {1} · (1 − {1})", lambda dz, z: dz * z * (1 - z)),
    ),
    "tanh": (
        Formula("tanh({})", math.tanh),
        Formula("{} · (1 − {}²)", lambda dz, z: dz * (1 - z * z)),
    ),
    "relu": (
        Formula("max(0, {})", lambda u: max(0, u)),
        Formula("{} · sign({})", lambda dz, z: dz * (z > 0)),
    ),
    "identity": (SAME, Formula("{} · 1", lambda dz, z: dz)),
}


class Name(NamedTuple):
    """Which quantity: its kind, as named in a `Trace`, and its place. Input i = 0 is the bias."""

    kind: Literal["u", "z", "E", "dz", "delta", "dw", "v", "w"]
    layer: int = 4
    j: int = 1
    i: int = 0


@dataclass(frozen=True)
class Step:
    """One quantity worked out, a sentence on why, and the links along which its numbers came."""

    stage: Stage
    name: Name
    line: Line
    reason: str
    links: tuple[Link, ...] = ()


def example() -> tuple[Network, Array, Array, float]:
    """The network, x, d and η of Matt Mazur's "A Step by Step Backpropagation Example"."""
    net = mlp([2, 2, 2], hidden="logistic", output="logistic")
    hidden, output = dense_layers(net).values()
    hidden.w, hidden.b = np.array([[0.15, 0.25], [0.20, 0.30]]), np.array([0.35, 0.35])
    output.w, output.b = np.array([[0.40, 0.50], [0.45, 0.55]]), np.array([0.60, 0.60])
    return net, np.array([0.05, 0.10]), np.array([0.01, 0.99]), 0.5


def dense_layers(net: Network) -> dict[int, Dense]:
    """Return layers 2 and 3, having checked that the network can be worked through by hand."""
    layers = single(net).layers
    dense = [each for each in layers[::2] if isinstance(each, Dense) and each.w.shape == (2, 2)]
    known = [each for each in layers[1::2] if getattr(each, "name", "") in ACTIVATIONS]
    if (len(layers), len(dense), len(known)) != (4, 2, 2):
        raise ValueError(
            _(
                "Working by hand needs a 2-2-2 network whose activations are among {known}, "
                "not {net}. Try nn.mlp([2, 2, 2], hidden='logistic', output='logistic')."
            ).format(known=", ".join(ACTIVATIONS), net=net)
        )
    return {2: dense[0], 3: dense[1]}


def weight(net: Network, layer: int, j: int, i: int) -> Quantity:
    """Return w_ji of a layer, or b_j if i is 0."""
    dense = dense_layers(net)[layer]
    if i:
        return Quantity(symbol("w", j, i, layer=layer), float(dense.w[i - 1, j - 1]))
    return Quantity(symbol("b", j, layer=layer), float(dense.b[j - 1]))


class Walkthrough:
    """Forwards, backwards, the update and the new error, for one record and squared error.

    `net` stays as it was and `updated` is the network afterwards; `before` and `after` are their
    traces. Some textbook examples leave the biases alone: `update_biases=False`.

    With `momentum`, each update takes two steps: the velocity, then the weight. `velocity` is the
    previous step, laid out like `net.parameters`.
    """

    def __init__(
        self,
        net: Network,
        x: ArrayLike,
        d: ArrayLike,
        learning_rate: float,
        *,
        update_biases: bool = True,
        momentum: float = 0.0,
        velocity: ArrayLike | None = None,
    ) -> None:
        dense_layers(net)
        self.net = Network(*net.copy().layers)  # in float64, or the last digits would be noise
        self.eta = Quantity("η", checks.amount(learning_rate, "learning_rate", 0.5))
        self.mu = Quantity("μ", checks.amount(momentum, "momentum", 0.9, below=1))
        self.has_momentum = momentum > 0 or velocity is not None
        self.velocity = np.zeros_like(self.net.parameters)
        if velocity is not None:
            self.velocity[...] = checks.replacement(velocity, self.velocity, "velocity")
        if np.size(x) != 2 or np.size(d) != 2:
            raise ValueError(_("Give one record: two inputs in x, and two targets in d."))
        self.before = backprop(self.net, x, d, squared_error)

        self.updated = self.net.copy()
        w, g = self.updated.parameters, self.before.gradient
        moving = 1 if update_biases else self.net.storage.is_weight()
        optimizer = GradientDescent(w)
        optimizer.v = self.velocity * moving
        optimizer.step(w, g * moving, self.eta.value, self.mu.value)
        self.after = backprop(self.updated, x, d, squared_error)

        self._learning = list(product(UNITS, (1, 2, 0) if update_biases else (1, 2)))
        self._new_velocity = optimizer.v

    @cached_property
    def steps(self) -> list[Step]:
        updates = self._momentum_updates() if self.has_momentum else self._updates()
        return [*self._forwards(), *self._backwards(), *updates, self._check()]

    def _forwards(self) -> Iterator[Step]:
        for layer, j in product((2, 3), UNITS):
            u, z = _read(self.before, "u", layer, j), _read(self.before, "z", layer, j)
            terms = [weight(self.net, layer, j, 0)]
            for i in UNITS:
                terms += [weight(self.net, layer, j, i), _read(self.before, "z", layer - 1, i)]
            line = Line(u, WEIGHTED_SUM, tuple(terms))
            reason = _("The unit adds its weighted inputs to its bias.")
            links = tuple((layer, j, i) for i in UNITS)
            yield Step("forwards", Name("u", layer, j), line, reason, links)

            line = Line(z, self._activation(layer)[0], (u,))
            reason = _("The activation function turns that sum into the unit's output.")
            yield Step("forwards", Name("z", layer, j), line, reason)
        reason = _("The error compares both outputs with their targets.")
        yield Step("forwards", Name("E"), _error(self.before), reason, TO_ERROR)

    def _backwards(self) -> Iterator[Step]:
        for layer in (3, 2):
            for j in UNITS:
                yield self._slope_at_output(j) if layer == 3 else self._slope_at_hidden(j)
                dz, z, delta = (_read(self.before, kind, layer, j) for kind in ("dz", "z", "delta"))
                line = Line(delta, self._activation(layer)[1], (dz, z))
                reason = _("Back through the activation: multiply by its slope to get δ = ∂E/∂u.")
                yield Step("backwards", Name("delta", layer, j), line, reason, _onwards(layer, j))
            for j, i in self._learning:
                yield self._slope_at_weight(layer, j, i)

    def _slope_at_output(self, k: int) -> Step:
        dy, y, d = (_read(self.before, kind, 3, k) for kind in ("dz", "z", "d"))
        reason = _("The slope of the error at an output is that output's miss.")
        return Step("backwards", Name("dz", 3, k), Line(dy, MISS, (y, d)), reason, _onwards(3, k))

    def _slope_at_hidden(self, j: int) -> Step:
        terms = []
        for k in UNITS:
            terms += [_read(self.before, "delta", 3, k), weight(self.net, 3, k, j)]
        line = Line(_read(self.before, "dz", 2, j), GATHERED, tuple(terms))
        reason = _("A hidden unit feeds both outputs, so it collects a weighted δ from each.")
        return Step("backwards", Name("dz", 2, j), line, reason, _onwards(2, j))

    def _slope_at_weight(self, layer: int, j: int, i: int) -> Step:
        slope, delta = self._slope(layer, j, i), _read(self.before, "delta", layer, j)
        links = _onwards(layer, j)
        if i:
            line = Line(slope, PRODUCT, (delta, _read(self.before, "z", layer - 1, i)))
            reason = _("A weight's slope is the δ at its end times the value at its start.")
            links = ((layer, j, i), *links)
        else:
            line = Line(slope, SAME, (delta,))
            reason = _("A bias is a weight on an input of 1, so its slope is δ itself.")
        return Step("backwards", Name("dw", layer, j, i), line, reason, links)

    def _updates(self) -> Iterator[Step]:
        for layer, (j, i) in product((3, 2), self._learning):
            old, slope = weight(self.net, layer, j, i), self._slope(layer, j, i)
            new = _renewed(weight(self.updated, layer, j, i))
            if slope.value > 0:
                reason = _("The slope is positive, so downhill is towards a smaller value.")
            elif slope.value < 0:
                reason = _("The slope is negative, so downhill is towards a larger value.")
            else:
                reason = _("The slope is 0, so nothing changes.")
            line = Line(new, UPDATE, (old, self.eta, slope))
            yield Step("update", Name("w", layer, j, i), line, reason, ((layer, j, i),) * bool(i))

    def _momentum_updates(self) -> Iterator[Step]:
        velocities = self.net.copy(self.velocity), self.net.copy(self._new_velocity)
        for layer, (j, i) in product((3, 2), self._learning):
            links = ((layer, j, i),) * bool(i)
            old_v, new_v = (Quantity("v", weight(v, layer, j, i).value) for v in velocities)
            w, new_v = weight(self.net, layer, j, i), _renewed(new_v)
            line = Line(new_v, VELOCITY, (self.mu, old_v, self.eta, self._slope(layer, j, i)))
            reason = _("The velocity keeps a share μ of the last step, and gains a push downhill.")
            yield Step("update", Name("v", layer, j, i), line, reason, links)

            line = Line(_renewed(weight(self.updated, layer, j, i)), MOVE, (w, new_v))
            reason = _("The new velocity is the step to take.")
            yield Step("update", Name("w", layer, j, i), line, reason, links)

    def _check(self) -> Step:
        line, old = _error(self.after), _error(self.before)
        if line.result == old.result:
            reason = _("Forwards again, with the new weights: the error is still {old}.")
        elif self.after.error < self.before.error:
            reason = _("Forwards again, with the new weights: the error has fallen from {old}.")
        elif self.before.gradient @ (self.updated.parameters - self.net.parameters) > 0:
            reason = _("Forwards again: the error has risen from {old}. Momentum led uphill.")
        else:
            reason = _("Forwards again: the error has risen from {old}. The step was too long.")
        line = Line(_renewed(line.quantity), ERROR, line.operands)
        links = (*product((2, 3), UNITS, UNITS), *TO_ERROR)
        return Step("check", Name("E"), line, reason.format(old=old.result), links)

    def _slope(self, layer: int, j: int, i: int) -> Quantity:
        value = self.before.dw[layer][i - 1, j - 1] if i else self.before.db[layer][j - 1]
        return Quantity("∂E/∂" + weight(self.net, layer, j, i).symbol, float(value))

    def _activation(self, layer: int) -> tuple[Formula, Formula]:
        return ACTIVATIONS[repr(self.net.layers[2 * layer - 3])]


def _read(trace: Trace, kind: str, layer: int, j: int) -> Quantity:
    """Return a unit's u, z, dz, delta or d."""
    z = {1: symbol("x", j), 2: symbol("z", j, layer=2), 3: symbol("y", j)}[layer]
    symbols = {
        "u": symbol("u", j, layer=layer),
        "z": z,
        "dz": "∂E/∂" + z,
        "delta": symbol("δ", j, layer=layer),
        "d": symbol("d", j),
    }
    row = trace.d if kind == "d" else getattr(trace, kind)[layer]
    return Quantity(symbols[kind], float(row[0, j - 1]))


def _error(trace: Trace) -> Line:
    operands = tuple(_read(trace, kind, 3, k) for k in UNITS for kind in ("z", "d"))
    return Line(Quantity("E", trace.error), ERROR, operands)


def _renewed(quantity: Quantity) -> Quantity:
    return Quantity(_("new {symbol}").format(symbol=quantity.symbol), quantity.value)


def _onwards(layer: int, j: int) -> tuple[Link, ...]:
    """Return every link by which a unit reaches the error."""
    return (TO_ERROR[j - 1],) if layer == 3 else ((3, 1, j), (3, 2, j), *TO_ERROR)
