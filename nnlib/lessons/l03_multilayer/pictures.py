"""Pictures of what hidden layers do: a forward pass, a sum of units, and a bent plane."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.layers import Dense
from nnlib.network import Network
from nnlib.plots import style
from nnlib.plots.diagram import Diagram, network
from nnlib.plots.input_plane import Function, Limits, plane, points, regions
from nnlib.plots.notation import number, symbol

UNIT_LOOKS = list(zip(style.SERIES[1:4], ("-", "--", "-."), strict=True))  # hidden units 1 to 3
GATE_LIMITS = (-0.4, 1.4)


def layer_names(ax: Axes, sizes: Sequence[int]) -> None:
    """Draw a network with the names and symbols of its layers."""
    diagram, last = network(ax, sizes), len(sizes)
    for l in range(1, last + 1):
        name = _("input") if l == 1 else _("output") if l == last else _("hidden")
        diagram.heading(l, _("layer {number}: {name}").format(number=l, name=name))
        alias = {1: r"= \mathbf{x}", last: r"= \mathbf{y}"}.get(l, "")
        diagram.write(np.array([l, -0.58]), rf"$\mathbf{{z}}^{{({l})}} {alias}$", fontsize=15)
        if l > 1:
            diagram.write(np.array([l - 0.5, -0.58]), f"$W^{{({l})}}$", size=15, color=style.MUTED)


def forward_numbers(ax: Axes, net: Network, x: ArrayLike, names: Sequence[str]) -> None:
    """Draw a small network at work on one record, with every weight, bias and output."""
    values = net.values(x)
    dense = [(i, layer) for i, layer in enumerate(net.layers) if isinstance(layer, Dense)]
    outputs = [values[i][0] for i, _layer in dense] + [values[-1][0]]
    diagram = Diagram(ax, [len(z) for z in outputs], diameter=46)
    diagram.units(1, [f"{value:g}" for value in outputs[0]], size=13)
    for i, name in enumerate(names, 1):
        diagram.beside(1, i, name, "left", fontsize=13)
    for l, (_index, layer) in enumerate(dense, 2):
        diagram.links(l, layer.w / (np.abs(layer.w).max() or 1))
        diagram.units(l, [number(z, 3) for z in outputs[l - 1]])
        for i, j in product(range(layer.inputs), range(layer.units)):
            along = 0.7 if layer.units > 1 else 0.5
            diagram.label_link(l, j + 1, i + 1, number(layer.w[i, j]), at=along)
        for j, b in enumerate(layer.b, 1):
            diagram.beside(l, j, f"b = {number(b)}", color=style.MUTED)


def sum_axes(axes: Sequence[Axes], x: Array, target: Array) -> None:
    """Prepare one panel for the hidden units' shares, and one for their sum and its target."""
    titles = _("each unit × its output weight"), _("their sum y, and the target")
    for ax, title, limits in zip(axes, titles, [(-4, 4), (-2, 2)], strict=True):
        ax.set(xlim=(x[0], x[-1]), ylim=limits, xlabel=_("input x"))
        ax.set_title(title, loc="left")
        ax.axhline(0, color=style.FAINT, linewidth=1, zorder=0)
    axes[1].plot(x, target, color=style.HIGHLIGHT, linewidth=10, solid_capstyle="butt")
    axes[1].plot(x, target, color=style.MUTED, linewidth=1, linestyle="--")
    for j, (colour, dashes) in enumerate(UNIT_LOOKS, 1):
        axes[0].plot([], [], dashes, color=colour, label=_("unit {number}").format(number=j))
    axes[0].legend(loc="upper left", borderaxespad=0.2, labelspacing=0.2)


def shares_and_sum(axes: Sequence[Axes], x: Array, shares: Array, y: Array) -> None:
    """Draw what each hidden unit adds to the output (a column each), and the output itself."""
    for share, (colour, dashes) in zip(shares.T, UNIT_LOOKS, strict=True):
        axes[0].plot(x, share, dashes, color=colour)
    axes[1].plot(x, y, color=style.MODEL)


def two_planes(axes: Sequence[Axes], hidden_limits: Limits) -> None:
    """Prepare the plane of a gate's inputs, and the plane of two hidden units' outputs."""
    plane(axes[0], GATE_LIMITS, [symbol("x", 1), symbol("x", 2)])
    plane(axes[1], hidden_limits, [symbol("z", 1), symbol("z", 2)])
    axes[0].set(xticks=[0, 1], yticks=[0, 1])
    axes[0].set_title(_("what the network is given"), loc="left")
    axes[1].set_title(_("what the output unit sees"), loc="left")


def bend(axes: Sequence[Axes], hidden: Function, output: Function, x: Array, d: Array) -> None:
    """Draw records on squared paper, before and after `hidden`, coloured by what `output` says."""
    along, across = np.meshgrid(np.linspace(-0.25, 1.25, 31), np.linspace(-0.25, 1.25, 7))
    paper = np.concatenate([np.stack([along, across], -1), np.stack([across, along], -1)])
    bent = hidden(paper.reshape(-1, 2)).reshape(paper.shape)
    regions(axes[0], lambda rows: output(hidden(rows)), steps=40)
    regions(axes[1], output, steps=24)
    for ax, lines, records in zip(axes, (paper[:, [0, -1]], bent), (x, hidden(x)), strict=True):
        mesh = LineCollection(list(lines), colors=style.MUTED, linewidths=0.7, zorder=0.5)
        ax.add_collection(mesh, autolim=False)
        points(ax, records, d, size=14)
