"""`read_table`: from a file as someone saved it to a DataFrame.

first = read_table("cars.csv")  # first.attrs["format"] is plain JSON: see formats.py
new = read_table("new.xlsx", like=first, target="price")  # every row, read in the same way
cells = read_table("new.xlsx", like=first, target="price", as_written=True)  # the same, as text
"""

import re
from collections.abc import Iterable
from typing import Any

import pandas as pd

from nnlib._base import checks
from nnlib._base.language import _
from nnlib.tables.reading import dates, delimited, formats, layout
from nnlib.tables.reading.cells import Interpreter
from nnlib.tables.reading.file_bytes import contents
from nnlib.tables.reading.grid import Grid, tidy
from nnlib.tables.reading.report import AmbiguousTable, Report


def read_table(
    source: Any,
    *,
    like: Any = None,
    target: str | None = None,
    as_written: bool = False,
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
    as_written   True keeps every cell as it is written, with "" for an empty one
    like         an earlier table, or its attrs["format"]: read every row as that one was read
    target       with `like`, the column that a file with no header may lack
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

    first = formats.checked(like) if like is not None else {}
    before = first.get("arguments", {})
    decimal, date_order = decimal or before.get("decimal"), date_order or before.get("date_order")
    stray_words = stray_words or before.get("stray_words")
    missing = sorted({*_listed(missing), *_listed(before.get("missing", ()))})
    given = (sheet, encoding, separator, decimal, date_order, stray_words, missing)

    data, report = contents(source), Report()
    if data.startswith(b"PK\x03\x04"):
        from nnlib.tables.reading import workbook

        grid = workbook.read(data, sheet, before.get("sheet"), report)
    else:
        grid = delimited.read(data, encoding, separator, before, report)
    del data
    found = layout.find(
        grid, report, skip_rows, header_rows, footer_rows, ragged_rows, first, target
    )
    verbatim = _listed(text)
    for name in verbatim:
        checks.named(name, found.columns, _("a column"))
    if as_written:
        return pd.DataFrame(
            {name: grid.column(at, found.rows) for name, at in found.columns.items()}
        )
    known = first.get("columns", {})
    reader = Interpreter(report, found.rows + 1, missing, stray_words, decimal, date_order, known)
    table = pd.DataFrame(_columns(grid, found, reader, verbatim), copy=False)
    report.say(
        _("The table has {rows:,} row(s) and {columns:,} column(s)."),
        rows=len(table),
        columns=table.shape[1],
    )
    table.attrs["reading"] = report.sentences()
    table.attrs["format"] = formats.Format(
        version=1,
        arguments={key: value for key, value in zip(formats.CARRIED, given, strict=True) if value},
        header=found.header,
        titles=found.titles,
        columns={name: reader.learned[name] for name in found.columns},
    )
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
    for learned in reader.learned.values():  # a column that shows no habit follows the file
        if learned["kind"] == "number":
            learned["decimal"] = learned["decimal"] or _only(reader.marks_shown)
    return columns


def _only(options: set[str]) -> str | None:
    return min(options) if len(options) == 1 else None


def _listed(items: Any) -> list[str]:
    several = isinstance(items, Iterable) and not isinstance(items, str)
    return [tidy(str(item)).strip() for item in (items if several else [items])]
