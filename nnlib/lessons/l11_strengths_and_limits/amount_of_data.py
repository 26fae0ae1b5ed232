"""Lesson 11: a network needs enough records before it beats a linear model."""

from collections import defaultdict

import numpy as np
from matplotlib.axes import Axes

from nnlib._base.language import _
from nnlib.labs import Lab, Player, Readout, notches, slider
from nnlib.lessons.l11_strengths_and_limits import pictures
from nnlib.lessons.l11_strengths_and_limits.loan_contest import UPDATES, Contest, loan_examples

ROWS = [30, 50, 100, 200, 400, 800, 1500, 3000]


def amount_of_data() -> Lab:
    """Train on more or fewer of the bank's customers. Each result is kept, to build up a curve."""
    (x, d), validation = loan_examples()
    results: dict[int, dict[int, tuple[float, float]]] = defaultdict(dict)  # by sample, then rows

    def start(rows: int, sample: int) -> Contest:
        chosen = np.random.default_rng(sample).permutation(len(x))[:rows]
        return Contest((x[chosen], d[chosen]), validation, seed=sample)

    def advance(run: Contest, rows: int, sample: int) -> bool:
        going = run.advance()
        if not going:
            results[sample][rows] = run.on_validation[-1], run.linear
        return going

    def background(axes: list[Axes]) -> None:
        pictures.race_backdrop(axes[0], UPDATES)
        pictures.rows_backdrop(axes[1], ROWS, majority=validation[1].mean())

    def draw(axes: list[Axes], run: Contest, sample: int) -> Readout:
        pictures.race(axes[0], run.updates, run.on_training, run.on_validation, run.linear)
        pictures.results_by_rows(axes[1], results.get(sample, {}))
        return run.readout()

    return Lab(
        draw,
        panels=2,
        background=background,
        player=Player(start, advance, auto=True),
        rows=notches(_("training rows"), ROWS, 100),
        sample=slider(_("random sample"), 1, 5, 1, step=1),
    )
