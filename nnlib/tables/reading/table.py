"""`read_table`: from a file as someone saved it to a DataFrame.

first = read_table("cars.csv")  # first.attrs["format"] is plain JSON: see formats.py
new = read_table("new.xlsx", like=first, target="price")  # every row, read in the same way
cells = read_table("new.xlsx", like=first, target="price", as_written=True)  # the same, as text
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import pandas as pd

from nnlib._base import checks
from nnlib._base.language import _
from nnlib.tables.reading import dates, delimited, formats, layout, plain, totals, workbook
from nnlib.tables.reading.cells import Interpreter
from nnlib.tables.reading.file_bytes import opened
from nnlib.tables.reading.grid import Layout, NotPlain, Request, tidy
from nnlib.tables.reading.report import Report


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
    doubt, `AmbiguousTable` is raised and names the argument that settles it.

    like         an earlier table, or its attrs["format"]: read every row as that one was read
    target       with `like`, the column that a file with no header may lack
    as_written   True keeps every cell as it is written, with "" for an empty one
    sheet        the name of a workbook's sheet
    encoding     such as "shift_jis"; UTF-8, UTF-16, CP949 and Windows-1252 are recognised
    separator    the character between cells
    skip_rows    the number of rows above the header, counting empty ones
    header_rows  the number of rows of names; 0 if there are none
    footer_rows  the number of rows of totals and notes at the end; 0 keeps every total
    ragged_rows  "skip" or "keep" the rows that have too few or too many cells
    decimal      "." or ",", for columns such as 1,234 that do not show which it is
    date_order   "dmy", "mdy" or "ymd", for columns such as 01/02/2024 that do not show it
    stray_words  a few words among numbers or dates are "missing", or make the column "text"
    missing      further cells that mean no value, such as ["unknown", -999]
    text         the names of columns to keep as they are written
    """
    request = _checked(Request(**locals()))
    with opened(source) as file:
        with suppress(NotPlain):
            return _table(plain.read(file, request), request)
        file.seek(0)
        data, report = file.read(), Report()
    grid = (workbook if data.startswith(b"PK\x03\x04") else delimited).read(data, request, report)
    return _table(layout.find(grid, request, report), request)


def _checked(request: Request) -> Request:
    """Check the arguments, and add those of the first file."""
    request.like = {"columns": {}} if request.like is None else formats.checked(request.like)
    request.earlier = request.like.get("arguments", {})
    for name in ("skip_rows", "header_rows", "footer_rows"):
        checks.optional(checks.count, getattr(request, name), name, 0)
    for name, known in (
        ("ragged_rows", ["skip", "keep"]),
        ("decimal", [".", ","]),
        ("date_order", list(dates.orders())),
        ("stray_words", ["missing", "text"]),
    ):
        checks.optional(checks.named, getattr(request, name), dict.fromkeys(known), name)
        setattr(request, name, getattr(request, name) or request.earlier.get(name))
    if request.separator is not None and not re.fullmatch(r'[^\r\n"]', str(request.separator)):
        message = _("separator must be one character, such as ';', not {value!r}.")
        raise ValueError(message.format(value=request.separator))
    request.missing = _listed(request.missing) + _listed(request.earlier.get("missing", ()))
    request.text = _listed(request.text)
    return request


def _table(found: Layout, request: Request) -> pd.DataFrame:
    reader = Interpreter(found, request)
    guessing = request.footer_rows is None and not request.like["columns"]
    if guessing and (rows := totals.find(reader.values, found)):
        reader = Interpreter(found := found.without(rows), request)
    if request.as_written:
        return pd.DataFrame({name: c.cells[c.codes] for name, c in found.columns.items()})
    table = pd.DataFrame(reader.settled(), copy=False)
    size = _("The table has {rows:,} row(s) and {columns:,} column(s).")
    reader.report.say(size, rows=len(table), columns=table.shape[1])
    table.attrs["reading"] = found.report.sentences() + reader.report.sentences()
    table.attrs["format"] = formats.Format(
        version=1,
        arguments={name: value for name in formats.CARRIED if (value := getattr(request, name))},
        header=found.header,
        titles=found.titles,
        columns=reader.learned,
    )
    return table


def _listed(items: Any) -> list[str]:
    several = isinstance(items, Iterable) and not isinstance(items, str)
    return [tidy(str(item)).strip() for item in (items if several else [items])]
