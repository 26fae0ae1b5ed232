"""Lesson 10: momentum can carry a weight through a local minimum, and back into it."""

import numpy as np
from matplotlib.axes import Axes

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.labs import Lab, Readout, slider
from nnlib.lessons.l10_momentum import pictures
from nnlib.lessons.l10_momentum.descending import descend

START, STEPS = -6.0, 300
DIP, RIDGE = -3.4, -2.4  # roughly: the local minimum, and the hump between it and the valley


def error(w: Array) -> Array:
    return 2 + w**2 / 10 - 1.5 * np.exp(-2 * (w + 3.5) ** 2) - 2 * np.exp(-(w**2) / 2)


def slope(w: Array) -> Array:
    return w / 5 + 6 * (w + 3.5) * np.exp(-2 * (w + 3.5) ** 2) + 2 * w * np.exp(-(w**2) / 2)


def rolling_ball() -> Lab:
    """Roll through a dip and come to rest in the valley."""

    def draw(axes: list[Axes], learning_rate: float, momentum: float, step: int) -> Readout:
        paths = descend(slope, [START] * 2, learning_rate, np.array([0, momentum]), STEPS)
        plain, path = paths[: step + 1].T
        pictures.ball(axes, plain, error(plain), plain=True)
        pictures.ball(axes, path, error(path))
        if step < 20 or np.ptp(path[-20:]) > 0.1:
            words = _("Step {step}: still on the move.")
        elif path[-1] < RIDGE:
            words = _("Step {step}: stuck in the dip.")
        else:
            words = _("★ Step {step}: at rest in the valley.")
        return Readout(words.format(step=step), step=step, w=path[-1])

    return Lab(
        draw,
        panels=2,
        background=lambda axes: pictures.hillside(axes, error, DIP, STEPS),
        learning_rate=slider(_("learning rate η"), 0.01, 0.2, 0.1, 0.01),
        momentum=slider(_("momentum μ"), 0, 0.99, 0.5, 0.01),
        step=slider(_("step"), 0, STEPS, STEPS, 1),
    )
