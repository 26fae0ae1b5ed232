"""Lesson 13: a 3 × 3 filter slides over a small image, one sum at a time."""

import numpy as np
from matplotlib.axes import Axes

import nnlib as nn
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.labs import Lab, Readout, choice, slider
from nnlib.plots import images
from nnlib.plots.notation import factor

ROWS = ["01000000", "01001110", "01001110", "01001110", "01000000", "00000000", "00111110"]
IMAGE = np.array([[int(pixel) for pixel in row] for row in [*ROWS, "00000000"]])
FILTERS = {
    "line": np.array([[-1, 2, -1]] * 3),
    "naive": np.array([[0, 1, 0]] * 3),
    "flat line": np.array([[-1, 2, -1]] * 3).T,
    "edge": np.array([[-1, 0, 1]] * 3),
}


def feature_map(image: Array, w: Array, stride: int = 1, padding: int = 0) -> Array:
    """Apply one filter to one grey image."""
    layer = nn.Conv2D(1, 1, len(w), stride, padding)
    layer.w = w[:, :, None, None]
    return layer(image[None])[0, :, :, 0]


def sliding_window() -> Lab:
    """Move the window with a slider or a click, and see the sum that fills each cell of the map."""
    position = slider(_("position"), 1, 36, 7, step=1)

    def side(stride: int, padding: int) -> int:
        return nn.Conv2D(1, 1, 3, stride, padding).output_shape((*IMAGE.shape, 1))[0]

    def background(axes: list[Axes], kind: str, stride: int, padding: int) -> None:
        u = feature_map(IMAGE, FILTERS[kind], stride, padding)
        images.cells(axes[0], IMAGE, _("image x"), colours=images.INK, largest=1.3, padding=padding)
        images.cells(axes[1], FILTERS[kind], _("filter w"), largest=2)
        images.cells(axes[2], u, _("feature map u, {0} × {0}").format(len(u)), largest=6)

    def draw(axes: list[Axes], position: int, kind: str, stride: int, padding: int) -> Readout:
        n, w = side(stride, padding), FILTERS[kind]
        row, column = divmod(min(position, n * n) - 1, n)
        images.window(axes[0], stride * row, stride * column, 3)
        images.veil(axes[2], row, column, n)
        images.window(axes[2], row, column, 1)

        patch = np.pad(IMAGE, padding)[stride * row :, stride * column :][:3, :3]
        lines = [
            " + ".join(f"{patch[p, q]}·{factor(w[p, q], 0)}" for q in range(3)) for p in range(3)
        ]
        u = np.sum(patch * w)
        working = f"[{']  +  ['.join(lines)}]  =  {images.short(u)}"
        return Readout(_("pixel · weight, row by row:") + "\n" + working, u=u)

    def click(panel: int, x: float, y: float, stride: int, padding: int) -> dict[str, int]:
        n, place = side(stride, padding), np.array([y, x])
        row, column = np.clip((place - 1.5) / stride + 0.5 if panel == 0 else place, 0, n - 1)
        return {} if panel == 1 else {"position": int(row) * n + int(column) + 1}

    names = _("vertical line"), _("0, 1, 0"), _("horizontal line"), _("vertical edge")
    kind = choice(_("filter"), dict(zip(names, FILTERS, strict=True)))
    stride, padding = choice(_("stride"), [1, 2, 3]), choice(_("padding"), [0, 1])
    for control in (stride, padding):
        control.observe(
            lambda _change: position.set_trait("max", side(stride.value, padding.value) ** 2),
            "value",
        )
    controls = {"position": position, "kind": kind, "stride": stride, "padding": padding}
    return Lab(draw, panels=(1, 0.4, 1), background=background, click=click, columns=4, **controls)
