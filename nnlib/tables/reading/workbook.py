"""The grid of one sheet of an xlsx workbook."""

import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import Any

from nnlib._base import checks
from nnlib._base.language import _
from nnlib.tables.reading import limits
from nnlib.tables.reading.file_bytes import MEGABYTE
from nnlib.tables.reading.grid import Grid, Request, gather, tidy
from nnlib.tables.reading.report import AmbiguousTable, Report, some

DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, OSError, SyntaxError, TypeError)
PERCENT = re.compile(r'(?<!["\\])%')  # a format that shows 0.82 as 82%
MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')  # a streamed sheet omits these


def read(data: bytes, request: Request, report: Report) -> Grid:
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.utils import range_boundaries

    fractional: set[int] = set()
    try:
        book = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)
        unpacked = sum(part.file_size for part in book.archive.infolist())
        limits.check("unpacked megabytes", unpacked / MEGABYTE)
        with warnings.catch_warnings(action="ignore"):  # of styles and charts, which are not read
            book.read()
            sheets = {tidy(each.title): each for each in book.wb.worksheets}
            name = request.sheet or _find_sheet(sheets, request.earlier.get("sheet"))
            cells = gather(_rows(checks.named(name, sheets, _("a sheet")), fractional)).cells
            parts = {tidy(each.name): part.target for each, part in book.parser.find_sheets()}
        used = (cells != "").any(axis=1)
        for span in MERGED.findall(book.archive.read(parts[name])):
            left, top, _right, bottom = range_boundaries(span.decode())
            merged = cells[top - 1 : bottom, left - 1 : left]
            merged[used[top - 1 : bottom]] = merged[:1]
    except DAMAGE as error:
        message = _(
            "This file is a damaged workbook, or an archive of another kind (.zip, .ods, "
            ".numbers). Unpack it, or open it and save it as xlsx or CSV."
        )
        raise ValueError(message) from error
    report.say(_("The sheet {items} was read."), name)
    if others := [other for other in sheets if other != name]:
        report.say(_("Sheets not read: {items}. To read one, use sheet=."), *others)
    return Grid(cells, lengths=None, stored_as_numbers=fractional)


def _rows(sheet: Any, fractional: set[int]) -> Iterator[list[str]]:
    """Yield the rows as text, and add to `fractional` each column that stores a fraction."""
    sheet.reset_dimensions()  # some programs record them wrongly
    for cells in sheet.iter_rows():
        row = ["" if cell.value is None else tidy(str(cell.value)) for cell in cells]
        for column, cell in enumerate(cells):
            percent = type(cell.value) in (int, float) and PERCENT.search(cell.number_format)
            if percent:
                row[column] = f"{100 * cell.value:.15g}%"
            if percent or isinstance(cell.value, float):
                fractional.add(column)
        while row and not row[-1]:  # formatted, but empty
            row.pop()
        yield row


def _find_sheet(sheets: dict[str, Any], earlier: str | None) -> str:
    """Return the one visible sheet that holds more than notes."""
    used, tables = [], []
    for name, sheet in sheets.items():
        rows = list(islice(filter(None, _rows(sheet, set())), 50))
        if rows and sheet.sheet_state == "visible":
            used.append(name)
            numbers = sum(any(re.fullmatch(r"[\W\d]*\d", cell) for cell in row) for row in rows)
            wide = sum(sum(map(bool, row)) > 2 for row in rows)
            if len(rows) == 50 or wide > 1 or 2 * numbers >= len(rows):
                tables.append(name)
    found = [name for name in used if name == earlier] or tables or used or list(sheets)[:1]
    if len(found) > 1:
        question = _("The workbook has several sheets that may hold the table: {names}.")
        labels = {name: _("the sheet {name}").format(name=name) for name in used}
        raise AmbiguousTable(question.format(names=some(found)), "sheet", labels)
    return found[0]
