"""The exercises of lesson 06: gradient descent."""

import numpy as np

import nnlib as nn
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.exercises.by_hand import ByHand
from nnlib.exercises.catalogue import declare
from nnlib.exercises.functions import Arguments, FindTheBug, Write
from nnlib.exercises.inputs import Draw, arrays
from nnlib.exercises.targets import Reach


@declare("6.1")
def rule() -> Write:
    def downhill(w: Array, slope: Array, eta: float) -> Array:
        return w - eta * slope

    def generate(draw: Draw) -> Arguments:
        shape = draw.shape()
        return draw.numbers(*shape), draw.numbers(*shape), draw.rate()

    return Write(
        title=_("The rule"),
        solution=downhill,
        inputs=[(1.0, -4.0, 0.1), (*arrays(3, 3), 0.5), (*arrays((2, 3), (2, 3)), 0.03)],
        generate=generate,
        mistakes={
            _("The sign is flipped: this climbs the hill."): lambda w, g, eta: w + eta * g,
            _("The learning rate is missing."): lambda w, g, eta: w - g,
            _("That is only the step. Return the place that it leads to."): [
                lambda w, g, eta: -eta * g,
                lambda w, g, eta: eta * g,
            ],
            _("The rate should scale the slope alone."): lambda w, g, eta: eta * (w - g),
        },
        hint=_("Where the slope is positive, should w grow or shrink?"),
        worked=_("Move against the slope, by η times its size. NumPy does so for every entry."),
    )


@declare("6.2")
def one_step() -> ByHand:
    x, d, w, eta = np.array([1, 2]), np.array([3, 5]), 1, 0.1
    miss = w * x - d
    slope = np.mean(miss * x)
    return ByHand(
        title=_("One step by hand"),
        solution={"slope": slope, "new_w": w - eta * slope},
        mistakes={
            _("That is the sum over the records. This lesson takes their mean."): {
                "slope": 2 * slope
            },
            _("Each miss must be multiplied by its input."): {"slope": np.mean(miss)},
            _("The sign is flipped. A miss is y − d, not d − y."): {"slope": -slope},
            _("That is the error itself, not its slope."): {"slope": np.mean(miss**2) / 2},
            _("The sign is flipped: this climbs the hill."): {"new_w": w + eta * slope},
            _("The learning rate is missing."): {"new_w": w - slope},
        },
        hint=_("Find both outputs, then both misses, then the mean of miss times input."),
        worked=_(
            "The outputs are 1 and 2, so the misses are −2 and −3. The slope is "
            "(−2·1 − 3·2) / 2 = −4, and w becomes 1 − 0.1·(−4) = 1.4."
        ),
    )


@declare("6.3")
def four_steps() -> Reach:
    def shortfall(lab: "nn.labs.Lab") -> str | None:
        w = round(lab.results["w"], 3)
        if w < 2.99:
            return _("The run is still on its way: its steps are too short.")
        if w > 3.01:
            return _("The run overshoots, and is swinging about the bottom.")
        return None

    return Reach(
        title=_("Tuned in four steps"),
        lab=lambda: nn.labs.descent("wave"),
        fixed={"start": 2.0},
        solution={"learning_rate": 0.65},
        steps=4,
        shortfall=shortfall,
        hint=_("Press Step four times, and then drag the rate. The whole path follows."),
        worked=_(
            "Near w = 3 the curvature is about 1.6, and a rate of 1 ÷ curvature closes the gap "
            "at once. Rates from 0.55 to 0.85 are near enough to that."
        ),
    )


@declare("6.4")
def too_soon() -> FindTheBug:
    def line_step(w: float, b: float, x: Array, d: Array, eta: float) -> tuple[float, float]:
        miss = w * x + b - d
        return w - eta * np.mean(miss * x), b - eta * np.mean(miss)

    def bug(w: float, b: float, x: Array, d: Array, eta: float) -> tuple[float, float]:
        w = w - eta * np.mean((w * x + b - d) * x)
        b = b - eta * np.mean(w * x + b - d)
        return w, b

    def bias_first(w: float, b: float, x: Array, d: Array, eta: float) -> tuple[float, float]:
        b = line_step(w, b, x, d, eta)[1]
        return line_step(w, b, x, d, eta)[0], b

    def generate(draw: Draw) -> Arguments:
        records = draw.records()
        x, d = draw.numbers(records), draw.numbers(records)
        return draw.numbers(), draw.numbers(), x, d, draw.rate()

    return FindTheBug(
        title=_("Two right slopes, one wrong step"),
        solution=line_step,
        bug=bug,
        inputs=[
            (1.0, 0.0, np.array([1.0, 2.0]), np.array([3.0, 5.0]), 0.1),
            (-1.0, 0.5, np.arange(4.0), *arrays(4), 0.2),
            (0.5, 2.0, *arrays(5, 5), 0.5),
        ],
        generate=generate,
        mistakes={
            _("Now it is the slope for w that is measured after b has moved."): bias_first,
            _("That is the sum over the records. This lesson takes their mean."): (
                lambda w, b, x, d, eta: line_step(w, b, x, d, eta * len(x))
            ),
        },
        hint=_("Which value of w is used in the slope for b?"),
        worked=_("The slope for b was taken after w had moved. Find every slope, and then move."),
    )


@declare("6.5")
def bent_model() -> Write:
    def unit_slope(w: float, x: Array, d: Array) -> float:
        y = np.tanh(w * x)
        return np.mean((y - d) * (1 - y**2) * x)

    def generate(draw: Draw) -> Arguments:
        records = draw.records()
        x, d = draw.numbers(records, most=15), draw.numbers(records, most=15)
        return draw.numbers(most=15), x, d

    return Write(
        title=_("The slope through a tanh"),
        solution=unit_slope,
        inputs=[
            (0.5, np.array([1.0, 2.0]), np.array([0.0, -0.5])),
            (-0.4, *arrays(4, 4)),
            (1.2, *arrays(5, 5, seed=1)),
        ],
        generate=generate,
        mistakes={
            _("The slope f′ of the activation is missing from the chain."): (
                lambda w, x, d: np.mean((np.tanh(w * x) - d) * x)
            ),
            _("The last link is missing: how fast the sum w·x changes with w."): (
                lambda w, x, d: np.mean((np.tanh(w * x) - d) * nn.tanh.derivative(w * x))
            ),
            _("That is the sum over the records. This lesson takes their mean."): (
                lambda w, x, d: len(x) * unit_slope(w, x, d)
            ),
            _("The sign is flipped. A miss is y − d, not d − y."): (
                lambda w, x, d: -unit_slope(w, x, d)
            ),
            _("Twice too large: the ½ in the error was forgotten."): (
                lambda w, x, d: 2 * unit_slope(w, x, d)
            ),
        },
        hint=_("Follow the wave's slope in this lesson, with the slope of tanh for the cosine."),
        worked=_("The chain has three links: the miss y − d, the slope 1 − y², and the input x."),
    )
