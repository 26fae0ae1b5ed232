"""A lab: a drawing function whose picture follows its controls."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import inf
from typing import Any

import ipywidgets as widgets
import matplotlib as mpl
from IPython.display import display
from matplotlib.figure import Figure

from nnlib._base import checks
from nnlib._base.language import _
from nnlib.labs import session, still
from nnlib.labs.callback import Callback
from nnlib.labs.controls import move, shown
from nnlib.labs.painter import Painter
from nnlib.labs.player import WORK, Player
from nnlib.labs.readout import Readout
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

    `draw` returns the words to show, or a `Readout` of words and numbers. Those of the present
    picture are in `words` and `results`, and the controls' values that it shows are in `values`.
    """

    def __init__(
        self,
        draw: Callable[..., Readout | str | None],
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
        self.controls, self.player, self.size = controls, player, size
        self.values = self._read_controls()
        self.words = ""
        self.results: dict[str, Any] = {}
        self.error: Exception | None = None
        self.loop = session.running_loop()  # the kernel's; a script has none
        offered = [*controls, "run"] if player else list(controls)
        self._draw = Callback(draw, 1, offered)
        self._background = Callback(background, 1, controls)
        self._click = click and Callback(click, 3, offered)
        self._painter = Painter(panels, size)
        self._scene: object = None
        self._sharpening: asyncio.TimerHandle | None = None
        self._setting = False

        self.view = View(list(controls.values()), size[0])
        session.register(self)  # first, so that a lab that fails to start is cleared away too
        if player:
            self._connect(player)
        if click:
            self.view.on_click(self._click_picture)
        self.view.arrange(arrange(self.view) if arrange else self.view.usual(columns))
        self.paint()
        for control in controls.values():
            control.observe(lambda _change: session.run_on(self.loop, self._catch_up), "value")

    # What the controls and buttons do. Code and tests can call these too.

    def set(self, **values: Any) -> "Lab":
        """Move controls, as in `lab.set(momentum=0.9)`."""
        try:
            self._move_controls(values)
        finally:
            self._catch_up()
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
        with self._catching():
            if self._click:
                self._move_controls(self._click(self._offered(), panel, x, y) or {})
            self.follow(self._moved_controls())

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

    @property
    def closed(self) -> bool:
        return not vars(self)

    def __getattr__(self, name: str) -> Any:
        if self.closed:
            raise AttributeError(_("This lab is closed. Run its cell again for a new one."))
        return object.__getattribute__(self, name)

    # Hooks. The lab calls these, and a subclass may extend them.

    def move(self, name: str, value: Any) -> None:
        """Put one control in place. The lab follows once all that were asked for have moved."""
        move(checks.named(name, self.controls, _("a control of this lab")), value)

    def follow(self, moved: frozenset[str]) -> None:
        """Take in the controls that have moved, begin the run again if need be, and paint."""
        with self._showing():
            self.values = self._read_controls()
            if any(isinstance(self.controls[name], widgets.Dropdown) for name in moved):
                self._painter.forget_figure()  # a choice may change the kind of picture
            if moved.intersection(self._background.names):
                self._painter.forget_background()
            if self.player and (moved & self.player.restarted_by or self.run is None):
                self._restart()

    def paint(self) -> None:
        """Show the present state. Extend it to keep widgets of one's own in step."""
        self._show(density=1)
        if self._sharpening:
            self._sharpening.cancel()
        if self.loop:
            self._sharpening = self.loop.call_later(SHARPEN_AFTER, self._sharpen)

    def run_ended(self) -> None:
        """Hear that playing or stepping has come to the end of the run."""

    def scene(self) -> object:
        """Name the kind of picture. Whenever that changes, drawing starts from a fresh figure."""
        return None

    def preview(self) -> int:
        """Return the steps to take for the still picture of a run that has not begun."""
        return self.player.preview if self.player else 0

    def captions(self, words: str) -> tuple[list[str], str]:
        """Return the controls that a still names above its panels, and the words below them."""
        controls = self.controls.items()
        return [name for name, each in controls if getattr(each, "description", "")], words

    # Pictures

    def figure(self) -> Figure:
        """Return the present picture as a new figure, with the settings and the readout."""
        with mpl.rc_context(style.STYLE):
            figure = Figure(figsize=self.size)
            names, words = self.captions(self.draw_on(figure))
            still.add_captions(figure, (shown(self.controls[name]) for name in names), words)
        return figure

    def draw_on(self, figure: Figure) -> str:
        """Draw the present picture on an empty figure, and return the readout's words."""
        axes = style.add_panels(figure, self._painter.panels)
        self._background(self.values, axes)
        return Readout.of(self._draw(self._offered(), axes)).words

    def _ipython_display_(self) -> None:
        """Show the live lab, with a still for readers who have no kernel."""
        player = self.player
        if player and not player.steps and (steps := self.preview()):
            player.step(self.values, steps)
            figure = self.figure()
            player.reset(self.values)
        else:
            if player and player.auto and not player.finished:
                self.step(inf)
            figure = self.figure()
        bundle = self.view.card._repr_mimebundle_() | still.formats(figure)
        display(bundle, metadata={"image/png": {"width": round(100 * self.size[0])}}, raw=True)

    def _show(self, density: int) -> None:
        if (scene := self.scene()) != self._scene:
            self._scene = scene
            self._painter.forget_figure()
        background = partial(self._background, self.values)
        draw = partial(self._draw, self._offered())
        jpeg, returned = self._painter.paint(background, draw, density)
        self.view.show_picture(jpeg)
        readout = Readout.of(returned)
        self.words, self.results = readout.words, readout.results
        self.view.show_words(self.words)

    def _sharpen(self) -> None:
        if not self.error and not (self.player and self.player.playing):
            with self._catching():
                self._show(density=2)

    @contextmanager
    def _showing(self) -> Iterator[None]:
        """Do something, then paint."""
        with self._catching():
            yield
            self.paint()
            self.error = None

    @contextmanager
    def _catching(self) -> Iterator[None]:
        """Jupyter hides errors in callbacks, so show them in the lab."""
        try:
            yield
        except Exception as error:
            self.error, self.results = error, {}
            self.view.show_error(error)
            if self.player:
                self.pause()

    # Following the controls

    def _read_controls(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def _offered(self) -> dict[str, Any]:
        return self.values | {"run": self.player.run} if self.player else self.values

    def _move_controls(self, values: dict[str, Any]) -> None:
        """Move several controls, without following each one."""
        self._setting = True
        try:
            for name, value in values.items():
                self.move(name, value)
        finally:
            self._setting = False

    def _moved_controls(self) -> frozenset[str]:
        now = self._read_controls()
        return frozenset(name for name in now if now[name] is not self.values[name])

    def _catch_up(self) -> None:
        """Follow the controls. Events that queued up during a drag find nothing to do."""
        if not self.closed and not self._setting and (moved := self._moved_controls()):
            self.follow(moved)

    def _click_picture(self, across: float, down: float) -> None:
        if place := self._painter.locate(across, down):
            self.click(*place)

    # Driving the player

    @property
    def _player(self) -> Player:
        if self.player is None:
            raise TypeError(_("This lab has nothing to play: it only follows its controls."))
        return self.player

    def _connect(self, player: Player) -> None:
        player.connect(self.controls)
        player.reset(self.values)
        if player.auto:
            player.step(self.values, inf)
            return
        actions: dict[str, tuple[str, Callable[[], object]]] = {
            "play": (_("Play"), lambda: self.pause() if player.playing else self.play()),
            "back": (_("Back"), self.back),
            "step": (_("Step"), self.step),
            "reset": (_("Reset"), self.reset),
        }
        for name, (label, action) in actions.items():
            if name != "back" or player.back:
                self.view.add_button(name, label, action)
        self.view.show_playing(False)

    def _restart(self) -> None:
        player = self._player
        player.reset(self.values)
        if player.auto:  # show a first result now, and refine it in the background
            player.step(self.values, inf, WORK if self.loop else inf)
            if not player.finished:
                player.play(self._frame, self.pause)

    def _frame(self, steps: float, seconds: float = WORK) -> None:
        with self._showing():
            if self.run is None:
                self._restart()
            self._player.step(self.values, steps, seconds)
        if self._player.finished:
            self.run_ended()
