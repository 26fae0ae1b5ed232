"""Lesson 14: choose data, build a network, and watch it learn."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import fields
from numbers import Real
from typing import Any

import ipywidgets as widgets
import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

import nnlib as nn
from nnlib._base import checks
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.labs import Lab, Player, Readout, asks_for
from nnlib.labs.view import View
from nnlib.lessons.l14_playground import options, readout
from nnlib.lessons.l14_playground.board import place_panels
from nnlib.lessons.l14_playground.design import Design
from nnlib.lessons.l14_playground.interface import LARGEST_WEIGHT, Interface
from nnlib.lessons.l14_playground.layout import HEIGHT, WIDTH, Weight
from nnlib.lessons.l14_playground.picture import BOARD, CURVES, Picture
from nnlib.lessons.l14_playground.run import Run
from nnlib.lessons.l14_playground.script import script

PREVIEW = 300  # epochs in the still picture
DESIGN = [each.name for each in fields(Design)]  # the controls that make one


def playground(
    *, show: Iterable[str] | None = None, hide: Iterable[str] = (), **settings: Any
) -> "Playground":
    """Open the playground, with any settings preset: `playground(data="xor", layers=[4])`.

    data             "circles", "xor", "blobs" or "spiral"; or a quantity, "plane" or "hills"
    classes          2 to 5; more than two use softmax (2)
    noise            0 to 0.5 (0.05)
    training_share   of the 500 records; the others are the test set (0.5)
    features         from "x1", "x2", "x1^2", "x2^2", "x1*x2", "sin(5x1)", "sin(5x2)" (x1 and x2)
    layers           the units of each hidden layer: up to 6 layers of 1 to 8 ([4, 2])
    activation       "tanh", "relu", "leaky_relu", "logistic" or "identity"
    init             "auto", "glorot", "he" or "small"
    loss             "cross_entropy" or "squared_error"; a quantity always uses the latter
    data_seed, seed  which records, and which first weights (0, 0)

    A change to one of those begins the run again. These act in mid-run:
    learning_rate (0.03), momentum (0; with Adam 0.9), optimizer ("sgd" or "adam"),
    batch_size (10; None for all), l1 and l2 (0), speed (60 epochs a second; math.inf for the most),
    test_points and hard (False).

    `hide` lists the controls to leave out, or `show` the only ones to keep. Both take the names
    above, and "play", "rewind", "pin", "weights" and "code".

    The returned lab has `net`, `predict`, `code`, `set`, `step`, `rewind`, `edit` and `pin`.
    """
    shown = options.on_view(show, hide)
    return Playground(options.preset(settings), shown)


class Playground(Lab):
    """Made by `nn.labs.playground`. All that the mouse can do, these methods can do too."""

    player: Player

    def __init__(self, values: Mapping[str, Any], shown: Collection[str]) -> None:
        self.pinned: Run | None = None
        self.chosen: Weight | None = None  # the link or unit that was clicked
        self._shown, self._notice, self._next_notice = shown, "", ""
        self._sizes: list[int] = []
        super().__init__(
            self._draw_run,
            panels=3,
            size=(WIDTH / 100, HEIGHT / 100),
            background=self._draw_design,
            player=Player(self._start, self._advance, pace=values["speed"]),
            click=self._clicked,
            arrange=self._arrange,
            **options.controls(values),
        )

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
        super().set(**options.checked(values))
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
            self.player.reset(self.values)
            for weight, value in pinned.edits.get(0, {}).items():
                self.run.edit(weight, value)
        return self._carry_on()

    def unpin(self) -> "Playground":
        """Let go of the pinned run."""
        self.pinned = None
        self.refresh()
        return self

    # The hooks of a Lab

    def move(self, name: str, value: Any) -> None:
        """Give a slider a new stop, for a value that lies between those that it has."""
        if isinstance(control := self.controls[name], widgets.SelectionSlider):
            stops = [stop for _words, stop in control.options]
            if value not in stops:
                control.options = list(options.labelled(name, [*stops, value]).items())
        super().move(name, value)

    def follow(self, moved: frozenset[str]) -> None:
        super().follow(moved)
        self.player.pace = self.values["speed"]
        if "speed" in moved and self.player.playing:
            self.pause()
            self.play()

    def paint(self) -> None:
        self._notice, self._next_notice = self._next_notice, ""  # a notice lasts for one picture
        super().paint()
        self.interface.follow()

    def preview(self) -> int:
        """A preview would begin the run again without its edits, so an edited run has none."""
        return PREVIEW if "play" in self._shown and not self.run.edits else 0

    def captions(self, words: str) -> tuple[list[str], str]:
        unusual = (
            name for name in options.TRAINING[1:] if self.values[name] != options.USUAL[name]
        )
        return ["activation", "learning_rate", *unusual], words

    def figure(self) -> Figure:
        """Return the present picture as a new figure, with the chief settings and the readout."""
        figure = super().figure()
        engine: Any = figure.get_layout_engine()
        place_panels(figure.axes, *engine.get()["rect"][1::2])
        return figure

    @property
    def _training(self) -> dict[str, Any]:
        return {name: self.values[name] for name in options.TRAINING}

    @asks_for(*DESIGN)
    def _start(self, **values: Any) -> Run:
        design = Design(**values)
        if self.pinned and not design.same_records(self.pinned.design):
            self.pinned = None
        if design.sizes != self._sizes:
            self.chosen, self._sizes = None, design.sizes
        self._picture, run = Picture(design, self._shown), Run(design)
        self._compare_starts(run)
        return run

    def _advance(self, run: Run) -> bool:
        return run.advance(self._training)

    def _carry_on(self) -> "Playground":
        """Show a run that was changed by hand, and let the player go on from there."""
        run = self.run
        self.player.finished = run.diverged and run.epoch == run.end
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

    @asks_for(*DESIGN)
    def _draw_design(self, axes: list[Axes], **values: Any) -> None:
        Picture(Design(**values), self._shown).background(axes)

    def _draw_run(self, axes: list[Axes], run: Run, test_points: bool, hard: bool) -> Readout:
        if self.pinned:
            self.pinned.seek(min(run.epoch, self.pinned.end))
        self._picture.draw(axes, run, self.pinned, self.chosen, test_points=test_points, hard=hard)
        results = readout.results(run, self.pinned)
        words = Markup("{}\n{}").format(readout.scores(results), self._remark(run, results))
        return Readout(words, **results)

    def _remark(self, run: Run, results: Mapping[str, float]) -> str:
        if self._notice:
            return readout.warning(self._notice)
        if run.diverged and run.epoch == run.end:
            return readout.divergence(run)
        if self.pinned:
            return readout.comparison(run, self.pinned, results, self._training, self._same_start)
        if run.epoch < run.end:
            return _("Playing on from here replaces the later epochs, with the present settings.")
        return readout.description(run, self._training)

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
