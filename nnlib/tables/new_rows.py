"""New rows, read as the table that a model learned from was read. Every prediction starts here."""

from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from nnlib._base import frames
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.data.columns import Categories, Number, listed
from nnlib.data.preprocessing import Preprocessor
from nnlib.tables.reading import formats
from nnlib.tables.reading.cells import MARKERS
from nnlib.tables.reading.file_bytes import contents
from nnlib.tables.reading.grid import tidy
from nnlib.tables.reading.table import read_table

Format = dict[str, Any]  # see reading/formats.py
KINDS = {"b": "truth", "i": "number", "u": "number", "f": "number", "M": "date"}


@dataclass(frozen=True)
class NewRows:
    table: pd.DataFrame  # to hand back
    inputs: pd.DataFrame  # for the preprocessor
    notes: list[str]


def format_of(table: pd.DataFrame, prepare: Preprocessor) -> Format:
    """Return how a table was read. Columns that came from no file expect plain values."""
    first = _recorded(table)
    columns = first["columns"]
    if not columns.keys() >= set(map(str, prepare.columns)):  # its places no longer hold
        columns = {str(name): columns.get(name, {"kind": "empty"}) for name in table.columns}
        first = first | {"header": first["header"] or 1}
    for name in (*prepare.columns, prepare.target and prepare.target.name):
        kind = KINDS.get(table[name].infer_objects().dtype.kind, "text")
        if str(name) in columns and columns[str(name)]["kind"] != kind:
            markers = sorted(MARKERS.difference(getattr(prepare.columns.get(name), "levels", ())))
            habits: Format = {"number": {"decimal": None, "unit": ""}, "text": {"missing": markers}}
            columns = columns | {str(name): {"kind": kind, **habits.get(kind, {})}}
    return first | {"columns": columns}


def read_new_rows(source: Any, prepare: Preprocessor, first: Format, **reading: Any) -> NewRows:
    """Read a DataFrame, or whatever `read_table` takes. Every row is kept, in order."""
    if isinstance(source, pd.DataFrame):
        table = source.rename(columns=str)
        named, notes = table, _disagreements(table, first)
        if frames.names_of(source) is None:  # 0, 1, 2, … are only places
            named = _by_position(table, prepare, first, notes)
        _require(named, prepare)
        inputs = _from_frame(named, prepare, first, reading)
        notes += _fractions(named, prepare, first)
        table.attrs["notation"] = _notation(first, prepare.columns)
    else:
        table = inputs = _from_file(contents(source), prepare, first, reading)
        notes = []
    found = {}
    for name, column in prepare.columns.items():
        cells = inputs[str(name)]
        found[name] = _as_levels(cells, column.levels) if isinstance(column, Categories) else cells
    inputs = pd.DataFrame(found)
    return NewRows(table, inputs, notes + prepare.notes(inputs))


def _notation(first: Format, names: Iterable[Hashable]) -> dict[str, list[str]]:
    """Return each decimal mark and unit that `save_csv` must write, for a file to be read again."""
    usual, found = first["arguments"].get("decimal") or ".", {}
    for name in map(str, names):
        column = first["columns"].get(name, {})
        marks = [column.get("decimal") or usual, column.get("unit") or ""]
        if column.get("kind") == "number" and marks != [".", ""]:
            found[name] = marks
    return found


def _recorded(table: pd.DataFrame) -> Format:
    try:
        return formats.checked(table)
    except ValueError:  # it is not from `read_table`
        return {"version": 1, "arguments": {}, "header": 1, "titles": True, "columns": {}}


def _from_file(
    data: bytes, prepare: Preprocessor, first: Format, reading: Mapping[str, Any]
) -> pd.DataFrame:
    """Only the inputs must agree with the first file. Other columns pass through."""
    target = str(prepare.target and prepare.target.name)

    def read_like(**more: Any) -> pd.DataFrame:
        return read_table(data, **{**reading, "like": first, "target": target, **more})

    written = read_like(as_written=True)
    _require(written, prepare)
    others = written.columns.difference(list(map(str, prepare.columns))).tolist()
    table = read_like(text=others)
    table.attrs["notation"] = _notation(first, prepare.columns)
    for name in others:
        table[name] = _passed_through(written[name])
    if target in others:  # as values, to set against the predictions
        with suppress(ValueError):
            table[target] = read_like(text=[name for name in others if name != target])[target]
            table.attrs["notation"] |= _notation(first, [target])
    return table


def _passed_through(cells: pd.Series) -> pd.Series:
    """Return the text, or numbers if they would be written out in just the same way."""
    cells = cells.where(cells != "")
    numbers = pd.to_numeric(cells, errors="coerce")
    same = (numbers.astype(str) == cells)[cells.notna()].all()
    return numbers if same and numbers.count() == cells.count() else cells


