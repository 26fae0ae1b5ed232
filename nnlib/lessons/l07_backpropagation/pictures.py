"""The 2-2-2 network of lesson 07: in symbols, and part of the way through a walkthrough."""

from collections.abc import Sequence
from itertools import groupby, product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.markers import MarkerStyle
from matplotlib.transforms import Affine2D

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.exercises.calculator import written
from nnlib.exercises.walkthrough import UNITS, Link, Name, Step, Walkthrough, weight
from nnlib.plots import style
from nnlib.plots.diagram import Diagram
from nnlib.plots.notation import symbol

XLIM = (0.8, 4.0)
ERROR_AT = 3.8  # across the picture, where layer l stands at l
PLATE = {"facecolor": "white", "edgecolor": "none", "boxstyle": "square,pad=0.12"}
COLOURS = {
    "forwards": style.MODEL,
    "backwards": style.GRADIENT,
    "update": style.INK,
    "check": style.MODEL,
}


class _Diagram(Diagram):
    """Three layers, and the error as the one unit of a fourth."""

    def __init__(self, ax: Axes) -> None:
        super().__init__(ax, [2, 2, 2, 1], diameter=53)
        ax.set_xlim(XLIM)

    def place(self, layer: int, unit: int) -> Array:
        return np.array([ERROR_AT, 0.0]) if layer == 4 else super().place(layer, unit)

    def arrows(self, links: Sequence[Link], colour: str, *, backwards: bool) -> None:
        """Show which way the numbers travel."""
        for layer, j, i in links:
            ends = self.ax.transData.transform([self.place(layer - 1, i), self.place(layer, j)])
            across, up = (ends[1] - ends[0]) * (-1 if backwards else 1)
            head = MarkerStyle(">", transform=Affine2D().rotate(np.arctan2(up, across)))
            where = self.on_link((layer, j, i), 0.5 if layer == 4 else 0.22)
            self.ax.plot(*where, marker=head, markersize=10, color=colour)


def layer_names(ax: Axes) -> None:
    """Name each layer, between its two units."""
    diagram = _Diagram(ax)
    for layer in (1, 2, 3):
        name = _("layer {number}").format(number=layer)
        diagram.write(np.array([layer, 0]), name, color=style.MUTED, fontsize=11)


def network_symbols(ax: Axes, lit: Sequence[Link] = ()) -> None:
    """Draw the network and its error in symbols, with some links (layer, j, i) highlighted."""
    diagram = _Diagram(ax)
    layer_names(ax)
    ax.set_ylim(-0.38, 0.38)
    for layer in (2, 3, 4):
        diagram.links(layer)
    diagram.light(lit)
    for layer, name in enumerate(["$x_{}$", "$z_{}^{{(2)}}$", "$y_{}$", "$E$"], 1):
        diagram.units(layer, [name.format(j) for j in UNITS], size=16)
    for layer, j, i in product((2, 3), UNITS, UNITS):
        text = f"$w_{{{j}{i}}}^{{({layer})}}$"
        diagram.label_link(layer, j, i, text, 0.5 if i == j else 0.7, fontsize=14)


def stages(ax: Axes, steps: Sequence[Step]) -> None:
    """Draw a dot for each step, at x = 1, 2, …, under the name of its stage."""
    names = {
        "forwards": _("forwards"),
        "backwards": _("backwards"),
        "update": _("update"),
        "check": _("check"),
    }
    ax.set(xlim=(-0.6, len(steps) + 1.6), ylim=(-1, 2.4))
    ax.set_axis_off()
    for stage, group in groupby(enumerate(steps, 1), lambda pair: pair[1].stage):
        places = [place for place, _step in group]
        ring: dict[str, Any] = {"color": COLOURS[stage], "markerfacecolor": "white"}
        ax.plot(places, np.zeros(len(places)), "o", markersize=7, **ring)
        ax.text(float(np.mean(places)), 1, names[stage], ha="center", color=COLOURS[stage])


def progress(ax: Axes, done: Sequence[Step]) -> None:
    """Fill in the dots of the steps that have been taken."""
    if done:
        ax.plot(len(done), 0, "o", markersize=15, color=style.HIGHLIGHT)
    for stage, colour in COLOURS.items():
        places = [place for place, step in enumerate(done, 1) if step.stage == stage]
        ax.plot(places, np.zeros(len(places)), "o", markersize=7, color=colour)


