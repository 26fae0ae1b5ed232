"""Numbers as people write them: 1,234.5  1.234,5  1 234  −3  (3)  $3  3 %  3 kg.

A column is judged by the shapes of its cells, with every digit made a 9. They are few, however
long the column is.
"""

import re
from collections import Counter
from functools import lru_cache
from itertools import compress

import numpy as np
import pandas as pd

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.tables.reading.report import AmbiguousTable, quoted

PLAIN = str.maketrans("−–－＋．，％’０１２３４５６７８９", "---+.,%'0123456789")
NINES = str.maketrans("012345678", "9" * 9)
CURRENCY = r"[$€£¥₩￦₹]|US\$|R\$|USD|EUR|GBP|KRW"
WORD = r"(?<= )(?![eE]\b)[a-z][a-zA-Z/²]{0,6}"
UNIT = rf"{CURRENCY}|%|°[CF]?|℃|[kmc]m|[km]g|[㎡㎏㎝㎞]|[원명개세회건점년]|{WORD}"
NUMBER = re.compile(
    rf"(?P<open>\()?[-+]?(?:(?P<before>{CURRENCY}) ?-?)?"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?[.,]?)(?:[eE][-+]?\d+)?"
    rf"(?: ?(?P<after>{UNIT}))?(?(open)\)|-?)|[-+]?(?i:inf|infinity)"
)
DIGITS = {
    ".": re.compile(r"(9*|9{1,3}([, ']999)+|99?(,99)+,999)(\.9*)?"),
    ",": re.compile(r"(9*|9{1,3}([. ']999)+)(,9*)?"),
}


def is_number(cell: str) -> bool:
    return bool(_parts(cell.translate(PLAIN).translate(NINES)[:100])[1])


@lru_cache(4096)
def _parts(shape: str) -> tuple[str, list[str]]:
    """Return the unit of a shape, and the decimal marks with which it is a number."""
    match = NUMBER.fullmatch(shape) if len(shape) < 100 else None
    signs = re.findall("(?<!9[eE])[-+(]", shape[:100])
    if not match or len(signs) > 1 or (match["before"] and match["after"]):
        return "", []
    marks = [mark for mark in DIGITS if DIGITS[mark].fullmatch(match["digits"] or "")]
    return match["before"] or match["after"] or "", marks


class Numbers:
    """A column's distinct cells, none of them missing, seen as numbers."""

    def __init__(self, cells: list[str], counts: Array) -> None:
        self.cells, self.text = cells, "\0".join(cells).translate(PLAIN)
        self.codes, shapes = pd.factorize(np.array(self.text.translate(NINES).split("\0"), object))
        tally: Counter[str] = Counter()
        parts, self.counts = list(map(_parts, shapes)), np.bincount(self.codes, counts)
        for (unit, marks), count in zip(parts, self.counts, strict=True):
            tally[unit] += count if marks else 0
        self.unit = tally.most_common(1)[0][0]
        allowed = {self.unit} if self.unit == "%" else {self.unit, ""}  # beside 5%, what is 0.05?
        self.fits = {m: np.array([u in allowed and m in ms for u, ms in parts]) for m in DIGITS}
        self.shapes = "\n".join(shapes[self.fits["."] | self.fits[","]])
        self.marked = bool(re.search("[.,]", self.shapes))

    def code(self) -> str | None:
        """Return a cell that would be spoilt as a number: 007, +821012345678, or over 15 digits."""
        found = re.search(r"\x00(0\d+|-?\d{16,}|\+\d{10,})(?![^\x00])", "\0" + self.text)
        return found[1] if found and not self.marked else None

    def decimal_mark(self, name: str, otherwise: str | None) -> tuple[str, bool]:
        """Return the decimal mark, and whether the column itself shows it."""
        fitting = {mark: self.counts[self.fits[mark]].sum() for mark in DIGITS}
        if fitting["."] != fitting[","]:
            return max(fitting, key=fitting.__getitem__), True
        if self.marked and (below_one := re.search(r"(?<![\d.,])0([.,])\d", self.text)):
            return below_one[1], True
        if otherwise or not self.marked:
            return otherwise or ".", False
        cell = next(cell for cell in self.cells if is_number(cell) and re.search("[.,．，]", cell))
        question = _("In the column {name}, the mark in {cell} may set off decimals or thousands.")
        choices = {".": _("1,234.5: a decimal point"), ",": _("1.234,5: a decimal comma")}
        question = question.format(name=quoted(name), cell=quoted(cell))
        raise AmbiguousTable(question, "decimal", choices, name)

    def values(self, mark: str) -> Array:
        """Return the numbers, with NaN for each cell that is not one."""
        good, values = self.fits[mark][self.codes], np.full(len(self.cells), np.nan)
        text = self.text if good.all() else "\0".join(compress(self.text.split("\0"), good))
        if self.unit:
            text = re.sub(rf"{re.escape(self.unit)}(?![a-zA-Z])", "", text)
        text = text.translate(str.maketrans(mark + "(", ".-", " ').,".replace(mark, "")))
        if re.search("(?m)-$", self.shapes):
            text = re.sub(r"([^\x00]+)-(?![^\x00])", r"-\1", text)
        values[good] = np.fromiter(map(float, filter(None, text.split("\0"))), np.float64)
        whole = good.all() and not re.search(f"[{mark}]|9[eE]", self.shapes)
        return values.astype(np.int64) if whole and np.abs(values).max() < 2**53 else values
