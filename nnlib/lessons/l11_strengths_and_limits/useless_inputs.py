"""Lesson 11: a network does not ignore columns of pure noise."""

import numpy as np
from matplotlib.axes import Axes

from nnlib._base.language import _
from nnlib.labs import Lab, Player, Readout, notches
from nnlib.lessons.l11_strengths_and_limits import pictures
from nnlib.lessons.l11_strengths_and_limits.loan_contest import (
    UPDATES,
    Contest,
    Examples,
    loan_examples,
)

ROWS = 1000


def useless_inputs(seed: int = 0) -> Lab:
    """Add columns of random numbers to 1,000 of the bank's customers, and train again."""
    (x, d), validation = loan_examples()

    def with_noise(examples: Examples, columns: int, stream: int) -> Examples:
        noise = np.random.default_rng([seed, stream]).normal(size=(columns, len(examples[0])))
        return np.column_stack([examples[0], noise.T]), examples[1]

    def start(noise: int, l1: float) -> Contest:
        train = with_noise((x[:ROWS], d[:ROWS]), noise, 0)
        return Contest(train, with_noise(validation, noise, 1), seed, l1)

    def background(axes: list[Axes]) -> None:
        pictures.race_backdrop(axes[0], UPDATES)
        pictures.weights_backdrop(axes[1])

    def draw(axes: list[Axes], run: Contest) -> Readout:
        pictures.race(axes[0], run.updates, run.on_training, run.on_validation, run.linear)
        pictures.weight_sizes(axes[1], run.first_layer.w, real=x.shape[1])
        return run.readout()

    return Lab(
        draw,
        panels=(1.4, 1),
        background=background,
        player=Player(start, Contest.advance, auto=True),
        noise=notches(_("noise inputs"), [0, 5, 10, 20, 50, 100], 20),
        l1=notches(_("L1 decay"), [0.0, 0.0003, 0.001, 0.002, 0.005, 0.02], 0.0),
    )
