"""A network drawn as circles and lines."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.layers import Dense
from nnlib.network import Network
from nnlib.plots import style
from nnlib.plots.notation import number

MOST_UNITS = 32


class Diagram:
    """The places of a network's units in a panel, and ways to draw on them.

    As in the lessons, everything counts from 1: the input is layer 1, and the link
    (layer, j, i) carries the weight w_ji from unit i to unit j of that layer.
    """

    def __init__(
        self, ax: Axes, sizes: Sequence[int], *, diameter: float | None = None, margin: float = 0.3
    ) -> None:
        if max(sizes) > MOST_UNITS:
            raise ValueError(
                _("A diagram has room for {most} units a layer, not {found}.").format(
                    most=MOST_UNITS, found=max(sizes)
                )
            )
        self.ax, self.sizes = ax, list(sizes)
        self.diameter = diameter or min(38, 150 / max(sizes))  # in points
        ax.set(xlim=(1 - margin, len(sizes) + margin), ylim=(-0.5, 0.5))
        ax.set_axis_off()

    def place(self, layer: int, unit: int) -> Array:
        """Return the centre of a unit."""
        above_middle = (self.sizes[layer - 1] + 1) / 2 - unit
        return np.array([layer, 0.94 * above_middle / max(self.sizes)])

    def on_link(self, link: tuple[int, int, int], share: float) -> Array:
        """Return the point that is a share of the way along the link (layer, j, i)."""
        layer, j, i = link
        return (1 - share) * self.place(layer - 1, i) + share * self.place(layer, j)

    def links(self, layer: int, w: ArrayLike | None = None, *, alpha: float = 1.0) -> None:
        """Join a layer to the one before. Blue is positive, orange negative, and wide large."""
        inputs, units = self.sizes[layer - 2], self.sizes[layer - 1]
        pairs = [(layer, j + 1, i + 1) for i in range(inputs) for j in range(units)]
        if w is None:
            self._lines(pairs, colors=style.MUTED, linewidths=1.1, alpha=alpha)
        else:
            w = np.ravel(w)
            colours = [style.NEGATIVE if weight < 0 else style.POSITIVE for weight in w]
            widths = 0.4 + min(6, self.diameter / 6) * np.tanh(np.abs(w) / 3)
            self._lines(pairs, colors=colours, linewidths=widths, alpha=alpha)

    def light(self, links: Iterable[tuple[int, int, int]], colour: str = style.HIGHLIGHT) -> None:
        """Put a glow behind some links, each given as (layer, j, i)."""
        self._lines(links, colors=colour, linewidths=13, zorder=0.5)

    def units(
        self, layer: int, labels: Sequence[str] = (), *, lit: Iterable[int] = (), size: float = 12
    ) -> None:
        """Draw a layer's circles, with a label in each. Units listed in `lit` are highlighted."""
        everyone = range(1, self.sizes[layer - 1] + 1)
        for chosen, fill in ((list(everyone), "white"), (list(lit), style.HIGHLIGHT)):
            if chosen:
                self.ax.plot(
                    *np.transpose([self.place(layer, j) for j in chosen]),
                    linestyle="none",
                    marker="o",
                    markersize=self.diameter,
                    markerfacecolor=fill,
                    markeredgecolor=style.INK,
                    markeredgewidth=1.3,
                    clip_on=False,
                )
        for j, label in zip(everyone, labels, strict=False):
            self.write(self.place(layer, j), label, fontsize=size)

    def label_link(
        self, layer: int, j: int, i: int, text: str, at: float = 0.5, **look: Any
    ) -> None:
        """Write on a link, a share `at` of the way along it."""
        where = self.on_link((layer, j, i), at)
        plate = {"facecolor": "white", "edgecolor": "none", "boxstyle": "round,pad=0.12"}
        self.write(where, text, **{"bbox": plate} | look)

    def beside(self, layer: int, unit: int, text: str, side: str = "above", **look: Any) -> None:
        """Write "above", "below", "left" or "right" of a unit."""
        across, up, ha, va = _SIDES[side]
        gap = self.diameter / 2 + 4
        look = {"ha": ha, "va": va, "textcoords": "offset points"} | look
        self.ax.annotate(text, tuple(self.place(layer, unit)), (gap * across, gap * up), **look)

    def heading(self, layer: int, text: str) -> None:
        """Name a layer, above its column."""
        self.write(np.array([layer, 0.5]), text, va="bottom", color=style.MUTED)

    def write(self, where: Array, text: str, **look: Any) -> None:
        """Write centred on a point."""
        centred: dict[str, Any] = {"ha": "center", "va": "center_baseline"}
        self.ax.text(where[0], where[1], text, **centred | look)

    def _lines(self, links: Iterable[tuple[int, int, int]], **look: Any) -> None:
        ends = [(self.place(layer - 1, i), self.place(layer, j)) for layer, j, i in links]
        lines = LineCollection(ends, **{"zorder": 1} | look)
        self.ax.add_collection(lines, autolim=False)


_SIDES = {
    "above": (0, 1, "center", "bottom"),
    "below": (0, -1, "center", "top"),
    "left": (-1, 0, "right", "center_baseline"),
    "right": (1, 0, "left", "center_baseline"),
}


def network(ax: Axes, net: Network | Sequence[int], x: ArrayLike | None = None) -> Diagram:
    """Draw a network, or a bare list of layer sizes. Given a record x, show each unit's output."""
    dense = [layer for layer in getattr(net, "layers", []) if isinstance(layer, Dense)]
    sizes = [dense[0].inputs] + [layer.units for layer in dense] if dense else net
    diagram = Diagram(ax, sizes)  # type: ignore[arg-type]
    outputs = []
    if x is not None and isinstance(net, Network):
        values = net.values(x)
        outputs = [values[net.layers.index(layer)][0] for layer in dense] + [values[-1][0]]
    for layer in range(1, len(diagram.sizes) + 1):
        diagram.units(layer, [number(z) for z in outputs[layer - 1]] if outputs else [], size=11)
        if layer > 1:
            diagram.links(layer, dense[layer - 2].w if dense else None)
    return diagram
