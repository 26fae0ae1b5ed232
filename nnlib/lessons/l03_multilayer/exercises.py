"""The exercises of lesson 03: multilayer networks."""

from itertools import pairwise

import numpy as np

import nnlib as nn
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.exercises.by_hand import ByHand
from nnlib.exercises.catalogue import declare
from nnlib.exercises.function_text import Function
from nnlib.exercises.functions import Arguments, FindTheBug
from nnlib.exercises.inputs import Draw, arrays
from nnlib.exercises.targets import Reach


@declare("3.1")
def counting() -> ByHand:
    sizes = [5, 8, 4, 3]
    weights = sum(inputs * units for inputs, units in pairwise(sizes))
    return ByHand(
        title=_("Count the parameters"),
        solution={"parameters": nn.mlp(sizes).parameters.size},
        mistakes={
            _("Those are the weights alone. Biases are parameters too."): {"parameters": weights},
            _("Each unit has its own bias; a layer does not share one."): {
                "parameters": weights + 3
            },
            _("Input units compute nothing, so they have no bias."): {
                "parameters": weights + sum(sizes)
            },
            _("The output units have biases too."): {"parameters": weights + sum(sizes[1:-1])},
        },
        hint=_("There are three blocks of weights. Count each, with the biases that it leads to."),
        worked=_("(5 + 1)·8 + (8 + 1)·4 + (4 + 1)·3 = 48 + 36 + 15 = 99."),
    )


@declare("3.2")
def forward_pass() -> ByHand:
    x, W2, b2 = np.array([1, 2]), np.array([[0.5, -1], [1.5, -0.5]]), np.array([-1, 0.5])
    W3, b3 = np.array([-2, 3]), 1
    u = x @ W2 + b2
    z = nn.relu(u)
    return ByHand(
        title=_("A forward pass by hand"),
        solution={"u": u, "z": z, "y": z @ W3 + b3},
        mistakes={
            _("The biases are missing."): {"u": x @ W2, "y": z @ W3},
            _("W is transposed. A unit's weights are a column, not a row."): {"u": W2 @ x + b2},
            _("The ReLU was skipped: it lets no negative sum through."): {"z": u, "y": u @ W3 + b3},
            _("That is the step. The ReLU leaves a positive sum as it is."): {"z": nn.step(u)},
            _("The output unit uses the identity, so it can be negative."): {"y": 0},
        },
        hint=_("Hidden unit 1 uses the first column. The output unit reads z, and not x or u."),
        worked=_(
            "u₁ = 1·0.5 + 2·1.5 − 1 = 2.5 and u₂ = 1·(−1) + 2·(−0.5) + 0.5 = −1.5. "
            "The ReLU makes them 2.5 and 0. Then y = 2.5·(−2) + 0·3 + 1 = −4."
        ),
    )


@declare("3.3")
def capped_output() -> FindTheBug:
    def predict(x: Array, layers: list[tuple[Array, ...]]) -> Array:
        z = x
        for W, b in layers:
            u = z @ W + b
            z = np.tanh(u)
        return u

    def bug(x: Array, layers: list[tuple[Array, ...]]) -> Array:
        z = x
        for W, b in layers:
            u = z @ W + b
            z = np.tanh(u)
        return z

    def with_hidden(f: nn.Activation) -> Function:
        def wrong(x: Array, layers: list[tuple[Array, ...]]) -> Array:
            net = nn.mlp([x.shape[1], *(len(b) for _W, b in layers)], hidden=f)
            net.parameters = np.concatenate([each.ravel() for layer in layers for each in layer])
            return net(x)

        return wrong

    def generate(draw: Draw) -> Arguments:
        sizes = [draw.size() for _layer in range(draw.size(2, 7))]
        layers = [(draw.numbers(m, n), draw.numbers(n)) for m, n in pairwise(sizes)]
        return draw.numbers(draw.records(), sizes[0]), layers

    return FindTheBug(
        title=_("Never more than 1"),
        solution=predict,
        bug=bug,
        inputs=[
            (*arrays((1, 2)), [arrays((2, 2), 2, seed=1), arrays((2, 1), 1, seed=2)]),
            (*arrays((4, 3)), [arrays((3, 4), 4), arrays((4, 2), 2), arrays((2, 2), 2)]),
            (*arrays((3, 2)), [arrays((2, 1), 1)]),
        ],
        generate=generate,
        mistakes={
            _("Now no layer bends, so they all collapse into one. Hidden units need their tanh."): (
                with_hidden(nn.identity)
            ),
            _("The hidden units should still use tanh."): with_hidden(nn.relu),
            _("This stops at the last hidden layer. The output layer's sums are still needed."): (
                lambda x, layers: bug(x, layers[:-1])
            ),
        },
        hint=_("What is the largest value of tanh? Which layers does the loop apply it to?"),
        worked=_("The output went through tanh too. With the identity, it is just the last sum."),
    )


@declare("3.4")
def hill() -> Reach:
    def shortfall(lab: "nn.labs.Lab") -> str | None:
        if round(lab.results["gap"], 2) < lab.results["goal"]:
            return None
        if abs(sum(lab.controls[name].value for name in ("w1", "w2", "w3"))) > 0.05:
            return _("The curve should end level, so its changes of slope must add up to 0.")
        return _(
            "The curve ends level, as it should. Now fit the height and the width of the hill."
        )

    return Reach(
        title=_("A hill from three ramps"),
        lab=lambda: nn.labs.hidden_sum(),
        fixed={"target": "hill", "function": "relu", "c2": 0.0},
        solution={"c1": -1.6, "c3": 1.6, "w1": 1.0, "w2": -2.0, "w3": 1.0},
        shortfall=shortfall,
        hint=_("Start from the tent. Where is its gap largest, and which side is it on there?"),
        worked=_(
            "Three ramps can make a tent, with slopes 0, 1, −1, 0. The hill's shoulders are "
            "rounder, so move the feet out a little. The peak then overshoots, but by less."
        ),
    )
