"""Lesson 06: steps downhill over a weight and a bias."""

import numpy as np
from matplotlib.axes import Axes

from nnlib._base.language import _
from nnlib.activations import identity
from nnlib.labs import Lab, Readout, slider, switch
from nnlib.lessons.l06_gradient_descent import pictures
from nnlib.lessons.l06_gradient_descent.one_unit import OneUnit
from nnlib.plots import landscape
from nnlib.plots.notation import number

STEPS = 80
CLOSE = 0.05  # a run has arrived once it is this near to the lowest point
WEIGHTS, BIASES = (-2.5, 4.0), (-2.0, 4.0)
DISTANCE, FARE = np.array([0.0, 1.0, 2.0, 3.0]), np.array([1.2, 1.7, 3.3, 3.8])


def descent_map() -> Lab:
    """Fit a line to four taxi fares, and follow the path on a map of the error."""
    inputs = {False: DISTANCE, True: DISTANCE - DISTANCE.mean()}
    units = {centred: OneUnit(identity, x, FARE) for centred, x in inputs.items()}
    lowest = {centred: np.polyfit(x, FARE, 1) for centred, x in inputs.items()}

    def background(axes: list[Axes], centred: bool) -> None:
        names, x = (_("weight w"), _("bias b")), inputs[centred]
        error, best = units[centred].error, lowest[centred]
        landscape.contours(axes[0], error, WEIGHTS, BIASES, levels=14, names=names, lowest=best)
        axes[0].set_aspect("equal")
        pictures.records(axes[1], x, FARE, (x[0] - 0.3, x[-1] + 0.3), (-3, 7))

    def draw(
        axes: list[Axes], learning_rate: float, steps: int, w: float, b: float, centred: bool
    ) -> Readout:
        unit, x = units[centred], inputs[centred]
        places, _gradients = unit.descend((w, b), learning_rate, STEPS)
        here, ends = places[steps], np.array(axes[1].get_xlim())
        landscape.path(axes[0], places[: steps + 1])
        pictures.fit(axes[1], ends, unit.outputs(here, ends), x, unit.outputs(here, x), FARE)

        gaps, needed = np.hypot(*(places - lowest[centred]).T), np.inf
        if gaps[-1] <= CLOSE:
            needed = np.flatnonzero(gaps > CLOSE).max(initial=-1) + 1
            verdict = _("Steps needed to stay within {close} of the cross: {needed}.")
        elif gaps[-1] > gaps[-2] * (1 + 1e-9):
            verdict = _("This run diverges: each step ends further from the cross.")
        else:
            verdict = _("Even {most} steps do not get within {close} of the cross.")
        error = float(unit.error(*here))
        state = _("Step {step}:   w = {w},   b = {b},   E = {error}").format(
            step=steps, w=number(here[0]), b=number(here[1]), error=number(error, 3)
        )
        words = state + "\n" + verdict.format(close=CLOSE, needed=needed, most=STEPS)
        return Readout(words, step=steps, w=here[0], b=here[1], error=error, steps_needed=needed)

    def start_here(panel: int, w: float, b: float) -> dict[str, float]:
        return {"w": round(w, 1), "b": round(b, 1)} if panel == 0 else {}

    return Lab(
        draw,
        panels=2,
        size=(8.3, 3.9),
        background=background,
        click=start_here,
        learning_rate=slider(_("learning rate η"), 0.01, 1, 0.1, 0.01),
        steps=slider(_("steps shown"), 0, STEPS, 20, 1),
        centred=switch(_("centre the inputs")),
        w=slider(_("starting w"), *WEIGHTS, -1.0, 0.1),
        b=slider(_("starting b"), *BIASES, -1.5, 0.1),
    )
