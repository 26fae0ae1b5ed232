"""Pictures of activation functions and their slopes: figure 2-3, maxout and softmax."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MultipleLocator

from nnlib import activations
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.activations import Activation
from nnlib.plots import style
from nnlib.plots.notation import number, symbol


def graph(ax: Axes, f: Callable[[Array], Array], **look: Any) -> None:
    """Draw f across the panel, with a break at 0 so that a jump there is not joined up."""
    low, high = ax.get_xlim()
    left, right = np.linspace(low, 0, 80), np.linspace(1e-9, high, 80)
    ax.plot(np.r_[left, np.nan, right], np.r_[f(left), np.nan, f(right)], **look)


def frame(ax: Axes, reach: float, limits: tuple[float, float], ylabel: str = "") -> None:
    """Prepare a panel for sums from −reach to reach, with faint lines through the origin."""
    ax.set(xlim=(-reach, reach), ylim=limits, xlabel=_("sum u"), ylabel=ylabel)
    ax.xaxis.set_major_locator(MultipleLocator(2))
    ax.axhline(0, color=style.FAINT, linewidth=1, zorder=0)
    ax.axvline(0, color=style.FAINT, linewidth=1, zorder=0)


def function_and_slope(ax: Axes, f: Activation) -> None:
    """Draw f as a solid line and its slope as a dashed one."""
    graph(ax, f.forward, color=style.MODEL)
    graph(ax, f.derivative, color=style.GRADIENT, linestyle="--", linewidth=1.8)


def common_functions(axes: Sequence[Axes]) -> None:
    """Draw figure 2-3: the common activation functions on one panel, their slopes on another."""
    functions = [
        (_("logistic"), activations.logistic, "-"),
        (_("tanh"), activations.tanh, "--"),
        (_("ReLU"), activations.relu, "-"),
        (_("leaky ReLU"), activations.LeakyReLU(0.1), ":"),
    ]
    colours = [*style.SERIES[:2], style.SERIES[3], style.SERIES[4]]
    frame(axes[0], 4, (-1.2, 2.6), _("output f(u)"))
    frame(axes[1], 4, (-0.05, 1.1), _("slope f′(u)"))
    for (name, f, dashes), colour in zip(functions, colours, strict=True):
        graph(axes[0], f, color=colour, linestyle=dashes, label=name)
        graph(axes[1], f.derivative, color=colour, linestyle=dashes)
    axes[0].legend(loc="upper left", borderaxespad=0.2)


def maxout_pieces(ax: Axes, w: Sequence[float], b: Sequence[float]) -> None:
    """Draw the lines u = w·x + b, one for each pair, and the maxout unit that follows their top."""
    x = np.linspace(-2, 2, 201)[:, None]
    u = x * w + b
    ax.plot(x, u, color=style.MUTED, linewidth=1.1, linestyle="--")
    ax.plot(x, activations.Maxout(len(w))(u), color=style.MODEL, linewidth=3)
    ax.set(xlim=(-2, 2), ylim=(-1.5, 2.5), xlabel=_("input x"))


def bar_axes(ax: Axes, letter: str, count: int, limits: tuple[float, float], title: str) -> None:
    """Prepare a panel for one bar per unit, named by `letter` and its number."""
    units = range(1, count + 1)
    ax.set(xlim=(0.4, count + 0.6), ylim=limits)
    ax.set_title(title, loc="left")
    ax.locator_params("y", nbins=5)
    ax.set_xticks(units, [symbol(letter, k) for k in units], fontsize=15)
    ax.axhline(0, color=style.MUTED, linewidth=1)


def bars(ax: Axes, heights: Array, digits: int) -> None:
    """Draw a bar for each unit in the colour of its class, with its value above it."""
    gap = 0.015 * np.ptp(ax.get_ylim())
    for k, (height, colour) in enumerate(zip(heights, style.CLASSES, strict=False), 1):
        ax.plot([k, k], [0, height], color=colour, linewidth=52, solid_capstyle="butt")
        ax.text(k, max(height, 0) + gap, number(height, digits), ha="center", va="bottom", size=13)
