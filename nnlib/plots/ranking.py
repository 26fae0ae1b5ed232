"""How well outputs rank one class above the other: the ROC curve and the lift chart.

A lab draws a curve once, in its background, and then only the point of the cut-off.
"""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import ArrayLike

from nnlib._base import score_checks
from nnlib._base.language import _
from nnlib.metrics import lift_curve, recall, roc_curve
from nnlib.plots import style

CHANCE: dict[str, Any] = {"color": style.MUTED, "lw": 1, "ls": ":"}
POINT: dict[str, Any] = {"color": style.INK, "mfc": style.HIGHLIGHT, "ms": 10, "mew": 2}


def roc(ax: Axes, y: ArrayLike, d: ArrayLike, cutoff: float | None = None, **look: Any) -> None:
    """Draw the ROC curve, over the diagonal of guessing. `look` is for `ax.plot`, as label= is."""
    across, up, _cutoffs = roc_curve(y, d)
    ax.plot([0, 1], [0, 1], **CHANCE)
    ax.plot(across, up, **{"color": style.VALIDATION, **look})
    ax.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    ax.set(xlabel=_("false positive rate"), ylabel=_("recall"))
    if cutoff is not None:
        roc_point(ax, y, d, cutoff)


def roc_point(ax: Axes, y: ArrayLike, d: ArrayLike, cutoff: float) -> None:
    """Mark a cut-off on the ROC curve."""
    y, yes = score_checks.two_classes(y, d, cutoff, needed=[0, 1])
    ax.plot((y[~yes] > cutoff).mean(), recall(y, yes, cutoff), "o", **POINT)


def lift(ax: Axes, y: ArrayLike, d: ArrayLike, cutoff: float | None = None, **look: Any) -> None:
    """Draw the lift against the share of records taken, over the lift of 1 that guessing gets."""
    called, lifts, _cutoffs = lift_curve(y, d)
    # Part of a run of tied records holds its share of their class 1, so the finds are interpolated.
    shares = np.union1d(called, np.linspace(0.002, 1, 500))
    found = np.interp(shares, np.append(0, called), np.append(0, called * lifts))
    highest = 1 / score_checks.two_classes(y, d)[1].mean()
    ax.plot([0, 1], [1, 1], **CHANCE)
    ax.plot(shares, found / shares, **{"color": style.VALIDATION, **look})
    ax.set(xlim=(-0.04, 1.04), ylim=(0, 1.06 * highest), xticks=[0, 0.5, 1])
    ax.set(xlabel=_("share of records taken"), ylabel=_("lift"))
    ax.xaxis.set_major_formatter(PercentFormatter(1, 0))
    ax.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    if cutoff is not None:
        lift_point(ax, y, d, cutoff)


def lift_point(ax: Axes, y: ArrayLike, d: ArrayLike, cutoff: float) -> None:
    """Mark a cut-off on the lift chart, unless it takes no record."""
    y, yes = score_checks.two_classes(y, d, cutoff, needed=[1])
    if called := (y > cutoff).mean():
        ax.plot(called, recall(y, yes, cutoff) / called, "o", **POINT)
