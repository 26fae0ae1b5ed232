"""Judging a method on every row in turn, each time by a model that never saw that row."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from inspect import signature
from typing import Any

import numpy as np
import pandas as pd

from nnlib._base import checks, frames
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.data import columns
from nnlib.data.folds import fold_rows
from nnlib.data.preprocessing import Preprocessor
from nnlib.metrics import accuracy, rmse
from nnlib.network import Network, mlp
from nnlib.runs.trainer import train

Model = Callable[[Array], Any]


@dataclass(frozen=True, repr=False, eq=False)
class CrossValidation:
    """Each fold's score, and what was predicted for each row while it was held out."""

    measure: str  # the name of the score
    scores: Array  # one for each fold
    rows: Array  # positions in the table: all of them, but for the earliest block in time
    fold: Array  # for each of those rows, the fold that held it out
    y: Array  # a column of probabilities for each class, or the quantity in its own units
    d: Array  # the true labels, or the true quantity
    classes: list[Hashable]  # in the order of their labels; a quantity has none

    @property
    def mean(self) -> float:
        """The mean of the folds' scores."""
        return float(self.scores.mean())

    @property
    def predictions(self) -> Array:
        """The name of each row's likeliest class, or its quantity."""
        return pd.Index(self.classes).to_numpy()[self.y.argmax(axis=1)] if self.classes else self.y

    def __repr__(self) -> str:
        mean, low, high = map(columns.plain, (self.mean, self.scores.min(), self.scores.max()))
        text = _("{measure} in {folds} folds: mean {mean}, from {low} to {high}")
        folds = len(self.scores)
        return text.format(measure=self.measure, folds=folds, mean=mean, low=low, high=high)


def cross_validate(
    table: Any,
    target: Any,
    fit: Callable[..., Model] | None = None,
    *,
    folds: int = 5,
    roles: Mapping[Any, Any] | None = None,
    scale: str = "standard",
    missing: Mapping[Any, Any] | None = None,
    marked: Sequence[Hashable] = (),
    groups: Any = None,
    in_time: Any = False,
    score: Callable[[Array, Array], float] | None = None,
    seed: int = 0,
    **settings: Any,
) -> CrossValidation:
    """Hold out each fold in turn, and fit both a `Preprocessor` and a model to the other rows.

        cross_validate(penguins, "species", units=4, epochs=50)
        cross_validate(x, d, nn.data.linear_baseline)

    table, target   a table and the name of a column, or arrays x and d
    fit             `fit(x, d, output)` returns a trained model. If it names `prepare` or `rows`,
                    it also gets the fold's Preprocessor, or the positions of its training rows.
                    By default, a network with `units` tanh units (8), trained by `nn.train`.
    roles, scale    for the Preprocessor, like `missing` and `marked`.
                    Classes are shared evenly among the folds.
    groups          a column, or a value for each row: rows that share one stay on one side
    in_time         True for rows in time order, or the column of times: train only on the past
    score           `score(y, d)`, such as `nn.auc`; by default accuracy, or RMSE
    settings        for `fit`, or for `nn.train`
    """
    table, target, roles = _as_table(table, target, roles)
    if groups is not None and np.ndim(groups) == 0 and groups != target:
        roles = {groups: "left out"} | roles
    prepared = partial(Preprocessor, scale=scale, missing=missing, marked=marked, quiet=True)
    whole = prepared(table, target, roles)  # only to name the classes
    classes, d = whole.classes, whole.targets(table)
    if not classes:
        d = columns.floats(table[target])
        roles = {target: "number"} | roles  # a fold's values may look like two classes
    pairs = fold_rows(
        len(table),
        folds,
        classes=d if classes else None,
        groups=None if groups is None else _groups(table, groups),
        times=_times(table, in_time),
        seed=seed,
    )
    fit = partial(_network, seed=seed) if fit is None else fit
    if isinstance(fit, Network) or not callable(fit):
        raise TypeError(
            _(
                "Each fold needs a new model, so fit must be a function fit(x, d, output) that "
                "trains one, such as nn.data.linear_baseline. Or leave it out, and give units=8."
            )
        )
    score = score or (accuracy if classes else rmse)
    if not callable(score):
        raise TypeError(_("score must be a function score(y, d), such as nn.auc."))

    y = np.zeros((len(table), len(classes)) if classes else len(table))
    fold, scores = np.full(len(table), -1), []
    for k, (rows, held) in enumerate(pairs):
        try:
            prepare = prepared(table.take(rows), target, roles)
            offered: dict[str, Any] = {"prepare": prepare, "rows": rows}
            asked = {name: offered[name] for name in signature(fit).parameters if name in offered}
            x_train, d_train = prepare.examples(table.take(rows))
            model = fit(x_train, d_train, prepare.output, **asked, **settings)
            y[held] = _predict(model, prepare, table.take(held), classes)
            scores.append(float(score(y[held], d[held])))
        except ValueError as error:
            text = _("In fold {number} of {folds}: {problem}")
            raise ValueError(text.format(number=k + 1, folds=folds, problem=error)) from error
        fold[held] = k
    rows = np.flatnonzero(fold >= 0)
    names: dict[Any, str] = {accuracy: _("accuracy"), rmse: _("RMSE")}
    measure = names.get(score, getattr(score, "__name__", ""))
    return CrossValidation(measure, np.array(scores), rows, fold[rows], y[rows], d[rows], classes)


