"""Text is the slowest thing to draw, so text that stays put is drawn once and then copied."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Bbox

from nnlib._base.types import Array

Pixels = tuple[int, int, Array]  # left, bottom and pixels


class TextCache:
    """Remembers the texts of the last frame, and the pixels of those that were seen twice."""

    def __init__(self) -> None:
        self._last: dict[Hashable, Pixels | None] = {}
        self._scratch: RendererAgg | None = None

    def draw(self, artists: Iterable[Artist], renderer: RendererAgg) -> None:
        """Draw one frame's artists in order."""
        last, self._last = self._last, {}
        context = renderer.new_gc()
        for artist in artists:
            look, pixels = _look(artist, renderer), None
            if look in last:
                pixels = last[look] or self._pixels_of(artist, renderer)
            if look is not None:
                self._last[look] = pixels
            if pixels is None:
                artist.draw(renderer)
            else:
                renderer.draw_image(context, *pixels)

    def _pixels_of(self, text: Any, renderer: RendererAgg) -> Pixels | None:
        width, height = int(renderer.width), int(renderer.height)
        scratch = self._scratch = self._scratch or RendererAgg(width, height, renderer.dpi)
        text.draw(scratch)
        parts = filter(None, (text, text.get_bbox_patch()))
        box = Bbox.union([part.get_window_extent(scratch) for part in parts]).padded(8)
        left, bottom, right, top = np.clip(box.extents, 0, [width, height] * 2).astype(int)
        region = np.asarray(scratch.buffer_rgba())[::-1][bottom:top, left:right]
        pixels = region.copy()
        region[...] = 0
        return (left, bottom, pixels) if pixels.size else None


def _look(text: Any, renderer: RendererAgg) -> Hashable | None:
    """Return all that decides a plain text's pixels, or None for anything else."""
    if not isinstance(text, Text) or not text.get_text() or text.get_path_effects():
        return None
    if isinstance(text, Annotation):
        if text.arrow_patch or text.xycoords != "data":
            return None
        if text.axes is None or not text.axes.viewLim.contains(*text.xy):
            return None
        text.update_positions(renderer)
    place = text.get_transform().transform(text.get_unitless_position())
    if not np.isfinite(place).all():
        return None
    frame: Hashable = None
    if box := text.get_bbox_patch():
        shape = box.get_boxstyle()
        outline = box.get_edgecolor(), box.get_linewidth(), box.get_linestyle(), box.get_hatch()
        frame = repr((type(shape), vars(shape), box.get_facecolor(), outline))
    layout = text.get_horizontalalignment(), text.get_verticalalignment(), text.get_rotation()
    ink = hash(text.get_fontproperties()), to_rgba(text.get_color(), text.get_alpha())
    return text.get_text(), *place, layout, ink, frame, text.get_clip_on(), text.get_parse_math()
