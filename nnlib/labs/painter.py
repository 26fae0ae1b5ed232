"""Which canvas a frame is painted on: one is kept for each pixel density, while it is fit."""

from typing import Any

import matplotlib as mpl

from nnlib.labs.canvas import Canvas, Drawing
from nnlib.plots import style


class Painter:
    """Paints a lab's frames, and repeats no more of the figure than it is told to."""

    def __init__(self, panels: style.Panels, size: tuple[float, float]) -> None:
        self.panels, self.size = panels, size
        self._canvases: dict[int, Canvas] = {}  # by pixel density
        self._stale: set[int] = set()  # those whose background is out of date

    def paint(self, background: Drawing, draw: Drawing, density: int) -> tuple[bytes, Any]:
        """Return a frame as a JPEG, and what `draw` returned."""
        with mpl.rc_context(style.STYLE):
            canvas = self._canvases.pop(density, None)  # put back only if the drawing succeeds
            if canvas is None or not canvas.reusable:
                canvas = Canvas(self.panels, self.size, density, background)
            elif density in self._stale:
                canvas.set_background(background)
            self._stale.discard(density)
            returned = canvas.paint(draw)
        self._canvases[density] = canvas
        return canvas.jpeg(), returned

    def forget_background(self) -> None:
        self._stale = set(self._canvases)

    def forget_figure(self) -> None:
        self._canvases.clear()

    def locate(self, across: float, down: float) -> tuple[int, float, float] | None:
        """Return (panel, x, y) for a place given as shares of the last frame's width and height."""
        return self._canvases[1].locate(across, down) if 1 in self._canvases else None
