"""Lesson 02: softmax turns three sums into three probabilities."""

import numpy as np
from matplotlib.axes import Axes

import nnlib as nn
from nnlib._base.language import _
from nnlib.labs import Lab, Readout, slider
from nnlib.lessons.l02_activations import pictures


def softmax_bars() -> Lab:
    """Move three sums, singly or together, and watch them share out a total of 1."""

    def background(axes: list[Axes]) -> None:
        pictures.bar_axes(axes[0], "u", 3, (-8.3, 9.8), _("sums"))
        pictures.bar_axes(axes[1], "z", 3, (0, 1.12), _("after softmax"))

    def draw(axes: list[Axes], u1: float, u2: float, u3: float, shift: float) -> Readout:
        u = np.array([u1, u2, u3]) + shift
        z, e = nn.softmax(u), np.exp(u)
        pictures.bars(axes[0], u, digits=1)
        pictures.bars(axes[1], z, digits=3)
        first, second, third, total = (_four_digits(value) for value in (*e, e.sum()))
        words = _("The three exp(u) add up to {first} + {second} + {third} = {total}.")
        words = words.format(first=first, second=second, third=third, total=total)
        words += f"\nz₁ = {first} / {total} = {z[0]:.3f}"
        return Readout(words, exponentials=e, total=e.sum(), z=z)

    return Lab(
        draw,
        panels=2,
        columns=4,
        background=background,
        u1=slider(_("sum u₁"), -5, 5, 0.3, 0.1),
        u2=slider(_("sum u₂"), -5, 5, 2.9, 0.1),
        u3=slider(_("sum u₃"), -5, 5, 4.0, 0.1),
        shift=slider(_("add to all"), -3, 3, 0.0, 0.1),
    )


def _four_digits(value: float) -> str:
    return np.format_float_positional(value, 4, fractional=False, trim="-")
