"""The map of learning rate × momentum: a cell for each network of a sweep."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, LogNorm
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.plots import style
from nnlib.runs.sweeping import Sweep

LOW, HIGH = 0.003, 1.0  # the errors at the two ends of the colour scale
_SHADES = LinearSegmentedColormap.from_list("learned", [style.MODEL, "#9C92CC", "#F6F5FA"])
LEARNED = _SHADES.with_extremes(over="#F3C4B8")  # a pale red, for errors that have grown


def sweep_map(ax: Axes, sweep: Sweep) -> None:
    """Draw a sweep as it stands: the lower a cell's error the darker; a cross if it diverged."""
    frame(ax, sweep.learning_rate, sweep.momentum)
    cells(ax, errors_from_start(sweep)[..., -1], sweep.diverged)


def errors_from_start(sweep: Sweep) -> Array:
    """Return the errors (rates, momenta, 1 + epochs), beginning with the untrained network's."""
    first = sweep.trainer.history.initial_error.reshape(*sweep.shape, 1)
    return np.concatenate([first, sweep.error], axis=-1)


def frame(ax: Axes, rates: ArrayLike, momenta: ArrayLike) -> None:
    """Label the map, and put its colour scale above it. Cell (i, j) is centred on x = i, y = j."""
    across, up = ([f"{value:g}" for value in np.ravel(values)] for values in (rates, momenta))
    ax.set_xticks(range(len(across)), across, rotation=90)
    ax.set_yticks(range(len(up)), up)
    ax.set(xlim=(-0.5, len(across) - 0.5), ylim=(-0.5, len(up) - 0.5))
    ax.set(xlabel=_("learning rate η"), ylabel=_("momentum μ"))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)

    scale = ax.inset_axes((0.15, 1.03, 0.5, 0.04))
    colours = ScalarMappable(LogNorm(LOW, HIGH), LEARNED)
    ax.figure.colorbar(
        colours,
        scale,
        location="top",
        ticks=[0.01, 0.1, 1],
        format="%g",
        extend="max",
        extendfrac=0.12,
    )
    scale.minorticks_off()
    key: dict[str, Any] = {"transform": ax.transAxes, "va": "center"}
    ax.text(0, 1.05, _("error"), **key)
    ax.text(1, 1.05, _("× diverged"), ha="right", color=style.GRADIENT, **key)


def cells(ax: Axes, errors: Array, diverged: Array) -> None:
    """Colour each cell by its error, and cross out those that diverged."""
    edges = [np.arange(count + 1) - 0.5 for count in errors.shape]
    shown = np.where(diverged, np.nan, np.maximum(errors, LOW)).T
    ax.pcolormesh(*edges, shown, cmap=LEARNED, norm=LogNorm(LOW, HIGH), edgecolor="white", lw=1)
    ax.plot(*np.nonzero(diverged), "x", color=style.GRADIENT, markersize=11, markeredgewidth=2.2)


def chosen(ax: Axes, i: int, j: int) -> None:
    """Frame one cell."""
    for colour, width in [(style.INK, 6), (style.HIGHLIGHT, 3.5)]:
        box = Rectangle((i - 0.5, j - 0.5), 1, 1, fill=False, color=colour, linewidth=width)
        box.set(clip_on=False, zorder=4, in_layout=False)
        ax.add_artist(box)
