"""From a table to inputs and targets, and from outputs back to the table's own units."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from functools import cached_property
from textwrap import fill
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, DTypeLike

from nnlib._base import checks
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.data import column_records as records
from nnlib.data import columns
from nnlib.data.columns import Categories, Column, Number
from nnlib.metrics import classify

FORMAT = 1  # of `to_dict`


class Preprocessor:
    """Learns from the training rows how to turn a table into numbers, and treats all rows alike.

        prepare = Preprocessor(train, "price", {"km": "skewed", "size": ["S", "M", "L"]})
        x, d = prepare.examples(train)
        prices = prepare.predictions(net(prepare.inputs(new_rows)))

    target   the column to predict, if any
    roles    for any column: "number", "skewed", "long-tailed", "nominal", "ordinal", "date",
             "left out", or its levels from lowest to highest.
             By default numbers are numbers, dates are dates and words are nominal.
    scale    for numbers: "standard" (mean 0, standard deviation 1), "0-1" or "none"
    missing  for any input, the numbers that stand for a missing cell: {"depth": [-999]}
    marked   the columns in which being missing is an input of its own, 1 or 0
    quiet    do not print which cells were patched; `notes` still tells
    """

    def __init__(
        self,
        train: pd.DataFrame,
        target: Hashable | None = None,
        roles: Mapping[Any, str | Sequence[Any]] | None = None,
        *,
        scale: str = "standard",
        missing: Mapping[Any, Any] | None = None,
        marked: Collection[Hashable] = (),
        dtype: DTypeLike = np.float64,
        quiet: bool = False,
    ) -> None:
        checks.named(scale, columns.SCALES, "scale")
        if not isinstance(target, Hashable) or not isinstance(roles, Mapping | None):
            raise TypeError(
                _(
                    "Give the table, the name of its target, and then a dict of roles, "
                    "as in Preprocessor(train, 'price', {'km': 'skewed'})."
                )
            )
        roles = dict(roles or {})
        if not isinstance(missing, Mapping | None) or isinstance(marked, str):
            raise TypeError(_("Name the columns, as in missing={'km': [-999]}, marked=['km']."))
        self.missing = {name: np.ravel(each).tolist() for name, each in (missing or {}).items()}
        _require(train, [*roles, *self.missing, *marked, *([] if target is None else [target])])
        self.dtype, self.quiet = np.dtype(dtype), quiet
        if self.dtype not in (np.float32, np.float64):
            raise ValueError(_("dtype must be np.float64 or np.float32, not {}.").format(dtype))
        found: dict[Hashable, pd.Series] = {name: self._cells(train, name) for name in train}
        self.target = None if target is None else _target(found[target], roles.get(target), scale)
        self._fitted = {
            name: columns.fit(cells, roles.get(name, columns.usual_role(cells)), scale)
            for name, cells in found.items()
            if name != target
        }
        self._gaps = {name: int(cells.isna().sum()) for name, cells in found.items()}
        self.marked = [
            name
            for name, column in self._fitted.items()
            if column and name in marked and 0 < _absent(found[name]).mean() < 1
        ]
        if not self.columns:
            raise ValueError(
                _(
                    "No input is left: every column is the target, left out, or the same in all "
                    "the training rows. Give more rows or more columns."
                )
            )

    @cached_property
    def columns(self) -> dict[Hashable, Column]:
        """The columns of the table that become inputs."""
        fitted = self._fitted.items()
        return {name: each for name, each in fitted if each and (each.names or name in self.marked)}

    @property
    def names(self) -> list[str]:
        """The name of each column of x."""
        return [name for column in self.columns for name in self._names(column)]

    @property
    def groups(self) -> dict[Hashable, list[int]]:
        """For each column of the table, the columns of x that it became."""
        places = iter(range(len(self.names)))
        return {name: [next(places) for _n in self._names(name)] for name in self.columns}

    @property
    def classes(self) -> list[Hashable]:
        """The target's classes, in the order of their labels. A quantity has none."""
        return list(self._target.levels) if isinstance(self._target, Categories) else []

    @property
    def output(self) -> str:
        """The output activation that suits the target."""
        return {0: "identity", 2: "logistic"}.get(len(self.classes), "softmax")

    @property
    def outputs(self) -> int:
        """The number of output units that suits the target."""
        return len(self.classes) if self.output == "softmax" else 1

    def inputs(self, table: pd.DataFrame) -> Array:
        """Return x. Columns are found by name, and any others are ignored."""
        x, notes = self._encode(table)
        self._tell(notes)
        return x

    def targets(self, table: pd.DataFrame) -> Array:
        """Return d: a column of scaled numbers, or the labels of the classes."""
        target = self._target
        _require(table, [target.name])
        cells = self._cells(table, target.name)
        if isinstance(target, Number):
            _refuse_gaps(cells, ~np.isfinite(columns.floats(cells)))
            notes: list[str] = []
            d = target.encode(cells, notes)
            self._tell(notes)
            return d.astype(self.dtype)
        _refuse_gaps(cells, cells.isna().to_numpy())
        d = target.codes(cells)
        if (d < 0).any():
            raise ValueError(
                _(
                    "No training row has the class {level!r} of {name!r}, so it cannot be learned. "
                    "Split with stratify={name!r}, or leave those rows out."
                ).format(level=cells[d < 0].tolist()[0], name=target.name)
            )
        return d

    def examples(self, table: pd.DataFrame) -> tuple[Array, Array]:
        """Return x and d."""
        return self.inputs(table), self.targets(table)

    def predictions(self, y: ArrayLike, cutoff: float = 0.5) -> Array:
        """Turn outputs into the target's own units, and outputs or labels into classes' names."""
        if len(self.classes) > 2 and np.ndim(y) == 1 and np.asarray(y).dtype.kind in "iu":
            y = checks.one_hot(y, len(self.classes))  # labels, as from nn.classify
        y = checks.records(y, self.outputs, np.float64, "y")
        if y.shape[-1] not in (self.outputs, len(self.classes)):
            raise ValueError(
                _(
                    "{name!r} needs {outputs} output(s) for each record, but y has shape {shape}. "
                    "Give the outputs of the network, as in predictions(net(x))."
                ).format(name=self._target.name, outputs=self.outputs, shape=y.shape)
            )
        if isinstance(self._target, Number):
            return self._target.decode(y[..., 0])
        return pd.Index(self.classes).to_numpy()[classify(y, cutoff)]

    def with_predictions(self, table: pd.DataFrame, y: ArrayLike) -> pd.DataFrame:
        """Return the table with its predictions, and for classes the probability of each one."""
        # Code asks for these columns by name, so the names are the same in every language.
        added = [(f"predicted {self._target.name}", self.predictions(y))]
        if self.classes:
            y = checks.records(y, self.outputs, np.float64, "y")
            shares = np.hstack([1 - y, y]) if y.shape[1] == 1 else y
            added += zip((f"probability {each}" for each in self.classes), shares.T, strict=True)
        result = table.copy()
        for name, values in added:
            while name in result:
                name += "_"
            result[name] = values
        return result

    def notes(self, table: pd.DataFrame) -> list[str]:
        """Say which of a table's inputs need patching, or lie far from the training rows."""
        return self._encode(table)[1]

    def summary(self) -> pd.DataFrame:
        """Return what is done to each column, and how many of its training cells are missing."""
        rows = {name: self._described(name) for name in self._fitted}
        if isinstance(self.target, Number):
            rows[self.target.name] = _("target"), self.target.describe()
        elif self.target:
            labels = [f"{level} = {label}" for label, level in enumerate(self.classes)]
            rows[self.target.name] = _("target"), columns.listed(labels)
        return pd.DataFrame(
            [(*row, self._gaps[name]) for name, row in rows.items()],
            index=list(rows),
            columns=[_("role"), _("becomes"), _("missing")],
        )

    def to_dict(self) -> dict[str, Any]:
        """Return all that was learned, as values that `json.dumps` takes."""

        def entry(name: Hashable, column: Column | None) -> dict[str, Any]:
            return {
                "name": records.write_value(name),
                "gaps": self._gaps[name],
                "missing": list(map(records.write_value, self.missing.get(name, []))),
                "marked": name in self.marked,
                "column": column and records.write(column),
            }

        return {
            "format": FORMAT,
            "dtype": self.dtype.name,
            "quiet": bool(self.quiet),
            "target": self.target and entry(self.target.name, self.target),
            "inputs": [entry(name, column) for name, column in self._fitted.items()],
        }

    @classmethod
    def from_dict(cls, saved: Any) -> Self:
        """Return the exact twin of the preprocessor that gave this `to_dict()`."""
        version = saved.get("format") if isinstance(saved, dict) else None
        if isinstance(version, int) and version > FORMAT:
            raise ValueError(_("This preprocessing was saved by a newer nnlib. Upgrade nnlib."))
        prepare = object.__new__(cls)
        try:
            records.expect(version == FORMAT)
            prepare._restore(saved)
        except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError) as error:
            raise ValueError(_("The saved preprocessing is damaged. Save it again.")) from error
        return prepare

    def __repr__(self) -> str:
        return self.summary().to_string()

    def _repr_html_(self) -> str:
        with pd.option_context("display.max_colwidth", None):
            return self.summary().to_html(classes="tex2jax_ignore mathjax_ignore")

    @property
    def _target(self) -> Number | Categories:
        if self.target is None:
            raise ValueError(_("No target was named. Use Preprocessor(train, target='…')."))
        return self.target

    def _restore(self, saved: dict[str, Any]) -> None:
        self.dtype = np.dtype({"float32": np.float32, "float64": np.float64}[saved["dtype"]])
        self.quiet, self.target = bool(saved["quiet"]), None
        self._fitted, self._gaps, self.missing, self.marked = {}, {}, {}, []
        targets = [] if saved["target"] is None else [saved["target"]]
        for entry in records.as_list(saved["inputs"]) + targets:
            name = records.read_value(entry["name"])
            records.expect(name not in self._gaps and type(entry["gaps"]) is int)
            column = None if entry["column"] is None else records.read(name, entry["column"])
            self._gaps[name] = entry["gaps"]
            if codes := records.as_list(entry["missing"]):
                self.missing[name] = list(map(records.read_value, codes))
            if entry is not saved["target"]:
                self._fitted[name] = column
                self.marked += [name] if entry["marked"] and column else []
            elif isinstance(column, Number | Categories) and column.names:
                self.target = column
        records.expect(self.columns and bool(self.target) == bool(targets))

    def _cells(self, table: pd.DataFrame, name: Hashable) -> pd.Series:
        cells = table[name]
        return cells.mask(cells.isin(self.missing[name])) if name in self.missing else cells

    def _names(self, name: Hashable) -> list[str]:
        return self.columns[name].names + ([f"{name}:missing"] if name in self.marked else [])

    def _described(self, name: Hashable) -> tuple[str, str]:
        column = self._fitted[name]
        if column is None:
            return _("left out"), _("nothing, as asked")
        if name not in self.columns:
            return _("left out"), _("nothing: it never varies in the training rows")
        parts = [column.describe()] if column.names else []
        if name in self.missing:
            parts.append(_("missing if {codes}").format(codes=columns.listed(self.missing[name])))
        if name in self.marked:
            parts.append(_("an input that is 1 where it is missing"))
        return columns.role_names()[column.role], "; ".join(parts)

    def _encode(self, table: pd.DataFrame) -> tuple[Array, list[str]]:
        _require(table, list(self.columns))
        x = np.empty((len(table), len(self.names)), self.dtype)
        notes: list[str] = []
        for name, places in self.groups.items():
            column, cells = self.columns[name], self._cells(table, name)
            if column.names:
                x[:, places[0] : places[0] + len(column.names)] = column.encode(cells, notes)
            if name in self.marked:
                x[:, places[-1]] = _absent(cells)
        return x, notes

    def _tell(self, notes: list[str]) -> None:
        if notes and not self.quiet:
            print(*(fill(note, 100, subsequent_indent="    ") for note in notes), sep="\n")


