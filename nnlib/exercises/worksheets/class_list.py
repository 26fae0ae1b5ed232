"""Student numbers from the command line, and from class lists as lecturers save them."""

import os
import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any

from nnlib._base.language import _
from nnlib.exercises.worksheets.students import (
    HEADINGS,
    NUMBER,
    among,
    as_typed,
    bare,
    is_staff,
    plain,
    shape,
    unclear,
    unlike,
)
from nnlib.tables.reading.report import AmbiguousTable, some
from nnlib.tables.reading.table import read_table

SUFFIXES = {".txt", ".csv", ".tsv", ".xlsx", ".xls", ".ods"}
TOP_ROWS = 20  # within which a heading is looked for

Rows = list[list[str]]
Say = Callable[[str], object]


def gather(arguments: Iterable[str], column: str | None = None, say: Say = print) -> list[str]:
    """Return the student numbers among the arguments, and those in any that name a file."""
    items: list[str] = []
    for argument in arguments:
        whole = os.path.isfile(argument) or Path(argument).suffix.lower() in SUFFIXES
        items += [argument] if whole else filter(None, map(str.strip, argument.split(",")))
    typed = [item for item in items if not _is_list(item)]
    names = len(typed) == len(items) > 1 and not any(map(_has_long_number, typed))
    for item in typed:
        if _is_like_a_file(item) or not (names or re.search(r"\d", item)):
            message = _(
                "There is no file {name!r} in {folder}, and it does not look like a student "
                "number. Check its spelling. If it is a student, put it in a list."
            )
            raise FileNotFoundError(message.format(name=item[:300], folder=Path.cwd()))
    lists = (read(item, column, say) if _is_list(item) else [as_typed(item)] for item in items)
    return [student for each in lists for student in each]


def read(path: str | Path, column: str | None = None, say: Say = print) -> list[str]:
    """Return a file's student numbers, and `say` every row that was left out.

    `column` is a heading, or a position counted from 1.
    """
    try:
        rows = _rows(path)
        if len(rows) == 1 and column is None and all(map(_has_long_number, rows[0])):
            rows = [[cell] for cell in rows[0]]
        first, places = _find(rows, column)
        rows, place = _stacked(rows, first, places), places[0]
        _check([as_typed(row[place]) for row in rows[first:]])
        students, others = _sort(rows, first, place)
        if not students:
            raise ValueError(_("The list holds no student numbers. Write one on each line."))
    except AmbiguousTable as error:
        message = _("{path}: {question} Save the class list by itself, as CSV.")
        raise ValueError(message.format(path=path, question=error.question)) from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None

    if others:
        heading = _("These rows of {path} get no sheet, as they do not seem to be students:")
        cure = _("If one is a student's, add their number to the command.")
        lines = ("  " + ", ".join(repr(cell) for cell in row if cell) for row in others)
        say("\n".join([heading.format(path=path), *lines, cure]))
    if odd := unlike(students):
        message = _("These are unlike the other numbers, but get a sheet: {items}.")
        say(message.format(items=some(odd, len(odd))))
    shapes = set(map(shape, students))
    for position, cells in enumerate(zip(*rows, strict=True), 1):
        unread = [
            c for c in cells if _has_long_number(c) and shape(c) in shapes and c not in students
        ]
        if not first and 2 * len(unread) > len(students):
            message = _("Column {position} has similar numbers, which get no sheet: {items}.")
            say(message.format(position=position, items=some(unread)))
    if all(map(str.isdigit, students)) and len(set(map(len, students))) > 1:
        message = _("The numbers differ in length. Did {number} lose its leading zeros in Excel?")
        say(message.format(number=min(students, key=len)))
    return students


def _is_list(argument: str) -> bool:
    if Path(argument).suffix.lower() in SUFFIXES or os.path.isfile(argument):
        return True
    return os.path.isdir(argument) and not argument.isdecimal()  # which the reader explains


def _is_like_a_file(argument: str) -> bool:
    """Whether it has an ending such as .cvs, is a path, or nearly names a list that is here."""
    if not re.search(r"[^\W\d]{2}", argument) or "@" in argument:
        return False
    long = re.search(r"\d{6}", argument)  # CS20270101 is a student, though CS2027.csv is here
    lists = [path.stem.casefold() for path in Path().glob("*") if path.suffix.lower() in SUFFIXES]
    return bool(
        re.search(r"\.([^\W\d]\w*)?$|^[.~]*/|[\\*]|(csv|xlsx?|txt)$", argument, re.IGNORECASE)
        or ("/" in argument and os.path.isdir(argument.partition("/")[0]))
        or (get_close_matches(argument.casefold(), lists, cutoff=0.75) and not long)
    )


