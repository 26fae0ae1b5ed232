"""The top of a table: which rows are titles, which hold names, and the names that they give."""

import re
from collections.abc import Collection
from itertools import chain, pairwise, product

import numpy as np

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.tables.reading.cells import kind
from nnlib.tables.reading.report import AmbiguousTable, Report, some

LOOK = 60  # rows in which the header is sought
PERIOD = re.compile(r"(19|20)\d\d(년|\.(0[1-9]|1[0-2]))?")


class Top:
    """The first rows that are not empty, with a count of what each holds.

    Names give themselves away by being words above numbers or dates.
    """

    def __init__(self, cells: Array, numbers: Array, short: Array) -> None:
        self.cells, self.numbers, self.short = cells, numbers, short
        kinds = np.array([[kind(cell) for cell in row] for row in cells.tolist()])
        self.is_word = kinds == "word"
        is_value = ~self.is_word & (kinds != "missing")
        lower = slice(len(cells) // 2, None)
        self.typed = is_value[lower].sum(axis=0) > self.is_word[lower].sum(axis=0) / 2
        self.is_value = is_value & self.typed
        self.filled = (cells != "").sum(axis=1)
        self.width = int((cells[lower] != "").any(axis=0).sum())
        self.values = self.is_value.sum(axis=1)
        self.words = (self.is_word & (self.typed | ~self.typed.any())).sum(axis=1)
        for row in range(min(len(cells), LOOK)):
            if self._holds_periods(row):
                self.words[row], self.values[row] = self.values[row], 0
        self.gap_above = np.diff(numbers, prepend=numbers[0]) > 1

    def titles(self) -> int:
        """Count the rows above the header."""
        start, last = 0, min(len(self.cells), LOOK) - 1
        for row in range(1, last):  # notes, then an empty row, then something wider with names
            above, below = self.filled[:row].max(), self.filled[row : row + 3].max()
            names = self.words[row] and not self.values[row] and self.filled[row] > 1
            if self.gap_above[row] and names and above < below and above < self.width:
                start = row
        while start < last and self._is_title(start):
            start += 1
        return start

    def named(self, known: Collection[str], depth: int) -> tuple[int, int]:
        """Find the first row and the number of the rows that give the most `known` names."""
        found = {(0, 0): 0}
        for start, count in product(range(min(len(self.cells), LOOK)), (depth or 1, 1)):
            given = set(_joined(self.cells[start : start + count].tolist())) - {""}
            if 2 * len(shared := given.intersection(known)) >= min(len(given), len(known)):
                found[start, count] = len(shared)
        return max(found, key=found.__getitem__)

    def header_rows(self, start: int) -> int:
        """Count the rows of names, from `start`."""
        if not self.typed.any():
            return self._header_of_words(start)
        if self.values[start] > self.words[start]:
            names = self.cells[start][self.is_value[start]].tolist()
            counting = len(names) > 1 and all(name.isdecimal() for name in names)
            rising = counting and all(int(a) < int(b) for a, b in pairwise(names))
            recurs = (self.cells[start + 1 :] == self.cells[start]) & self.is_word[start]
            if self.words[start] or (rising and not recurs[:, ~self.typed].any()):
                raise self._question(start, 0)
            return 0
        if not self.words[start] and self.filled[start] >= self.width:
            return self._header_of_words(start)
        end = start + 1
        while end < min(len(self.cells) - 1, LOOK) and self.words[end] and not self.values[end]:
            above, row = self.cells[end - 1].tolist(), self.cells[end]
            complete = len(set(above) - {""}) >= self.width
            labelled = (self.is_word[end] & ~self.typed & (row != self.cells[end - 1])).any()
            if complete and (labelled or self.width == 1):  # perhaps "Kim, absent, absent"
                if self.words[end] > 1:
                    raise self._question(end, end - start)
                break
            end += 1
        dashes = end + 1 < len(self.cells) and not "".join(self.cells[end]).strip("-=")
        rule = dashes and self.filled[end] > 1  # under the names, or in place of their units
        return end - start + (1 if rule else 0)

    def _is_title(self, row: int) -> bool:
        first = next(cell for cell in self.cells[row].tolist() if cell)
        names_follow = self.words[row + 1] and not self.values[row + 1]
        if self.filled[row] == 1 and self.width > 1:
            unnamed_index = not self.cells[row, 0] and self.width == 2
            return bool(names_follow or not (unnamed_index or self.values[row]))
        if first.startswith("#") and self.filled[row] < self.width:
            return True
        if self.width == 1:
            return bool(names_follow and (first.startswith("#") or self.gap_above[row + 1]))
        sparse = self.values[row] and 2 * self.filled[row] <= self.width  # Exported, 2024-01-31
        later = slice(row + 1, LOOK)
        wide = (2 * self.filled[later] > self.width) & ~self.short[later]
        names_later = wide.any() and not self.values[later][wide.argmax()]
        return bool((self.short[row] or sparse) and names_later)

    def _holds_periods(self, row: int) -> bool:
        """Tell whether a row's values are years, dates or 0, 1, 2, … that name their columns."""
        if self.values[row] < 2 or row + 1 == len(self.cells):
            return False
        if self.cells[row].tolist() == list(map(str, range(max(3, self.cells.shape[1])))):
            return row == 0
        here, below = (
            [kind(cell) == "date" or bool(PERIOD.fullmatch(cell)) for cell in cells]
            for cells in self.cells[[row, -1]][:, self.is_value[row]].tolist()
        )
        return all(here) and 2 * sum(below) < len(below) and not self.values[:row].any()

    def _header_of_words(self, start: int) -> int:
        """Among words, a name is a cell that does not come again in a column of categories."""
        below = self.cells[start + 1 :]
        copies = (below == self.cells[start]).all(axis=1)
        if 10 * copies.sum() < len(below):  # so few may be a header that is repeated
            below = below[~copies]
        categories = np.array([2 * len(set(c)) <= len(c) for c in below.T.tolist()])
        recurs = (below == self.cells[start]).any(axis=0)
        if not len(below) or (categories.any() and not recurs.any()):
            return 1
        if categories.any() and recurs[categories].all() and recurs.sum() > 1:
            return 0
        raise self._question(start, 0)

    def _question(self, row: int, otherwise: int) -> AmbiguousTable:
        question = _("Row {row} may hold the names of the columns, or data: {cells}.")
        question = question.format(row=self.numbers[row], cells=some(self.cells[row].tolist()))
        choices = {otherwise + 1: _("it holds names"), otherwise: _("it holds data")}
        return AmbiguousTable(question, "header_rows", choices)


def _joined(header: list[list[str]]) -> list[str]:
    parts: list[list[str]] = [[] for _column in header[0]]
    for depth, row in enumerate(header):
        above = [list(part) for part in parts]
        group = ""
        for column, cell in enumerate(row):
            # A merged cell is stored once, at its left, and spans the names under it.
            spans = any(lower[column] for lower in header[depth + 1 :])
            group = cell or (group if spans and above[column] == above[column - 1] else "")
            if group and group not in parts[column] and (depth == 0 or group.strip("-=")):
                parts[column].append(group)
    return [" ".join(" ".join(part).split()) for part in parts]


def names(header: list[list[str]], width: int, report: Report) -> list[str]:
    """Join the header's rows into one name for each column, unlike every other."""
    joined = _joined(header) if header else [""] * width
    taken, result = set(joined), dict[str, None]()
    for column, name in enumerate(joined, 1):
        if not name or name in result:
            stem = name or f"column {column}"
            copies = (f"{stem} ({copy})" for copy in range(2, width + 2))
            taken.add(name := next(new for new in chain([stem], copies) if new not in taken))
            if header:
                report.say(_("Columns with no name or a repeated one became: {items}."), name)
        result[name] = None
    return list(result)
