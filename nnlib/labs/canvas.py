"""Quick redrawing: the axes and labels are painted once, and each frame goes on top of them."""

import io
from collections.abc import Callable
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from nnlib.labs.text_cache import TextCache
from nnlib.plots import style

Drawing = Callable[[Any], Any]  # draws on the panels with ordinary matplotlib calls


class Canvas:
    """One figure that is kept from frame to frame. Use it with the course's style in force."""

    def __init__(
        self, layout: style.Panels, size: tuple[float, float], density: int, background: Drawing
    ) -> None:
        self.figure = Figure(figsize=size, dpi=100 * density)
        self._agg = FigureCanvasAgg(self.figure)
        self.panels = style.add_panels(self.figure, layout)
        self._axes = list(self.figure.axes)
        self._bare = {ax: set(ax.get_children()) for ax in self._axes}
        self._fixed = self._bare
        self._backdrop: Any = None
        self._texts = TextCache()
        self._scales: list[object] | None = None
        self.set_background(background)

    def set_background(self, background: Drawing) -> None:
        """Replace the part of the picture that frames do not change."""
        self._fixed = self._bare
        self._wipe()
        background(self.panels)
        self._fixed = {ax: set(ax.get_children()) for ax in self._axes}
        self._scales = None

    @property
    def reusable(self) -> bool:
        """False once a drawing has added to the figure itself, as a colour bar does."""
        figure = self.figure
        insets = any(set(ax.child_axes) - self._fixed[ax] for ax in self._axes)
        return figure.axes == self._axes and not (figure.legends or insets)

    def paint(self, draw: Drawing) -> Any:
        """Replace the last frame with what `draw` draws, and return what it returns."""
        self._wipe()
        result = draw(self.panels)
        if self._backdrop is None:  # the panels find their places once, then keep still
            self.figure.get_layout_engine().execute(self.figure)  # type: ignore[union-attr]
            self.figure.set_layout_engine("none")
        moving = [artist for ax in self._axes for artist in self._moving(ax)]
        scales = [self.figure.get_suptitle(), *map(_scales_of, self._axes)]
        if scales == self._scales:
            self._agg.restore_region(self._backdrop)
        else:
            self._paint_backdrop(moving)
            self._scales = scales
        self._texts.draw(moving, self._agg.get_renderer())
        return result

    def jpeg(self) -> bytes:
        """Return the picture, with no colour blur around thin lines."""
        pixels: Any = self._agg.buffer_rgba()
        picture = Image.frombuffer("RGBX", pixels.shape[1::-1], pixels, "raw", "RGBX", 0, 1)
        picture.save(file := io.BytesIO(), "jpeg", quality=90, subsampling=0)
        return file.getvalue()

    def locate(self, across: float, down: float) -> tuple[int, float, float] | None:
        """Return (panel, x, y) for a place given as shares of the picture's width and height."""
        pixel = self.figure.transFigure.transform((across, 1 - down))
        for i, ax in enumerate([self.panels] if isinstance(self.panels, Axes) else self.panels):
            if ax.bbox.contains(*pixel):
                x, y = ax.transData.inverted().transform(pixel)
                return i, float(x), float(y)
        return None

    def _wipe(self) -> None:
        for ax in self._axes:
            for artist in set(ax.get_children()) - self._fixed[ax]:
                artist.remove()
            ax.containers.clear()
            ax.set_prop_cycle(None)
            if self._fixed[ax] == self._bare[ax]:
                ax.ignore_existing_data_limits = True

    def _moving(self, ax: Axes) -> list[Artist]:
        """Return a frame's artists in drawing order, with the title and the frame lines."""
        artists = [artist for artist in ax.get_children() if artist not in self._fixed[ax]]
        spines = list(ax.spines.values()) if ax.axison and ax.get_frame_on() else []
        artists = [artist for artist in (*artists, *spines, ax.title) if artist.get_visible()]
        return sorted(artists, key=Artist.get_zorder)

    def _paint_backdrop(self, moving: list[Artist]) -> None:
        for artist in moving:
            artist.set_animated(True)
        self._agg.draw()
        self._backdrop = self._agg.copy_from_bbox(self.figure.bbox)
        for artist in moving:
            artist.set_animated(False)


def _scales_of(ax: Axes) -> object:
    """Return all that decides how the axes of a panel look."""
    ticks = [axis.get_major_formatter().format_ticks(list(axis.get_majorticklocs())) for axis in
             (ax.xaxis, ax.yaxis) if ax.axison]  # fmt: skip
    words = ax.get_xlabel(), ax.get_ylabel(), ax.get_title("left"), ax.get_title("right")
    return ax.get_xlim(), ax.get_ylim(), ax.get_xscale(), ax.get_yscale(), words, ticks
