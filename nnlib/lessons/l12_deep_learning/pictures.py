"""What happens to a signal, layer by layer, in a deep network."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.activations import Activation
from nnlib.plots import style
from nnlib.plots.curves import log_scale
from nnlib.plots.diagram import Diagram
from nnlib.plots.notation import superscript

DEEPEST = 20  # hidden layers


def by_layer(ax: Axes, sizes: ArrayLike, colour: str, limits: tuple[float, float]) -> None:
    """Draw one size per hidden layer on a log scale. A triangle marks one that is off the scale."""
    sizes = np.asarray(sizes)
    layers, shown = np.arange(1, len(sizes) + 1), sizes.clip(*limits)
    ax.plot(layers, shown, "o-", color=colour, markersize=5, markevery=list(sizes == shown))
    for marker, beyond in (("v", sizes < shown), ("^", sizes > shown)):
        if beyond.any():
            ax.plot(layers[beyond], shown[beyond], marker, color=colour, clip_on=False)


def layer_axes(ax: Axes, title: str, limits: tuple[float, float]) -> None:
    """Label a panel for `by_layer`."""
    log_scale(ax)
    low, high = np.log10(limits)
    ax.set(xlim=(0, DEEPEST + 1), ylim=limits, xticks=[1, 5, 10, 15, DEEPEST], title=title)
    ax.set(xlabel=_("hidden layer"), yticks=10 ** np.arange(low, high + 1, 4))
    ax.grid(True, axis="y")


def on_the_curve(ax: Axes, f: Activation, u: Array) -> None:
    """Mark some weighted sums on their activation's curve. Those off the scale sit at its ends."""
    reach = 6 if f(100.0) <= 1 else 4
    across, u = np.linspace(-reach, reach, 97), u.clip(-reach, reach)
    ax.plot(across, f(across), color=style.FAINT)
    ax.plot(u, f(u), "o", color=style.MODEL, alpha=0.3, markeredgewidth=0, clip_on=False)
    low, high = f(across[[0, -1]])
    ax.set(xlim=(-reach, reach), xticks=[-reach, 0, reach], xlabel="u")
    ax.set(ylim=(low - 0.05 * high, 1.05 * high), yticks=np.arange(round(low), round(high) + 1))


def factor(value: float) -> str:
    """Write a positive number of any size with two digits."""
    if 0.01 <= value < 1000 or value == 0:
        return f"{float(f'{value:.2g}'):g}"
    digits, power = f"{value:.0e}".split("e")
    return f"{digits} × 10{superscript(int(power))}"


def thinned(ax: Axes, sizes: Sequence[int], kept: Sequence[ArrayLike], title: str = "") -> None:
    """Draw a network after dropout. `kept` has a row of True and False for each hidden layer."""
    alive = [np.ones(sizes[0]), *map(np.asarray, kept), np.ones(sizes[-1])]
    diagram = Diagram(ax, sizes, diameter=20)
    for layer, units in enumerate(alive, start=1):
        if layer > 1:
            for i, j in np.argwhere(np.outer(alive[layer - 2], units)):
                ends = diagram.place(layer - 1, i + 1), diagram.place(layer, j + 1)
                ax.plot(*np.transpose(ends), color=style.MUTED, linewidth=1, zorder=1)
        diagram.units(layer, ["" if unit else "×" for unit in units], size=17)
    ax.set_title(title)
