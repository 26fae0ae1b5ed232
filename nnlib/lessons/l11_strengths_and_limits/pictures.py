"""Pictures of a classifier at work: against a linear model, and at different cut-offs."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator, PercentFormatter

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.plots import style

MOST_WRONG = 0.2  # the top of the axis; a worse score is drawn on the edge
LINEAR = style.SERIES[1]
UNCLIPPED: dict[str, Any] = {"clip_on": False, "in_layout": False}  # whole dots, even on the edge


def race_backdrop(ax: Axes, updates: int) -> None:
    """Set up a panel for the share of mistakes against the number of updates."""
    _mistakes_axis(ax)
    ax.set(xlim=(0, updates), xticks=np.linspace(0, updates, 4), xlabel=_("update"))
    race(ax, [], [], [], np.nan)
    names = [_("training"), _("validation"), _("linear")]
    tight: dict[str, Any] = {"columnspacing": 0.8, "handletextpad": 0.4, "frameon": False}
    ax.legend(ax.lines[-3:], names, loc=(0, 1), ncols=3, handlelength=1.2, **tight)


def race(
    ax: Axes,
    updates: Sequence[int],
    training: Sequence[float],
    validation: Sequence[float],
    linear: float,
) -> None:
    """Draw a network's mistakes as it trains, beside those of a linear model."""
    ax.plot(updates, np.minimum(training, MOST_WRONG), color=style.MODEL)
    ax.plot(updates, np.minimum(validation, MOST_WRONG), color=style.VALIDATION)
    ax.plot(ax.get_xlim(), [min(linear, MOST_WRONG)] * 2, "--", color=LINEAR, lw=2)


def weights_backdrop(ax: Axes) -> None:
    """Set up a panel for the size of the weights that leave each input."""
    ax.set(xlim=(-0.5, 1.5), ylim=(0, 4), ylabel=_("size of an input’s weights"))
    ax.set_xticks([0, 1], [_("real inputs"), _("noise inputs")])


def weight_sizes(ax: Axes, w: Array, real: int) -> None:
    """Draw the length of each input's row of W. The first `real` inputs go on the left."""
    sizes = np.minimum(np.linalg.norm(w, axis=1), ax.get_ylim()[1])
    for place, (group, colour) in enumerate(
        [(sizes[:real], style.MODEL), (sizes[real:], style.GRADIENT)]
    ):
        across = place + np.linspace(-0.4, 0.4, len(group) + 2)[1:-1]
        ax.plot(across, group, "o", ms=6, mew=0, alpha=0.8, color=colour, **UNCLIPPED)


def rows_backdrop(ax: Axes, rows: Sequence[int], majority: float) -> None:
    """Set up a panel for the share of mistakes against the number of training rows."""
    _mistakes_axis(ax)
    ax.set(xscale="log", xlim=(rows[0] / 1.3, rows[-1] * 1.3), xlabel=_("training rows"))
    ax.set_xticks(rows[::2], map(str, rows[::2]))
    ax.xaxis.set_minor_locator(NullLocator())
    ax.axhline(majority, color=style.MUTED, lw=1, ls=":")
    ax.text(rows[-1] * 1.3, majority + 0.004, _("always “no”"), ha="right", color=style.MUTED)
    ax.set_title(_("Your results so far"))


def results_by_rows(ax: Axes, results: Mapping[int, tuple[float, float]]) -> None:
    """Draw the (network, linear) shares of mistakes found for each number of rows."""
    rows = sorted(results)
    network, linear = np.minimum([results[n] for n in rows], MOST_WRONG).reshape(-1, 2).T
    ax.plot(rows, linear, "s--", color=LINEAR, lw=2, **UNCLIPPED)
    ax.plot(rows, network, "o-", color=style.VALIDATION, **UNCLIPPED)


def probabilities(ax: Axes, y: Array, d: Array, classes: Sequence[str]) -> None:
    """Draw each record at its predicted probability, in a band for its actual class."""
    heights = d + np.random.default_rng(0).uniform(-0.38, 0.38, len(d))
    for label in (0, 1):
        marker, colour = style.MARKERS[label], style.CLASSES[label]
        ax.plot(y[d == label], heights[d == label], marker, color=colour, ms=5, mew=0, alpha=0.6)
    ax.set(xlim=(-0.03, 1.03), ylim=(1.5, -0.5), xlabel=_("probability y"), ylabel=_("actual"))
    ax.set_yticks([0, 1], classes)


def cutoff_line(ax: Axes, cutoff: float) -> None:
    """Mark the cut-off, and tint the side that is called class 1."""
    ax.fill([cutoff, 2, 2, cutoff], [-1, -1, 2, 2], color=style.POSITIVE, alpha=0.08, lw=0)
    ax.plot([cutoff, cutoff], [-1, 2], color=style.INK, lw=2)


def _mistakes_axis(ax: Axes) -> None:
    ax.set(ylim=(-0.003, MOST_WRONG), yticks=np.linspace(0, MOST_WRONG, 5), ylabel=_("mistakes"))
    ax.yaxis.set_major_formatter(PercentFormatter(1, 0))
