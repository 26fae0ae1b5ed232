"""Where the table lies in the grid: under titles and names, above totals and notes."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.tables.reading import header
from nnlib.tables.reading.cells import kind
from nnlib.tables.reading.grid import Grid
from nnlib.tables.reading.report import AmbiguousTable, Report, some

TOTAL = re.compile(r"((grand |sub)?totals?|sum|average|mean|[합총소] ?계|계|총합|평균):?", re.I)
NOTE = re.compile(r"[*※#(\[`©]|(sources?|notes?|주|자료|출처|단위)\s*\d*\s*[:)]|.{40}", re.I)


@dataclass
class Layout:
    rows: Array  # the places in the grid of the rows of data
    columns: dict[str, int]  # each column's name and place
    header: int
    titles: bool


def find(
    grid: Grid,
    report: Report,
    skip_rows: int | None,
    header_rows: int | None,
    footer_rows: int | None,
    ragged_rows: str | None,
    like: dict[str, Any],
    target: str | None,
) -> Layout:
    filled = grid.cells != ""
    rows = np.flatnonzero(filled.any(axis=1))
    if not len(rows):
        raise ValueError(_("The file is empty. Check that the table was saved in it."))
    if skip_rows:
        report.say(_("The first {count:,} row(s) were skipped, as asked."), count=skip_rows)
        rows = _some_left(rows[rows >= skip_rows])
    first = rows[: max(20, min(200, 40_000 // filled.shape[1]))]
    short = np.zeros(len(filled), dtype=bool)
    if grid.lengths is not None:
        short = grid.lengths < np.bincount(grid.lengths[first[len(first) // 2 :]]).argmax()
    top = header.Top(grid.cells[first], first + 1, short[first])

    start = top.titles() if skip_rows is None and (not like or like.get("titles")) else 0
    if like:
        footer_rows = footer_rows or 0
        if header_rows is None and (named := top.named(like["columns"], like["header"])):
            start, header_rows = named
        elif header_rows is None and not like["header"] and not top.words[start]:
            header_rows = 0
    if start:
        report.say(_("Skipped above the table: {items}."), *_texts(grid, rows[:start]))
    end = start + (top.header_rows(start) if header_rows is None else header_rows)
    head, rows = rows[start:end], _some_left(rows[end:])
    if len(head):
        report.say(_("The names of the columns come from row(s) {items}."), *(head + 1).tolist())
    else:
        report.say(_("No row holds names, so the columns are numbered."))

    if footer_rows is None:
        footer_rows = _footer_rows(grid, rows, short, top)
    if footer_rows:
        sentence = _("Skipped below the table: {items}. To keep them, use footer_rows=0.")
        report.say(sentence, *_texts(grid, rows[-footer_rows:]))
        rows = _some_left(rows[:-footer_rows])
    if empty := rows[-1] - rows[0] + 1 - len(rows):
        report.say(_("{count:,} empty row(s) inside the table were skipped."), count=int(empty))
    if len(head):
        rows = _some_left(_without_repeats(grid, rows, head, report))
    if grid.lengths is not None:
        rows = _even_rows(grid, grid.lengths, filled, rows, head, ragged_rows, report)

    used = np.flatnonzero(filled[rows].any(axis=0) | filled[head].any(axis=0))
    names = header.names(grid.cells[head][:, used].tolist(), len(used), report)
    if like and not (len(head) and (like["header"] or like["columns"].keys() & names)):
        names = _by_position(list(like["columns"]), target, len(used))
    if totals := [cell for cell in grid.cells[rows[:1000], used[0]] if TOTAL.fullmatch(cell)]:
        sentence = _("Rows labelled {items} were kept. Remove them if they sum up other rows.")
        report.say(sentence, *dict.fromkeys(totals))
    return Layout(
        rows, dict(zip(names, used.tolist(), strict=True)), len(head), bool(start or skip_rows)
    )


def _by_position(names: list[str], target: str | None, count: int) -> list[str]:
    for option in (names, [name for name in names if name != target]):
        if len(option) == count:
            return option
    message = _(
        "This file has {count} column(s) and the first had {before}, so they cannot be matched "
        "by position. Put their names in the first row: {names}."
    )
    raise ValueError(message.format(count=count, before=len(names), names=some(names)))


def _some_left(rows: Array) -> Array:
    if not len(rows):
        raise ValueError(_("The file has no rows of data under the names of its columns."))
    return rows


def _texts(grid: Grid, rows: Array) -> list[str]:
    return [", ".join(filter(None, row)) for row in grid.cells[rows].tolist()]


def _footer_rows(grid: Grid, rows: Array, short: Array, top: header.Top) -> int:
    """Count the notes and totals at the end."""
    tail = rows[-header.LOOK :]
    gaps = tail[1:][np.diff(tail) > 1]
    count = 0
    for row in tail[:0:-1]:
        cells = grid.cells[row].tolist()
        written = [cell for cell in cells if cell]
        kinds = np.array([kind(cell) for cell in cells])
        words, values = kinds == "word", ~np.isin(kinds, ["word", "missing"]) & top.typed
        marked = bool(NOTE.match(written[0])) and kind(written[0]) == "word"
        apart = short[row] or (len(gaps) and row >= gaps[0])
        if len(written) == 1 and top.width > 1:
            note = words.any() and (marked or apart or (words & top.typed).any())
        else:
            sparse = len(written) < top.width or top.typed.all()
            labelled = marked and len(written[0]) < 40
            note = sparse and (
                (labelled and (apart or not values.any()))
                or (apart and len(written) == 2 and not values.any())
            )
        label = int(words.argmax())
        total = values.any() and TOTAL.fullmatch(cells[label])
        if not (note or (total and (grid.cells[rows, label] == cells[label]).sum() == 1)):
            break
        count += 1
    return count


def _without_repeats(grid: Grid, rows: Array, head: Array, report: Report) -> Array:
    """Leave out copies of the header, as in files that were joined end to end."""
    for names in grid.cells[head]:
        copies = rows
        for column, name in enumerate(names):
            copies = copies[grid.cells[copies, column] == name]
        if len(copies) and any(kind(name) == "word" for name in names):
            report.say(
                _("Row(s) {items} repeat the names and were skipped."), *(copies + 1).tolist()
            )
            rows = np.setdiff1d(rows, copies)
    return rows


def _even_rows(
    grid: Grid, lengths: Array, filled: Array, rows: Array, head: Array, ragged_rows: str | None,
    report: Report,
) -> Array:  # fmt: skip
    """Deal with rows of the wrong length, whose cells may have slipped into other columns."""
    usual = np.bincount(lengths[rows]).argmax()
    width = lengths[head].max() if len(head) else usual
    named = np.flatnonzero(filled[head].any(axis=0))[-1] + 1 if len(head) else usual
    long = filled[rows, width:].any(axis=1) | (lengths[rows] > max(width, usual))
    uneven = long | (lengths[rows] < named)
    if not uneven.any():
        return rows
    row = rows[uneven][0]
    problem = _(
        "{count:,} row(s) do not have {width} cells. Row {row} has {length}: {cells}. "
        "A separator may be missing, or a cell that holds one may lack its quotation marks."
    ).format(
        count=uneven.sum(),
        width=width,
        row=row + 1,
        length=lengths[row],
        cells=some(grid.cells[row, : lengths[row]].tolist()),
    )
    choices = {"keep": _("keep them, with their cells counted from the left")}
    if not uneven.all():
        choices = {"skip": _("leave them out"), **choices}
    if ragged_rows not in choices:
        raise AmbiguousTable(problem, "ragged_rows", choices)
    sentence = (
        _("Row(s) {items} have too few or too many cells, and were skipped.")
        if ragged_rows == "skip"
        else _("Row(s) {items} have too few or too many cells, which were counted from the left.")
    )
    report.say(sentence, *(rows[uneven] + 1).tolist())
    return rows[~uneven] if ragged_rows == "skip" else rows
