"""A file's cells as a rectangle of text, before anything is known of their meaning."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

import numpy as np

from nnlib._base.types import Array
from nnlib.tables.reading import limits

TEXT = np.dtypes.StringDType()  # a quarter of the memory of Python's strings


@dataclass
class Grid:
    cells: Array  # (rows, columns), stripped; "" where empty
    lengths: Array | None  # the cells that each row really had; a sheet's rows have no length
    separator: str | None = None
    stored_as_numbers: set[int] = field(default_factory=set)  # a sheet's columns with fractions

    def column(self, place: int, rows: Array) -> Array:
        """Return some rows of a column as Python's strings."""
        return self.cells[:, place].astype(object)[rows]


def gather(rows: Iterable[Sequence[str]]) -> Grid:
    """Pad the rows to one length, and stop as soon as they pass a limit."""
    rows, blocks, width = iter(rows), [], 0
    lengths: list[int] = []
    while block := list(islice(rows, 256)):
        lengths += map(len, block)
        width = max(width, *map(len, block))
        limits.check("columns", width)
        limits.check("rows", len(lengths))
        limits.check("cells", len(lengths) * width)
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
