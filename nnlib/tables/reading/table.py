"""`read_table`: from a file as someone saved it to a DataFrame."""

import re
from collections.abc import Iterable
from typing import Any

import pandas as pd

from nnlib._base import checks
from nnlib._base.language import _
from nnlib.tables.reading import dates, delimited, layout
from nnlib.tables.reading.cells import Interpreter
from nnlib.tables.reading.file_bytes import contents
from nnlib.tables.reading.grid import Grid, tidy
from nnlib.tables.reading.report import AmbiguousTable, Report


def read_table(
    source: Any,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    skip_rows: int | None = None,
    header_rows: int | None = None,
    footer_rows: int | None = None,
    ragged_rows: str | None = None,
    decimal: str | None = None,
    date_order: str | None = None,
    stray_words: str | None = None,
    missing: str | float | Iterable[str | float] = (),
    text: str | Iterable[str] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV or xlsx file from a path, bytes, an open file or a FileUpload's value.

    `table.attrs["reading"]` lists, in sentences, how the file was read. Where the file leaves a
    doubt, `AmbiguousTable` is raised and names the argument that settles it:

    sheet        the name of a workbook's sheet
    encoding     such as "shift_jis"; UTF-8, UTF-16, CP949 and Windows-1252 are recognised
    separator    the character between cells
    skip_rows    the number of rows above the header, counting empty ones
    header_rows  the number of rows of names; 0 if there are none
    footer_rows  the number of rows of totals and notes at the end, not counting empty ones
    ragged_rows  "skip" or "keep" the rows that have too few or too many cells
    decimal      "." or ",", for columns such as 1,234 that do not show which it is
    date_order   "dmy", "mdy" or "ymd", for columns such as 01/02/2024 that do not show it
    stray_words  a few words among numbers or dates are "missing", or make the column "text"
    missing      further cells that mean no value, such as ["unknown", -999]
    text         the names of columns to keep as they are written
    """
    counts = {"skip_rows": skip_rows, "header_rows": header_rows, "footer_rows": footer_rows}
    for name, count in counts.items():
        checks.optional(checks.count, count, name, 0)
    for name, choice, known in (
        ("ragged_rows", ragged_rows, ["skip", "keep"]),
        ("decimal", decimal, [".", ","]),
        ("date_order", date_order, list(dates.orders())),
        ("stray_words", stray_words, ["missing", "text"]),
    ):
        checks.optional(checks.named, choice, dict.fromkeys(known), name)
    if separator is not None and not re.fullmatch(r'[^\r\n"]', str(separator)):
        message = _("separator must be one character, such as ';', not {value!r}.")
        raise ValueError(message.format(value=separator))

    data, report = contents(source), Report()
    if data.startswith(b"PK\x03\x04"):
        from nnlib.tables.reading import workbook

        grid = workbook.read(data, sheet, report)
    else:
        grid = delimited.read(data, encoding, separator, report)
    del data
    found = layout.find(grid, report, skip_rows, header_rows, footer_rows, ragged_rows)
    verbatim = _listed(text)
    for name in verbatim:
        checks.named(name, found.columns, _("a column"))
    reader = Interpreter(report, found.rows + 1, _listed(missing), stray_words, decimal, date_order)
    table = pd.DataFrame(_columns(grid, found, reader, verbatim), copy=False)
    report.say(
        _("The table has {rows:,} row(s) and {columns:,} column(s)."),
        rows=len(table),
        columns=table.shape[1],
    )
    table.attrs["reading"] = report.sentences()
    return table


def _columns(
    grid: Grid, found: layout.Layout, reader: Interpreter, verbatim: list[str]
) -> dict[str, pd.Series]:
    """Read the columns that speak for themselves, then the rest in the light of those."""

    def typed(name: str) -> Any:
        place = found.columns[name]
        decimal = "." if place in grid.stored_as_numbers else None
        return reader.typed(grid.column(place, found.rows), name, decimal)

    columns: dict[str, Any] = dict.fromkeys(found.columns)
    doubtful = []
    for name in columns:
        try:
            columns[name] = None if name in verbatim else typed(name)
        except AmbiguousTable:
            doubtful.append(name)
    # Where commas separate cells, and in Korea, a comma in a number marks thousands.
    korean = re.search("[가-힣]", "".join(columns)) and not any(
        "." in "".join(grid.column(found.columns[name], found.rows)) for name in doubtful
    )
    custom = {"."} if grid.separator == "," or korean else set()
    reader.decimal = reader.decimal or _only(reader.marks_shown or custom)
    reader.date_order = reader.date_order or _only(reader.orders_shown)
    columns.update({name: typed(name) for name in doubtful})
    for name, place in found.columns.items():
        if columns[name] is None:
            columns[name] = reader.text(grid.column(place, found.rows), name, name in verbatim)
    return columns


def _only(options: set[str]) -> str | None:
    return min(options) if len(options) == 1 else None


def _listed(items: Any) -> list[str]:
    several = isinstance(items, Iterable) and not isinstance(items, str)
    return [tidy(str(item)).strip() for item in (items if several else [items])]
