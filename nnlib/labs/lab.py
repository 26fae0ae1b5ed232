"""A lab: a drawing function whose picture follows its controls."""

import asyncio
import io
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import inf
from typing import Any

import ipywidgets as widgets
import matplotlib as mpl
from IPython.core.getipython import get_ipython
from IPython.display import display
from matplotlib.figure import Figure

from nnlib._base import checks
from nnlib._base.language import _
from nnlib.labs import session, still
from nnlib.labs.callback import Callback
from nnlib.labs.canvas import Canvas
from nnlib.labs.controls import move, shown
from nnlib.labs.player import WORK, Player
from nnlib.labs.view import View
from nnlib.plots import style

SHARPEN_AFTER = 0.5  # seconds of quiet, after which the picture is redrawn at twice the density


class Lab:
    """A live picture. `draw(ax, ...)` uses ordinary matplotlib, and names the controls it wants.

        def draw(ax, w):
            ax.plot(x, np.tanh(w * x))
            ax.set_ylim(-1, 1)              # fixed limits draw fastest
            return f"The slope at 0 is {w}."

        Lab(draw, w=slider("weight w", -4, 4, 1))

    panels      a count, relative widths or a mosaic; `draw` then gets a list of Axes
    size        (width, height) in hundreds of pixels
    columns     controls to a row
    background  like `draw`, for what seldom changes; redrawn only when its own controls move
    player      a `Player`; `draw` may then also name `run`
    click       `click(panel, x, y, ...)` hears clicks, and may return new values for controls
    arrange     `arrange(view)` returns the lab's rows of widgets, for a layout of one's own
    """

    def __init__(
        self,
        draw: Callable[..., str | None],
        *,
        panels: style.Panels = 1,
        size: tuple[float, float] = style.SIZE,
        columns: int | None = None,
        background: Callable[..., object] = lambda axes: None,
        player: Player | None = None,
        click: Callable[..., dict[str, Any] | None] | None = None,
        arrange: Callable[[View], Sequence[widgets.Widget]] | None = None,
        **controls: widgets.Widget,
    ) -> None:
        for name, control in controls.items():
            if not (isinstance(control, widgets.Widget) and control.has_trait("value")):
                message = _("{0} must be a control, as in {0}=nn.labs.slider('{0}', 0, 1).")
                raise TypeError(message.format(name))
        self.controls, self.player = controls, player
        self.error: Exception | None = None
        self.words = ""  # the readout under the picture
        offered = [*controls, "run"] if player else list(controls)
        self._draw = Callback(draw, 1, offered)
        self._background = Callback(background, 1, controls)
        self._click = click and Callback(click, 3, offered)
        self._panels, self._size = panels, size
        self._canvases: dict[int, Canvas] = {}  # by pixel density
        self._stale: set[int] = set()  # the canvases whose background is out of date
        self._values = self._read_controls()
        self._loop = session.running_loop()
        self._sharpening: asyncio.TimerHandle | None = None
        self._setting = False

        self.view = View(list(controls.values()), size[0])
        session.register(self)  # first, so that a lab that fails to start is cleared away too
        if player:
            self._connect(player)
        if click:
            self._listen_for_clicks()
        self.view.arrange(arrange(self.view) if arrange else self.view.usual(columns))
        self._paint()
        for control in controls.values():
            control.observe(lambda _change: session.run_on(self._loop, self._follow), "value")

    # What the controls and buttons do. Code and tests can call these too.

    def set(self, **values: Any) -> "Lab":
        """Move controls, as in `lab.set(momentum=0.9)`."""
        try:
            self._move_controls(values)
        finally:
            self._follow()
        return self

    @property
    def run(self) -> Any:
        """The player's present run."""
        return self._player.run

    def step(self, steps: float = 1) -> "Lab":
        """Pause, and advance the run."""
        self.pause()
        self._frame(steps, inf)
        return self

    def back(self) -> None:
        """Pause, and undo a step."""
        self.pause()
        with self._showing():
            if self._player.back:
                self._player.back(self.run)
                self._player.finished = False

    def reset(self) -> None:
        """Pause, and go back to the start of the run."""
        self.pause()
        with self._showing():
            self._restart()

    def play(self) -> None:
        """Advance the run in the background, from the start if it was over."""
        if not self._player.auto:
            session.pause_all()
        if self._player.finished or self.run is None:
            self.reset()
        if self.run is not None:
            self._player.play(self._frame, self.pause)
            self.view.show_playing(True)

    def pause(self) -> None:
        self._player.pause()
        self.view.show_playing(False)

    def click(self, panel: int, x: float, y: float) -> None:
        """Click at (x, y) in a panel's own coordinates."""
        with self._showing():
            if self._click:
                self._move_controls(self._click(self._offered(), panel, x, y) or {})
                self._take_in_controls()

    def refresh(self) -> None:
        """Redraw, after something other than a control has changed."""
        with self._showing():
            pass

    def close(self) -> None:
        """Stop, and let go of the widgets, the pictures and the run."""
        if self.player:
            self.player.pause()
        if self._sharpening:
            self._sharpening.cancel()
        session.forget(self)
        for control in self.controls.values():
            control.unobserve_all()
        self.view.close()
        vars(self).clear()  # the notebook's Out[…] may hold on to this object for good

    def __getattr__(self, name: str) -> Any:
        if not vars(self):
            raise AttributeError(_("This lab is closed. Run its cell again for a new one."))
        return object.__getattribute__(self, name)

    # Pictures

    def figure(self) -> Figure:
        """Return the present picture as a new figure, with the settings and the readout."""
        with mpl.rc_context(style.STYLE):
            figure = Figure(figsize=self._size)
            words = self.draw_on(figure)
            labelled = (each for each in self.controls.values() if getattr(each, "description", ""))
            still.add_captions(figure, map(shown, labelled), words)
        return figure

    def draw_on(self, figure: Figure) -> str:
        """Draw the present picture on an empty figure, and return the readout."""
        axes = style.add_panels(figure, self._panels)
        self._background(self._values, axes)
        words = self._draw(self._offered(), axes)
        return words if isinstance(words, str) else ""

    def _ipython_display_(self) -> None:
        """Show the live lab, with a still for readers who have no kernel."""
        player = self.player
        if player and player.preview and not player.steps:
            player.step(self._values, player.preview)
            figure = self.figure()
            player.reset(self._values)
        else:
            if player and player.auto and not player.finished:
                self.step(inf)
            figure = self.figure()
        with mpl.rc_context(style.STYLE):
            figure.savefig(png := io.BytesIO(), format="png", dpi=150)
        bundle = self.view.card._repr_mimebundle_() | {
            "text/plain": _("A live lab. Run this cell in JupyterLab to use it."),
            "image/png": b64encode(png.getvalue()).decode(),
        }
        shell: Any = get_ipython()
        if shell and (svg := shell.display_formatter.formatters["image/svg+xml"](figure)):
            bundle["image/svg+xml"] = svg  # only where the notebook has asked for SVG figures
        metadata = {"image/png": {"width": round(100 * self._size[0])}}
        display(bundle, metadata=metadata, raw=True)

    def _paint(self, density: int = 1) -> None:
        background = partial(self._background, self._values)
        with mpl.rc_context(style.STYLE):
            canvas = self._canvases.pop(density, None)  # put back only if the drawing succeeds
            if canvas is None or not canvas.reusable:
                canvas = Canvas(self._panels, self._size, density, background)
            elif density in self._stale:
                canvas.set_background(background)
            self._stale.discard(density)
            words = canvas.paint(partial(self._draw, self._offered()))
        self._canvases[density] = canvas
        self.view.show_picture(canvas.jpeg())
        self.words = words if isinstance(words, str) else ""
        self.view.show_words(self.words)
        if self._sharpening:
            self._sharpening.cancel()
        if self._loop and density == 1:
            self._sharpening = self._loop.call_later(SHARPEN_AFTER, self._sharpen)

    def _sharpen(self) -> None:
        if not self.error and not (self.player and self.player.playing):
            with self._showing(density=2):
                pass

    @contextmanager
    def _showing(self, density: int = 1) -> Iterator[None]:
        """Do something, then redraw. Jupyter hides errors in callbacks, so show them here."""
        try:
            yield
            self._paint(density)
            self.error = None
        except Exception as error:
            self.error = error
            self.view.show_error(error)
            if self.player:
                self.pause()

    # Following the controls

    def _read_controls(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def _offered(self) -> dict[str, Any]:
        return self._values | {"run": self.player.run} if self.player else self._values

    def _move_controls(self, values: dict[str, Any]) -> None:
        """Move several controls, without following each one."""
        self._setting = True
        try:
            for name, value in values.items():
                move(checks.named(name, self.controls, _("a control of this lab")), value)
        finally:
            self._setting = False

    def _changed_controls(self) -> frozenset[str]:
        now = self._read_controls()
        return frozenset(name for name in now if now[name] is not self._values[name])

    def _follow(self) -> None:
        """Redraw for the controls. Events that queued up during a drag find nothing to do."""
        if vars(self) and not self._setting and self._changed_controls():
            with self._showing():
                self._take_in_controls()

    def _take_in_controls(self) -> None:
        changed, self._values = self._changed_controls(), self._read_controls()
        if any(isinstance(self.controls[name], widgets.Dropdown) for name in changed):
            self._canvases.clear()  # a choice may change the kind of picture: start afresh
        if changed.intersection(self._background.names):
            self._stale = set(self._canvases)
        if player := self.player:
            restarting = player.start.names + player.advance.names * player.auto
            if changed.intersection(restarting) or player.run is None:
                self._restart()

    @property
    def _player(self) -> Player:
        if self.player is None:
            raise TypeError(_("This lab has nothing to play: it only follows its controls."))
        return self.player

    def _connect(self, player: Player) -> None:
        player.connect(self.controls)
        player.reset(self._values)
        if player.auto:
            player.step(self._values, inf)
            return
        actions: dict[str, tuple[str, Callable[[], object]]] = {
            "play": (_("Play"), lambda: self.pause() if player.playing else self.play()),
            "back": (_("Back"), self.back),
            "step": (_("Step"), self.step),
            "reset": (_("Reset"), self.reset),
        }
        for name, (label, action) in actions.items():
            if name != "back" or player.back:
                self.view.add_button(name, label, partial(session.run_on, self._loop, action))
        self.view.show_playing(False)

    def _restart(self) -> None:
        player = self._player
        player.reset(self._values)
        if player.auto:  # show a first result now, and refine it in the background
            player.step(self._values, inf, WORK if self._loop else inf)
            if not player.finished:
                player.play(self._frame, self.pause)

    def _frame(self, steps: float, seconds: float = WORK) -> None:
        with self._showing():
            if self.run is None:
                self._restart()
            self._player.step(self._values, steps, seconds)

    def _listen_for_clicks(self) -> None:
        from ipyevents import Event

        def clicked(event: dict[str, float]) -> None:
            across = event["relativeX"] / event["boundingRectWidth"]
            down = event["relativeY"] / event["boundingRectHeight"]
            if 1 in self._canvases and (place := self._canvases[1].locate(across, down)):
                self.click(*place)

        listener = Event(source=self.view.picture, watched_events=["click"])
        listener.on_dom_event(lambda event: session.run_on(self._loop, partial(clicked, event)))
        self.view.picture.add_class("nn-clickable")
        self.view.extras.append(listener)
