"""The error as a landscape over two weights, and paths across it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.plots import style
from nnlib.plots.input_plane import Limits

# Distances from the centre of the picture, in half-widths:
AWAY = 4  # steps that begin and end beyond this are left out, since they would only hatch the map
FAR = 1000  # a point beyond this is drawn here, in its own direction


def contours(
    ax: Axes,
    error: Callable[[Array, Array], ArrayLike],
    xlim: Limits,
    ylim: Limits,
    *,
    levels: int | Sequence[float] = 12,
    names: Sequence[str] = ("$w_1$", "$w_2$"),
    lowest: ArrayLike | None = None,
    steps: int = 120,
) -> None:
    """Draw a contour map of `error(w1, w2)`, white where it is low. It fixes the panel's limits.

    `error` gets two arrays of one shape. A count of `levels` is spaced so that the rings of a
    bowl are evenly apart. `lowest` marks one or more points (w₁, w₂) with a cross.
    """
    w1, w2 = np.meshgrid(np.linspace(*xlim, steps), np.linspace(*ylim, steps))
    heights = np.asarray(error(w1, w2), dtype=float)
    if heights.shape != w1.shape:
        raise ValueError(
            _(
                "error(w1, w2) gets two arrays, and must return one error for each pair of "
                "weights. If it takes only single numbers, pass np.vectorize(error)."
            )
        )
    heights = np.ma.masked_invalid(heights)
    low, span = heights.min(), np.ma.ptp(heights) or 1.0
    if isinstance(levels, int):
        edges = low + span * np.linspace(0, 1, levels + 2)[1:-1] ** 2
    else:
        edges = np.asarray(levels, dtype=float)
    shades = style.HEIGHTS(np.linspace(0, 0.8, len(edges) + 1))
    ax.contourf(w1, w2, heights, edges, colors=shades, extend="both", zorder=0)
    ax.contour(
        w1, w2, heights, edges, colors=style.MUTED, linewidths=0.5, linestyles="-", zorder=0.1
    )
    if lowest is not None:
        ax.plot(*np.reshape(lowest, (-1, 2)).T, "+", color=style.INK, markersize=13, mew=1.8)
    ax.set(xlim=xlim, ylim=ylim, xlabel=names[0], ylabel=names[1])
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))


def path(
    ax: Axes,
    points: ArrayLike,
    colour: str = style.MODEL,
    label: str | None = None,
    *,
    dots: bool = True,
    **look: Any,
) -> None:
    """Join rows (w₁, w₂), from a ring at the start to a disc at the present point.

    Set the panel's limits first: the path never moves them. It ends where its numbers overflow,
    and a present point outside the picture becomes an arrowhead on the edge, pointing at it.
    """
    rows = np.asarray(points, dtype=float)
    if rows.ndim != 2 or rows.shape[1] != 2:
        message = _("A path needs a row (w₁, w₂) for each step, not an array of shape {shape}.")
        raise ValueError(message.format(shape=rows.shape))
    rows = rows[np.logical_and.accumulate((np.abs(rows) < 1e300).all(axis=1))]
    if not len(rows):
        return
    corners = np.column_stack([ax.get_xlim(), ax.get_ylim()])
    centre, half = corners.mean(axis=0), (corners[1] - corners[0]) / 2
    offsets = (rows - centre) / half
    reach = np.abs(offsets).max(axis=1, keepdims=True)  # 1 on the edge of the picture
    rows = centre + half * offsets / np.maximum(1, reach / FAR)
    beside_a_near_point = np.convolve(reach[:, 0] <= AWAY, np.ones(3))[1:-1] > 0
    joined = np.where(beside_a_near_point[:, None], rows, np.nan)

    shared: dict[str, Any] = {"color": colour, "scalex": False, "scaley": False, "zorder": 3}
    look = {"linewidth": 1.7, "marker": "o" if dots else "", "markersize": 3.5} | look
    ax.plot(*joined.T, label=label, **shared | look)
    shared |= {"clip_on": False, "in_layout": False}  # a marker on the edge stays whole
    if reach[0, 0] <= 1:
        ax.plot(*rows[0], "o", markersize=9, markerfacecolor="white", markeredgewidth=2, **shared)
    if reach[-1, 0] <= 1:
        ax.plot(*rows[-1], "o", markersize=11, markeredgecolor="white", **shared)
    else:
        across, up = offsets[-1] / reach[-1]
        head = "<>"[int(across > 0)] if abs(across) > abs(up) else "v^"[int(up > 0)]
        edge = centre + 0.95 * half * (across, up)
        ax.plot(*edge, head, markersize=13, markeredgecolor="white", **shared)
