"""Lesson 01: one unit's weights and bias, and the line that they draw."""

import numpy as np
from matplotlib.axes import Axes

import nnlib as nn
from nnlib._base.language import _
from nnlib.labs import Lab, Readout, choice, notches, slider
from nnlib.lessons.l01_unit_output import pictures
from nnlib.plots.notation import factor, number


def unit() -> Lab:
    """Set a perceptron's weights by hand, to make it a logic gate."""

    def draw(axes: list[Axes], w1: float, w2: float, b: float, gate: str, record: int) -> Readout:
        x, d = nn.data.gate(gate)
        w = np.array([w1, w2])
        u = np.round(x @ w + b, 9)  # as on paper: 0.1 + 0.2 − 0.3 is 0, not a hair above
        z = nn.step(u)
        pictures.unit_with_numbers(axes[0], x[record], w, b, u[record], z[record])
        pictures.dividing_line(axes[1], w, b)
        pictures.gate_records(axes[1], x, d, wrong=z != d, chosen=record)

        terms = " + ".join(f"{factor(w[i], 1)}·{x[record, i]:.0f}" for i in range(2))
        total = f"u = {number(b, 1)} + {terms} = {number(u[record], 1)},   z = {z[record]:.0f}"
        right = int(np.sum(z == d))
        verdict = (
            _("All four are right: this unit is {gate}.")
            if right == 4
            else _("{right} of 4 right.")
        )
        words = total + "\n" + verdict.format(right=right, gate=gate)
        return Readout(words, u=u[record], z=z[record], right=right)

    return Lab(
        draw,
        panels=(1.15, 1),
        background=lambda axes: pictures.gate_plane(axes[1]),
        w1=slider(_("weight w₁"), -2, 2, 1.0, 0.1),
        w2=slider(_("weight w₂"), -2, 2, -0.6, 0.1),
        b=slider(_("bias b"), -3, 3, -0.2, 0.1),
        gate=choice(_("gate"), ["AND", "OR", "NAND", "XOR"]),
        record=notches(_("input x"), {"(0, 0)": 0, "(0, 1)": 1, "(1, 0)": 2, "(1, 1)": 3}, 3),
    )
