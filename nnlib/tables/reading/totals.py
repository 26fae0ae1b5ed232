"""Rows that add up the rows above them, told from chance by the bits of luck that it would take."""

import re

import numpy as np
import pandas as pd

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.tables.reading.grid import Layout

LABEL = re.compile(r"totals?\b|\bsum\b|[합총소] ?계\b|\b계\b|총합", re.IGNORECASE)
REACH = 400  # rows that a total may span, unless it starts at the top or under another total
PATIENCE = 100  # labelled rows that may fail in a row, before the label is taken for a category
ENOUGH, LABELLED, UNUSUAL, ANOTHER = 13, 10, 5, 7  # bits: needed, and given for other signs


def find(values: dict[str, pd.Series | None], found: Layout) -> list[int]:
    """Return and report the places of the totals among the rows."""
    hints = np.zeros(len(found.rows), dtype=np.int8)
    for column in [found.columns[name] for name in values if values[name] is None][:3]:
        counts = np.bincount(column.codes)
        odd = (counts == 1) | (column.cells == "")
        bits = np.where(odd & (3 * counts[odd].sum() <= len(hints)), UNUSUAL, 0).astype(np.int8)
        if len(counts) < 20_000:
            bits[[bool(LABEL.search(cell)) for cell in column.cells]] = LABELLED
        hints = np.maximum(hints, bits[column.codes])
    numbers = [v.to_numpy() for v in values.values() if v is not None and v.dtype.kind in "if"]
    totals = _Search(numbers[:6] + numbers[6:][-6:], hints).run() if numbers else []
    if totals:
        sentence = _("Totals were skipped in row(s) {items}. To keep them, use footer_rows=0.")
        found.report.say(sentence, *(found.rows[totals] + 1))
    if len(kept := np.delete(found.rows, totals)[np.delete(hints, totals) == LABELLED]):
        sentence = _("Row(s) {items} are labelled as totals, but do not add up, and were kept.")
        found.report.say(sentence, *(kept + 1))
    return totals


class _Search:
    def __init__(self, columns: list[Array], hints: Array) -> None:
        self.columns, self.hints = columns, hints
        self.sample = np.abs(self._rows(0, len(hints), len(hints) // 1000 + 1))
        millionths = np.rint(self.sample.clip(max=1e12) * 1e6).astype(np.int64)
        self.step = np.gcd.reduce(millionths) / 1e6 + 1e-9 * (1 + self.sample.max(axis=0))
        self.totals, self.sums = [-1], [np.zeros(len(columns))]  # of the data above each total
        self.summed = np.zeros(len(columns), dtype=bool)  # the columns that the last total added up

    def _rows(self, start: int, stop: int, stride: int = 1) -> Array:
        rows = np.array([column[start:stop:stride] for column in self.columns], dtype=float).T
        return np.where(np.abs(rows) < 1e100, rows, 0)

    def run(self) -> list[int]:
        """Try rows that are labelled or large, under a total, or near the sum since the last."""
        suspects, stretch = np.zeros(len(self.hints), dtype=bool), len(self.hints) // 4 + 1
        labelled = np.flatnonzero(self.hints == LABELLED)
        suspects[labelled[:PATIENCE]] = True
        suspects[np.flatnonzero(self.hints)[:30]] = True
        for at in range(0, len(suspects), stretch):
            suspects[[at + np.fmax(c[at : at + stretch], 0).argmax() for c in self.columns]] = True
        at, size, running = 0, 16, self.sums[0]
        while len(block := self._rows(at, at + size)):
            above = running + block.cumsum(axis=0) - block
            error, slack = np.abs(above - self.sums[-1] - block), self.step * np.sqrt(at + size)
            near = (error <= slack) & (256 * error + 4 * self.step < np.abs(block))
            near[block[:, self.summed].sum(axis=1).argmax()] |= self.summed  # if one was missed
            for row in np.flatnonzero(near.any(axis=1) | suspects[at : at + size]).tolist():
                luck, summed = self._luck(at + row, above[row])
                if luck + self.hints[at + row] >= ENOUGH:
                    self.summed = summed
                    self.totals.append(at + row)
                    self.sums.append(running := above[row])
                    at, size = at + row + 1, 16
                    suspects[at : at + 1] = True
                    suspects[labelled[labelled.searchsorted(at) :][:PATIENCE]] = True
                    break
            else:
                running, at, size = above[-1] + block[-1], at + size, min(4 * size, 4096)
        return self.totals[1:]

    def _luck(self, at: int, above: Array) -> tuple[float, Array]:
        """Return the bits, and the agreeing columns, for the sum most surprisingly near a row."""
        first, marks = max(at - REACH, 0), np.array([-1, *self.totals[-REACH:]])
        window = self._rows(first, at + 2)
        window[marks[marks >= first] - first] = 0
        row, earlier = window[at - first], window[: at - first][::-1]
        sums = np.vstack([earlier.cumsum(axis=0), above - [self.sums[0], *self.sums[-REACH:]]])
        spans = np.r_[1 : len(earlier) + 1, (at - marks - 1).clip(1)]
        error = np.abs(sums - row)
        agree = (error <= self.step * np.sqrt(spans)[:, None]) & (np.abs(row) > 2 * error)
        if at < 2 or not agree.any():
            return -np.inf, self.summed
        with np.errstate(all="ignore"):
            growth = row / earlier[0]
            if self.hints[at] < LABELLED:  # a value seen before proves nothing, nor steady growth
                steady = np.isclose([earlier[0] / earlier[1], window[-1] / row], growth, 0.15)
                agree &= ~steady.any(axis=0) & ~(earlier == row).any(axis=0)
                agree[spans == 1] = False
            copies = np.triu(np.abs(growth / growth[:, None] - 1) < 0.001, 1).any(axis=0)
            bits = np.where(agree & ~copies, np.log2(np.abs(row) / (2 * error + self.step)), 0)
        rarity = np.log2(len(self.sample) / (2 * self.sample >= np.abs(row)).sum(axis=0).clip(1))
        luck = bits.clip(0).sum(axis=1) + np.where(agree, rarity, -np.inf).max(axis=1)
        luck -= np.log2(spans) / 2 + (~agree & (row != 0)).sum(axis=1) / 2
        luck[: len(earlier)] -= np.log2(spans[: len(earlier)]) / 2 + np.log2(len(self.hints))
        if self.summed.any():
            again = agree[len(earlier) :, self.summed].mean(axis=1)
            luck[len(earlier) :] += ANOTHER * (2 * again - 1)
        return luck.max(), agree[luck.argmax()]
