"""Pictures of the input plane: the records, and what a network answers everywhere."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_rgb
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from nnlib._base import checks
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.metrics import classify
from nnlib.plots import style

Limits = tuple[float, float]
Function = Callable[[Array], Array]

LIMITS = (-1.15, 1.15)
_SHADES = np.linspace(0.10, 0.46, 5)  # how much colour each band gets, from unsure to sure


def plane(ax: Axes, limits: Limits = LIMITS, names: Sequence[str] = ("$x_1$", "$x_2$")) -> None:
    """Make a panel square, with the same limits both ways."""
    ax.set(xlim=limits, ylim=limits, xlabel=names[0], ylabel=names[1], aspect="equal")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))


def bare_plane(ax: Axes, limits: Limits = LIMITS) -> None:
    """Make a panel a square of the input plane, with no room spent on ticks."""
    ax.set(xlim=limits, ylim=limits, aspect="equal", xticks=[], yticks=[])
    ax.spines[:].set_visible(False)


@lru_cache(maxsize=8)
def grid(across: Limits = LIMITS, up: Limits = LIMITS, steps: int = 60) -> Array:
    """Return steps × steps points that cover a rectangle, as rows (x₁, x₂)."""
    x1, x2 = np.meshgrid(np.linspace(*across, steps), np.linspace(*up, steps))
    rows = np.column_stack([x1.ravel(), x2.ravel()])
    rows.flags.writeable = False
    return rows


def points(
    ax: Axes,
    x: ArrayLike,
    d: ArrayLike,
    *,
    size: float = 6.5,
    held_out: bool = False,
    names: Sequence[str] | None = None,
) -> None:
    """Mark each record by its class. Held-out records get a dark edge; `names` feed a legend."""
    x, d = checks.numbers(x, "x"), checks.records(d, 1, name="d")
    if x.shape != (len(d), 2):
        raise ValueError(
            _("To draw {n} records in the plane, x must have shape ({n}, 2), not {shape}.").format(
                n=len(d), shape=x.shape
            )
        )
    classes = classify(d) if d.shape[1] > 1 else checks.labels(d[:, 0], "d")
    for k in np.unique(classes):
        ax.plot(
            *x[classes == k].T,
            linestyle="none",
            marker=style.MARKERS[k % len(style.MARKERS)],
            markersize=size * (0.88 if k == 0 else 1),
            color=style.CLASSES[k % len(style.CLASSES)],
            markeredgecolor=style.INK if held_out else "white",
            markeredgewidth=1.1 if held_out else 0.7,
            label=None if names is None else names[k],
            zorder=3,
        )


def regions(ax: Axes, f: Function, *, hard: bool = False, steps: int = 60) -> None:
    """Colour the panel by the class that `f` gives each point, paler where it is unsure.

    `f` is a network, or any function from rows (x₁, x₂) to probabilities.
    """
    rows = grid(ax.get_xlim(), ax.get_ylim(), steps)
    y = np.asarray(f(rows), dtype=float).reshape(steps, steps, -1)
    if y.shape[-1] <= 2:
        lead = 2 * y[..., 0] - 1 if y.shape[-1] == 1 else y[..., 1] - y[..., 0]
        leads = [-lead, lead]
    else:
        leads = class_leads(y)
    shades = np.array([0.35]) if hard else _SHADES
    _bands(ax, rows, zip(leads, style.CLASSES * len(leads), strict=False), shades)
    borders = [_contours(rows, lead).lines(0.0) for lead in leads[len(leads) == 2 :]]
    lines: Any = [line for border in borders for line in border]
    outline = LineCollection(lines, colors=style.INK, linewidths=1.3, zorder=1)
    ax.add_collection(outline, autolim=False)


def class_leads(y: Array) -> list[Array]:
    """Return how far each class is ahead of its best rival. Its border is where this is 0."""
    return [y[..., k] - np.delete(y, k, axis=-1).max(axis=-1) for k in range(y.shape[-1])]


def signed_surface(ax: Axes, f: Function, *, top: float = 1.0, steps: int = 60) -> None:
    """Colour the panel by a quantity: orange down to −top, white at 0, blue up to +top."""
    rows = grid(ax.get_xlim(), ax.get_ylim(), steps)
    y = np.asarray(f(rows), dtype=float).reshape(steps, steps) / top
    _bands(ax, rows, [(-y, style.NEGATIVE), (y, style.POSITIVE)], np.linspace(0.05, 0.7, 8))


def decision(
    ax: Axes,
    f: Function,
    x: ArrayLike,
    d: ArrayLike,
    *,
    limits: Limits | None = None,
    hard: bool = False,
    size: float = 6.5,
) -> None:
    """Draw the records on top of the regions into which a classifier divides the plane."""
    x = checks.numbers(x, "x")
    margin = 0.1 * (float(np.ptp(x)) or 1.0)
    plane(ax, limits or (float(x.min()) - margin, float(x.max()) + margin))
    points(ax, x, d, size=size)
    regions(ax, f, hard=hard)


def _contours(rows: Array, field: Array) -> Any:
    steps = len(field)
    x1, x2 = rows[:steps, 0], rows[::steps, 1]
    return contour_generator(
        x1, x2, np.nan_to_num(field), line_type="Separate", fill_type="ChunkCombinedCode"
    )


def _bands(ax: Axes, rows: Array, fields: Iterable[tuple[Array, str]], shades: Array) -> None:
    """Fill where each field is above 0, in steps of its colour. Shapes draw faster than images."""
    edges = [*np.linspace(0, 1, len(shades), endpoint=False), np.inf]
    paths, colours = [], []
    for field, colour in fields:
        bands = _contours(rows, field).multi_filled(edges)
        for ([vertices], [codes]), shade in zip(bands, shades, strict=True):
            if vertices is not None:
                paths.append(Path(vertices, codes))
                colours.append(1 - shade * (1 - np.array(to_rgb(colour))))
    fills = PathCollection(
        paths,
        facecolors=colours,
        linewidths=0,
        antialiaseds=False,
        transform=ax.transData,
        zorder=0,
    )
    ax.add_collection(fills, autolim=False)
