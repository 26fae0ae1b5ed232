"""Lesson 04: accuracy moves in jumps, while the error has a slope to follow."""

import numpy as np
from matplotlib.axes import Axes

import nnlib as nn
from nnlib._base.language import _
from nnlib.labs import Lab, Readout, slider
from nnlib.lessons.l04_error_functions import pictures
from nnlib.lessons.l04_error_functions.fit_logistic import HOURS, PASSED
from nnlib.plots import curves, style
from nnlib.plots.notation import number

BIASES = (-10.0, 0.0)


def accuracy_or_error() -> Lab:
    """Slide the bias of a logistic unit with w = 1, and compare two scores of its answers."""

    def accuracy(b: float) -> float:
        return nn.accuracy(nn.logistic(HOURS + b)[:, None], PASSED)

    def error(b: float) -> float:
        return nn.binary_cross_entropy.from_sums(HOURS + b, PASSED)

    def background(axes: list[Axes]) -> None:
        pictures.passes_axes(axes[0])
        biases = np.linspace(*BIASES, 101).round(9)
        axes[1].step(biases, [accuracy(b) for b in biases], where="pre", color=style.MUTED)
        axes[2].plot(biases, [error(b) for b in biases], color=style.MODEL)
        axes[1].set(xlim=BIASES, ylim=(0.4, 1), ylabel=_("accuracy"))
        axes[2].set(xlim=BIASES, ylim=(0, 16), ylabel=_("error E"), xlabel=_("bias b"))

    def draw(axes: list[Axes], b: float) -> Readout:
        b = round(b, 9)
        slope = float(np.sum(nn.logistic(HOURS + b) - PASSED))  # ∂E/∂u = y − d for each record
        pictures.fit(axes[0], lambda x: nn.logistic(x + b), HOURS, PASSED)
        pictures.outcomes(axes[0], HOURS, PASSED)
        curves.dot(axes[1], b, accuracy(b), style.MUTED)
        curves.touch(axes[2], b, error(b), slope, reach=1.5)
        words = _("Accuracy {share:.1%}.   Error {error:.2f}, with slope {slope}.")
        advice = _("The slope says: raise b.") if slope < 0 else _("The slope says: lower b.")
        advice = _("The error is at its lowest.") if abs(slope) < 0.005 else advice
        share, total = accuracy(b), error(b)
        words = words.format(share=share, error=total, slope=number(slope)) + "\n" + advice
        return Readout(words, accuracy=share, error=total, slope=slope)

    return Lab(
        draw,
        panels="AB;AC",
        columns=1,
        size=(8.3, 3.8),
        background=background,
        b=slider(_("bias b"), *BIASES, -2.5, 0.1),
    )
