"""Lesson 02: slide along an activation function, and watch its slope."""

from matplotlib.axes import Axes

import nnlib as nn
from nnlib._base import checks
from nnlib._base.language import _
from nnlib.labs import Lab, Readout, choice, slider
from nnlib.lessons.l02_activations import pictures
from nnlib.plots import curves, style
from nnlib.plots.notation import number

FUNCTIONS: dict[str, tuple[nn.Activation, tuple[float, float]]] = {  # each with its limits
    "logistic": (nn.logistic, (-0.2, 1.2)),
    "tanh": (nn.tanh, (-1.4, 1.4)),
    "relu": (nn.relu, (-1.2, 6.5)),
    "leaky_relu": (nn.LeakyReLU(0.1), (-1.2, 6.5)),
    "step": (nn.step, (-0.2, 1.2)),
    "identity": (nn.identity, (-6.5, 6.5)),
    "exponential": (nn.Exponential(0.25), (-0.5, 5)),
}


def tangent(function: str = "logistic") -> Lab:
    """Move a point along f(u), with its tangent, and along f′(u) beside it."""
    names = [_("logistic"), _("tanh"), _("ReLU"), _("leaky ReLU, a = 0.1"), _("step function")]
    names += [_("identity"), _("exponential, b = 0.25")]
    checks.named(function, FUNCTIONS, _("a function of this lab"))

    def background(axes: list[Axes], function: str) -> None:
        f, limits = FUNCTIONS[function]
        pictures.frame(axes[0], 6.3, limits, _("output f(u)"))
        pictures.frame(axes[1], 6.3, (-0.06, 1.2), _("slope f′(u)"))
        pictures.graph(axes[0], f, color=style.MODEL)
        pictures.graph(axes[1], f.derivative, color=style.GRADIENT, linestyle="--")

    def draw(axes: list[Axes], function: str, u: float) -> Readout:
        f, u = FUNCTIONS[function][0], round(u, 9)
        z, slope = float(f(u)), float(f.derivative(u))
        curves.touch(axes[0], u, z, slope, reach=2)
        curves.dot(axes[1], u, slope, style.GRADIENT)
        values = f"f({number(u, 1)}) = {number(z, 4)},   f′({number(u, 1)}) = {number(slope, 4)}"
        change = float(f(u + 0.1)) - z
        if u == 0 and function in ("step", "relu", "leaky_relu"):
            words = _("There is no tangent at 0. We use the slope on the left.")
        else:
            words = _("Raise u by 0.1, and the output rises by {change}.")
        words = values + "\n" + words.format(change=number(change, 4))
        return Readout(words, z=z, slope=slope, change=change)

    return Lab(
        draw,
        panels=2,
        background=background,
        function=choice(_("function f"), dict(zip(names, FUNCTIONS, strict=True)), function),
        u=slider(_("sum u"), -6, 6, 1.0, 0.1),
    )
