"""Lesson 10: the path down a ravine follows the learning rate and the momentum."""

import numpy as np
from matplotlib.axes import Axes

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.labs import Lab, Readout, slider
from nnlib.lessons.l10_momentum import pictures
from nnlib.lessons.l10_momentum.descending import descend

CURVATURE = np.array([1.0, 50.0])  # along the ravine, and across it
START = (-9.0, 1.5)
STEPS, GOAL, TO_BEAT = 150, 0.01, 25


def error(w1: Array, w2: Array) -> Array:
    return 0.5 * (CURVATURE[0] * w1**2 + CURVATURE[1] * w2**2)


def ravine() -> Lab:
    """Find the rate and the momentum that reach the bottom in the fewest steps."""

    def background(axes: list[Axes]) -> None:
        pictures.ravine_floor(axes[0], error)
        pictures.finish_line(axes[1], STEPS, GOAL, TO_BEAT)

    def draw(axes: list[Axes], learning_rate: float, momentum: float) -> Readout:
        momenta = np.array([[0.0], [momentum]])
        paths = descend(lambda w: CURVATURE * w, [START] * 2, learning_rate, momenta, STEPS)
        with np.errstate(over="ignore"):
            plain, errors = error(*paths.T)
        pictures.ravine_run(axes, paths[:, 0], plain, plain=True)
        pictures.ravine_run(axes, paths[:, 1], errors)
        return _verdict(errors, learning_rate, momentum)

    return Lab(
        draw,
        panels="A;A;A;A;A;B;B;B",
        size=(8.3, 4.5),
        background=background,
        learning_rate=slider(_("learning rate η"), 0.001, 0.08, 0.036, 0.001),
        momentum=slider(_("momentum μ"), 0, 0.99, 0.85, 0.01),
    )


def _verdict(errors: Array, eta: float, mu: float) -> Readout:
    beyond_the_limit = round(eta * CURVATURE.max() - 2 * (1 + mu), 9)
    steps, most = np.inf, STEPS - 10
    if beyond_the_limit > 0:
        words = _("Diverged: each step lands higher up the opposite wall.")
    elif beyond_the_limit == 0:
        words = _("On the very edge: it bounces from wall to wall for ever.")
    elif errors[most:].max() >= GOAL:
        words = _("Still not settled at the bottom after {most} steps.")
    else:
        steps = np.flatnonzero(errors >= GOAL)[-1] + 1  # passing through the goal does not count
        if steps < TO_BEAT:
            words = _("★ At the bottom in {steps} steps: you have beaten {target}!")
        else:
            words = _("At the bottom in {steps} steps. Can you beat {target}?")
    words = words.format(steps=steps, most=most, target=TO_BEAT)
    return Readout(words, steps_needed=steps, goal=TO_BEAT)
