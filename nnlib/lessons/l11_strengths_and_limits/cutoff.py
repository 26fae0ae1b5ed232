"""Lesson 11: the cut-off trades one kind of mistake for the other."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

import nnlib as nn
from nnlib._base import checks
from nnlib._base.language import _
from nnlib.labs import Lab, Readout, notches, slider
from nnlib.lessons.l11_strengths_and_limits import pictures
from nnlib.lessons.l11_strengths_and_limits.loan_contest import Contest, loan_examples
from nnlib.plots import verdict


def cutoff(y: ArrayLike | None = None, d: ArrayLike | None = None) -> Lab:
    """Move the cut-off on the probabilities y, for records whose classes d are 0 or 1.

    Given neither, it trains a network on the bank loans.
    """
    if y is None and d is None:
        contest = Contest(*loan_examples(), seed=0)
        while contest.advance():
            pass
        y, d = contest.net(contest.validation[0]), contest.validation[1]
    if y is None or d is None:
        raise TypeError(_("Give both the probabilities and the classes, as in cutoff(net(x), d)."))
    chances = checks.numbers(y, "y").reshape(-1, 1)
    true = checks.labels(checks.targets(d, chances.shape, np.float64).ravel(), "d", 2)
    classes = [_("no"), _("yes")]

    def draw(axes: list[Axes], cutoff: float, price: int) -> Readout:
        counts = nn.confusion_matrix(nn.classify(chances, cutoff), true)
        pictures.cutoff_line(axes[0], cutoff)
        verdict.confusion(axes[1], counts, classes)
        alarms, overlooked = counts[0, 1], counts[1, 0]
        words = _("Accuracy {share:.1%}. Cost of the mistakes: {sum}.")
        share, cost = counts.trace() / len(true), alarms + price * overlooked
        words = words.format(share=share, sum=f"1 × {alarms} + {price} × {overlooked} = {cost}")
        return Readout(words, accuracy=share, false_alarms=alarms, oversights=overlooked, cost=cost)

    return Lab(
        draw,
        panels=(1.7, 1),
        background=lambda axes: pictures.probabilities(axes[0], chances[:, 0], true, classes),
        cutoff=slider(_("cut-off"), 0, 1, 0.5, 0.01),
        price=notches(_("cost of an oversight"), [1, 2, 5, 10, 20, 50], 20),
    )
