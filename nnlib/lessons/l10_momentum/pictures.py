"""Pictures of momentum: a ravine, a dip on the way to a valley, and two runs compared."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.plots import landscape, style
from nnlib.plots.curves import curve, log_scale

PLAIN = style.MUTED  # the path without momentum, drawn for comparison


def ravine_floor(ax: Axes, error: Callable[[Array, Array], Array]) -> None:
    """Draw a long, narrow valley whose lowest point is the origin, to the same scale both ways."""
    levels = [0.5 * reach**2 for reach in (1, 2.5, 4.5, 6.5, 8.5, 10.5, 12.5, 14.5)]
    landscape.contours(ax, error, (-10.4, 4.2), (-2, 2), levels=levels, lowest=(0, 0))
    ax.set(aspect="equal", yticks=[-2, 0, 2])


def finish_line(ax: Axes, steps: int, goal: float, target: int) -> None:
    """Prepare a panel for the error at each step, with the goal and the step to beat."""
    log_scale(ax)
    ax.set(xlim=(0, steps), ylim=(goal / 100, 2e4), yticks=[goal, 1, 100])
    ax.set(xlabel=_("step"), ylabel=_("error E"))
    ax.axhspan(goal / 100, goal, color=style.HIGHLIGHT, alpha=0.55, linewidth=0)
    ax.text(1, goal / 10, _("goal"), va="center")
    ax.axvline(target, color=style.INK, linestyle=":", linewidth=1.4)
    ax.text(target + 1, 1.5e4, _("to beat"), va="top")
    _key(ax, "upper right", columns=2)


def ravine_run(axes: Sequence[Axes], path: Array, errors: Array, *, plain: bool = False) -> None:
    """Draw one descent: its path, and its error at each step."""
    colour, width = (PLAIN, 1.1) if plain else (style.MODEL, 2.0)
    landscape.path(axes[0], path, colour, dots=not plain, linewidth=width)
    axes[1].plot(np.clip(errors, 1e-30, 1e30), color=colour, linewidth=width + 0.3)


def hillside(axes: Sequence[Axes], error: Callable[[Array], Array], dip: float, steps: int) -> None:
    """Draw an error curve with a dip, and beside it a panel for the weight at each step."""
    w = np.linspace(-6.8, 6.8, 300)
    axes[0].fill_between(w, error(w), -1, color=style.FAINT, alpha=0.5, linewidth=0)
    axes[0].plot(w, error(w), color=style.INK, linewidth=1.6)
    axes[0].set(xlim=w[[0, -1]], ylim=(-1, 7), xlabel=_("weight w"), ylabel=_("error E"))
    axes[1].set(xlim=(0, steps), ylim=w[[0, -1]], xlabel=_("step"), ylabel=_("weight w"))
    for place, name in [(dip, _("dip")), (0.0, _("valley"))]:
        axes[0].text(place, float(error(np.array(place))) - 0.8, name, ha="center")
        axes[1].axhspan(place - 0.4, place + 0.4, color=style.FAINT, alpha=0.5, linewidth=0)
    axes[1].set_yticks([-6, dip, 0, 3, 6], ["−6", _("dip"), _("valley"), "3", "6"])
    _key(axes[0], "upper center", columns=1)


def ball(axes: Sequence[Axes], path: Array, errors: Array, *, plain: bool = False) -> None:
    """Draw where a weight has been on the hillside, and where it is now."""
    colour, width = (PLAIN, 1.4) if plain else (style.MODEL, 2.3)
    if not plain:
        axes[0].plot(path, errors, "o", color=colour, markersize=5, alpha=0.3, markeredgewidth=0)
    size = 11 if plain else 16
    axes[0].plot(path[-1], errors[-1], "o", color=colour, markersize=size, markeredgecolor="white")
    axes[1].plot(path, color=colour, linewidth=width)


def rival_curve(ax: Axes, errors: Array, changes: Sequence[int], colour: str) -> None:
    """Draw a run's error from epoch 0, with a diamond wherever its settings were changed."""
    curve(ax, errors, 0, color=colour, linewidth=2)
    marked = list(changes)
    ax.plot(marked, errors[marked], "D", color=colour, markersize=7, markeredgecolor="white")


def _key(ax: Axes, place: Any, columns: int) -> None:
    ax.plot([], color=style.MODEL, label=_("your η and μ"))
    ax.plot([], color=PLAIN, linewidth=1.4, label=_("no momentum"))
    ax.legend(loc=place, ncols=columns, borderaxespad=0, labelspacing=0.2, borderpad=0.2)
