"""A short cut through a long, regular file: pandas converts the columns of plain numbers.

The file's two ends are read as usual, which gives the layout and examples of each column. A column
is plain if the rest holds nothing that its examples do not foretell. The others come back as text.
"""

import re
import warnings
from dataclasses import replace
from itertools import islice
from typing import Any, BinaryIO

import numpy as np
import pandas as pd

from nnlib.tables.reading import dates, delimited, layout, limits
from nnlib.tables.reading.cells import MARKERS, Interpreter, kind
from nnlib.tables.reading.grid import Column, Layout, NotPlain, Request, tidy
from nnlib.tables.reading.report import Report

END = 300  # lines at each end


def read(file: BinaryIO, request: Request) -> Layout:
    """Raise `NotPlain` at any fault, since reading every cell tells what it is, and where."""
    head = list(islice(file, END))
    length, size = file.tell(), file.seek(0, 2)
    _require(size > 3 * length and not request.ragged_rows and not head[0].startswith(b"PK"))
    file.seek(size - length)
    lines = head + file.readlines()[1:]
    try:
        grid = delimited.read(b"".join(lines), request, report := Report())
        found = layout.find(grid, request, report)
        first, last, width = found.rows[0], found.rows[-1], len(found.columns)
        _require(grid.dialect and len(grid.cells) == len(lines) and first < END)
        _require(len(found.rows) == last - first + 1 > END)
        start = file.seek(len(b"".join(lines[:first])))
        count, padded = _scan(file, size - len(b"".join(lines[last + 1 :])), width, grid.dialect)
        limits.check_size(count, width)
        columns = _columns(file, start, found, request, padded, nrows=count, **grid.dialect)
    except ValueError:
        raise NotPlain from None
    empty = np.ones(count, dtype=bool)  # no row may be empty, or repeat the header
    for column, above in zip(columns.values(), grid.cells[:first, :width].T, strict=True):
        empty &= np.isnan(column.numbers) if column.mark else (column.cells == "")[column.codes]
        _require({cell for cell in above if kind(cell) == "word"}.isdisjoint(column.cells))
    _require(not empty.any())
    return replace(found, rows=np.arange(first, first + count, dtype=np.int32), columns=columns)


def _require(condition: object) -> None:
    if not condition:
        raise NotPlain


def _scan(file: BinaryIO, stop: int, width: int, dialect: dict[str, str]) -> tuple[int, set[int]]:
    """Count the rows, each a line of `width` cells, and find the columns with a 007 or a +."""
    count, padded = 0, set[int]()
    while (left := stop - file.tell()) > 0:
        block = (file.read(2**17) + file.readline())[:left]
        block = block.replace(b"\r\n", b"\n") if b"\r" in block else block
        _require(b"\r" not in block and b"\0" not in block)
        data = np.frombuffer(b"\n" + block.removesuffix(b"\n") + b"\n", np.uint8)
        ends = (data == ord(dialect["sep"])) | (newlines := data == ord("\n"))
        before_cell = ends | (data <= ord(" "))
        if dialect["quotechar"].encode() in block:  # each must open or close a cell, or be doubled
            quotes = data == ord(dialect["quotechar"])
            inside, other = np.logical_xor.accumulate(quotes), ~(ends | quotes)
            opens, closes = quotes & inside, quotes & ~inside
            _require(not (opens[1:] & other[:-1] | closes[:-1] & other[1:]).any())
            ends, before_cell = ends & ~inside, before_cell | quotes
        places = np.flatnonzero(ends)
        _require(np.array_equal(places[::width], np.flatnonzero(newlines)))
        odd = (data[1:-1] == ord("0")) & (data[2:] - ord("0") < 10) | (data[1:-1] == ord("+"))
        cells = np.searchsorted(places, np.flatnonzero(odd & before_cell[:-2]), "right") - 1
        padded.update(np.flatnonzero(np.bincount(cells % width)).tolist())
        count += len(places[1::width])
    return count, padded


def _columns(
    file: BinaryIO, start: int, ends: Layout, request: Request, padded: set[int], **options: Any
) -> dict[str, Column]:
    def parse(**more: Any) -> dict[Any, pd.Series]:
        file.seek(start)
        more |= options | {"keep_default_na": False, "skip_blank_lines": False}
        with warnings.catch_warnings(action="ignore"):  # of mixed types, and of float_precision
            return dict(pd.read_csv(file, names=[*learned], skipinitialspace=True, **more).items())

    learned = Interpreter(ends, request).learned
    mark = "," if any(each.get("decimal") == "," for each in learned.values()) else "."
    gaps, kinds, columns = {}, {}, {}
    for place, (name, column) in enumerate(ends.columns.items()):
        cells, marked = list(set(column.cells) - MARKERS), learned[name].get("decimal") == mark
        shape = rf"-?\d+([{mark}]\d+)?([eE][-+]?\d+)?" if marked else r"-?\d+"
        plain = learned[name].get("kind") == "number" and (marked or place not in padded)
        plain &= all(map(re.compile(shape).fullmatch, cells)) and not request.as_written
        if plain and cells and not dates.from_digits(cells, name, sure=True):
            gaps[name] = MARKERS.intersection(column.cells) or {""}
            kinds[name] = "f" if marked else "i"
    text = {name: object for name in learned if name not in kinds}
    exact = {"dtype_backend": "numpy_nullable", "float_precision": "round_trip"}
    parsed = parse(dtype=text, na_values=gaps, decimal=mark, **exact)
    for name, expected in kinds.items():
        if (series := parsed.pop(name)).dtype.kind == expected and series.abs().max() < 1e15:
            examples = [*ends.columns[name].cells, *(gaps[name] if series.hasnans else ())]
            numbers = series.to_numpy(float if series.hasnans else series.dtype.type)
            columns[name] = Column(examples, numbers=numbers, mark=mark)
    if again := [name for name in kinds if name not in columns]:
        parsed |= parse(dtype=object, usecols=again)
    for name in list(parsed):
        columns[name] = column = Column(parsed.pop(name))
        cells, joined = column.cells.tolist(), "".join(column.cells)
        if tidy(joined) != joined or list(map(str.strip, cells)) != cells:
            columns[name] = Column(np.array([tidy(c).strip() for c in cells], object)[column.codes])
    return {name: columns[name] for name in learned}
