"""Curves: errors against epochs, their axes, and the marks on a curve that a slider moves."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator
from numpy.typing import ArrayLike

from nnlib._base.language import _
from nnlib.plots import style
from nnlib.plots.notation import superscript
from nnlib.runs.history import History

MOST_POINTS = 600  # a longer curve is thinned, so that a long run draws as quickly as a short one


def epoch_axes(
    ax: Axes,
    epochs: int,
    limits: tuple[float, float] | None = None,
    *,
    log: bool = False,
    least: int = 100,
) -> None:
    """Label a panel for error curves. Its length doubles from `least`, so it seldom moves."""
    if log:
        log_scale(ax)
    ax.set(xlim=(0, axis_length(epochs, least)), xlabel=_("epoch"), ylabel=_("error per record"))
    ax.xaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 4, 5, 10]))
    if limits:
        ax.set_ylim(*limits)


def axis_length(epochs: float, least: int) -> int:
    """Double `least` until it holds this many epochs."""
    return least * 2 ** int(np.ceil(np.log2(max(epochs / least, 1))))


def log_scale(ax: Axes) -> None:
    """Make the vertical axis logarithmic, with plain labels at the powers of ten."""
    if ax.get_yscale() != "log":
        ax.set_yscale("log")
        ax.yaxis.set_major_formatter(FuncFormatter(_power_of_ten))
        ax.yaxis.set_minor_locator(NullLocator())


def log_counts(ax: Axes, most: int, label: str) -> None:
    """Make the horizontal axis a logarithmic count from 1, with plain labels."""
    powers = [10**power for power in range(len(str(most)))]
    ax.set(xscale="log", xlabel=label)
    ax.set_xticks(powers, [f"{power:,}" for power in powers])
    ax.set_xticks([], minor=True)
    ax.set_xlim(1, max(most, 2))


def curve(ax: Axes, errors: ArrayLike, first: int = 1, **look: Any) -> None:
    """Draw one value per epoch, starting at epoch `first`. Thinning keeps the peaks and dips."""
    values = np.asarray(errors, dtype=float)
    shown = np.arange(len(values))
    if len(values) > MOST_POINTS:
        width = -(-2 * len(values) // MOST_POINTS)
        groups = values[: len(values) // width * width].reshape(-1, width)
        extremes = [pick(groups, axis=1) + shown[: groups.size : width] for pick in _EXTREMES]
        shown = np.unique(np.concatenate([shown[[0, -1]], *extremes]))
    ax.plot(shown + first, values[shown], **look)


def error_curves(
    ax: Axes,
    histories: History | Mapping[str, History],
    limits: tuple[float, float] | None = None,
    *,
    log: bool = False,
    least: int | None = None,
) -> None:
    """Draw one run's training and validation errors, or the training errors of named runs.

    In a lab, give `limits` and `least` (the shortest axis, in epochs), so that the axes keep still.
    """
    if isinstance(histories, History):
        runs = {_("training, mean of batches") if histories.averaged else _("training"): histories}
    else:
        runs = dict(histories)
    for (name, history), colour in zip(runs.items(), style.SERIES * len(runs), strict=False):
        curve(ax, np.r_[history.initial_error, history.error], 0, color=colour, label=name)
    validated = isinstance(histories, History) and histories.validation_error.size > 0
    if validated:
        curve(ax, history.validation_error, color=style.VALIDATION, label=_("validation"))
    longest = max(history.epochs for history in runs.values())
    epoch_axes(ax, longest, limits, log=log, least=least or max(longest, 1))
    if not (limits or log):
        ax.set_ylim(bottom=0)
    if validated or not isinstance(histories, History):
        ax.legend(loc="upper right")


def touch(ax: Axes, across: float, up: float, slope: float, reach: float) -> None:
    """Mark a point of a curve, and draw the tangent there, `reach` to either side."""
    ends = np.array([-reach, reach])
    ax.plot(across + ends, up + slope * ends, color=style.GRADIENT, linewidth=2)
    dot(ax, across, up, style.MODEL)


def dot(ax: Axes, across: float, up: float, colour: str) -> None:
    """Mark the point that a slider moves."""
    ax.plot(across, up, "o", color=colour, markersize=11, markeredgecolor="white", clip_on=False)


_EXTREMES = (np.argmin, np.argmax)


def _power_of_ten(value: float, _position: int) -> str:
    return f"{value:g}" if 1e-3 <= value <= 1e3 else "10" + superscript(round(np.log10(value)))
