"""Where each part of the playground's picture is, in pixels from its top left corner."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np
from matplotlib.path import Path

from nnlib.data.plane_features import FEATURES

Point: TypeAlias = tuple[float, float]

WIDTH, HEIGHT = 830, 412
RESULT = (556, 26, 240, 240)  # left, top, width and height
CURVES = (556, 304, 240, 84)
HEADINGS, MIDDLE = 12, 231  # the heights of the headings and of the network's centre line
DATA, INPUTS, OUTPUTS = 29, 150, 508  # the centres of these columns
THUMBNAIL, BUTTON = 52, 19


class Weight(NamedTuple):
    """w_ji of a layer, to its unit j from unit i; the bias b_j if i is 0. The input is layer 1."""

    layer: int
    j: int
    i: int = 0


class Button(NamedTuple):
    """A + or −, for the units of one hidden layer or, if `layer` is None, for the layers."""

    layer: int | None
    change: int


def thumbnails(names: Sequence[str]) -> dict[str, Point]:
    """Return the centre of each data set's small picture."""
    return {name: (DATA, y) for name, y in zip(names, _column(len(names), 62, 219), strict=True)}


class Layout:
    """The places of one network's units, links and buttons. `offered` lists the inputs to show."""

    def __init__(
        self, features: Sequence[str], units: Sequence[int], offered: Sequence[str] = (*FEATURES,)
    ) -> None:
        self.side = 38 if len(units) <= 4 else 34 if len(units) == 5 else 28
        self.features = list(features)
        heights = _column(len(offered), 50)
        self.inputs = {name: (INPUTS, y) for name, y in zip(offered, heights, strict=True)}
        self.layers: list[list[Point]] = [[self.inputs[name] for name in features]]
        for x, count in zip(np.linspace(INPUTS, OUTPUTS, len(units) + 1)[1:], units, strict=True):
            self.layers.append([(round(x), y) for y in _column(count, 45 if count > 6 else 54)])

    def place(self, layer: int, unit: int) -> Point:
        """Return the centre of a unit."""
        return self.layers[layer - 1][unit - 1]

    @cached_property
    def links(self) -> dict[Weight, Path]:
        """A curve for each weight, in the order of the layers' flattened matrices."""
        codes, half = [Path.MOVETO, *[Path.CURVE4] * 3], self.side / 2
        links = {}
        for layer in range(2, len(self.layers) + 1):
            before = self.layers[layer - 2]
            for i, (x0, y0) in enumerate(before, 1):
                for j, (x1, y) in enumerate(self.layers[layer - 1], 1):
                    y1, middle = y + half * ((i - 0.5) / len(before) - 0.5), (x0 + x1) / 2
                    corners = [(x0 + half, y0), (middle, y0), (middle, y1), (x1 - half, y1)]
                    links[Weight(layer, j, i)] = Path(corners, codes)
        return links

    @cached_property
    def buttons(self) -> dict[Button, Point]:
        """The centre of each + and −."""
        middle = (INPUTS + OUTPUTS) / 2
        buttons: dict[Button, Point] = {
            Button(None, sign): (middle + 83 * sign, HEADINGS) for sign in (-1, 1)
        }
        for k, ((x, _y), *_others) in enumerate(self.layers[1:-1]):
            buttons |= {Button(k, sign): (x + 11 * sign, 38) for sign in (-1, 1)}
        return buttons

    def input_at(self, point: Point) -> str | None:
        """Return the input whose picture or name is at a point."""
        beside = DATA + THUMBNAIL / 2 < point[0] <= INPUTS + self.side / 2
        level = (name for name, (_x, y) in self.inputs.items() if abs(point[1] - y) < 23)
        return next(level, None) if beside else None

    def button_at(self, point: Point) -> Button | None:
        """Return the + or − at a point."""
        return next((key for key, at in self.buttons.items() if within(point, at, 22)), None)

    def weight_at(self, point: Point) -> Weight | None:
        """Return the bias of the unit at a point, or else the weight of the nearest link."""
        for layer, units in enumerate(self.layers[1:], 2):
            for j, centre in enumerate(units, 1):
                if within(point, centre, self.side + 2):
                    return Weight(layer, j)
        t = np.linspace(0, 1, 120)[:, None]
        blend = np.hstack(
            [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]
        )  # Bézier's
        along = blend @ np.array([path.vertices for path in self.links.values()])
        distances = np.linalg.norm(along - point, axis=-1).min(axis=-1)
        return list(self.links)[distances.argmin()] if distances.min() < 7 else None


def within(point: Point, centre: Point, side: float) -> bool:
    """Tell whether a point is inside a square."""
    return max(abs(point[0] - centre[0]), abs(point[1] - centre[1])) <= side / 2


def _column(count: int, pitch: int, middle: int = MIDDLE) -> list[int]:
    return [middle + pitch * (2 * k + 1 - count) // 2 for k in range(count)]
