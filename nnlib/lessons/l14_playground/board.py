"""The left of the playground's picture: the data sets, the inputs and the network."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba
from matplotlib.patches import FancyBboxPatch, Polygon
from matplotlib.path import Path

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.data.plane_features import FEATURES, features
from nnlib.lessons.l14_playground import layout as at
from nnlib.lessons.l14_playground import tiles
from nnlib.lessons.l14_playground.layout import Button, Layout, Point, Weight
from nnlib.network import Network
from nnlib.plots import style
from nnlib.plots.input_plane import LIMITS, grid

SYMBOLS = dict(zip(FEATURES, ["x₁", "x₂", "x₁²", "x₂²", "x₁x₂", "sin 5x₁", "sin 5x₂"], strict=True))
PALE = "#ECEAF5"


def place_panels(axes: Sequence[Axes], bottom: float = 0.0, height: float = 1.0) -> None:
    """Put the result, the curves and the board in their places, in a band of the figure."""
    boxes = (at.RESULT, at.CURVES, (0, 0, at.WIDTH, at.HEIGHT))
    for ax, (left, top, across, down) in zip(axes, boxes, strict=True):
        up = bottom + height * (1 - (top + down) / at.HEIGHT)
        ax.set_position((left / at.WIDTH, up, across / at.WIDTH, height * down / at.HEIGHT))
    axes[-1].set(xlim=(0, at.WIDTH), ylim=(at.HEIGHT, 0))
    axes[-1].set_axis_off()


def headings(ax: Axes, layout: Layout) -> None:
    """Name the stages, and lead the eye from each to the next."""
    count = len(layout.layers) - 2
    hidden = _("1 hidden layer") if count == 1 else _("{count} hidden layers").format(count=count)
    middle = (at.INPUTS + at.OUTPUTS) / 2
    for x, name in ((at.DATA, _("Data")), (at.INPUTS - 8, _("Inputs")), (middle, hidden)):
        _write(ax, (x, at.HEADINGS), name, size=12)
    for x in (82, 205, 490):
        _write(ax, (x, at.HEADINGS), "→", size=14, color=style.MUTED)
    left, top, _width, height = at.RESULT
    half, outputs = layout.side / 2, layout.layers[-1]
    edge = at.OUTPUTS + half
    beam = [(edge, outputs[0][1] - half), (left, top), (left, top + height)]
    ax.add_patch(Polygon([*beam, (edge, outputs[-1][1] + half)], color=PALE, linewidth=0))


def data_sets(ax: Axes, samples: Mapping[str, tuple[Array, Array]], chosen: str) -> None:
    """Draw a small picture of each data set, and frame the one in use."""
    for name, centre in at.thumbnails(list(samples)).items():
        x, d = samples[name]
        used = name == chosen
        edge = {"edgecolor": style.MODEL if used else style.FAINT, "linewidth": 2 if used else 1}
        _square(ax, centre, at.THUMBNAIL, facecolor="white", **edge)
        colours = style.SIGNED(0.5 + d[:, 0]) if d.ndim == 2 else np.take(style.CLASSES, d)
        across, down = (centre + np.clip(x, -1, 1) * [21, -21]).T
        ax.scatter(across, down, 5, colours, linewidths=0, alpha=1 if used else 0.5, zorder=2)


def inputs(ax: Axes, layout: Layout) -> None:
    """Draw each input's heat map. Those that are switched off are pale."""

    def faded(n: int) -> Array:
        return 191 + tiles.signed(features(grid(steps=n), unused)) // 4

    def full(n: int) -> Array:
        return tiles.signed(features(grid(steps=n), layout.features))

    ax.add_artist(tiles.Tiles(layout.layers[0], layout.side, full))
    if unused := [name for name in layout.inputs if name not in layout.features]:
        centres = [layout.inputs[name] for name in unused]
        ax.add_artist(tiles.Tiles(centres, layout.side, faded, style.FAINT))
    for name, (x, y) in layout.inputs.items():
        colour = "#8C8C8C" if name in unused else style.INK
        _write(ax, (x - layout.side / 2 - 6, y), SYMBOLS[name], ha="right", color=colour)


def buttons(ax: Axes, layout: Layout, working: Iterable[Button]) -> None:
    """Draw the + and − that add and remove layers and units. Those at their limit are pale."""
    for button, centre in layout.buttons.items():
        colour = style.MODEL if button in working else "#C9C6DA"
        ax.plot(*centre, "o", markersize=0.72 * at.BUTTON, color=PALE)
        ax.plot(*centre, "+" if button.change > 0 else "_", markersize=7, mew=1.5, color=colour)


def network(ax: Axes, layout: Layout, net: Network, chosen: Weight | None = None) -> None:
    """Draw weights as links, biases as bars, and each unit's output over the plane."""

    def heat_maps(n: int) -> Array:
        *hidden, y = net.values(features(grid(LIMITS, LIMITS, n), layout.features))[2::2]
        if net.layers[-1].name == "logistic":  # type: ignore[attr-defined]
            y = 2 * y - 1
        last = tiles.by_class(y) if y.shape[1] > 1 else tiles.signed(y)
        return np.concatenate([*map(tiles.signed, hidden), last])

    dense: Any = net.layers[::2]
    w = np.concatenate([layer.w.ravel() for layer in dense])
    strength = np.tanh(np.abs(w) / 3)
    widths = 0.4 + layout.side / 9 * strength
    _strokes(ax, list(layout.links.values()), _by_sign(w, 0.3 + 0.6 * strength**0.5), widths)

    centres = [centre for layer in layout.layers[1:] for centre in layer]
    b, half = np.concatenate([layer.b for layer in dense]), layout.side / 2
    bars = [
        Path([(x, y + half + 3), (x + length, y + half + 3)])
        for (x, y), length in zip(centres, half * np.tanh(b / 2), strict=True)
    ]
    _strokes(ax, bars, _by_sign(b, 1.0), 2.2)
    ax.add_artist(tiles.Tiles(centres, layout.side, heat_maps))
    if chosen:
        centre = layout.place(chosen.layer, chosen.j)
        _square(ax, centre, layout.side + 11, color=style.HIGHLIGHT, zorder=0.5)
    if chosen and chosen.i:
        k = list(layout.links).index(chosen)
        colours = [to_rgba(style.HIGHLIGHT), *_by_sign(w[[k]], 1.0)]
        _strokes(ax, [layout.links[chosen]] * 2, colours, [widths[k] + 7, widths[k]])


def _by_sign(values: Array, opacity: Array | float) -> Array:
    colours = np.where(values[:, None] < 0, to_rgba(style.NEGATIVE), to_rgba(style.POSITIVE))
    colours[:, 3] = opacity
    return colours


def _strokes(ax: Axes, paths: list[Path], colours: Any, widths: Any) -> None:
    look: dict[str, Any] = {"facecolors": "none", "edgecolors": colours, "linewidths": widths}
    lines = PathCollection(paths, transform=ax.transData, capstyle="butt", snap=False, **look)
    ax.add_collection(lines, autolim=False)


def _square(ax: Axes, centre: Point, side: float, **look: Any) -> None:
    corner = (centre[0] - side / 2, centre[1] - side / 2)
    ax.add_artist(FancyBboxPatch(corner, side, side, "round,pad=0,rounding_size=5", **look))


def _write(ax: Axes, where: Point, text: str, **look: Any) -> None:
    usual: dict[str, Any] = {"ha": "center", "va": "center_baseline", "size": 11}
    ax.text(*where, text, **usual | look)
