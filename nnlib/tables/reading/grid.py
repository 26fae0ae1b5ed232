"""A file's cells as a rectangle of text, before anything is known of their meaning."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd

from nnlib._base.types import Array
from nnlib.tables.reading import limits
from nnlib.tables.reading.report import Report

TEXT = np.dtypes.StringDType()  # a quarter of the memory of Python's strings
Request = SimpleNamespace  # the arguments of `read_table`, with the first file's as `earlier`


class NotPlain(Exception):
    """The short cut of plain.py might not give the same table as reading every cell."""


@dataclass
class Grid:
    cells: Array  # (rows, columns), stripped; "" where empty
    lengths: Array | None  # the cells that each row really had; a sheet's rows have no length
    separator: str | None = None
    dialect: dict[str, Any] = field(default_factory=dict)  # for pandas.read_csv, if it can read it
    stored_as_numbers: set[int] = field(default_factory=set)  # a sheet's columns with fractions


class Column:
    """The distinct `cells` of a column, and for each row the place of its own in `codes`.

    If pandas has read the `numbers`, with the decimal `mark`, the cells are only examples.
    """

    def __init__(self, texts: Any, stored: bool = False, numbers: Any = (), mark: str = "") -> None:
        codes, self.cells = pd.factorize(np.asarray(texts, dtype=object), size_hint=256)
        self.codes = codes.astype(np.min_scalar_type(len(self.cells)))
        self.stored, self.numbers, self.mark = stored, numbers, mark


@dataclass
class Layout:
    """Where the table lies in the grid."""

    rows: Array  # the places of the rows of data
    columns: dict[str, Column]
    header: int
    titles: bool
    separator: str | None
    report: Report

    def without(self, rows: list[int]) -> "Layout":
        if any(column.mark for column in self.columns.values()):
            raise NotPlain
        kept = np.delete(np.arange(len(self.rows)), rows)
        columns = {
            name: Column(c.cells[c.codes[kept]], c.stored) for name, c in self.columns.items()
        }
        return replace(self, rows=self.rows[kept], columns=columns)


def gather(rows: Iterable[Sequence[str]]) -> Grid:
    """Pad the rows to one length, and stop as soon as they pass a limit."""
    rows, blocks, width = iter(rows), [], 0
    lengths: list[int] = []
    while block := list(islice(rows, 256)):
        lengths += map(len, block)
        width = max(width, *map(len, block))
        limits.check_size(len(lengths) - limits.MARGIN, width)
        padded = (row if len(row) == width else [*row, *[""] * (width - len(row))] for row in block)
        flat = np.array(list(map(str.strip, chain.from_iterable(padded))), dtype=TEXT)
        blocks.append(flat.reshape(len(block), width))
    cells, end = np.zeros((len(lengths), width), dtype=TEXT, order="F"), len(lengths)
    while blocks:
        last = blocks.pop()
        cells[end - len(last) : end, : last.shape[1]] = last
        end -= len(last)
    return Grid(cells, np.array(lengths))


def tidy(text: str) -> str:
    """Make text that looks the same be the same: join accents and Hangul, drop invisible marks."""
    for odd, plain in {"\0": "", "\ufeff": "", "\u200b": "", "\xa0": " ", "\u202f": " "}.items():
        text = text.replace(odd, plain)
    return unicodedata.normalize("NFC", text)
