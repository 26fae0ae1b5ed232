"""Lesson 05: one weight cannot suit columns of different sizes, until they are scaled."""

import numpy as np
from matplotlib.axes import Axes

import nnlib as nn
from nnlib._base.language import _
from nnlib.data.columns import SCALES
from nnlib.labs import Lab, Readout, choice, log_slider
from nnlib.lessons.l05_preprocessing import pictures


def column_scale() -> Lab:
    """Feed three columns of the cars, each to a tanh unit with the same weight."""
    train, _test = nn.data.split(nn.data.cars(), shares=(0.75, 0.25))
    columns = [train[name].to_numpy(float) for name in ("age", "km", "hp")]
    pairs = [np.percentile(x, [5, 95]) for x in columns]

    def background(axes: list[Axes]) -> None:
        labels = [_("age in months"), _("kilometres"), _("horsepower")]
        for ax, x, label in zip(axes, columns, labels, strict=True):
            pictures.column_backdrop(ax, x, label)
        axes[0].set_ylabel(_("output z"))

    def draw(axes: list[Axes], scale: str, w: float) -> Readout:
        gaps = []
        for ax, x, pair in zip(axes, columns, pairs, strict=True):
            centre, width = SCALES[scale](x)
            along = np.linspace(x.min(), x.max(), 200)
            z, pair_z = (nn.tanh(w * (values - centre) / width) for values in (along, pair))
            pictures.response(ax, along, z, pair, pair_z)
            gaps.append(pair_z[1] - pair_z[0])
        words = _("Gap in z between the two dots: age {0:.2f}, km {1:.2f}, hp {2:.2f}.")
        return Readout(words.format(*gaps), gaps=gaps)

    scales = {_("none"): "none", _("0 to 1"): "0-1", _("standardised"): "standard"}
    return Lab(
        draw,
        panels=3,
        size=(8.3, 3.2),
        background=background,
        w=log_slider(_("weight w"), 0.000001, 3, 0.01),
        scale=choice(_("scaling"), scales),
    )
