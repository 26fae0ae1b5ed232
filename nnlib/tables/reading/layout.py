"""Where the table lies in the grid: under titles and names, above totals and notes."""

import re

import numpy as np

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.tables.reading import header, limits
from nnlib.tables.reading.cells import kind
from nnlib.tables.reading.grid import Column, Grid, Layout, Request
from nnlib.tables.reading.report import AmbiguousTable, Report, some

TOTAL = re.compile(r"((grand |sub)?totals?|sum|average|mean|[합총소] ?계|계|총합|평균):?", re.I)
NOTE = re.compile(r"[*※#(\[`©]|(sources?|notes?|주|자료|출처|단위)\s*\d*\s*[:)]|.{40}", re.I)


def find(grid: Grid, request: Request, report: Report) -> Layout:
    skip_rows, like = request.skip_rows, request.like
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

    start, count = _header(top, request)
    if start:
        report.say(_("Skipped above the table: {items}."), *_texts(grid, rows[:start]))
    head, rows = rows[start : start + count], _some_left(rows[start + count :])
    if len(head):
        report.say(_("The names of the columns come from row(s) {items}."), *(head + 1).tolist())
    else:
        report.say(_("No row holds names, so the columns are numbered."))

    guessing = request.footer_rows is None and not like["columns"]
    if footer_rows := _footer_rows(grid, rows, short, top) if guessing else request.footer_rows:
        sentence = _("Skipped below the table: {items}. To keep them, use footer_rows=0.")
        report.say(sentence, *_texts(grid, rows[-footer_rows:]))
        rows = _some_left(rows[:-footer_rows])
    if empty := rows[-1] - rows[0] + 1 - len(rows):
        report.say(_("{count:,} empty row(s) inside the table were skipped."), count=int(empty))
    rows = _some_left(_without_repeats(grid, rows, head, report))
    if grid.lengths is not None:
        rows = _even_rows(grid, grid.lengths, filled, rows, head, request.ragged_rows, report)

    used = np.flatnonzero(filled[rows].any(axis=0) | filled[head].any(axis=0))
    names = header.names(grid.cells[head][:, used].tolist(), len(used), report)
    if like["columns"] and not (count and (like["header"] or like["columns"].keys() & names)):
        names = _by_position(list(like["columns"]), request.target, len(used))
        report.say(_("The columns were taken in the first file's order: {items}."), *names)
    limits.check_size(len(rows), len(used))
    columns = {}
    for name, at in zip(names, used, strict=True):
        columns[name] = Column(grid.cells[:, at].astype(object)[rows], at in grid.stored_as_numbers)
    return Layout(rows, columns, count, bool(start or skip_rows), grid.separator, report)


def _header(top: header.Top, request: Request) -> tuple[int, int]:
    """Return the numbers of rows of titles and of names. A later file has the first one's names."""
    like, count = request.like, request.header_rows
    named = top.named(like["columns"], like["header"]) if like["columns"] else (0, 0)
    if count is None and any(named):
        return named
    start = top.titles() if request.skip_rows is None and like.get("titles", True) else 0
    words_over_values = top.typed.any() and top.words[start] and not top.values[start]
    if count is None and like.get("header") == 0 and not words_over_values:
        return start, 0
    return start, top.header_rows(start) if count is None else count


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
    """Count the notes at the end, and the rows there that are labelled as totals or averages."""
    tail = rows[-header.LOOK :]
    others = np.r_[rows[:200], tail]
    gaps = tail[1:][np.diff(tail) > 1]
    for count, row in enumerate(tail[:0:-1]):
        cells = grid.cells[row].tolist()
        written, kinds = list(filter(None, cells)), np.array([kind(cell) for cell in cells])
        words, values = kinds == "word", (~np.isin(kinds, ["word", "missing"]) & top.typed).any()
        marked = NOTE.match(written[0]) and kind(written[0]) == "word"
        apart = short[row] or (len(written) <= 2 and len(gaps) and row >= gaps[0])
        if len(written) == 1 < top.width:
            note = words.any() and (marked or apart or (words & top.typed).any())
        elif marked and len(written[0]) < 40:
            note = (apart or not values) and (len(written) < top.width or top.typed.all())
        else:
            note = apart and len(written) == 2 < top.width and not values
        label = int(words.argmax())
        total = values and TOTAL.fullmatch(cells[label])
        if not (note or (total and cells[label] not in grid.cells[others[others != row], label])):
            return count
    return len(tail) - 1


def _without_repeats(grid: Grid, rows: Array, head: Array, report: Report) -> Array:
    """Leave out copies of the header, as in files that were joined end to end."""
    for names in grid.cells[head]:
        copies = rows
        for column, name in enumerate(names):
            copies = copies[grid.cells[copies, column] == name]
        if len(copies) and any(kind(name) == "word" for name in names):
            report.say(_("Row(s) {items} repeat the names and were skipped."), *(copies + 1))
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
    cells = grid.cells[row, : lengths[row]].tolist()
    problem = _(
        "{count:,} row(s) do not have {width} cells. Row {row} has {length}: {cells}. "
        "A separator may be missing, or a cell that holds one may lack its quotation marks."
    ).format(count=uneven.sum(), width=width, row=row + 1, length=len(cells), cells=some(cells))
    choices = {"keep": _("keep them, with their cells counted from the left")}
    if not uneven.all():
        choices = {"skip": _("leave them out"), **choices}
    if ragged_rows not in choices:
        raise AmbiguousTable(problem, "ragged_rows", choices)
    skip = _("Row(s) {items} have too few or too many cells, and were skipped.")
    keep = _("Row(s) {items} have too few or too many cells, which were counted from the left.")
    report.say(skip if ragged_rows == "skip" else keep, *(rows[uneven] + 1))
    return rows[~uneven] if ragged_rows == "skip" else rows
