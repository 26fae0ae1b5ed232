"""Another language's edition of a lesson: its own text, and the English code in its own words.

A translated text cell records in its metadata the digest of the English that it was made from.
"""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unicodedata import east_asian_width

import nbformat

from nnlib._base.language import _
from nnlib.course import code_text, edition_in

MADE_FROM = "translated_from"
LINE_WIDTH = 100


def path_of(lesson: Path, language: str) -> Path:
    return edition_in(lesson.parent, language) / lesson.name


def in_step(lesson: Path, language: str, look_up: code_text.LookUp, accept: bool = False) -> Any:
    """Return the edition with the English lesson's cells, code and metadata, matched by id.

    `look_up` translates the code's comments and strings. Translated text cells and outputs are
    kept, and `accept` marks those text cells as up to date.
    """
    path = path_of(lesson, language)
    stored = nbformat.read(path, 4).cells if path.exists() else []
    theirs = {(cell.id, cell.cell_type): cell for cell in stored}
    edition = nbformat.read(lesson, 4)
    for cell in edition.cells:
        old = theirs.pop((cell.id, cell.cell_type), None)
        if cell.cell_type == "code":
            cell.source = code_text.translated(cell.source, lesson.stem, look_up)
            cell.outputs = old.outputs if old else []
            cell.execution_count = old.execution_count if old else None
        elif old:
            translated = accept and old.source != cell.source
            made_from = _digest(cell.source) if translated else old.metadata.get(MADE_FROM)
            cell.source = old.source
            cell.metadata.update({MADE_FROM: made_from} if made_from else {})
    # A translation whose English cell has gone is someone's work: leave it for them to delete.
    edition.cells += [cell for cell in theirs.values() if cell.cell_type != "code"]
    return edition


def faults(lesson: Path, language: str, look_up: code_text.LookUp) -> Iterator[str]:
    """Name what keeps the stored edition from matching the English lesson."""
    path = path_of(lesson, language)
    edition = in_step(lesson, language, look_up)
    if not path.exists() or nbformat.read(path, 4) != edition:
        yield _("{file}: its code or its order of cells differs from the English.").format(
            file=path
        )
    english = {cell.id: _digest(cell.source) for cell in nbformat.read(lesson, 4).cells}
    for cell in edition.cells:
        if cell.id not in english:
            yield _("{file}: the English has no cell {cell}.").format(file=path, cell=cell.id)
        elif cell.cell_type == "markdown" and cell.metadata.get(MADE_FROM) != english[cell.id]:
            message = _("{file}: the English of cell {cell} is new or has changed.")
            yield message.format(file=path, cell=cell.id)
        elif cell.cell_type == "code":
            for line in cell.source.splitlines():
                if _width(line) > LINE_WIDTH:
                    message = _("{file}: shorten the translation to fit {width} columns: {line}")
                    yield message.format(file=path, width=LINE_WIDTH, line=line.strip())


def _width(line: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in line)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
