"""Lesson 13: edit a 3 × 3 filter, and see what it finds in a photograph."""

from functools import partial
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

import nnlib as nn
from nnlib._base.language import _
from nnlib.labs import Lab, Readout, choice, field
from nnlib.labs.view import View
from nnlib.lessons.l13_convolution.sliding_window import FILTERS, feature_map
from nnlib.plots import images

WEIGHTS = [f"w{p}{q}" for p in range(3) for q in range(3)]


def photo_filter() -> Lab:
    """Type nine weights, or start from a ready-made filter."""
    photograph = nn.data.photograph().reshape(256, 2, 256, 2).mean(axis=(1, 3))
    presets = {
        _("vertical edge"): (FILTERS["edge"], "signed"),
        _("vertical line"): (FILTERS["line"], "signed"),
        _("0, 1, 0"): (FILTERS["naive"], "signed"),
        _("spot"): (np.array([[-1, -1, -1], [-1, 8, -1], [-1, -1, -1]]), "signed"),
        _("blur"): (np.ones((3, 3)), "grey"),
        _("sharpen"): (np.array([[0, -1, 0], [-1, 5, -1], [0, -1, 0]]), "grey"),
    }

    def background(axes: list[Axes]) -> None:
        images.gallery(axes[0], [photograph], title=_("image x"), colours=images.BRIGHTNESS)

    def draw(axes: list[Axes], show: str, **weights: float) -> Readout:
        w = np.reshape([weights[name] for name in WEIGHTS], (3, 3))
        u, total = feature_map(photograph, w), round(w.sum(), 9)
        images.cells(axes[1], w.round(1), _("filter w"))
        strong = max(abs(total), 0.15 * np.abs(w).sum())  # the value that gets the full colour
        if show == "grey":
            shades = u / total if total else 0.5 + u / (2 * strong or 1)
            images.gallery(axes[2], [shades], colours=images.BRIGHTNESS, largest=1)
        else:
            images.maps(axes[2], nn.relu(u) if show == "relu" else u, largest=strong)
        axes[2].set_title(_("ReLU(u)") if show == "relu" else _("feature map u"))
        words = _("The weights add up to {total}. The map u runs from {low} to {high}.")
        results = {"total": total, "low": u.min(), "high": u.max()}
        words = words.format(**{name: images.short(value) for name, value in results.items()})
        return Readout(words, **results)

    def use(name: str) -> None:
        w, show = presets[name]
        lab.set(show=show, **dict(zip(WEIGHTS, w.ravel().tolist(), strict=True)))

    def arrange(view: View) -> list[widgets.Widget]:
        for i, name in enumerate(presets):
            view.add_button(f"preset{i}", name, partial(use, name))
        view.toolbar.layout.display, view.toolbar.layout.grid_gap = "grid", "6px 2px"
        view.toolbar.layout.grid_template_columns = "1fr 1fr"
        for box in view.controls[1:]:
            box.layout.width = "auto"
        nine = {"grid_template_columns": "repeat(3, minmax(0, 1fr))"}
        parts = [view.toolbar, widgets.GridBox(view.controls[1:], layout=nine), view.controls[0]]
        return [view.grid(parts, 3), view.picture, view.readout]

    ways = {_("blue +, orange −"): "signed", _("after ReLU"): "relu", _("as a photograph"): "grey"}
    first = zip(WEIGHTS, FILTERS["edge"].flat, strict=True)
    controls: dict[str, Any] = {"show": choice(_("show the map"), ways)}
    controls |= {name: field("", float(value), step=1, limit=20) for name, value in first}
    lab = Lab(draw, panels=(1, 0.4, 1), background=background, arrange=arrange, **controls)
    return lab