def _from_frame(
    table: pd.DataFrame, prepare: Preprocessor, first: Format, reading: Mapping[str, Any]
) -> pd.DataFrame:
    """Values stay as they are. Text such as "82%" is read as it would be in a file."""
    codes, inputs = list(first["arguments"].get("missing", [])), {}
    numbered_codes = pd.to_numeric(pd.Series(codes, dtype=object), errors="coerce").dropna()
    for name in map(str, prepare.columns):
        cells, learned = table[name].reset_index(drop=True), first["columns"][name]
        if cells.dtype.kind == "O":
            cells = cells.astype(object)
            words = cells[[isinstance(cell, str) for cell in cells]]
            if learned["kind"] != "text" and len(words):
                cells[words.index] = _typed(words, first, reading).to_numpy(object)
        if cells.dtype.kind in "iufO":
            gaps = cells.isin([*codes, *numbered_codes, *learned.get("missing", [])])
            cells = cells.mask(gaps).infer_objects()
        inputs[name] = cells
    return pd.DataFrame(inputs)


def _by_position(
    table: pd.DataFrame, prepare: Preprocessor, first: Format, notes: list[str]
) -> pd.DataFrame:
    """Name the columns as the first table's, or as those without the target."""
    target = str(prepare.target and prepare.target.name)
    for names in list(first["columns"]), [name for name in first["columns"] if name != target]:
        if len(names) == table.shape[1] and names != list(table):
            message = _("The columns have no names, and were taken in order as: {names}.")
            notes.append(message.format(names=listed(list(map(repr, names)))))
            return table.set_axis(names, axis=1)
    return table


def _typed(words: pd.Series, first: Format, reading: Mapping[str, Any]) -> pd.Series:
    name = str(words.name)
    data = words.rename(name).to_csv(index_label=f"{name} row", lineterminator="\n").encode()
    plain = {"encoding": "utf-8", "separator": ",", "skip_rows": 0, "header_rows": 1}
    like = first | {"header": 1, "columns": {name: first["columns"][name]}}
    return read_table(data, **{**reading, **plain, "like": like}).iloc[:, 1]


def _disagreements(table: pd.DataFrame, first: Format) -> list[str]:
    """A table that `read_table` made by itself may have been read in another way than the first."""
    theirs = _recorded(table)["columns"]
    names = [
        repr(name)
        for name, ours in first["columns"].items()
        for habit in ("decimal", "unit", "order")
        if None not in (pair := (ours.get(habit), theirs.get(name, {}).get(habit)))
        and pair[0] != pair[1]
    ]
    message = _(
        "These columns were read with another decimal mark, unit or order of dates than in "
        "training: {names}. Give the file itself, to have it read in the same way."
    )
    return [message.format(names=listed(list(dict.fromkeys(names))))] if names else []


def _fractions(table: pd.DataFrame, prepare: Preprocessor, first: Format) -> list[str]:
    """82% was learned as 82, so 0.82 is likely to be a slip, even within the training range."""
    message = _(
        "{name}: the model learned percentages, so {value:g} is taken as {value:g}%. "
        "If you mean {percent:g}%, multiply the column by 100."
    )
    notes = []
    for name, column in prepare.columns.items():
        if isinstance(column, Number) and first["columns"][str(name)].get("unit") == "%":
            x = pd.Series(
                [cell for cell in table[str(name)] if isinstance(cell, Real)], dtype=float
            )
            if column.names and 0 < x.abs().max() <= 1 < abs(column.median):
                value = x[x.abs() > 0].iloc[0]
                notes.append(message.format(name=name, value=value, percent=100 * value))
    return notes


def _as_levels(cells: pd.Series, levels: list[Hashable]) -> pd.Series:
    """The category 7 may come as "7", and "007" as 7, depending on who read the table."""
    known, by_text = set(levels), {tidy(str(level)): level for level in levels}
    by_text = {f"'{text}": level for text, level in by_text.items()} | by_text  # see `save_csv`
    values = pd.to_numeric(pd.Series(list(map(str, levels))), errors="coerce").to_numpy(float)

    def level(cell: Any) -> Any:
        if cell in known or tidy(str(cell)) in by_text:
            return cell if cell in known else by_text[tidy(str(cell))]
        equal = [levels[i] for i in np.flatnonzero(values == _number(cell))]
        as_numbers = len(equal) == 1 and (isinstance(cell, Real) or isinstance(equal[0], Real))
        return equal[0] if as_numbers else cell

    codes, found = pd.factorize(cells)
    matched: Array = pd.Series([*map(level, found.tolist()), np.nan], dtype=object).to_numpy()
    return pd.Series(matched[codes], cells.index, object, cells.name)


def _number(cell: Any) -> float:
    try:
        return float(cell)
    except (TypeError, ValueError):
        return np.nan


def _require(table: pd.DataFrame, prepare: Preprocessor) -> None:
    if table.columns.has_duplicates:
        twice = table.columns[table.columns.duplicated()][0]
        raise ValueError(_("Two columns are named {name!r}. Rename one.").format(name=twice))
    if absent := [repr(name) for name in map(str, prepare.columns) if name not in table]:
        message = _("The new file lacks these columns, which the network needs: {names}.")
        raise ValueError(message.format(names=listed(absent)))
