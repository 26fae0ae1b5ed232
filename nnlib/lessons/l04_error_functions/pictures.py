"""Pictures of how well one unit fits its records: misses, their squares and their costs."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.plots import style
from nnlib.plots.input_plane import Limits, grid, points

HIGHEST_COST = 5.0


def marks_axes(ax: Axes) -> None:
    """Prepare a panel for marks against hours, to one scale so that squares look square."""
    ax.set(xlim=(0, 12), ylim=(0, 11), xticks=range(0, 13, 2), aspect="equal")
    ax.set(xlabel=_("hours of study x"), ylabel=_("mark"))
    ax.set_title(_("misses and their squares"), loc="left")


def passes_axes(ax: Axes) -> None:
    """Prepare a panel for the probability of passing against hours."""
    ax.set(xlim=(0, 10), ylim=(-0.07, 1.07), yticks=[0, 0.5, 1])
    ax.set(xlabel=_("hours of study x"), ylabel=_("probability of a pass, y"))
    ax.axhline(0.5, color=style.FAINT, linewidth=1, zorder=0)


def fit(ax: Axes, model: Callable[[Array], Array], x: Array, d: Array) -> None:
    """Draw a model's curve, and a red line from it to each target."""
    across = np.linspace(*ax.get_xlim(), 100)
    ends = np.column_stack([model(x), d, np.full(len(x), np.nan)])
    ax.plot(np.repeat(x, 3), ends.ravel(), color=style.GRADIENT, solid_capstyle="butt")
    ax.plot(across, model(across), color=style.MODEL)


def squares(ax: Axes, x: Array, y: Array, d: Array) -> None:
    """Mark the records, and draw on each miss the square that has it as a side."""
    far = x + d - y
    corners = np.array([[x, y], [x, d], [far, d], [far, y]]).transpose(2, 0, 1)
    shapes = PolyCollection(list(corners), facecolors=style.GRADIENT, alpha=0.18, linewidths=0)
    ax.add_collection(shapes, autolim=False)
    ax.plot(x, d, "o", color=style.INK, markersize=7)


def outcomes(ax: Axes, x: Array, d: Array) -> None:
    """Mark yes-or-no records at heights 1 and 0."""
    points(ax, np.column_stack([x, d]), d, size=11)


def error_map(ax: Axes, error: Callable[[float, float], float], w: Limits, b: Limits) -> None:
    """Draw the contours of a line's error over its weight and bias. Paler is lower."""
    steps, levels = 60, [0, 2.5, 5, 15, 50, 150, 500]
    rows = grid(w, b, steps)
    across, up = rows.T.reshape(2, steps, steps)
    heights = np.reshape([error(*row) for row in rows], (steps, steps))
    shades = style.HEIGHTS(np.linspace(0, 0.8, len(levels)))
    ax.contourf(across, up, heights, levels, colors=shades, extend="max")
    lines = ax.contour(across, up, heights, levels[1:], colors=style.MUTED, linewidths=0.6)
    ax.clabel(lines, levels[3:], fontsize=11, colors=style.INK)
    ax.set(xlim=w, ylim=b, xlabel=_("weight w"), ylabel=_("bias b"))
    ax.set_title(_("the error E of every line"), loc="left")


def cost_curve(ax: Axes) -> None:
    """Draw the cost −log p of giving the probability p to what happened."""
    p = np.exp(-np.linspace(0, HIGHEST_COST, 100))
    ax.plot(p, -np.log(p), color=style.MUTED, linewidth=1.5)
    ax.set(xlim=(-0.04, 1.04), ylim=(-0.2, HIGHEST_COST + 0.2), xticks=[0, 0.5, 1])
    ax.set(xlabel=_("probability p of what happened"), ylabel=_("cost −log p"))


def costs(ax: Axes, p: Array, d: Array) -> None:
    """Put each record on the cost curve. An arrowhead stands for those too costly to show."""
    cost = -np.log(p)
    shown = cost <= HIGHEST_COST
    ends = np.column_stack([0 * p, np.minimum(cost, HIGHEST_COST), np.nan * p])
    ax.plot(np.repeat(p, 3), ends.ravel(), color=style.GRADIENT, solid_capstyle="butt")
    if shown.any():
        points(ax, np.column_stack([p, cost])[shown], d[shown], size=10)
    if not shown.all():
        ax.plot(0, HIGHEST_COST, "^", color=style.GRADIENT, markersize=12)
        words = _("{count} off the chart").format(count=np.sum(~shown))
        ax.text(0.06, HIGHEST_COST, words, va="center", color=style.GRADIENT)
