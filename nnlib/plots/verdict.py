"""Pictures that judge a model on held-out records. Names from a table are drawn as plain text."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from os.path import commonprefix
from typing import Any
from unicodedata import east_asian_width

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from nnlib._base import checks
from nnlib._base.language import _
from nnlib.plots import style

MOST_POINTS = 2000  # more records than this are sampled
MOST_NUMBERED = 10  # with more classes, the counts would not fit in their cells
LONGEST_NAME, LONGEST_UPRIGHT = 24, 5


def confusion(ax: Axes, counts: ArrayLike, classes: Sequence[Hashable] | None = None) -> None:
    """Draw a matrix from `nn.confusion_matrix`. A cell is shaded by its share of its row."""
    counts = checks.records(counts, None, name="counts")
    size = len(counts) if classes is None else len(classes)
    if counts.shape != (len(counts),) * 2 or size < len(counts):
        raise ValueError(_("Give the square table from nn.confusion_matrix, and name every class."))
    counts = np.pad(counts, (0, size - len(counts)))  # the last classes may have had no records
    true, predicted = np.indices(counts.shape).reshape(2, -1)
    share = (counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)).ravel()
    colour = np.where(
        (true == predicted)[:, None], *map(to_rgb, (style.VALIDATION, style.GRADIENT))
    )
    faces = 1 - (1 - colour) * np.where(share > 0, 0.12 + 0.55 * share, 0.03)[:, None]
    square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * 0.48
    cells = np.column_stack([predicted, true])[:, None] + square
    ax.add_collection(PolyCollection(list(cells), facecolors=faces), autolim=False)
    if size <= MOST_NUMBERED:
        look = {"ha": "center", "va": "center", "size": 16 if size <= 4 else 11}
        for row, column in zip(true, predicted, strict=True):
            ax.text(column, row, f"{counts[row, column]:,.0f}", look)

    names = short_names(range(size) if classes is None else classes)
    every = -(-size // 15)
    across, longest = names, max(map(_width, names))
    if longest > LONGEST_UPRIGHT and size * longest > 30:  # on end, they would squeeze the picture
        across = [str(place + 1) for place in range(size)]
        names = [f"{name}  {place}" for name, place in zip(names, across, strict=True)]
    _label(ax.xaxis, across, every)
    _label(ax.yaxis, names, every)
    if ax.get_xlim() != (-0.5, size - 0.5):  # a lab need not repeat this for every frame
        ax.tick_params(length=0)
        ax.tick_params("x", labelrotation=90 if size * max(map(len, across)) > 30 else 0)
        ax.spines[:].set_visible(False)
    ax.set(xlim=(-0.5, size - 0.5), ylim=(size - 0.5, -0.5))
    ax.set(xlabel=_("predicted"), ylabel=_("actual"))


def predicted_against_actual(
    ax: Axes,
    predicted: ArrayLike,
    actual: ArrayLike,
    name: Hashable = "",
    limits: tuple[float, float] | None = None,
) -> None:
    """Draw a dot per record; perfect predictions lie on the diagonal.

    A prediction beyond the `limits` is drawn on the edge, so that no bad miss goes unseen.
    """
    predicted = checks.numbers(predicted, "predicted").reshape(-1, 1)
    actual = checks.targets(actual, predicted.shape, np.float64, "actual")
    if limits is None:
        low, high = min(predicted.min(), actual.min()), max(predicted.max(), actual.max())
        margin = 0.05 * ((high - low) or abs(high) or 1)
        limits = low - margin, high + margin
    shown = np.random.default_rng(0).permutation(len(actual))[:MOST_POINTS]
    dots = np.clip(actual[shown], *limits), np.clip(predicted[shown], *limits)
    ax.plot(*dots, "o", ms=4, mew=0, alpha=0.6, color=style.VALIDATION, clip_on=False)
    ax.plot(limits, limits, color=style.INK, lw=1)
    ax.set(xlim=limits, ylim=limits)
    for axis, label in (ax.xaxis, _("actual {name}")), (ax.yaxis, _("predicted {name}")):
        axis.set_label_text(label.format(name=short_names([name])[0]).strip(), parse_math=False)
        axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))


def importance(
    ax: Axes, rises: Mapping[Hashable, ArrayLike], label: str | None = None, most: int = 12
) -> None:
    """Draw the result of `nn.data.permutation_importance`: a bar per input, a dot per shuffle."""
    names = sorted(rises, key=lambda name: -np.asarray(rises[name]).mean())[:most]
    values = np.array([np.atleast_1d(rises[name]) for name in names])
    places = np.arange(len(names))
    ax.barh(places, values.mean(axis=1), 0.7, color=style.VALIDATION)
    ax.plot(values, places, "o", ms=3, mew=0, color=style.INK)
    _label(ax.yaxis, short_names(names))
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.tick_params("y", length=0)
    ax.set_xlabel(label or _("rise in error when shuffled"), parse_math=False)
    if len(rises) > most:
        ax.set_title(_("The first {most} of {count} inputs").format(most=most, count=len(rises)))


def short_names(names: Iterable[Hashable], longest: int = LONGEST_NAME) -> list[str]:
    """Cut long names down. Those that begin alike show the part in which they differ."""
    texts = [" ".join(str(name).split())[:300] for name in names]
    short = []
    for text in texts:
        alike = [other for other in texts if other != text and _width(other) > longest]
        shared = max((commonprefix([text, other]) for other in alike), key=len, default="")
        if _width(text) > longest and _width(shared) > longest // 3:
            start = shared.rfind(" ") + 1
            text = "…" + text[start if start and len(shared) - start < 8 else len(shared) - 4 :]
        while _width(text) > longest:
            text = text[:-2] + "…"
        short.append(text)
    return [
        f"{text} ({short[: i + 1].count(text)})" if short.count(text) > 1 else text
        for i, text in enumerate(short)
    ]


def is_wide(names: Iterable[Hashable]) -> bool:
    """Tell whether these labels take much of a panel's room."""
    return any(_width(str(name)) > 0.8 * LONGEST_NAME for name in names)


def _width(text: str) -> int:
    """Count the letters, and twice those as wide as Hangul."""
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def _label(axis: Axis, names: list[str], every: int = 1) -> None:
    look: dict[str, Any] = {"size": 10.5} if is_wide(names) else {}
    axis.set_ticks(range(0, len(names), every), names[::every], parse_math=False, **look)