def _rows(path: str | Path) -> Rows:
    whole: dict[str, Any] = {"skip_rows": 0, "header_rows": 0, "footer_rows": 0}
    return read_table(path, **whole, ragged_rows="keep", as_written=True).to_numpy().tolist()


def _find(rows: Rows, column: str | None) -> tuple[int, list[int]]:
    """Return the first row under any heading, and the places of the columns of student numbers."""
    places, chosen = range(len(rows[0])), None
    if column and column.isdecimal() and int(column) - 1 in places:
        chosen, column = int(column) - 1, None
    for pattern in HEADINGS if column is None else [re.escape(plain(column))]:
        for number, row in enumerate(rows[:TOP_ROWS], 1):
            found = [i for i in places if row[i] and re.fullmatch(pattern, plain(row[i]))]
            names = {plain(row[i]) for i in found if chosen in (None, i)}
            if len(names) == 1:
                return number, [i for i in found if plain(row[i]) in names]
    if chosen is not None:
        return 0, [chosen]

    likely = [i for i in places if len(places) == 1 or _mostly_numbers([row[i] for row in rows])]
    if column is None and len(likely) == 1 and not _has_other_heading(rows, likely[0]):
        return 0, likely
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


def _has_other_heading(rows: Rows, place: int) -> bool:
    """Whether a row above the numbers calls them something else, as `Name, Phone` does."""
    for row in takewhile(lambda row: not re.search(r"\d{4}", as_typed(row[place])), rows):
        if row[place] and any(row[:place] + row[place + 1 :]):
            return True
        if re.search(r"(?i)\b(name|이름|성명)\b", row[place]) and " " in row[place]:
            return not re.search("|".join(HEADINGS), plain(row[place]))
    return False


def _stacked(rows: Rows, first: int, places: list[int]) -> Rows:
    """Put blocks that stand side by side under one another. A copied column is no block."""
    width = len(rows[0])
    columns = {tuple(row[i] for row in rows[first:]): i for i in reversed(places)}
    starts = sorted(i - places[0] for i in columns.values())
    return rows[:first] + [
        row[start:end] + [""] * (width - end + start)
        for start, end in pairwise([*starts, width])
        for row in rows[first:]
    ]


def _sort(rows: Rows, first: int, place: int) -> tuple[list[str], Rows]:
    """Return the student numbers, and the rows that are neither a student's nor the heading."""
    rows = [[*row[:place], as_typed(row[place]), *row[place + 1 :]] for row in rows]
    above, below = rows[: max(first - 1, 0)], rows[first:]
    for row, cell in zip(below, bare([row[place] for row in below]), strict=True):
        row[place] = cell
    headings = rows[first - 1] if first else [""] * len(rows[0])
    kept = [
        is_student and row[place] != headings[place] and not is_staff(row, headings)
        for row, is_student in zip(below, among(below, place), strict=True)
    ]
    # Above the heading, one number is a date or a course's code; several are a page of students.
    shapes = {shape(row[place]) for row, keep in zip(below, kept, strict=True) if keep}
    alike = ["9999" in shape(row[place]) and shape(row[place]) in shapes for row in above]
    if alike.count(True) < min(2, len(rows[0])):
        alike = [False] * len(above)
    verdicts = list(zip(above + below, alike + kept, strict=True))
    students = [row[place] for row, keep in verdicts if keep]
    for student in students:  # `12 Ann Lee`, say. Only `2027 0101` in every row is as it should be.
        spaced = len(shapes) == 1 and not re.search(r"[^\W\d]{2}", student)
        if re.search(r"\s", student) and re.search(r"\d", student) and not spaced:
            raise unclear(student)
    return students, [row for row, keep in verdicts if not keep and any(row)]


def _check(cells: list[str]) -> None:
    for student in cells:
        if re.fullmatch(r"\d([.,]\d+E\+?|E\+)\d+", student, re.IGNORECASE):
            raise ValueError(
                _(
                    "A spreadsheet has shortened a student number to {student}. Format the column "
                    "as text, fill it in again and save it."
                ).format(student=student)
            )


def _mostly_numbers(cells: list[str]) -> bool:
    with_digits = [cell for cell in cells if re.search(r"\d", cell)]
    numbers = set(filter(_has_long_number, cells))
    return 2 * len(numbers) >= len(with_digits) and 4 * len(numbers) >= len(cells)


def _has_long_number(cell: str) -> bool:
    """Whether a cell is like 0123 or s20271234, and unlike a row's number, a mark or a date."""
    return bool(NUMBER.fullmatch(as_typed(cell)))
