"""The exercises of lesson 07: backpropagation."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import numpy as np

import nnlib as nn
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.exercises.by_hand import ByHand
from nnlib.exercises.catalogue import declare, find
from nnlib.exercises.function_text import Function
from nnlib.exercises.functions import Arguments, FindTheBug, Write
from nnlib.exercises.inputs import Draw, arrays
from nnlib.exercises.rounding import Step

Parameters = tuple[Array, Array, Array, Array]
STEPS, RATE = 2000, 0.5


@declare("7.1")
def chain() -> ByHand:
    x, z, w, y, d = 0.5, 0.6, 2, 0.8, 1

    def working(step: Step) -> dict[str, float]:
        delta3 = step((y - d) * y * (1 - y))
        delta2 = step(step(delta3 * w * z) * (1 - z))
        return {"delta3": delta3, "slope3": delta3 * z, "delta2": delta2, "slope2": delta2 * x}

    exact = working(float)
    delta3, delta2 = exact["delta3"], exact["delta2"]
    return ByHand(
        title=_("Backwards by hand"),
        solution=exact,
        workings=[working],
        mistakes={
            _("The sign is flipped. A miss is y − d, not d − y."): {"delta3": -delta3},
            _("The slope f′ of the activation is missing from the chain."): {
                "delta3": y - d,
                "delta2": delta3 * w,
            },
            _("Twice too large: the ½ in the error was forgotten."): {"delta3": 2 * delta3},
            _("A weight's slope uses the value at the start of its link."): {
                "slope3": delta3 * y,
                "slope2": delta2 * z,
            },
            _("δ travels back through the weight, so multiply by it."): {"delta2": delta2 / w},
            _("The hidden unit's f′ comes from its own output z, not from y."): {
                "delta2": delta3 * w * y * (1 - y)
            },
        },
        hint=_("A δ is what comes back to the unit, times f′. Here f′ is output · (1 − output)."),
        worked=_(
            "The output's δ is (0.8 − 1)·0.8·0.2, and its weight's slope is that times 0.6. "
            "The hidden δ is −0.032·2·0.6·0.4, and its weight's slope is that times 0.5."
        ),
    )


@declare("7.2")
def slopes() -> Write:
    def layer_slopes(z: Array, delta: Array) -> tuple[Array, Array]:
        return z.T @ delta / len(z), delta.mean(axis=0)

    def generate(draw: Draw) -> Arguments:
        records = draw.records()
        return draw.numbers(records, draw.size()), draw.numbers(records, draw.size())

    return Write(
        title=_("The slopes of a layer"),
        solution=layer_slopes,
        inputs=[arrays((2, 2), (2, 2)), arrays((4, 2), (4, 3)), arrays((5, 3), (5, 2))],
        generate=generate,
        mistakes={
            _("A sum over the records stands where their mean should. Check both results."): [
                lambda z, delta: (z.T @ delta, delta.sum(axis=0)),
                lambda z, delta: (z.T @ delta, delta.mean(axis=0)),
                lambda z, delta: (z.T @ delta / len(z), delta.sum(axis=0)),
            ],
            _("dW is transposed. Like W, it needs a row per input and a column per unit."): (
                lambda z, delta: (delta.T @ z / len(z), delta.mean(axis=0))
            ),
            _("The product must add up over the records, so one of its factors needs turning."): (
                lambda z, delta: (z @ delta / len(z), delta.mean(axis=0))
            ),
            _("db needs one number for each unit: average over the records, and only those."): [
                lambda z, delta: (z.T @ delta / len(z), delta.mean()),
                lambda z, delta: (z.T @ delta / len(z), delta.mean(axis=1)),
                lambda z, delta: (z.T @ delta / len(z), delta),
            ],
        },
        hint=_(
            "dW must be (inputs, units). z is (records, inputs), and delta is (records, units)."
        ),
        worked=_("`z.T @ delta` adds up value times δ over the records. Divide by their number."),
    )


@declare("7.3")
def blame() -> Write:
    def hidden_delta(delta: Array, W: Array, u: Array) -> Array:
        return (delta @ W.T) * nn.logistic(u)

    def generate(draw: Draw) -> Arguments:
        records, hidden, units = draw.records(), draw.size(), draw.size()
        u = draw.numbers(records, hidden, most=80)
        return draw.numbers(records, units), draw.numbers(hidden, units), u

    return Write(
        title=_("Passing δ back"),
        solution=hidden_delta,
        inputs=[
            arrays((1, 2), (2, 2), (1, 2)),
            arrays((4, 2), (3, 2), (4, 3)),
            arrays((2, 3), (3, 3), (2, 3)),
        ],
        generate=generate,
        mistakes={
            _("The slope f′ of the activation is missing from the chain."): (
                lambda delta, W, u: delta @ W.T
            ),
            _("On the way back the links are read from the other end, so W must be transposed."): (
                lambda delta, W, u: (delta @ W) * nn.logistic(u)
            ),
            _("That is the slope of a logistic unit. For softplus, the logistic is the slope."): (
                lambda delta, W, u: (delta @ W.T) * nn.logistic.derivative(u)
            ),
            _("Multiply by the slope of softplus, not by its output."): (
                lambda delta, W, u: (delta @ W.T) * np.logaddexp(0, u)
            ),
        },
        hint=_("Go back through the weights with `@`, and then through the activation with `*`."),
        worked=_(
            "`delta @ W.T` collects each hidden unit's blame. Its own f′(u) then scales that."
        ),
    )


@declare("7.4")
def order() -> FindTheBug:
    def one_update(
        x: Array, d: Array, W2: Array, b2: Array, W3: Array, b3: Array, eta: float
    ) -> tuple[Array, Array]:
        z = nn.logistic(x @ W2 + b2)
        y = nn.logistic(z @ W3 + b3)
        delta3 = (y - d) * y * (1 - y)
        delta2 = (delta3 @ W3.T) * z * (1 - z)
        W3 = W3 - eta * z.T @ delta3
        W2 = W2 - eta * x.T @ delta2
        return W2, W3

    def bug(
        x: Array, d: Array, W2: Array, b2: Array, W3: Array, b3: Array, eta: float
    ) -> tuple[Array, Array]:
        z = nn.logistic(x @ W2 + b2)
        y = nn.logistic(z @ W3 + b3)
        delta3 = (y - d) * y * (1 - y)
        W3 = W3 - eta * z.T @ delta3
        delta2 = (delta3 @ W3.T) * z * (1 - z)
        W2 = W2 - eta * x.T @ delta2
        return W2, W3

    def frozen_output(x: Array, d: Array, W2: Array, b2: Array, W3: Array, *rest: Any) -> Any:
        return one_update(x, d, W2, b2, W3, *rest)[0], W3

    # High rates, so that the slip shows even in a result that has been rounded.
    return FindTheBug(
        title=_("A slip in the seventh decimal"),
        solution=one_update,
        bug=bug,
        inputs=[
            (*_problem(1, 2, 2, 2), 5.0),
            (*_problem(4, 2, 3, 2), 8.0),
            (*_problem(3, 3, 2, 4), 3.0),
        ],
        generate=lambda draw: _drawn_problem(draw, one_hot=False),
        mistakes={
            _("The hidden δ is right now, but W3 must still be updated."): frozen_output,
            _("The sign is flipped: this climbs the hill."): (
                lambda *given: one_update(*given[:-1], -given[-1])  # type: ignore[call-arg]
            ),
        },
        hint=_("Every formula is right. Read the lines in order: which W3 does `delta2` see?"),
        worked=_(
            "The hidden δ was taken from output weights that were already updated. "
            "Every slope belongs to the network that made the forward pass, so update last."
        ),
    )


@declare("7.5")
def together() -> Write:
    weighted_sums, softplus, softmax_rows, downhill, layer_slopes, hidden_delta = _solutions(
        parts := ["1.2", "2.2", "2.5", "6.1", "7.2", "7.3"]
    )

    def learn(
        x: Array, d: Array, W2: Array, b2: Array, W3: Array, b3: Array, eta: float
    ) -> Parameters:
        u = weighted_sums(x, W2, b2)
        z = softplus(u)
        y = softmax_rows(weighted_sums(z, W3, b3))
        delta3 = y - d
        dW3, db3 = layer_slopes(z, delta3)
        dW2, db2 = layer_slopes(x, hidden_delta(delta3, W3, u))
        W2, b2 = downhill(W2, dW2, eta), downhill(b2, db2, eta)
        W3, b3 = downhill(W3, dW3, eta), downhill(b3, db3, eta)
        return W2, b2, W3, b3

    def slipping(slip: str) -> Function:
        def wrong(
            x: Array, d: Array, W2: Array, b2: Array, W3: Array, b3: Array, eta: float
        ) -> Parameters:
            u = x @ W2 + b2
            z = softplus(u)
            y = nn.softmax(z @ W3 + b3)
            changed = {"sign": d - y, "sum": (y - d) * len(x), "slope": (y - d) * y * (1 - y)}
            delta3 = changed.get(slip, y - d)
            dW3, db3 = layer_slopes(u if slip == "sums" else z, delta3)
            W = W3 - eta * dW3 if slip == "early" else W3
            dW2, db2 = layer_slopes(x, hidden_delta(delta3, W, z if slip == "outputs" else u))
            rate = 0 if slip == "biases" else eta
            return W2 - eta * dW2, b2 - rate * db2, W3 - eta * dW3, b3 - rate * db3

        return wrong

    return Write(
        title=_("Your own network"),
        solution=learn,
        parts=parts,
        reward=_train,
        inputs=[
            (*_problem(2, 2, 2, 2), 0.5),
            (*_problem(4, 2, 5, 3), 1.0),
            (*_problem(3, 3, 2, 4), 0.3),
        ],
        generate=lambda draw: _drawn_problem(draw, one_hot=True),
        mistakes={
            _("The sign is flipped: this climbs the hill."): slipping("sign"),
            _("The slopes are summed over the records, where we need their mean."): slipping("sum"),
            _("With softmax and cross-entropy, the output's δ has no factor f′."): slipping(
                "slope"
            ),
            _("The output layer is fed by the hidden outputs z, not by the sums u."): slipping(
                "sums"
            ),
            _("The hidden δ is taken from weights that were already updated."): slipping("early"),
            _("`hidden_delta` needs the hidden sums u, not the outputs z."): slipping("outputs"),
            _("The biases must learn too."): slipping("biases"),
        },
        hint=_(
            "Forwards: u, z, y. Backwards: the output's δ, then the hidden δ. "
            "Then the slopes of both layers, and last of all four steps downhill."
        ),
        worked=_("One trip forwards, one trip back, and only then the update."),
    )


def _solutions(numbers: list[str]) -> list[Function]:
    return [each.solution for each in map(find, numbers) if isinstance(each, Write)]


def _problem(records: int, inputs: int, units: int, classes: int) -> tuple[Array, ...]:
    """Return x, one-hot targets d, and the parameters of two layers."""
    shapes = (records, inputs), (inputs, units), units, (units, classes), classes
    x, *parameters = arrays(*shapes, seed=records)
    return x, np.eye(classes)[np.arange(records) % classes], *parameters


def _drawn_problem(draw: Draw, one_hot: bool) -> Arguments:
    """Return x, d, the parameters of two layers, and a rate."""
    records, inputs, units = draw.size(1, 40), draw.size(1, 16), draw.size(1, 16)
    classes = draw.size(2, 16)
    d = np.eye(classes)[draw.rng.integers(0, classes, records)]
    shapes = (records, inputs), (inputs, units), (units,), (units, classes), (classes,)
    x, *parameters = (draw.numbers(*shape, most=draw.one_of(2, 20, 200)) for shape in shapes)
    return x, d if one_hot else draw.one_of(d, draw.shares(*d.shape)), *parameters, draw.rate()


def _train(learn: Function) -> str:
    """Repeat the student's step on three rings, and draw what it has learned."""
    x, labels = nn.data.circles(150, classes=3)
    d, rng = nn.one_hot(labels, 3), np.random.default_rng(0)
    first = rng.normal(0, 3, (2, 12)), np.zeros(12), rng.normal(0, 0.1, (12, 3)), np.zeros(3)
    last: Sequence[Array] = deepcopy(first)
    for _step in range(STEPS):
        last = learn(x.copy(), d.copy(), *last, RATE)
        last = [np.reshape(new, old.shape) for new, old in zip(last, first, strict=True)]

    scores = []
    titles = _("at the start"), _("after your training")
    axes = nn.plots.panels(2, (6.6, 3.2))
    for ax, title, parameters in zip(axes, titles, (first, last), strict=True):
        net = nn.mlp([2, 12, 3], hidden=Softplus(), output="softmax")
        net.parameters = np.concatenate([each.ravel() for each in parameters])
        nn.plots.decision(ax, net, x, labels, size=5)
        ax.set_title(title)
        scores.append(nn.accuracy(net(x), labels))
    words = _(
        "Repeated {steps:,} times, your step trained a 2-12-3 network on three rings: "
        "from {0:.0%} right to {1:.0%}."
    )
    return words.format(*scores, steps=STEPS)


class Softplus(nn.Activation):
    name = "softplus"

    def forward(self, u: Array) -> Array:
        return np.logaddexp(0, u)

    def slope(self, u: Array, z: Array) -> Array:
        return nn.logistic.forward(u)
