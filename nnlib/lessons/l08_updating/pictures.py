"""Pictures of a run's progress: counted in epochs or updates, and watched by stopping rules."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from nnlib._base.language import _
from nnlib.plots import style
from nnlib.plots.curves import log_counts, log_scale
from nnlib.runs.history import History


def race_track(axes: Sequence[Axes], epochs: int, updates: int) -> None:
    """Prepare two panels for the same errors: against epochs, and against updates."""
    axes[0].set(xlim=(0, epochs), xlabel=_("epochs"), ylabel=_("error per record"))
    log_counts(axes[1], updates, _("updates (log scale)"))
    for ax in axes:
        ax.set(ylim=(0, 1), yticks=[0, 0.5, 1])


def runner(axes: Sequence[Axes], history: History, updates: int, colour: str) -> None:
    """Draw one run of the race in both panels, with a dot where it has got to."""
    errors = np.r_[history.initial_error, history.error]
    epochs = np.arange(len(errors))
    look = {"color": colour, "linewidth": 2, "marker": "o", "markevery": [-1]}
    axes[0].plot(epochs, errors, **look)  # type: ignore[arg-type]
    if history.epochs:
        axes[1].plot(epochs[1:] * updates / history.epochs, errors[1:], **look)  # type: ignore[arg-type]


def gauges(axes: Sequence[Axes], epochs: int) -> None:
    """Prepare a panel for the largest change of a weight, and one for the misclassified share."""
    log_counts(axes[0], int(1.15 * epochs), "")
    log_counts(axes[1], int(1.15 * epochs), _("epoch (log scale)"))
    log_scale(axes[0])
    axes[0].set(ylim=(3e-5, 3), yticks=[0.0001, 0.01, 1], ylabel=_("largest change"))
    axes[0].set_yticklabels(["0.0001", "0.01", "1"])
    axes[0].tick_params(labelbottom=False)
    axes[1].set(ylim=(-0.03, 0.65), ylabel=_("misclassified"))
    axes[1].set_yticks([0, 0.25, 0.5], ["0%", "25%", "50%"])


def gauge(ax: Axes, values: ArrayLike, level: float | None, limit: int, fired: bool) -> None:
    """Draw what a rule watches, the level at which it fires, and the limit on epochs."""
    readings = np.asarray(values, dtype=float)
    ax.plot([limit] * 2, ax.get_ylim(), ":", color=style.INK, linewidth=1.6)
    if level is not None:
        ax.plot(ax.get_xlim(), [level] * 2, "--", color=style.INK, linewidth=1.3)
    if fired:
        end = len(readings), readings[-1]
        ax.plot(*end, "o", color=style.HIGHLIGHT, markersize=22, clip_on=False, in_layout=False)
    epochs = np.arange(len(readings)) + 1
    ax.plot(epochs, readings, "o-", color=style.MODEL, linewidth=1.8, markevery=[-1])


def limit_reached(ax: Axes, limit: int) -> None:
    """Light up the limit on epochs."""
    ax.plot([limit] * 2, ax.get_ylim(), color=style.HIGHLIGHT, linewidth=10, zorder=1)
