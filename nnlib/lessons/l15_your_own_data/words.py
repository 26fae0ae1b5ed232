"""What the lab says. `Markup.format` escapes every name and cell that goes in."""

from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd
from markupsafe import Markup

from nnlib._base.language import _
from nnlib.data.columns import listed, plain
from nnlib.labs import Readout
from nnlib.lessons.l15_your_own_data.run import Run
from nnlib.lessons.l15_your_own_data.tested import Tested
from nnlib.plots.verdict import short_names
from nnlib.tables.study.study import Study
from nnlib.tables.study.verdict import Verdict

MOST_COLUMNS_SHOWN = 60


def lines(*texts: str) -> Markup:
    return Markup("<br>").join(text for text in texts if text)


def warning(text: str) -> Markup:
    return Markup('<span class="nn-error">{}</span>').format(text) if text else Markup()


def grid(head: Iterable[Any], rows: Iterable[Iterable[Any]]) -> Markup:
    return Markup("<table>{}</table>").format(_section(head, rows))


def _section(head: Iterable[Any], rows: Iterable[Iterable[Any]]) -> Markup:
    def row(cells: Iterable[Any], tag: str) -> Markup:
        inner = (Markup("<{0}>{1}</{0}>").format(tag, cell) for cell in cells)
        return Markup("<tr>{}</tr>").format(Markup().join(inner))

    body = Markup().join(row(cells, "td") for cells in rows)
    return row(head, "th") + body


def beside(table: Markup, said: Markup) -> Markup:
    return Markup('<div class="nn-verdict">{}<div>{}</div></div>').format(table, said)


def preview(table: pd.DataFrame, rows: int) -> Markup:
    top = table.iloc[:rows, :MOST_COLUMNS_SHOWN].astype(object)
    return grid(short_names(top.columns, 30), (map(_cell, row) for row in top.to_numpy()))


def task(study: Study) -> str:
    kinds = {
        "identity": _("Regression: an identity output, and squared error. {reason}"),
        "logistic": _("Two classes: a logistic output, and cross-entropy. {reason}"),
        "softmax": _("Several classes: softmax outputs, and cross-entropy. {reason}"),
    }
    return kinds[study.prepare.output].format(reason=study.plan.reason)


def counts(study: Study) -> str:
    text = _(
        "Rows: {train:,} training, {validation:,} validation, {test:,} test, {dropped:,} dropped "
        "for want of a usable target. Cells filled in: {filled:,}."
    )
    return text.format(
        train=len(study.x),
        validation=len(study.x_val),
        test=len(study.plan.test),
        dropped=study.dropped,
        filled=study.filled,
    )


def rare(study: Study) -> str:
    classes = study.rare_classes()
    text = _("Classes with too few training rows to learn well: {classes}.")
    return text.format(classes=listed(classes, 4)) if classes else ""


def progress(run: Run) -> Readout:
    history, sizes = run.history, run.study.sizes(run.recipe)
    state = history.ending if run.trainer.updates else _("Press Play to train.")
    if history.stopped == "epochs":
        state = _("Stopped at the limit of {epochs} epochs, with the best weights restored.")
        state = state.format(epochs=history.epochs)
    elif history.stopped == "early":
        state = _("Stopped after {epochs} epochs, and went back to the best: epoch {best}.")
        state = state.format(epochs=history.epochs, best=history.best_epoch)
    shape = _("A {sizes} network with tanh units, trained by Adam with early stopping.")
    words = lines(shape.format(sizes="–".join(map(str, sizes))), state)
    return Readout(words, sizes=sizes, epoch=history.epochs, best_epoch=history.best_epoch or 0)


def verdict(judged: Verdict, looks: int, tested: Tested | None) -> Readout:
    if judged.classes:
        head = [_("majority"), _("linear"), _("network")]
        measures = {"accuracy": _("accuracy"), "mean_over_classes": _("mean over classes")}
    else:
        head = [_("mean"), _("linear"), _("network")]
        measures = {"rmse": _("RMSE"), "mean_miss": _("mean miss")}
    show: Callable[[float], str] = "{:.1%}".format if judged.classes else plain
    rows = dict(zip(measures, (judged.scores, judged.seconds), strict=True))
    cells = [[measures[key], *map(show, rows[key].values())] for key in rows]
    if (tested or judged.by_rank) and "auc" in judged.ranking:
        rows["auc"] = judged.ranking["auc"]
        cells.append([_("AUC"), *map("{:.3f}".format, rows["auc"].values())])
    # What a verdict says of the classes that are predicted holds at 0.5 only.
    cautions = judged.doubts if tested and tested.cutoff != 0.5 else judged.cautions
    before, outcome, after = judged.sentence.partition(judged.outcome)
    again = _("This is look {count} at the test rows. Each one makes the score less trustworthy.")
    said = Markup('{}<b>{}</b>{}{}<div class="nn-also">{}</div>').format(
        before,
        outcome,
        after,
        doubts([*cautions, again.format(count=looks) if looks > 1 else ""]),
        " ".join([*judged.notes, _at_cutoff(tested) if tested else ""]),
    )
    corner = _("{count:,} test rows").format(count=len(judged.actual))
    table = _section([corner, *head], cells)
    if judged.folds:  # they decide, so they come first
        measure, scores = judged.fold_scores
        shown = map("{:.3f}".format if judged.by_rank else show, scores.values())
        table = _section([_("five folds"), *head], [[measure, *shown]]) + table
    words = beside(Markup("<table>{}</table>").format(table), said)
    results = {f"{model}_{key}": score for key in rows for model, score in rows[key].items()}
    results |= tested.scores if tested else {}
    return Readout(words, **results, test_rows=len(judged.actual), looks=looks)


def doubts(texts: Iterable[str]) -> Markup:
    items = Markup().join(Markup("<li>{}</li>").format(text) for text in texts if text)
    return items and Markup('<ul class="nn-doubts">{}</ul>').format(items)


def _at_cutoff(tested: Tested) -> str:
    shown = {"precision": "–", "recall": "–"} | {k: f"{v:.1%}" for k, v in tested.scores.items()}
    text = _(
        "At cut-off {cutoff:g}, for the class {name!r}: precision {precision}, recall {recall}."
    )
    text = text.format(cutoff=tested.cutoff, name=tested.name, **shown)
    fair = _("The three models' scores are for a cut-off of 0.5.")
    return text if tested.cutoff == 0.5 else f"{text} {fair}"


def _cell(value: Any) -> str:
    if pd.isna(value) is True:
        return ""
    text = f"{value:.7g}" if isinstance(value, float) else str(value)
    text = text.removesuffix(" 00:00:00") if isinstance(value, pd.Timestamp) else text
    return text if len(text) <= 40 else text[:39] + "…"
