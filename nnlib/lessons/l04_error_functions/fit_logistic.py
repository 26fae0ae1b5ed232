"""Lesson 04: fit a logistic curve by hand, with its likelihood and cross-entropy in view."""

import numpy as np
from matplotlib.axes import Axes

import nnlib as nn
from nnlib._base.language import _
from nnlib.labs import Lab, Readout, slider
from nnlib.lessons.l04_error_functions import pictures
from nnlib.plots.notation import superscript

HOURS = np.array([1.0, 2.0, 3.0, 4.0, 6.0, 7.0, 8.0, 9.0])
PASSED = np.array([0, 0, 0, 1, 0, 1, 1, 1])
GOAL = 3.0


def fit_logistic() -> Lab:
    """Set w and b so that the eight results become as likely as they can."""

    def background(axes: list[Axes]) -> None:
        pictures.passes_axes(axes[0])
        pictures.cost_curve(axes[1])

    def draw(axes: list[Axes], w: float, b: float) -> Readout:
        u = w * HOURS + b
        p = nn.logistic(np.where(PASSED, u, -u))  # 1 − f(u) is f(−u), which never rounds to 0
        error = nn.binary_cross_entropy.from_sums(u, PASSED)
        pictures.fit(axes[0], lambda x: nn.logistic(w * x + b), HOURS, PASSED)
        pictures.outcomes(axes[0], HOURS, PASSED)
        pictures.costs(axes[1], p, PASSED)
        factors = " × ".join(f"{each:.2f}" for each in p)
        likelihood = _("likelihood = {factors} ≈ {product}")
        verdict = (
            _("E = −log likelihood = {error:.2f}. Under {goal:g}: hardly any curve does better.")
            if round(error, 2) < GOAL
            else _("E = −log likelihood = {error:.2f}. Get it under {goal:g}.")
        )
        likelihood = likelihood.format(factors=factors, product=_small(p.prod()))
        words = likelihood + "\n" + verdict.format(error=error, goal=GOAL)
        return Readout(words, probabilities=p, likelihood=p.prod(), error=error, goal=GOAL)

    return Lab(
        draw,
        panels=(1.3, 1),
        background=background,
        w=slider(_("weight w"), -1, 3, 0.3, 0.05),
        b=slider(_("bias b"), -15, 5, -1.0, 0.1),
    )


def _small(value: float) -> str:
    digits, power = f"{value:.1e}".split("e")
    return f"{value:.4f}" if value >= 1e-3 else f"{digits}·10{superscript(int(power))}"
