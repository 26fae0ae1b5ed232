"""Lesson 13: draw a digit, and watch a convolutional network read it."""

from functools import cache

import ipywidgets as widgets
import numpy as np
from markupsafe import escape
from matplotlib.axes import Axes

import nnlib as nn
from nnlib._base.language import _
from nnlib.data import handwriting
from nnlib.labs import Lab, Readout, sketchpad, switch
from nnlib.labs.view import View
from nnlib.plots import images
from nnlib.runs.stacks import single

PANELS = ["ABB;CCC", "ABB;ABB;ABB;CCC;CCC;DDD;DDD;DDD;DDD", "ABB;CCC;DDD;EEE"]  # by convolutions

_TURN = np.linspace(-2.6, 1.7, 24)
SAMPLE = [  # a 3, from two arcs, on the small side and off centre
    [(82 + 30 * np.cos(t), 56 + 24 * np.sin(t)) for t in _TURN],
    [(80 + 36 * np.cos(t), 110 - 30 * np.sin(t)) for t in _TURN[::-1]],
]


def draw_digit(net: nn.Network | None = None) -> Lab:
    """Show the maps and the answer of `net`, or else of a small network that is trained now."""
    net = _quickly_trained() if net is None else single(net)
    shown = _maps_of(net)
    pad = sketchpad.Sketchpad(SAMPLE, lambda: lab.refresh())

    def draw(axes: list[Axes], centre: bool, pooled: bool) -> Readout:
        shrink = handwriting.SIDE / sketchpad.SIZE
        if centre:
            image = handwriting.prepared(pad.strokes)
        else:
            lines = [shrink * np.array(stroke) for stroke in pad.strokes]
            image = handwriting.inked(lines, shrink * sketchpad.PEN)
        values = [value[0] for value in net.values(image[None])]
        y = values[-1] if pad.strokes else np.zeros(10)

        images.gallery(axes[0], [image], title=_("input x"), largest=1)
        images.probabilities(axes[1], y)
        for number, (ax, (before, after)) in enumerate(zip(axes[2:], shown, strict=True), start=1):
            z = values[after if pooled else before]
            title = _("convolution {number}: {2} maps of {0} × {1}").format(*z.shape, number=number)
            images.maps(ax, z, title, columns=max(8, -(-z.shape[-1] // 2)))
        if not pad.strokes:
            return Readout(_("Draw a digit in the square."))
        second, first = np.argsort(y)[-2:]
        words = _("It reads {best} with probability {p:.2f}; next is {other} with {q:.2f}.")
        words = words.format(best=first, p=y[first], other=second, q=y[second])
        return Readout(words, digit=first, runner_up=second, probabilities=y)

    def arrange(view: View) -> list[widgets.Widget]:
        view.add_button("clear", _("Clear"), pad.clear)
        view.add_button("undo", _("Undo"), pad.undo)
        heading = widgets.HTML(f"<b>{escape(_('Draw here'))}</b>")
        left = [heading, pad.canvas, view.grid([view.toolbar, *view.controls], 1)]
        column = widgets.VBox(left, layout={"flex": "none", "grid_gap": "6px"})
        view.card.layout.max_width, view.picture.layout.min_width = "830px", "0"
        row = widgets.HBox([column, view.picture], layout={"align_items": "flex-start"})
        return [row, view.readout]

    lab = Lab(
        draw,
        panels=PANELS[len(shown) - 1],
        size=(6.0, 4.7),
        arrange=arrange,
        centre=switch(_("centre and scale"), True),
        pooled=switch(_("maps after pooling")),
    )
    return lab


def _maps_of(net: nn.Network) -> list[tuple[int, int]]:
    """Return where in `values` each convolution's maps are, before and after pooling."""
    starts = [i for i, layer in enumerate(net.layers) if isinstance(layer, nn.Conv2D)]
    shapes = net.shapes(np.zeros((1, 28, 28, 1))) if starts else []
    if not starts or shapes[-1] != (10,) or not isinstance(net.layers[-1], type(nn.softmax)):
        raise ValueError(
            _("This lab needs a network with a Conv2D layer, ending in ten units and nn.softmax.")
        )
    places = []
    for start, end in zip(starts, [*starts[1:], len(net.layers)], strict=True):
        maps = [i for i in range(start + 1, end + 1) if len(shapes[i]) == 3]
        places.append((max(i for i in maps if shapes[i] == shapes[start + 1]), maps[-1]))
    return places[: len(PANELS)]


@cache
def _quickly_trained() -> nn.Network:
    first = nn.Conv2D(1, 8, 5), nn.relu, nn.MaxPool(2)
    second = nn.Conv2D(8, 16, 5), nn.relu, nn.MaxPool(2)
    net = nn.Network(*first, *second, nn.Flatten(), nn.Dense(256, 10), nn.softmax, dtype=np.float32)
    x, d = nn.data.digits("train")
    rate = nn.falling_rate(0.05, halved_after=1)
    nn.train(net, x, d, learning_rate=rate, momentum=0.9, batch_size=50, epochs=2, progress=False)
    return net
