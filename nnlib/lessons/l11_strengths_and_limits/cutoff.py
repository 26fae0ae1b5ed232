"""Lesson 11: the cut-off trades one kind of mistake for the other."""

from markupsafe import Markup
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

import nnlib as nn
from nnlib._base import score_checks
from nnlib._base.language import _
from nnlib.labs import Lab, Readout, notches, slider
from nnlib.lessons.l11_strengths_and_limits import pictures
from nnlib.lessons.l11_strengths_and_limits.loan_contest import Contest, loan_examples
from nnlib.plots import ranking, verdict


def cutoff(y: ArrayLike | None = None, d: ArrayLike | None = None) -> Lab:
    """Move the cut-off on the probabilities y, for records whose classes d are 0 or 1.

    A dot follows it along the ROC curve and the lift chart.
    Given neither, it trains a network on the bank loans.
    """
    if y is None and d is None:
        contest = Contest(*loan_examples(), seed=0)
        while contest.advance():
            pass
        y, d = contest.net(contest.validation[0]), contest.validation[1]
    if y is None or d is None:
        raise TypeError(_("Give both the probabilities and the classes, as in cutoff(net(x), d)."))
    chances, true = score_checks.two_classes(y, d)
    classes, both_classes = [_("no"), _("yes")], bool(true.any() and not true.all())

    def background(axes: list[Axes]) -> None:
        pictures.probabilities(axes[0], chances, true, classes)
        if both_classes:
            ranking.roc(axes[2], chances, true)
            ranking.lift(axes[3], chances, true)
            area = _("ROC curve, area {area:.3f}").format(area=nn.auc(chances, true))
            axes[2].text(0.98, 0.08, area, ha="right", transform=axes[2].transAxes)
            axes[3].text(0.98, 0.85, _("lift chart"), ha="right", transform=axes[3].transAxes)
        for ax in axes[2:]:
            ax.set_visible(both_classes)

    def draw(axes: list[Axes], cutoff: float, price: int) -> Readout:
        counts = nn.confusion_matrix(chances > cutoff, true)
        pictures.cutoff_line(axes[0], cutoff)
        verdict.confusion(axes[1], counts, classes)
        alarms, overlooked = counts[0, 1], counts[1, 0]
        words = _("Accuracy {share:.1%}. Cost of the mistakes: {sum}.")
        share, cost = counts.trace() / len(true), alarms + price * overlooked
        words = words.format(share=share, sum=f"1 × {alarms} + {price} × {overlooked} = {cost}")
        results = {
            "accuracy": share,
            "false_alarms": alarms,
            "oversights": overlooked,
            "cost": cost,
        }
        if not both_classes:
            return Readout(words, **results)

        ranking.roc_point(axes[2], chances, true, cutoff)
        ranking.lift_point(axes[3], chances, true, cutoff)
        precision, recall = nn.precision(chances, true, cutoff), nn.recall(chances, true, cutoff)
        scores = {"precision": precision, "recall": recall, "lift": precision / true.mean()}
        more = (
            _("Precision {precision:.2f}, recall {recall:.2f}, lift {lift:.1f}.")
            if counts[:, 1].any()
            else _("No record is called yes: the recall is 0, and there is no precision or lift.")
        )
        return Readout(Markup("{}<br>{}").format(words, more.format(**scores)), **results, **scores)

    return Lab(
        draw,
        panels="AB;CD",
        size=(8.3, 3.9),
        background=background,
        cutoff=slider(_("cut-off"), 0, 1, 0.5, 0.01),
        price=notches(_("cost of an oversight"), [1, 2, 5, 10, 20, 50], 20),
    )
