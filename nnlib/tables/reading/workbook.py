"""The grid of one sheet of an xlsx workbook."""

import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import Any

import openpyxl

from nnlib._base import checks
from nnlib._base.language import _
from nnlib.tables.reading import limits
from nnlib.tables.reading.file_bytes import MEGABYTE
from nnlib.tables.reading.grid import Grid, gather, tidy
from nnlib.tables.reading.report import AmbiguousTable, Report, some

DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, OSError, SyntaxError, TypeError)


def read(data: bytes, sheet: str | None, before: str | None, report: Report) -> Grid:
    fractional: set[int] = set()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        limits.check("unpacked megabytes", unpacked / MEGABYTE)
        with warnings.catch_warnings(action="ignore"):  # of styles and charts, which are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {tidy(each.title): each for each in book.worksheets}
            name = sheet or (before if before in sheets else _find_sheet(sheets))
            grid = gather(_rows(checks.named(name, sheets, _("a sheet")), fractional))
    except DAMAGE as error:
        raise ValueError(
            _(
                "This file is a damaged workbook, or an archive of another kind (.zip, .ods, "
                ".numbers). Unpack it, or open it and save it as xlsx or CSV."
            )
        ) from error
    report.say(_("The sheet {items} was read."), name)
    if others := [other for other in sheets if other != name]:
        report.say(_("Sheets not read: {items}. To read one, use sheet=."), *others)
    return Grid(grid.cells, lengths=None, stored_as_numbers=fractional)


def _rows(sheet: Any, fractional: set[int]) -> Iterator[list[str]]:
    """Yield the rows as text, and add to `fractional` each column that stores a fraction."""
    sheet.reset_dimensions()  # some programs record them wrongly
    for cells in sheet.iter_rows():
        values = [cell.value for cell in cells]
        row = ["" if value is None else tidy(str(value)) for value in values]
        for column, value in enumerate(values):
            if isinstance(value, float):
                fractional.add(column)
            if type(value) in (int, float) and re.search(
                r'(?<!["\\])%', cells[column].number_format
            ):
                row[column] = f"{100 * value:.15g}%"
                fractional.add(column)
        while row and not row[-1]:  # formatted, but empty
            row.pop()
        yield row


def _find_sheet(sheets: dict[str, Any]) -> str:
    """Return the one visible sheet that holds more than notes."""
    used, tables = [], []
    for name, sheet in sheets.items():
        rows = list(islice(filter(None, _rows(sheet, set())), 50))
        if rows and sheet.sheet_state == "visible":
            used.append(name)
            numbers = sum(any(cell[-1:].isdigit() and not any(map(str.isalpha, cell))
                              for cell in row) for row in rows)  # fmt: skip
            wide = sum(sum(map(bool, row)) > 2 for row in rows)
            if len(rows) == 50 or wide > 1 or 2 * numbers >= len(rows):
                tables.append(name)
    found = tables or used or list(sheets)[:1]
    if len(found) > 1:
        question = _("The workbook has several sheets that may hold the table: {names}.")
        labels = {name: _("the sheet {name}").format(name=name) for name in used}
        raise AmbiguousTable(question.format(names=some(found)), "sheet", labels)
    return found[0]
