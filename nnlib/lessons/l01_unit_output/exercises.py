"""The exercises of lesson 01: the output of a unit."""

import numpy as np

import nnlib as nn
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.exercises.by_hand import ByHand
from nnlib.exercises.catalogue import declare
from nnlib.exercises.functions import Arguments, FindTheBug, Write
from nnlib.exercises.inputs import Draw, arrays
from nnlib.exercises.targets import Reach


@declare("1.1")
def one_unit() -> ByHand:
    x, w, b = np.array([2, -1, 0.5]), np.array([0.5, 1.5, -2]), 1.75
    return ByHand(
        title=_("One unit by hand"),
        solution={"u": x @ w + b, "z": 1},
        mistakes={
            _("The bias is missing from the sum."): {"u": x @ w},
            _("The bias is added to the sum, not taken from it."): {"u": x @ w - b},
            _("An input has lost its minus sign."): {"u": abs(x) @ w + b},
            _("That is the sum itself. The output is the step of the sum."): {"z": x @ w + b},
            _("The step switches at 0, not at ½ or 1."): {"z": 0},
        },
        hint=_("Multiply each input by its own weight. Add the three products and the bias."),
        worked=_("u = 1.75 + 0.5·2 + 1.5·(−1) + (−2)·0.5 = 0.25. That is above 0, so z = 1."),
    )


@declare("1.2")
def layer() -> Write:
    def weighted_sums(x: Array, W: Array, b: Array) -> Array:
        return x @ W + b

    def generate(draw: Draw) -> Arguments:
        inputs, units = draw.size(), draw.size()
        x = draw.numbers(draw.records(), inputs)
        return x, draw.numbers(inputs, units), draw.numbers(units)

    return Write(
        title=_("The sums of a layer"),
        solution=weighted_sums,
        inputs=[arrays((2, 2), (2, 2), 2), arrays((4, 2), (2, 3), 3), arrays((1, 3), (3, 3), 3)],
        generate=generate,
        mistakes={
            _("The bias is missing."): lambda x, W, b: x @ W,
            _("The bias has the wrong sign."): lambda x, W, b: x @ W - b,
            _("W is the wrong way round. It has a row per input, so it goes after x, as it is."): [
                lambda x, W, b: x @ W.T + b,
                lambda x, W, b: W @ x + b,
            ],
            _("`*` multiplies entry by entry, and adds nothing up. Use the matrix product."): (
                lambda x, W, b: x * W + b
            ),
            _("These are the outputs z. Return the sums u, before any activation."): (
                lambda x, W, b: nn.step(x @ W + b)
            ),
        },
        hint=_("Follow the shapes: (records, inputs) times (inputs, units) is (records, units)."),
        worked=_("The product pairs each row of x with each column of W. b is added to every row."),
    )


@declare("1.3")
def stuck_weight() -> Reach:
    def shortfall(lab: "nn.labs.Lab") -> str | None:
        for record, (x, d) in enumerate(zip(*nn.data.gate("NAND"), strict=True)):
            if lab.set(record=record).results["z"] != d:
                words = (
                    _("For the input ({0:.0f}, {1:.0f}), the sum must be above 0.")
                    if d
                    else _("For the input ({0:.0f}, {1:.0f}), the sum must not be above 0.")
                )
                return words.format(*x)
        return None

    return Reach(
        title=_("NAND with a stuck weight"),
        lab=lambda: nn.labs.unit(),
        fixed={"gate": "NAND", "w1": -0.4},
        solution={"w2": -1.0, "b": 1.2},
        shortfall=shortfall,
        hint=_("Either input alone must leave the sum above 0, and both together must not."),
        worked=_(
            "The inputs (1, 0) and (0, 1) need b > 0.4 and b > −w₂, and (1, 1) needs b ≤ 0.4 − w₂. "
            "With w₂ = −1, the bias must lie between 1 and 1.4."
        ),
    )


@declare("1.4")
def line() -> FindTheBug:
    def boundary(x1: Array, w1: float, w2: float, b: float) -> Array:
        return -(b + w1 * x1) / w2

    def bug(x1: Array, w1: float, w2: float, b: float) -> Array:
        return (b - w1 * x1) / w2

    def generate(draw: Draw) -> Arguments:
        x1 = draw.numbers(*draw.one_of((), (draw.size(),)))
        return x1, draw.numbers(), draw.numbers() or 1.0, draw.numbers()

    return FindTheBug(
        title=_("A line in the wrong place"),
        solution=boundary,
        bug=bug,
        inputs=[(1.0, 1.0, 2.0, -3.0), (0.5, -2.0, 0.5, 1.5), (np.arange(3.0), 1.5, -3.0, 0.6)],
        generate=generate,
        mistakes={
            _("Every term changes its sign when it crosses the equals sign."): [
                lambda x1, w1, w2, b: (b + w1 * x1) / w2,
                lambda x1, w1, w2, b: (w1 * x1 - b) / w2,
            ],
            _("The bias must be divided by w₂ too."): lambda x1, w1, w2, b: -b - w1 * x1 / w2,
            _("Without the bias, the line always passes through the origin."): (
                lambda x1, w1, w2, b: -w1 * x1 / w2
            ),
        },
        hint=_("On the boundary, b + w₁x₁ + w₂x₂ = 0. Solve that for x₂ on paper."),
        worked=_("From b + w₁x₁ + w₂x₂ = 0 comes w₂x₂ = −b − w₁x₁. The bias had kept its sign."),
    )