def network_so_far(ax: Axes, work: Walkthrough, taken: int) -> None:
    """Draw what is known after some steps, and light the path of the last of them."""
    diagram = _Diagram(ax)
    known = {step.name: step.line.quantity.value for step in work.steps[:taken]}
    now = work.steps[taken - 1] if taken else None
    if now and now.stage == "check":  # the new weights, and the forward pass that they give
        known = {name: value for name, value in known.items() if name.kind in ("w", "E")}
        for layer, j in product((2, 3), UNITS):
            known[Name("u", layer, j)] = work.after.u[layer][0, j - 1]
            known[Name("z", layer, j)] = work.after.z[layer][0, j - 1]

    for layer in (2, 3, 4):
        diagram.links(layer)
    if now:
        diagram.light(now.links)
        if now.stage != "update":
            diagram.arrows(now.links, COLOURS[now.stage], backwards=now.stage == "backwards")
    labels = _Labels(diagram, work, known, now.name if now else None)
    labels.units()
    labels.weights()


class _Labels:
    """The numbers on the diagram: slopes in red, and the newest on yellow."""

    def __init__(
        self, diagram: _Diagram, work: Walkthrough, known: dict[Name, float], newest: Name | None
    ) -> None:
        self.diagram, self.work, self.known, self.newest = diagram, work, known, newest

    def units(self) -> None:
        diagram, trace, newest = self.diagram, self.work.before, self.newest
        diagram.units(1, [f"{symbol('x', i)}\n{_short(trace.x[0, i - 1])}" for i in UNITS], size=11)
        for layer, letter in ((2, "z"), (3, "y")):
            texts = [f"{symbol(letter, j)}\n{self._value(Name('z', layer, j))}" for j in UNITS]
            lit = [j for j in UNITS if newest == Name("z", layer, j)]
            diagram.units(layer, texts, lit=lit, size=11)
        lit = [1] if newest == Name("E") else []
        diagram.units(4, [f"E\n{self._value(Name('E'))}"], lit=lit, size=11)

        for layer, j in product((2, 3), UNITS):
            u, dz, delta = (Name(kind, layer, j) for kind in ("u", "dz", "delta"))
            if u in self.known:
                self._write(self._outside(layer, j, 0, 1), "u = " + self._value(u), u, ha="left")
            if delta in self.known:
                self._slope(self._outside(layer, j, 1, 1), "δ = ", delta, ha="left")
            elif dz in self.known:
                text = "∂E/∂z = " if layer == 2 else "∂E/∂y = "
                self._slope(self._outside(layer, j, 1, 1), text, dz, ha="left")
        for k in UNITS:
            where = np.array([3.55, diagram.place(3, k)[1]])
            self._write(where, f"{symbol('d', k)} = {_short(trace.d[0, k - 1])}", ha="left")

    def weights(self) -> None:
        for layer, j, i in product((2, 3), UNITS, (1, 2, 0)):
            new, velocity, slope = (Name(kind, layer, j, i) for kind in ("w", "v", "dw"))
            value = self.known.get(new, weight(self.work.net, layer, j, i).value)
            look: dict[str, Any] = {"weight": "bold" if new in self.known else "normal"}
            if i:
                where = self.diagram.on_link((layer, j, i), 0.5 if i == j else 0.69)
                text, below = symbol("w", j, i), where - (0, 0.062)
            else:
                where, below = (self._outside(layer, j, row, -1) for row in (0, 1))
                text, look["ha"] = "b", "right"
            self._write(where, f"{text} = {_short(value)}", new, plate=bool(i), **look)
            under: dict[str, Any] = {"plate": i not in (0, j), "ha": look.get("ha", "center")}
            if velocity in self.known:
                below = below - (0.05 * under["plate"], 0)  # clear of the unit's circle
                self._write(below, "v = " + self._value(velocity), velocity, **under)
            elif slope in self.known:
                self._slope(below, "", slope, **under)

    def _outside(self, layer: int, j: int, row: int, side: int) -> Array:
        """Return a place in one of two rows, above the upper unit or below the lower."""
        return np.array([layer + 0.03 * side, (0.46 if j == 1 else -0.398) - 0.062 * row])

    def _value(self, name: Name) -> str:
        return _short(self.known[name]) if name in self.known else "?"

    def _slope(self, where: Array, text: str, name: Name, **look: Any) -> None:
        self._write(where, text + self._value(name), name, color=style.GRADIENT, **look)

    def _write(
        self, where: Array, text: str, name: Name | None = None, plate: bool = False, **look: Any
    ) -> None:
        if name and name == self.newest:
            look |= {"bbox": PLATE | {"facecolor": style.HIGHLIGHT}, "zorder": 4}
        elif plate:
            look["bbox"] = PLATE
        self.diagram.write(where, text, fontsize=11, **look)


def _short(value: float) -> str:
    return written(value, 4 if abs(value) < 1e5 else 0)