def _target(cells: pd.Series, role: Any, scale: str) -> Number | Categories:
    _refuse_gaps(cells, cells.isna().to_numpy())
    if role is None:
        role = columns.usual_role(cells)
        if role == "number" and columns.is_flag(columns.floats(cells)):
            role = "nominal"
    column = columns.fit(cells, role, scale)
    if isinstance(column, columns.Date):
        message = _("The target {name!r} holds dates. Predict a number of days instead.")
        raise ValueError(message.format(name=cells.name))
    if not isinstance(column, Number | Categories):
        raise ValueError(_("The target {name!r} cannot be left out.").format(name=cells.name))
    if not column.names:
        raise ValueError(
            _(
                "The target {name!r} is the same in every training row, so there is nothing to "
                "learn. Choose another column, or give more rows."
            ).format(name=cells.name)
        )
    return column


def _absent(cells: pd.Series) -> Array:
    return (cells.isna() | cells.isin([np.inf, -np.inf])).to_numpy()


def _require(table: pd.DataFrame, names: list[Hashable]) -> None:
    """Check that this is a table with rows, and with one column of each name."""
    if not isinstance(table, pd.DataFrame):
        raise TypeError(
            _(
                "This needs a pandas DataFrame, not {kind}. "
                "For one row, use table.iloc[[0]] or pd.DataFrame([row])."
            ).format(kind=type(table).__name__)
        )
    if not len(table):
        raise ValueError(_("The table has no rows. Give at least one."))
    if table.columns.has_duplicates:
        twice = table.columns[table.columns.duplicated()][0]
        raise ValueError(_("Two columns are named {name!r}. Rename one.").format(name=twice))
    for name in names:
        if name not in table.columns:
            known = map(str, table.columns)
            raise ValueError(checks.unknown_name(name, known, _("a column of this table")))


def _refuse_gaps(cells: pd.Series, gaps: Array) -> None:
    if gaps.any():
        raise ValueError(
            _(
                "The target {name!r} is missing or infinite in {count} row(s), and a target is "
                "never filled in. Leave them out first, as in table.dropna(subset=[{name!r}])."
            ).format(name=cells.name, count=gaps.sum())
        )
