"""For two classes: choosing the cut-off. Only validation rows are shown here."""

from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING

import ipywidgets as widgets
import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.labs import Readout
from nnlib.lessons.l15_your_own_data import words
from nnlib.lessons.l15_your_own_data.parts import Menu
from nnlib.lessons.l15_your_own_data.run import Run
from nnlib.metrics import auc, precision, recall
from nnlib.plots import ranking
from nnlib.tables.model import Cutoff

if TYPE_CHECKING:
    from nnlib.lessons.l15_your_own_data.table import TableLab


class CutoffPage:
    def __init__(self, lab: "TableLab", slider: widgets.Widget) -> None:
        self.lab, self.project = lab, lab.project
        self.sought = Menu(_("class to find"), self._find)
        self.controls = lab.view.grid([self.sought.widget, slider], 2)
        self.controls.layout.grid_template_columns = "minmax(0, 1fr) 2fr"
        self._outputs: tuple[Run, Array] | None = None

    def follow(self) -> None:
        if classes := self.project.two_classes:
            self.sought.show([(str(each), each) for each in classes], self.project.sought)

    def draw(self, axes: list[Axes], run: Run, rule: Cutoff) -> Readout | str:
        """Draw the ROC curve and the lift chart of a finished run, and score the cut-off."""
        if self._outputs is None or self._outputs[0] is not run:
            self._outputs = run, run.net(run.study.x_val)
        y, d = rule.chances(self._outputs[1]), run.study.d_val == rule.label
        if d.all() or not d.any():
            for ax in axes:
                ax.set_axis_off()
            return _("The validation rows hold one class only, so they cannot choose a cut-off.")
        ranking.roc(axes[0], y, d, rule.value)
        ranking.lift(axes[1], y, d, rule.value)
        axes[0].set_title(_("ROC curve of the validation rows"))
        axes[1].set_title(_("Lift chart of the validation rows"))
        return _scores(y, d, rule.value, run.study.prepare.classes[rule.label])

    def _find(self, name: Hashable) -> None:
        self.lab.work("", partial(self.project.find, name))


def _scores(y: Array, d: Array, cutoff: float, name: Hashable) -> Readout:
    taken = y > cutoff
    counts = {"taken": taken.sum(), "found": (taken & d).sum(), "present": d.sum(), "rows": len(d)}
    scores = {"precision": precision(y, d, cutoff), "recall": recall(y, d, cutoff)}
    scores |= {"lift": scores["precision"] / d.mean(), "auc": auc(y, d)}
    scores = {key: value for key, value in scores.items() if np.isfinite(value)}
    shown = {
        _("precision"): ("precision", ".1%"),
        _("recall"): ("recall", ".1%"),
        _("lift"): ("lift", ".2f"),
        _("AUC"): ("auc", ".3f"),
    }
    cells = [format(scores[key], form) if key in scores else "–" for key, form in shown.values()]
    text = _(
        "It predicts the class {name!r} for {taken:,} of {rows:,} validation rows, and finds "
        "{found:,} of the {present:,} that belong to it."
    )
    used = _("The predictions and the saved model use this cut-off.")
    said = words.lines(Markup("<b>{}</b>").format(text.format(name=name, **counts)), used)
    return Readout(words.beside(words.grid(shown, [cells]), said), **scores, **counts)
