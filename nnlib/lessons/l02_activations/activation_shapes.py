"""Lesson 02: the activation functions that have a number of their own."""

from matplotlib.axes import Axes

import nnlib as nn
from nnlib._base.language import _
from nnlib.labs import Lab, Readout, slider
from nnlib.lessons.l02_activations import pictures
from nnlib.plots.notation import number


def activation_shapes() -> Lab:
    """Change the shape of the leaky ReLU, the linear function and the exponential."""

    def background(axes: list[Axes]) -> None:
        for ax, title in zip(axes, [_("leaky ReLU"), _("linear"), _("exponential")], strict=True):
            pictures.frame(ax, 3, (-3, 4))
            ax.set_title(title, loc="left")
        axes[0].set_ylabel(_("f(u) solid,  f′(u) dashed"))

    def draw(axes: list[Axes], a: float, b_linear: float, b_exponential: float) -> Readout:
        functions = [nn.LeakyReLU(a), nn.Linear(b_linear), nn.Exponential(b_exponential)]
        for ax, f in zip(axes, functions, strict=True):
            pictures.function_and_slope(ax, f)
        names = "leaky", "linear", "exponential"
        outputs = {name: float(f(-2)) for name, f in zip(names, functions, strict=True)}
        words = _("At u = −2 the three give {leaky}, {linear} and {exponential}.")
        return Readout(words.format(**{name: number(z) for name, z in outputs.items()}), **outputs)

    return Lab(
        draw,
        panels=3,
        size=(8.3, 3.2),
        background=background,
        a=slider(_("leak a"), -1, 1, 0.25, 0.01),
        b_linear=slider(_("b in b·u"), -2, 2, 0.5, 0.1),
        b_exponential=slider(_("b in exp(b·u)"), -2, 2, 0.5, 0.1),
    )
