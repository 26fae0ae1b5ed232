"""Pictures for preprocessing: how a column is spread, and what a unit makes of it."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, MaxNLocator
from numpy.typing import ArrayLike

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.plots import style
from nnlib.plots.curves import curve, log_scale

MISSES = (5, 500)  # per cent: the ends of the axis


def histogram(ax: Axes, values: ArrayLike, label: str) -> None:
    """Show how a column's values are spread."""
    ax.hist(np.asarray(values), 30, color=style.MUTED, edgecolor="white", linewidth=0.5)
    ax.set(xlabel=label, ylabel=_("records"))


def column_backdrop(ax: Axes, values: Array, label: str) -> None:
    """Set up a panel for a unit's output z, with a column's histogram along the bottom."""
    counts, edges = np.histogram(values, 24)
    ax.stairs(0.8 * counts / counts.max() - 1.1, edges, baseline=-1.1, fill=True, color=style.FAINT)
    ax.set(xlim=(edges[0], edges[-1]), ylim=(-1.1, 1.1), xlabel=label, yticks=[-1, 0, 1])
    ax.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_formatter(EngFormatter(sep=""))


def response(ax: Axes, values: Array, z: Array, pair: Array, pair_z: Array) -> None:
    """Draw a unit's output along a column, and mark the gap that it makes between two records."""
    ax.plot(values, z, color=style.MODEL)
    ax.plot(pair[[0, 1, 1]], pair_z[[0, 0, 1]], color=style.GRADIENT, lw=1.5)
    ax.plot(pair, pair_z, "o", ms=8, color=style.INK, clip_on=False)


def miss_backdrop(ax: Axes, epochs: int) -> None:
    """Set up a panel for the mean miss, as a percentage of the price, against the epoch."""
    log_scale(ax)
    ax.set(xlim=(0, epochs), ylim=MISSES, xlabel=_("epoch"), ylabel=_("mean miss, % of price"))
    ax.set_yticks([5, 10, 20, 50, 100, 200, 500])
    ax.grid(axis="y")


def miss_curve(ax: Axes, misses: list[float]) -> None:
    """Draw the mean miss from epoch 0 on."""
    curve(ax, np.clip(100 * np.array(misses), *MISSES), 0, color=style.VALIDATION)
