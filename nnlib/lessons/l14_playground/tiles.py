"""Many small heat maps at the cost of one: `imshow` takes a millisecond for each."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.colors import to_rgba

from nnlib._base.types import Array
from nnlib.plots import style

_SHADES = style.SIGNED(np.linspace(0.1, 0.9, 255), bytes=True)


class Tiles(Artist):
    """Framed square pictures, worked out at the very size at which they are shown.

    `pictures(n)` returns RGBA bytes of shape (tiles, n, n, 4), with the bottom row first.
    """

    zorder = 2

    def __init__(
        self,
        centres: Sequence[tuple[float, float]],
        side: float,
        pictures: Callable[[int], Array],
        frame: str = style.INK,
    ) -> None:
        super().__init__()
        self.centres, self.side, self.pictures = np.array(centres), side, pictures
        self.frame = np.round(255 * np.array(to_rgba(frame)))
        self.set_in_layout(False)

    def draw(self, renderer: Any) -> None:
        if not self.get_visible():
            return
        place, zoom = self.get_transform().transform, renderer.get_image_magnification()
        side = abs(place((self.side, 0))[0] - place((0, 0))[0])
        n = max(2, round(side * zoom))
        pictures, edge = self.pictures(n), max(1, round(n / self.side))
        for border in (np.s_[:edge], np.s_[-edge:]):
            pictures[:, border] = pictures[:, :, border] = self.frame
        context = renderer.new_gc()
        for (x, y), picture in zip(place(self.centres) - side / 2, pictures, strict=True):
            renderer.draw_image(context, round(x * zoom) / zoom, round(y * zoom) / zoom, picture)
        context.restore()


def signed(values: Array) -> Array:
    """Colour each column of values on a square grid: orange below 0, blue above.

    The colours are full at ±1, or at a column's largest size if that is greater.
    """
    n = round(len(values) ** 0.5)
    scaled = values.T / np.abs(values).max(axis=0, initial=1.0)[:, None]
    return _SHADES.take((127.5 + 127 * scaled).astype(np.intp), axis=0).reshape(-1, n, n, 4)


def by_class(probabilities: Array) -> Array:
    """Colour column k of probabilities on a square grid, from white to the colour of class k."""
    n, classes = round(len(probabilities) ** 0.5), probabilities.shape[1]
    colours = np.array([to_rgba(colour) for colour in style.CLASSES[:classes]])
    mixed = 1 - 0.8 * probabilities.T[:, :, None] * (1 - colours[:, None])
    return (255 * mixed).astype(np.uint8).reshape(-1, n, n, 4)
