"""Lesson 04: fit a straight line by hand, with its squared error in view."""

import numpy as np
from matplotlib.axes import Axes

import nnlib as nn
from nnlib._base.language import _
from nnlib.labs import Lab, Readout, slider
from nnlib.lessons.l04_error_functions import pictures
from nnlib.plots import curves, style

HOURS = np.array([1.0, 2.0, 4.0, 5.0, 7.0, 9.0])
MARKS = np.array([2.0, 4.0, 4.0, 7.0, 6.5, 9.0])
WEIGHTS, BIASES = (-0.5, 2.0), (-2.0, 6.0)
GOAL = 2


def fit_line() -> Lab:
    """Set w and b with the sliders, or by a click on the map of errors."""

    def error(w: float, b: float) -> float:
        return nn.squared_error(w * HOURS + b, MARKS)

    def background(axes: list[Axes]) -> None:
        pictures.marks_axes(axes[0])
        pictures.error_map(axes[1], error, WEIGHTS, BIASES)

    def draw(axes: list[Axes], w: float, b: float) -> Readout:
        y, total = w * HOURS + b, error(w, b)
        pictures.fit(axes[0], lambda x: w * x + b, HOURS, MARKS)
        pictures.squares(axes[0], HOURS, y, MARKS)
        curves.dot(axes[1], w, b, style.MODEL)
        squares = (y - MARKS) ** 2
        terms = " + ".join(f"{square:.2f}" for square in squares)
        verdict = (
            _("Under {goal}: hardly any line does better.")
            if round(total, 2) < GOAL
            else _("Get it under {goal}.")
        )
        words = f"E = ½ ({terms}) = {total:.2f}\n" + verdict.format(goal=GOAL)
        return Readout(words, squares=squares, error=total, goal=GOAL)

    def click(panel: int, w: float, b: float) -> dict[str, float] | None:
        return {"w": round(w, 2), "b": round(b, 1)} if panel == 1 else None

    return Lab(
        draw,
        panels=(1, 1.15),
        size=(8.3, 3.8),
        background=background,
        click=click,
        w=slider(_("weight w"), *WEIGHTS, 0.5, 0.01),
        b=slider(_("bias b"), *BIASES, 2.0, 0.1),
    )
