"""The playground's picture: what goes in it, and what a click on it means."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from matplotlib.axes import Axes

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.data.plane_features import FEATURES, features
from nnlib.lessons.l14_playground import board, output_panels
from nnlib.lessons.l14_playground import layout as at
from nnlib.lessons.l14_playground.design import CLASS_SETS, SURFACES, Design
from nnlib.lessons.l14_playground.layout import Button, Point, Weight
from nnlib.lessons.l14_playground.options import MOST_LAYERS, MOST_UNITS
from nnlib.lessons.l14_playground.run import Run, address

RESULT, CURVES, BOARD = range(3)  # the panels


class Picture:
    """The picture of one design. What is not `shown` can be seen, but offers no choice."""

    def __init__(self, design: Design, shown: Collection[str]) -> None:
        self.design, self.shown = design, shown
        self.data_sets = [*CLASS_SETS, *SURFACES] if "data" in shown else [design.data]
        offered = list(FEATURES if "features" in shown else design.features)
        self.layout = at.Layout(design.features, design.sizes[1:], offered)

    def background(self, axes: Sequence[Axes]) -> None:
        """Draw what stays the same throughout a run."""
        design, ax = self.design, axes[BOARD]
        board.place_panels(axes)
        output_panels.frames(axes[RESULT], axes[CURVES])
        board.headings(ax, self.layout)
        samples = {
            name: replace(design, data=name, noise=0.2 if name == "blobs" else 0.02).records()
            for name in self.data_sets
        }
        board.data_sets(ax, samples, design.data)
        board.inputs(ax, self.layout)
        if "layers" in self.shown:
            working = [each for each in self.layout.buttons if self._pressed(each) != design.layers]
            board.buttons(ax, self.layout, working)

    def draw(
        self,
        axes: Sequence[Axes],
        run: Run,
        pinned: Run | None,
        chosen: Weight | None,
        *,
        test_points: bool,
        hard: bool,
    ) -> None:
        """Draw the run as it stands. If a hidden unit is chosen, its output fills the result."""
        design, ax, n = self.design, axes[RESULT], self.design.training_records
        board.network(axes[BOARD], self.layout, run.net, chosen)
        if chosen and not chosen.i and chosen.layer < len(design.sizes):
            title = _("Unit {j} of layer {layer}").format(j=chosen.j, layer=chosen.layer)
            output_panels.answer(ax, lambda x: _unit(run, chosen, x), quantity=True, hard=hard)
        else:
            title = _("Output")
            output_panels.answer(ax, run.predict, quantity=design.quantity, hard=hard)
            if pinned:
                output_panels.pinned_boundary(ax, pinned.predict, quantity=design.quantity)
        ax.set_title(title, size=12, pad=6)
        output_panels.records(ax, run.x[:n], run.d[:n])
        if test_points:
            output_panels.records(ax, run.x[n:], run.d[n:], held_out=True)
        comparable = pinned and pinned.design.error_function == design.error_function
        earlier = pinned.curves() if pinned and comparable else None
        output_panels.error_curves(axes[CURVES], run.curves(), run.epoch, earlier)

    def settings_at(self, point: Point) -> dict[str, Any]:
        """Return the settings that a click on the board asks for, if any."""
        for name, centre in at.thumbnails(self.data_sets).items():
            if at.within(point, centre, at.THUMBNAIL):
                return {"data": name}
        if "features" in self.shown and (feature := self.layout.input_at(point)):
            return {"features": tuple({*self.design.features} ^ {feature})}
        if "layers" in self.shown and (button := self.layout.button_at(point)):
            return {"layers": self._pressed(button)}
        return {}

    def _pressed(self, button: Button) -> tuple[int, ...]:
        """Return the hidden layers as they would be after a press of a button."""
        layers = list(self.design.layers)
        if button.layer is not None:
            layers[button.layer] = min(max(layers[button.layer] + button.change, 1), MOST_UNITS)
        elif button.change > 0:
            layers.append(layers[-1] if layers else 4)
        else:
            del layers[-1:]
        return tuple(layers[:MOST_LAYERS])


def _unit(run: Run, unit: Weight, x: Array) -> Array:
    position, _name, (j,) = address(unit)
    return run.net.values(features(x, run.design.features))[position + 2][:, [j]]
