"""Lesson 03: three hidden units add up to a curve."""

import numpy as np
from matplotlib.axes import Axes

import nnlib as nn
from nnlib._base.language import _
from nnlib.labs import Lab, Readout, choice, slider
from nnlib.lessons.l03_multilayer import pictures

X = np.linspace(-3, 3, 121)
TARGETS = {  # each with the gap to beat
    "shelf": (np.clip(X + 1, 0, 1.5), 0.05),
    "tent": (np.maximum(0, 1.5 - np.abs(X)), 0.05),
    "hill": (1.5 * np.exp(-(X**2)), 0.15),
}
INPUT_WEIGHT = {"relu": 1.0, "logistic": 4.0, "identity": 1.0}


def hidden_sum() -> Lab:
    """Place three hidden units and weigh their outputs, until the sum matches a target."""

    def background(axes: list[Axes], target: str) -> None:
        pictures.sum_axes(axes, X, TARGETS[target][0])

    def draw(
        axes: list[Axes],
        target: str,
        function: str,
        c1: float,
        c2: float,
        c3: float,
        w1: float,
        w2: float,
        w3: float,
    ) -> Readout:
        net, steepness = nn.mlp([1, 3, 1], hidden=function), INPUT_WEIGHT[function]
        places, weights = np.array([c1, c2, c3]), np.array([w1, w2, w3])
        net.parameters = np.r_[[steepness] * 3, -steepness * places, weights, 0]
        _x, _u, z, _sum, y = net.values(X[:, None])
        pictures.shares_and_sum(axes, X, z * weights, y)
        wanted, goal = TARGETS[target]
        gap = float(np.abs(y[:, 0] - wanted).max())
        words = (
            _("The largest gap is {gap:.2f}. That is a match.")
            if round(gap, 2) < goal
            else _("The largest gap is {gap:.2f}. Get it under {goal}.")
        )
        return Readout(words.format(gap=gap, goal=goal), gap=gap, goal=goal)

    functions = {_("ReLU"): "relu", _("logistic"): "logistic", _("identity"): "identity"}
    return Lab(
        draw,
        panels=2,
        columns=4,
        background=background,
        target=choice(
            _("target curve"), {_("shelf"): "shelf", _("tent"): "tent", _("hill"): "hill"}
        ),
        c1=slider(_("place c₁"), -3, 3, -2.0, 0.1),
        c2=slider(_("place c₂"), -3, 3, 0.0, 0.1),
        c3=slider(_("place c₃"), -3, 3, 1.5, 0.1),
        function=choice(_("function f"), functions),
        w1=slider(_("weight w₁"), -3, 3, 0.6, 0.1),
        w2=slider(_("weight w₂"), -3, 3, -1.2, 0.1),
        w3=slider(_("weight w₃"), -3, 3, 1.0, 0.1),
    )
