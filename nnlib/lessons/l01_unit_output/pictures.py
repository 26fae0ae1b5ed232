"""Pictures of one unit and of one layer: figures 2-1 and 2-2, and the line that a unit draws."""

import numpy as np
from matplotlib.axes import Axes

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.plots import style
from nnlib.plots.diagram import Diagram
from nnlib.plots.input_plane import plane, points, regions
from nnlib.plots.notation import number, symbol


def layer_symbols(ax: Axes, inputs: int, units: int) -> None:
    """Draw a layer with its symbols. Only the weights of the first unit are named."""
    diagram = _frame(ax, inputs, units)
    diagram.links(2, alpha=0.45 if units > 1 else 1)
    diagram.units(1, [f"$x_{i}$" for i in range(1, inputs + 1)] + ["1"], size=15)
    diagram.units(2, [f"$u_{j}$" for j in range(1, units + 1)], size=15)
    if units > 1:
        diagram.light([(2, 1, i) for i in range(1, inputs + 2)])
    for i, name in enumerate([f"$w_{{1{i}}}$" for i in range(1, inputs + 1)] + ["$b_1$"], 1):
        diagram.label_link(2, 1, i, name, at=0.42 if units == 1 else 0.21, fontsize=14)
    for j in range(1, units + 1):
        _output(diagram, j, f"$z_{j} = f(u_{j})$", size=15)


def unit_with_numbers(ax: Axes, x: Array, w: Array, b: float, u: float, z: float) -> None:
    """Draw one unit at work on one record."""
    diagram = _frame(ax, len(x), 1)
    diagram.links(2, np.append(w, b))
    diagram.units(1, [f"{value:g}" for value in x] + ["1"], size=14)
    diagram.units(2, [number(u, 1)], size=13)
    diagram.beside(2, 1, "u", fontsize=14)
    for i, weight in enumerate(w, 1):
        diagram.beside(1, i, symbol("x", i), "left", fontsize=14)
        diagram.label_link(2, 1, i, f"{symbol('w', i)} = {number(weight, 1)}", at=0.47)
    diagram.label_link(2, 1, len(x) + 1, f"b = {number(b, 1)}", at=0.47)
    _output(diagram, 1, f"z = {z:g}", size=14)


def gate_plane(ax: Axes) -> None:
    """Label a panel for a gate's four records."""
    plane(ax, (-0.6, 1.6))
    ax.set(xticks=[0, 1], yticks=[0, 1])


def dividing_line(ax: Axes, w: Array, b: float) -> None:
    """Colour the plane by a perceptron's answer, and point the weight vector away from its line."""
    regions(ax, lambda x: 0.5 + (x @ w + b - 1e-9), hard=True, steps=2)
    if length := np.hypot(*w):
        middle = np.array([0.5, 0.5])
        foot = middle - w * (middle @ w + b) / length**2
        arrow = {"arrowstyle": "-|>", "color": style.INK, "linewidth": 1.8, "shrinkA": 0}
        if np.abs(foot - middle).max() < 1.1:
            ax.annotate("", foot + 0.32 * w / length, foot, arrowprops=arrow)
        elif abs(middle @ w + b) > 1.1 * np.abs(w).sum():
            ax.text(0.5, 0.5, _("the line is out of view"), ha="center", va="center")


def gate_records(ax: Axes, x: Array, d: Array, wrong: Array, chosen: int) -> None:
    """Mark a gate's four records with their targets, ringing those that the unit gets wrong."""
    ax.plot(*x[chosen], "o", markersize=40, color=style.HIGHLIGHT)
    ring = {"markerfacecolor": "none", "markeredgecolor": style.GRADIENT, "markeredgewidth": 2.5}
    ax.plot(*x[wrong].T, "o", markersize=33, **ring)  # type: ignore[arg-type]
    points(ax, x, d, size=22)
    for place, target in zip(x, d, strict=True):
        colour = "white" if target else style.INK
        ax.text(
            place[0],
            place[1],
            str(target),
            ha="center",
            va="center_baseline",
            color=colour,
            weight="bold",
        )
    ax.set_title(_("blue side: z = 1;  ringed: wrong"))


def _frame(ax: Axes, inputs: int, units: int) -> Diagram:
    """Make room for the inputs, the constant 1 that carries the bias, and the outputs."""
    diagram = Diagram(ax, [inputs + 1, units], diameter=min(44, 175 / (inputs + 1)))
    ax.set_xlim(0.68, 2.85)
    return diagram


def _output(diagram: Diagram, j: int, text: str, size: float) -> None:
    arrow = {"arrowstyle": "<|-", "color": style.INK, "shrinkB": diagram.diameter / 2}
    start = diagram.place(2, j)
    diagram.ax.annotate(
        text,
        tuple(start),
        (start[0] + 0.38, start[1]),
        va="center",
        fontsize=size,
        arrowprops=arrow | {"relpos": (0, 0.5)},
    )
