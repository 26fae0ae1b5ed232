"""Student numbers from the command line, and from class lists as lecturers save them."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from nnlib._base.language import _
from nnlib.tables.reading.layout import TOTAL
from nnlib.tables.reading.report import AmbiguousTable, some
from nnlib.tables.reading.table import read_table

SUFFIXES = {".txt", ".csv", ".tsv", ".xlsx", ".xls", ".ods"}
HEADINGS = (  # the surest first, as `_plain` spells them
    r"(student|matric(ulation)?|candidate|registration|roll)(id|no|num|number)|학번|수험번호|학생번호",
    r"idnumber|sisuserid|sid",
    r"id",
)
TOP_ROWS = 20  # within which a heading is looked for

Rows = list[list[str]]
Say = Callable[[str], object]


def gather(arguments: Iterable[str], column: str | None = None, say: Say = print) -> list[str]:
    """Return the student numbers among the arguments, and those in any that name a file."""
    students: list[str] = []
    for argument in arguments:
        if Path(argument).suffix.lower() in SUFFIXES or os.path.isfile(argument):
            students += read(argument, column, say)
        else:
            students += filter(None, map(str.strip, argument.split(",")))
    return students


def read(path: str | Path, column: str | None = None, say: Say = print) -> list[str]:
    """Return a file's student numbers as they are written, and `say` what was left out.

    `column` is a heading, or a position counted from 1.
    """
    try:
        rows = _rows(path)
        if len(rows) == 1 and column is None and all(map(_has_long_number, rows[0])):
            rows = [[cell] for cell in rows[0]]
        first, place = _find(rows, column)
        students, others = _without_remarks([row[place] for row in rows[first:] if row[place]])
        _check(students)
    except AmbiguousTable as error:
        message = _("{path}: {question} Save the class list by itself, as CSV.")
        raise ValueError(message.format(path=path, question=error.question)) from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None

    others += [", ".join(filter(None, row)) for row in rows[first:] if not row[place]]
    if others:
        say(_("Left out, as not student numbers: {items}.").format(items=some(others)))
    if all(map(str.isdigit, students)) and len(set(map(len, students))) > 1:
        message = _("The numbers differ in length. Did {number} lose its leading zeros in Excel?")
        say(message.format(number=min(students, key=len)))
    return students


def _rows(path: str | Path) -> Rows:
    """Return every cell as text. The first reading only learns how the columns are numbered."""
    whole: dict[str, Any] = {"skip_rows": 0, "header_rows": 0, "footer_rows": 0}
    whole |= {"ragged_rows": "keep", "stray_words": "text", "decimal": ".", "date_order": "dmy"}
    columns = read_table(path, **whole).columns.tolist()
    return read_table(path, **whole, text=columns).fillna("").to_numpy().tolist()


def _find(rows: Rows, column: str | None) -> tuple[int, int]:
    """Return the first row under any heading, and the place of the column of student numbers."""
    places, chosen = range(len(rows[0])), None
    if column and column.isdecimal() and int(column) - 1 in places:
        chosen, column = int(column) - 1, None
    for pattern in HEADINGS if column is None else [re.escape(_plain(column))]:
        for number, row in enumerate(rows[:TOP_ROWS], 1):
            found = [i for i in places if row[i] and re.fullmatch(pattern, _plain(row[i]))]
            found = [i for i in found if chosen in (None, i)]
            if len(found) == 1:
                return number, found[0]
    if chosen is not None:
        return 0, chosen

    likely = [i for i in places if len(places) == 1 or _mostly_numbers([row[i] for row in rows])]
    if column is None and len(likely) == 1:
        return 0, likely[0]
    fullest = max(rows[:TOP_ROWS], key=lambda row: sum(map(bool, row)))
    question = (
        _("It is not clear which column holds the student numbers.")
        if column is None
        else _("No column with student numbers is called {column!r}.").format(column=column)
    )
    raise ValueError(
        _("{question} Give --column a heading, or a position from 1 to {last}: {cells}.").format(
            question=question, last=len(places), cells=some(fullest, 12)
        )
    )


def _without_remarks(cells: list[str]) -> tuple[list[str], list[str]]:
    """Part the numbers from any titles above them, and from totals and notes below."""
    numbers = [i for i, cell in enumerate(cells) if re.fullmatch(r"\S*\d\S*", cell)]
    if not numbers or len(numbers) < numbers[-1] - numbers[0] + 1:  # names serve as numbers here
        return cells, []
    start, end = numbers[0], len(cells)
    while " " in cells[end - 1] or TOTAL.fullmatch(cells[end - 1]):
        end -= 1
    return cells[start:end], cells[:start] + cells[end:]


def _check(students: list[str]) -> None:
    if all(re.fullmatch("|".join(HEADINGS), _plain(student)) for student in students):
        raise ValueError(_("The list holds no student numbers. Write one on each line."))
    for student in students:
        if re.fullmatch(r"\d[.,]\d+E\+\d+", student, re.IGNORECASE):
            raise ValueError(
                _(
                    "A spreadsheet has shortened a student number to {student}. Format the column "
                    "as text, fill it in again and save it."
                ).format(student=student)
            )


def _mostly_numbers(cells: list[str]) -> bool:
    return 2 * len(set(filter(_has_long_number, cells))) >= len(cells)


def _has_long_number(cell: str) -> bool:
    """Whether a cell is like 0123 or s20271234, and unlike a row's number, a mark or a date."""
    return bool(re.fullmatch(r"[A-Za-z]*\d{4,}(-\d+)?[A-Za-z]?", cell))


def _plain(heading: str) -> str:
    return re.sub(r"[\s_.:-]", "", heading.replace("#", "no")).casefold()
