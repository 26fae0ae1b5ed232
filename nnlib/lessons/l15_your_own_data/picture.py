"""Two panels: the training as it goes, or the verdict."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.lessons.l15_your_own_data.run import Run
from nnlib.lessons.l15_your_own_data.tested import Tested
from nnlib.plots import error_curves
from nnlib.plots.verdict import confusion, importance, is_wide, predicted_against_actual
from nnlib.tables.study.verdict import Verdict


def training(axes: list[Axes], run: Run) -> None:
    study, history = run.study, run.history
    top = 1.1 * float(history.initial_error)
    if history.epochs:  # the first errors set the scale, and it then keeps still
        top = 1.3 * max(history.error[0], history.validation_error[0], top / 4, 0.04)
    error_curves(axes[0], history, (0, top), least=25)
    axes[0].yaxis.set_major_formatter("{x:.2f}")  # one width, since the panels never move again
    axes[0].yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes[0].set_title(_("Learning"))
    predicted = study.prepare.predictions(run.net(study.x_val[run.watched]))
    actual = study.validation[study.plan.target].iloc[run.watched].to_numpy()
    _against(axes[1], run, predicted, actual)
    axes[1].set_title(_("Validation rows"))


def verdict(axes: list[Axes], run: Run, judged: Verdict, tested: Tested | None) -> None:
    predicted = tested.predicted if tested else judged.predicted["network"]
    _against(axes[0], run, predicted, judged.actual)
    title = _("Test rows, at cut-off {cutoff:g}") if tested else _("Test rows")
    axes[0].set_title(title.format(cutoff=tested and tested.cutoff))
    label = _("points of accuracy lost") if judged.classes else _("rise in RMSE")
    label = _("points of AUC lost") if judged.importance_by_auc else label
    importance(axes[1], judged.importance, label, most=7)
    axes[1].xaxis.set_major_locator(MaxNLocator(3))
    axes[1].set_title(_("Shuffling a column"))
    if is_wide(label.get_text() for label in axes[1].get_yticklabels()):
        for text in axes[1].title, axes[1].xaxis.label:  # the panel may be narrower than these
            text.set(x=1, ha="right")


def _against(ax: Axes, run: Run, predicted: Array, actual: Array) -> None:
    if run.study.prepare.classes:
        places = {name: i for i, name in enumerate(run.study.prepare.classes)}
        true, given = (
            [places.setdefault(name, len(places)) for name in each.tolist()]
            for each in (actual, predicted)
        )
        counts = np.zeros((len(places), len(places)))
        np.add.at(counts, (true, given), 1)
        confusion(ax, counts, list(places))
        return
    actual = actual.astype(float)
    low, high = actual.min(), actual.max()
    margin = 0.1 * ((high - low) or abs(high) or 1)
    predicted_against_actual(ax, predicted, actual, limits=(low - margin, high + margin))