def _network(
    x: Array,
    d: Array,
    output: str,
    prepare: Preprocessor,
    seed: int,
    units: int | Sequence[int] = 8,
    **settings: Any,
) -> Network:
    if settings.keys() & {"validation", "patience"}:
        raise ValueError(
            _(
                "The held-out fold must not decide when to stop. Give epochs, or write a "
                "fit(x, d, output) that splits its own validation rows off x and d."
            )
        )
    hidden = [checks.count(each, "units") for each in np.atleast_1d(units).tolist()]
    net = mlp([x.shape[1], *hidden, prepare.outputs], "tanh", output, seed=seed)
    train(net, x, d, **{"progress": False, "seed": seed, **settings})
    return net


def _predict(
    model: Model, prepare: Preprocessor, table: pd.DataFrame, classes: list[Hashable]
) -> Array:
    """Return the quantity, or each class's probability: 0 for a class that the fold never saw."""
    outputs: Any = model(prepare.inputs(table)) if callable(model) else None
    if np.shape(outputs)[:1] != (len(table),):
        raise ValueError(
            _(
                "fit must return a model that gives outputs for each row of x. "
                "Return the network itself, and not what nn.train returns."
            )
        )
    predictions = prepare.predictions(outputs)  # which checks their width
    if not classes:
        return predictions
    known = checks.records(outputs, 1, np.float64, "y")
    if known.shape[1] == 1:  # the probability of class 1, or a label
        two = len(prepare.classes) == 2
        known = np.hstack([1 - known, known]) if two else checks.one_hot(known, prepare.outputs)
    y = np.zeros((len(known), len(classes)))
    y[:, [classes.index(each) for each in prepare.classes]] = known
    return y


def _as_table(x: Any, d: Any, roles: Any) -> tuple[Any, Any, dict[Any, Any]]:
    """Join inputs and targets into a table. Labels 0, 1, 2, … and one-hot rows are classes."""
    roles = dict(roles or {})
    if np.ndim(d) == 0 and (isinstance(x, pd.DataFrame) or d is not None):
        return x, d, roles
    d = frames.targets_of(x, d)
    if not isinstance(x, pd.DataFrame):
        x = checks.records(x, 1)
        x = pd.DataFrame(x.reshape(len(x), -1))
    name, d = (frames.names_of(d) or ["d"])[0], np.asarray(d)
    if d.ndim == 2 and d.shape[1] > 1 and np.isin(d, (0, 1)).all() and (d.sum(axis=1) == 1).all():
        d, roles = d.argmax(axis=1), {name: "nominal"} | roles
    if d.shape not in ((len(x),), (len(x), 1)):
        raise ValueError(_one_for_each_row("d", len(x)))
    if name in x.columns:
        text = _("The inputs hold a column named {name!r}, like the target. Drop it, or rename it.")
        raise ValueError(text.format(name=name))
    values = set(d.ravel().tolist())
    if values == set(range(len(values))) and len(values) <= len(d) / 2:
        roles = {name: "nominal"} | roles
    table = x.copy()
    table[name] = d.ravel()
    return table, name, roles


def _groups(table: pd.DataFrame, groups: Any) -> Array:
    """Number the groups from 0. A row without one is a group by itself."""
    labels = pd.factorize(_column(table, groups, "groups"))[0]
    alone = labels < 0
    labels[alone] = labels.max() + 1 + np.arange(alone.sum())
    return labels


def _times(table: pd.DataFrame, in_time: Any) -> Array | None:
    if in_time is None or isinstance(in_time, bool | np.bool_):
        return np.arange(len(table)) if in_time else None
    times = _column(table, in_time, "in_time")
    if columns.usual_role(times) not in ("number", "date") or times.isna().any():
        raise ValueError(
            _(
                "in_time needs a date or a number in every row. Mend that column, or sort the "
                "rows from the earliest and give in_time=True."
            )
        )
    return times.rank(method="dense").to_numpy()


def _column(table: pd.DataFrame, values: Any, setting: str) -> pd.Series:
    """Return the column of that name, or the values themselves if there is one for each row."""
    if np.ndim(values) == 0:
        if values not in table.columns:
            raise ValueError(checks.unknown_name(values, map(str, table.columns), _("a column")))
        return table[values]
    if np.shape(values) != (len(table),):
        raise ValueError(_one_for_each_row(setting, len(table)))
    return pd.Series(frames.targets_of(table, values))


def _one_for_each_row(name: str, rows: int) -> str:
    text = _("{name} must name a column of the table, or hold one value for each of its {n} rows.")
    return text.format(name=name, n=rows)
