"""Lesson 06: steps downhill along one weight."""

import numpy as np
from matplotlib.axes import Axes

from nnlib._base import checks
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.activations import Activation, identity, tanh
from nnlib.labs import Lab, Readout, choice, slider
from nnlib.labs.counting import Counting, Place
from nnlib.lessons.l06_gradient_descent import pictures
from nnlib.lessons.l06_gradient_descent.one_unit import OneUnit
from nnlib.plots.notation import factor, number

STEPS = 30
WEIGHTS = np.linspace(-1, 7, 321)
INPUTS = np.linspace(0, 3.2, 120)


class Sine(Activation):
    """f(u) = sin(u): of no use in a network, but its error has several valleys."""

    name = "sine"

    def forward(self, u: Array) -> Array:
        return np.sin(u)

    def slope(self, u: Array, z: Array) -> Array:
        return np.cos(u)


def descent(model: str = "line", learning_rate: float = 0.05, start: float = 1.0) -> Lab:
    """Fit y = f(w·x) by gradient descent. The `model` is "line", "wave" or "tanh"."""
    x = np.linspace(0.25, 3, 12)
    units = {
        "line": OneUnit(identity, [1, 3], [3, 9]),
        "wave": OneUnit(Sine(), x, np.sin(3 * x)),
        "tanh": OneUnit(tanh, [1, 2, 3], np.tanh([0.2, 0.4, 0.6])),
    }
    checks.named(model, units, _("a model of this lab"))

    def background(axes: list[Axes], model: str) -> None:
        unit = units[model]
        heights = (-3, 15) if model == "line" else (-1.2, 1.2)
        pictures.error_curve(axes[0], WEIGHTS, unit.error(WEIGHTS))
        pictures.records(axes[1], unit.x, unit.d, (0, INPUTS[-1]), heights)

    def draw(
        axes: list[Axes], run: Place, model: str, learning_rate: float, start: float
    ) -> Readout:
        unit, now = units[model], run.taken
        places, gradients = unit.descend((start, 0), learning_rate, now + 1, bias=False)
        w, slope, errors = places[:, 0], gradients[now, 0], unit.error(places[:-1, 0])
        pictures.steps(axes[0], w[:-1], errors)
        pictures.next_step(axes[0], w[now], errors[now], slope, w[-1])
        curve, y = (unit.outputs(places[now], inputs) for inputs in (INPUTS, unit.x))
        pictures.fit(axes[1], INPUTS, curve, unit.x, y, unit.d)

        here = _("Step {step}:   w = {w},   E = {error},   slope = {slope}").format(
            step=now, w=number(w[now], 3), error=number(errors[now], 3), slope=number(slope, 3)
        )
        rule = f"{number(w[now], 3)} − {number(learning_rate)} · {factor(slope, 3)}"
        then = _("Next:   w ← {rule} ≈ {new}").format(rule=rule, new=number(w[-1], 3))
        return Readout(
            f"{here}\n{then}", step=now, w=w[now], error=errors[now], slope=slope, next_w=w[-1]
        )

    models = {_("line: y = w·x"): "line", _("wave: y = sin(w·x)"): "wave"}
    return Lab(
        draw,
        panels=(1.6, 1),
        background=background,
        player=Counting(STEPS, pace=3, preview=STEPS),
        model=choice(_("model"), models | {_("unit: y = tanh(w·x)"): "tanh"}, model),
        learning_rate=slider(_("learning rate η"), 0.01, 1, learning_rate, 0.01),
        start=slider(_("starting weight"), -1, 7, start, 0.1),
    )
