"""The playground as a lab: its run, its pinned run, and what can be done to them."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import fields
from inspect import Parameter, Signature
from numbers import Real
from typing import Any

import ipywidgets as widgets
import matplotlib as mpl
import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

import nnlib as nn
from nnlib._base import checks
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.labs import Lab, Player, controls, session, still
from nnlib.labs.view import View
from nnlib.lessons.l14_playground import options, readout
from nnlib.lessons.l14_playground.board import place_panels
from nnlib.lessons.l14_playground.design import Design
from nnlib.lessons.l14_playground.interface import LARGEST_WEIGHT, Interface
from nnlib.lessons.l14_playground.layout import HEIGHT, WIDTH, Weight
from nnlib.lessons.l14_playground.picture import BOARD, CURVES, Picture
from nnlib.lessons.l14_playground.run import Run
from nnlib.lessons.l14_playground.script import script
from nnlib.plots import style

PREVIEW = 300  # epochs in the still picture


class Playground(Lab):
    """Made by `nn.labs.playground`. All that the mouse can do, these methods can do too."""

    def __init__(self, values: Mapping[str, Any], shown: Collection[str]) -> None:
        self.pinned: Run | None = None
        self.chosen: Weight | None = None  # the link or unit that was clicked
        self._shown, self._notice, self._next_notice = shown, "", ""
        self._sizes: list[int] = []
        super().__init__(
            self._draw_run,
            panels=3,
            size=(WIDTH / 100, HEIGHT / 100),
            background=_with_design(self._draw_design, "axes"),
            player=Player(
                _with_design(self._start),
                self._advance,
                pace=values["speed"],
                preview=PREVIEW * ("play" in shown),
            ),
            click=self._clicked,
            arrange=self._arrange,
            **options.controls(values),
        )
        self.controls["speed"].observe(lambda _c: session.run_on(self._loop, self._pace), "value")

    @property
    def net(self) -> nn.Network:
        """A copy of the network as it stands. Its inputs are the chosen features."""
        return self.run.net.copy()

    def predict(self, x: ArrayLike) -> Array:
        """Return the network's outputs for points (x₁, x₂), whichever features it uses."""
        return self.run.predict(x)

    def code(self) -> str:
        """Return plain nnlib code that repeats the run up to the present epoch."""
        return script(self.run, self._training)

    def set(self, **values: Any) -> "Playground":
        """Change settings, as in `lab.set(layers=[8, 8], learning_rate=0.04)`."""
        values = options.checked(values)
        self._setting = True  # a new stop moves its slider, which the lab must not follow
        for name, value in values.items():
            if isinstance(control := self.controls[name], widgets.SelectionSlider):
                stops, old = [stop for _words, stop in control.options], control.value
                if value not in stops:
                    control.options = list(options.labelled(name, [*stops, value]).items())
                    control.value = old
        super().set(**values)
        return self

    def rewind(self, epoch: int) -> "Playground":
        """Pause, and show any epoch so far. Playing on replaces the epochs after it."""
        epoch = min(checks.count(epoch, "epoch", 0), self.run.end)
        self.pause()
        self.run.seek(epoch)
        return self._carry_on()

    def edit(self, layer: int, j: int, i: int, value: float) -> "Playground":
        """Set w_ji of a layer, or its bias b_j if i is 0. The first hidden layer is layer 2."""
        weight = Weight(*(checks.count(k, "layer, j, i", 0) for k in (layer, j, i)))
        sizes = self.run.design.sizes
        if not (2 <= layer <= len(sizes) and 1 <= j <= sizes[layer - 1] and i <= sizes[layer - 2]):
            raise ValueError(
                _(
                    "A network of sizes {sizes} has no weight to unit {j} of layer {layer} from "
                    "unit {i}. Count layers and units from 1, with the input as layer 1."
                ).format(sizes=sizes, layer=layer, j=j, i=i)
            )
        if not (isinstance(value, Real) and abs(float(value)) <= LARGEST_WEIGHT):
            message = _("A weight must be a number between −{most:,.0f} and {most:,.0f}.")
            raise ValueError(message.format(most=LARGEST_WEIGHT))
        self.run.edit(weight, float(value))
        return self._carry_on()

    def pin(self) -> "Playground":
        """Keep the run so far for comparison, and start another from the same weights."""
        if self.run.epoch == 0:
            self._next_notice = _("There is nothing to pin yet. Play first, then pin that run.")
        else:
            self.pause()
            self.pinned = pinned = self.run
            pinned.forget_future()
            self._player.reset(self._values)
            for weight, value in pinned.edits.get(0, {}).items():
                self.run.edit(weight, value)
        return self._carry_on()

    def unpin(self) -> "Playground":
        """Let go of the pinned run."""
        self.pinned = None
        self.refresh()
        return self

    def figure(self) -> Figure:
        """Return the present picture as a new figure, with the chief settings and the readout."""
        with mpl.rc_context(style.STYLE):
            figure = Figure(figsize=self._size)
            words = self.draw_on(figure)
            unusual = (
                name for name in options.TRAINING[1:] if self._values[name] != options.USUAL[name]
            )
            names = ["activation", "learning_rate", *unusual]
            still.add_captions(
                figure, (controls.shown(self.controls[name]) for name in names), words
            )
        engine: Any = figure.get_layout_engine()
        place_panels(figure.axes, *engine.get()["rect"][1::2])
        return figure

    @property
    def _training(self) -> dict[str, Any]:
        return {name: self._values[name] for name in options.TRAINING}

    def _start(self, design: Design) -> Run:
        if self.pinned and not design.same_records(self.pinned.design):
            self.pinned = None
        if design.sizes != self._sizes:
            self.chosen, self._sizes = None, design.sizes
        self._picture, run = Picture(design, self._shown), Run(design)
        self._compare_starts(run)
        return run

    def _advance(self, run: Run) -> bool:
        return run.advance(self._training)

    def _pace(self) -> None:
        player = self._player
        player.pace = self.controls["speed"].value
        if player.playing:
            self.pause()
            self.play()

    def _carry_on(self) -> "Playground":
        """Show a run that was changed by hand, and let the player go on from there."""
        player, run = self._player, self.run
        player.finished = run.diverged and run.epoch == run.end
        if run.edits:
            player.preview = 0  # a preview would begin the run again, without its edits
        self._compare_starts(run)
        self.refresh()
        return self

    def _compare_starts(self, run: Run) -> None:
        self._same_start = self.pinned is not None and np.array_equal(
            run.first_weights(), self.pinned.first_weights()
        )

    def _arrange(self, view: View) -> list[widgets.Widget]:
        self.interface = Interface(self, view, self._shown)
        return self.interface.rows

    def _draw_design(self, design: Design, axes: list[Axes]) -> None:
        Picture(design, self._shown).background(axes)

    def _draw_run(self, axes: list[Axes], run: Run, test_points: bool, hard: bool) -> Markup:
        if self.pinned:
            self.pinned.seek(min(run.epoch, self.pinned.end))
        self._picture.draw(axes, run, self.pinned, self.chosen, test_points=test_points, hard=hard)
        return Markup("{}\n{}").format(readout.scores(run), self._remark(run))

    def _remark(self, run: Run) -> str:
        if self._notice:
            return readout.warning(self._notice)
        if run.diverged and run.epoch == run.end:
            return readout.divergence(run)
        if self.pinned:
            return readout.comparison(run, self.pinned, self._training, self._same_start)
        if run.epoch < run.end:
            return _("Playing on from here replaces the later epochs, with the present settings.")
        return readout.description(run, self._training)

    def _paint(self, density: int = 1) -> None:
        if density == 1:  # a notice lasts for one picture, and for its sharper twin
            self._notice, self._next_notice = self._next_notice, ""
        super()._paint(density)
        self.interface.follow()

    def _clicked(self, panel: int, x: float, y: float) -> dict[str, Any]:
        if panel == CURVES:
            if "rewind" in self._shown:
                self.rewind(max(0, round(x)))
            return {}
        if panel == BOARD and (settings := self._picture.settings_at((x, y))):
            if settings.get("features") == ():
                self._next_notice = _(
                    "A network needs at least one input. Switch another on first."
                )
                return {}
            return options.checked(settings)
        self.chosen = self._picture.layout.weight_at((x, y)) if panel == BOARD else None
        if self.chosen and "weights" in self._shown:
            self.pause()  # or training would overwrite what is being typed
            self.interface.open("weights")
        return {}


def _with_design(function: Callable[..., Any], *given: str) -> Callable[..., Any]:
    """Wrap `function(design, ...)` so that it asks the lab for the controls of a design."""

    def asking(*arguments: Any, **values: Any) -> Any:
        return function(Design(**values), *arguments)

    names = [*given, *(each.name for each in fields(Design))]
    parameters = [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD) for name in names]
    asking.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return asking
