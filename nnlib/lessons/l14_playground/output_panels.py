"""The right of the playground's picture: the network's answer, and its error curves."""

from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.plots import input_plane, style
from nnlib.plots.curves import axis_length
from nnlib.plots.input_plane import LIMITS, Function

PINNED = style.SERIES[1]
DASHES = (0, (3, 1.5))


def frames(result: Axes, curves: Axes) -> None:
    """Prepare both panels. An axis has its name between its end ticks, to save room."""
    result.set(xlim=LIMITS, ylim=LIMITS, xticks=[-1, 1], yticks=[-1, 1])
    result.spines[:].set_visible(True)
    curves.spines["left"].set_visible(False)
    curves.spines["right"].set_visible(True)
    for ax, across, up in ((result, "x₁", "x₂"), (curves, _("epoch"), _("error"))):
        ax.yaxis.tick_right()
        ax.tick_params(labelsize=11, length=3, pad=2)
        look: dict[str, Any] = {"xycoords": "axes fraction", "textcoords": "offset points"}
        ax.annotate(across, (0.5, 0), (0, -5), ha="center", va="top", size=11, **look)
        turn = 90 if ax is curves else 0
        ax.annotate(up, (1, 0.5), (5, 0), va="center", size=11, rotation=turn, **look)


def answer(ax: Axes, f: Function, *, quantity: bool, hard: bool) -> None:
    """Colour the plane by the class or the quantity that `f` gives. `hard` shows only its sign."""
    if not quantity:
        input_plane.regions(ax, f, hard=hard)
    elif hard:
        input_plane.regions(ax, lambda x: 0.5 + f(x), hard=True)
    else:
        top = max(1.0, float(np.abs(f(input_plane.grid(steps=12))).max()) / 2)
        input_plane.signed_surface(ax, f, top=top)


def records(ax: Axes, x: Array, d: Array, *, held_out: bool = False) -> None:
    """Mark records by their class or, if d is a column, by their quantity."""
    if d.ndim == 1:
        input_plane.points(ax, x, d, size=4.6, held_out=held_out)
    else:
        colours = style.SIGNED(0.5 + 0.45 * d[:, 0])
        edge, width = (style.INK, 1.1) if held_out else (style.MUTED, 0.3)
        ax.scatter(x[:, 0], x[:, 1], 20, colours, edgecolors=edge, linewidths=width, zorder=3)


def pinned_boundary(ax: Axes, f: Function, *, quantity: bool, steps: int = 60) -> None:
    """Draw in dashes where another network changes its class, or the sign of its quantity."""
    y = f(input_plane.grid(steps=steps)).reshape(steps, steps, -1)
    if y.shape[-1] == 1:
        leads = [y[..., 0] - (0 if quantity else 0.5)]
    else:
        leads = input_plane.class_leads(y)
    along = np.linspace(*LIMITS, steps)
    borders = (contour_generator(along, along, lead, line_type="Separate") for lead in leads)
    lines: Any = [line for border in borders for line in border.lines(0.0)]
    dashed = LineCollection(lines, colors=PINNED, linewidths=2, linestyles=[DASHES], zorder=4)
    ax.add_collection(dashed, autolim=False)


def error_curves(ax: Axes, errors: Array, epoch: int, pinned: Array | None = None) -> None:
    """Draw rows (epoch, training error, test error), and a cursor if `epoch` is not the last."""
    both = errors if pinned is None else np.vstack([errors, pinned])
    length = axis_length(both[:, 0].max(), least=100)
    first, later = both[both[:, 0] == 0, 1:], both[both[:, 0] > 0, 1:]
    top = _round_up(min(later.max(), 5 * first.max()) if later.size else first.max())
    if (ax.get_xlim(), ax.get_ylim()) != ((0, length), (0, top)):
        ax.set(xlim=(0, length), ylim=(0, top))
        ax.set_xticks([0, length], ["0", f"{length:,}"])
        ax.get_xticklabels()[-1].set_horizontalalignment("right")
        ax.set_yticks([0, top], ["0", f"{top:g}"])
    runs = ((pinned, PINNED, DASHES, 1.4), (errors, style.MODEL, "-", 1.8))
    for rows, training, dashes, width in runs:
        if rows is not None:
            for column, colour in ((2, style.VALIDATION), (1, training)):
                values = np.minimum(rows[:, column], 2 * top)
                ax.plot(rows[:, 0], values, color=colour, linestyle=dashes, linewidth=width)
    if epoch < errors[-1, 0]:
        ax.fill([epoch, length, length, epoch], [0, 0, top, top], "white", alpha=0.65, zorder=2.2)
        ax.plot([epoch, epoch], [0, top], color=style.INK, linewidth=1.2, zorder=2.3)


def _round_up(value: float) -> float:
    """Return the first of 0.1, 0.2, 0.5, 1, … 500 that is not below `value`, or else 500."""
    tops = [m * 10**power / 10 for power in range(4) for m in (1, 2, 5)]
    return next((top for top in tops if top >= value), tops[-1])
