"""Pictures of gradient descent: steps along an error curve, and the model that they improve."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.plots import landscape, style
from nnlib.plots.input_plane import Limits


def error_curve(ax: Axes, w: Array, error: ArrayLike) -> None:
    """Draw the error against one weight, with room above and below for steps."""
    top = 1.15 * float(np.max(error))
    ax.plot(w, error, color=style.MUTED)
    ax.set(xlim=(w[0], w[-1]), ylim=(-0.12 * top, top), xlabel=_("weight w"), ylabel=_("error E"))


def steps(ax: Axes, w: Array, error: Array) -> None:
    """Join the places that a run has visited on its error curve."""
    landscape.path(ax, np.column_stack([w, error]))


def next_step(ax: Axes, w: float, error: float, slope: float, new: float) -> None:
    """Draw the tangent at w, and below the curve an arrow to the next weight."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    width = right - left
    if not left <= w <= right:
        return
    reach = 0.14 * width / np.hypot(1, slope * width / (top - bottom)) * np.array([-1, 1])
    ax.plot(w + reach, error + slope * reach, color=style.GRADIENT)
    tip, low = np.clip(new, left + 0.01 * width, right - 0.01 * width), bottom / 2
    ax.plot([w, w], [error, low], ":", color=style.MUTED, linewidth=1.2)
    if abs(new - w) > 1e-4:
        ax.plot([w, tip], [low, low], color=style.GRADIENT)
        ax.plot(tip, low, ">" if new > w else "<", color=style.GRADIENT, markersize=8)


def records(ax: Axes, x: Array, d: Array, xlim: Limits, ylim: Limits) -> None:
    """Mark the records that a model must fit."""
    ax.plot(x, d, "o", color=style.INK, markersize=7)
    ax.set(xlim=xlim, ylim=ylim, xlabel=_("input x"), ylabel=_("output y, target d"))
    ax.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))


def fit(ax: Axes, inputs: Array, outputs: Array, x: Array, y: Array, d: Array) -> None:
    """Draw a model's outputs, and its miss on each record."""
    misses = np.column_stack([y, d, np.full_like(d, np.nan)]).ravel()
    ax.plot(np.repeat(x, 3), misses.clip(-1e6, 1e6), color=style.GRADIENT, linewidth=1.6)
    shrink = max(1, np.abs(outputs).max() / 1e6)  # matplotlib cannot draw a line that is too long
    ax.plot(inputs, outputs / shrink, color=style.MODEL)
