"""A square to draw on with a mouse or a finger."""

import asyncio
from collections.abc import Callable
from functools import partial

from ipycanvas import Canvas, hold_canvas

from nnlib.labs import session
from nnlib.plots import style

Point = tuple[float, float]

SIZE, PEN = 220, 12  # screen pixels
PAUSE = 0.08  # seconds between two reports in mid-stroke, so that the ink keeps up with the hand


class Sketchpad:
    """Keeps the `strokes`, and calls `changed()` as they grow. The first one replaces `sample`."""

    def __init__(self, sample: list[list[Point]], changed: Callable[[], object]) -> None:
        self.strokes, self._showing_sample, self._changed = list(sample), True, changed
        self._pressed = False
        self._loop = session.running_loop()
        self._report_due: asyncio.TimerHandle | None = None
        look = {"width": f"{SIZE}px", "height": f"{SIZE}px", "border": f"2px solid {style.MODEL}"}
        self.canvas = canvas = Canvas(width=SIZE, height=SIZE, layout=look)

        def hear(action: Callable[..., None]) -> Callable[..., None]:
            return lambda *event: session.run_on(self._loop, partial(action, *event))

        canvas.on_mouse_down(hear(self.press))
        canvas.on_mouse_move(hear(self.move))
        canvas.on_touch_start(hear(lambda fingers: self.press(*fingers[0])))
        canvas.on_touch_move(hear(lambda fingers: self.move(*fingers[0])))
        # A button released outside the square is never heard of, so leaving it ends the stroke.
        for on in (canvas.on_mouse_up, canvas.on_mouse_out):
            on(hear(lambda _x, _y: self.release()))
        for on in (canvas.on_touch_end, canvas.on_touch_cancel):
            on(hear(lambda _fingers: self.release()))
        canvas.on_client_ready(hear(self._repaint))

    def press(self, x: float, y: float) -> None:
        if self._showing_sample:
            self.clear()
        self._pressed = True
        self.strokes.append([(x, y)])
        self.move(x, y)

    def move(self, x: float, y: float) -> None:
        if self._pressed:
            self.strokes[-1].append((x, y))
            self._ink(self.strokes[-1][-2:])
            if self._loop and not self._report_due:
                self._report_due = self._loop.call_later(PAUSE, self._report)

    def release(self) -> None:
        if self._pressed:
            self._pressed = False
            self._report()

    def undo(self) -> None:
        """Remove the last stroke."""
        self._replace(self.strokes[:-1])

    def clear(self) -> None:
        self._replace([])

    def _replace(self, strokes: list[list[Point]]) -> None:
        self.strokes, self._showing_sample, self._pressed = strokes, False, False
        self._repaint()
        self._report()

    def _report(self) -> None:
        if self._report_due:
            self._report_due.cancel()
        self._report_due = None
        if self.canvas.comm:  # not if the lab was closed in the meantime
            self._changed()

    def _repaint(self) -> None:
        canvas = self.canvas
        with hold_canvas():
            canvas.clear()
            canvas.line_width, canvas.line_cap, canvas.line_join = PEN, "round", "round"
            canvas.stroke_style = canvas.fill_style = style.INK
            for stroke in self.strokes:
                self._ink(stroke)

    def _ink(self, points: list[Point]) -> None:
        if len(set(points)) == 1:  # a line of no length leaves no mark
            self.canvas.fill_circle(*points[0], PEN / 2)
        else:
            self.canvas.stroke_lines(points)
