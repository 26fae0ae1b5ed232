"""Digits, filters and feature maps."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import Colormap
from matplotlib.patches import Rectangle
from matplotlib.transforms import Bbox
from numpy.typing import ArrayLike
from PIL import Image

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.plots import style
from nnlib.plots.notation import number

INK, BRIGHTNESS = colormaps["gray_r"], colormaps["gray"]  # 1 is black in one, white in the other


class Pictures(Artist):
    """Small images, each in a box. They draw several times sooner than with `imshow`."""

    def __init__(self, tiles: Array, boxes: Sequence[Bbox]) -> None:
        super().__init__()
        self.tiles, self.boxes = tiles, boxes

    def draw(self, renderer: Any) -> None:
        pen, zoom = renderer.new_gc(), renderer.get_image_magnification()
        for tile, box in zip(self.tiles, self.boxes, strict=True):
            left, top, right, bottom = box.transformed(self.get_transform()).extents
            size = max(1, round(zoom * (right - left))), max(1, round(zoom * (top - bottom)))
            smooth = Image.Resampling.BILINEAR if len(tile) > 100 else Image.Resampling.NEAREST
            picture = Image.fromarray(tile[::-1]).resize(size, smooth).convert("RGBA")
            renderer.draw_image(pen, round(left), round(bottom), np.array(picture))
        pen.restore()


def gallery(
    ax: Axes,
    images: ArrayLike,
    labels: Sequence[object] = (),
    *,
    title: str = "",
    columns: int = 10,
    colours: Colormap = INK,
    largest: float | None = None,
    under: ArrayLike | None = None,
) -> None:
    """Draw images in rows, with any labels under them. A row of 784 numbers counts as 28 × 28.

    All share one scale, from 0 to `largest`; with `style.SIGNED`, from −`largest`.
    An image `under` them, of the same size, shows through in pale grey.
    """
    images = _grey(images)
    columns, (height, width) = min(columns, len(images)), images.shape[1:]
    tall, gap = height / width, 0.08
    down = tall + gap + 0.34 * (len(labels) > 0)
    rows, across = np.divmod(np.arange(len(images)), columns)
    corners = np.column_stack([across * (1 + gap), rows * down])
    boxes = [Bbox.from_bounds(x, y, 1, tall) for x, y in corners]
    tiles = _coloured(images, colours, largest)
    if under is not None:
        tiles = (tiles * (1 - 0.15 * np.atleast_3d(under))).astype(np.uint8)
    ax.add_artist(Pictures(tiles, boxes))
    outline = [(0, 0), (1, 0), (1, tall), (0, tall), (0, 0), (np.nan, np.nan)]
    ax.plot(*(corners[:, None] + outline).reshape(-1, 2).T, color="#BBBBBB", linewidth=0.8)
    for (x, y), label in zip(corners, labels, strict=False):
        ax.text(x + 0.5, y + tall + 0.04, str(label), ha="center", va="top", parse_math=False)
    _bare(
        ax, (-0.02, columns * (1 + gap) - gap + 0.02), (rows[-1] * down + down - gap + 0.03, -0.01)
    )
    ax.set_title(title)


def maps(ax: Axes, z: ArrayLike, title: str = "", columns: int = 8, **options: Any) -> None:
    """Draw each channel of (height, width, channels): blue if positive, orange if negative."""
    channels = np.moveaxis(np.atleast_3d(z), -1, 0)
    gallery(ax, channels, title=title, columns=columns, colours=style.SIGNED, **options)


def cells(
    ax: Axes,
    values: ArrayLike,
    title: str = "",
    *,
    colours: Colormap = style.SIGNED,
    largest: float | None = None,
    padding: int = 0,
) -> None:
    """Draw a small matrix with its numbers. Row r, column c fills the square from (c, r)."""
    table = np.pad(np.atleast_2d(np.asarray(values, dtype=float)), padding)
    rows, columns = table.shape
    fills = _coloured(table, colours, largest)
    ax.add_artist(Pictures(fills[None], [Bbox.from_bounds(0, 0, columns, rows)]))
    across = [(x, y) for r in range(rows + 1) for x, y in ((0, r), (columns, r), (np.nan, r))]
    down = [(x, y) for c in range(columns + 1) for x, y in ((c, 0), (c, rows), (c, np.nan))]
    ax.plot(*np.transpose(across + down), color="#BBBBBB", linewidth=0.8)
    for (r, c), value in np.ndenumerate(table):
        added = min(r, c, rows - 1 - r, columns - 1 - c) < padding
        colour = "#999999" if added else "white" if fills[r, c, 0] < 110 else style.INK
        ax.text(c + 0.5, r + 0.5, short(value), ha="center", va="center_baseline", color=colour)
    if padding:
        inner = columns - 2 * padding, rows - 2 * padding
        ax.add_patch(Rectangle((padding, padding), *inner, fill=False, edgecolor=style.MUTED))
    _bare(ax, (-0.1, columns + 0.1), (rows + 0.1, -0.1))
    ax.set_title(title)


def window(ax: Axes, row: int, column: int, size: int) -> None:
    """Frame a square of `cells`."""
    x, y = column + size * np.array([0, 1, 1, 0, 0]), row + size * np.array([0, 0, 1, 1, 0])
    for colour, width in ((style.INK, 6), (style.HIGHLIGHT, 4)):
        ax.plot(x, y, color=colour, linewidth=width, zorder=5, clip_on=False)


def veil(ax: Axes, row: int, column: int, side: int) -> None:
    """Hide the `cells` of a square matrix that come after this one in reading order."""
    rest = (column + 1, row, side - column - 1, 1), (0, row + 1, side, side - row - 1)
    for x, y, width, height in rest:
        ax.add_artist(Rectangle((x, y), width, height, color="#EEEEEE", linewidth=0, zorder=4))


def probabilities(ax: Axes, y: Array) -> None:
    """Draw a bar for each digit."""
    digits = np.arange(len(y))
    ax.vlines(digits, 0, y, color=style.MODEL, linewidth=18)
    ax.set(xlim=(-0.6, len(y) - 0.4), ylim=(0, 1), xticks=digits, yticks=[0, 1])
    ax.set_title(_("probability of each digit"))


def short(value: float) -> str:
    """Write a number with no more decimals than it needs, and two at most."""
    text = number(value)
    return text if "e" in text else text.rstrip("0").rstrip(".")


def _grey(images: ArrayLike) -> Array:
    """Return (images, height, width)."""
    images = np.asarray(images, dtype=float)
    if images.ndim == 2 and (side := round(images.shape[1] ** 0.5)) ** 2 == images.shape[1]:
        images = images.reshape(-1, side, side)
    if images.ndim == 4 and images.shape[-1] == 1:
        images = images[..., 0]
    if images.ndim != 3 or not images.size:
        raise ValueError(
            _(
                "Give a list of one or more grey images, not an array of shape {shape}. "
                "For a single image, write [image]."
            ).format(shape=images.shape)
        )
    return images


def _coloured(values: Array, colours: Colormap, largest: float | None) -> Array:
    """Return red, green and blue for each value."""
    share = values / (largest or np.abs(values).max() or 1)
    share = (share + 1) / 2 if colours is style.SIGNED else share
    palette = colours(np.linspace(0, 1, 255), bytes=True)[:, :3]
    return palette.take(np.rint(254 * np.nan_to_num(share).clip(0, 1)).astype(np.intp), axis=0)


def _bare(ax: Axes, across: tuple[float, float], down: tuple[float, float]) -> None:
    ax.set(xlim=across, ylim=down, aspect="equal")
    ax.set_axis_off()
