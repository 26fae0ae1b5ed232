"""Numbers as people write them: 1,234.5  1.234,5  1 234  −3  (3)  $3  3 %  3 kg.

A column is judged by the shapes of its cells, with every digit made a 9. They are few, however
long the column is.
"""

import re
from collections import Counter
from itertools import compress

import numpy as np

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
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?:[eE][-+]?\d+)?"
    rf"(?: ?(?P<after>{UNIT}))?(?(open)\)|-?)|[-+]?(?i:inf|infinity)"
)
DIGITS = {
    ".": re.compile(r"(9*|9{1,3}([, ']999)+|99?(,99)+,999)(\.9*)?"),
    ",": re.compile(r"(9*|9{1,3}([. ']999)+)(,9+)?"),
}


def is_number(cell: str) -> bool:
    return len(cell) < 100 and bool(
        _marks(NUMBER.fullmatch(cell.translate(PLAIN).translate(NINES)))
    )


def _marks(match: re.Match[str] | None) -> set[str]:
    """The decimal marks with which a shape is a number."""
    if match is None or (match[0].count("-") + match[0].count("(") + match[0].count("+")
                         > 1 + bool(re.search("9[eE][-+]", match[0]))):  # fmt: skip
        return set()
    return {mark for mark in DIGITS if DIGITS[mark].fullmatch(match["digits"] or "")}


class Numbers:
    """A column's cells, none of them missing, seen as numbers."""

    def __init__(self, cells: list[str]) -> None:
        self.cells, self.text = cells, "\0".join(cells).translate(PLAIN)
        self.shapes = self.text.translate(NINES).split("\0")
        self.counts = Counter(self.shapes)
        self.matches = {s: m for s in self.counts if len(s) < 100 and (m := NUMBER.fullmatch(s))}
        self.unit = self._keep_one_unit()
        self.fitting = {
            mark: {shape for shape, match in self.matches.items() if mark in _marks(match)}
            for mark in DIGITS
        }
        self.marked = {s for s in self.fitting["."] | self.fitting[","] if "." in s or "," in s}

    def code(self) -> str | None:
        """Return a cell that would be spoilt as a number: 007, +821012345678, or over 15 digits."""
        if self.marked:
            return None
        padded = re.search(r"\x00(0\d+)(?![^\x00])", "\0" + self.text)
        long = [shape for shape in self.matches if re.fullmatch(r"-?9{16,}|\+9{10,}", shape)]
        return padded[1] if padded else self._first(long[0]) if long else None

    def decimal_mark(self, name: str, otherwise: str | None) -> tuple[str, bool]:
        """Return the decimal mark, and whether the column itself shows it."""
        if not self.marked:
            return ".", False
        fits = {mark: sum(self.counts[s] for s in self.fitting[mark]) for mark in DIGITS}
        if fits["."] != fits[","]:
            return max(fits, key=fits.__getitem__), True
        if below_one := re.search(r"(?<![\d.,])0([.,])\d", self.text):
            return below_one[1], True
        if otherwise:
            return otherwise, False
        cell = self._first(next(shape for shape in self.counts if shape in self.marked))
        raise AmbiguousTable(
            _("In the column {name}, the mark in {cell} may set off decimals or thousands.").format(
                name=quoted(name), cell=quoted(cell)
            ),
            "decimal",
            {".": _("1,234.5: a decimal point"), ",": _("1.234,5: a decimal comma")},
            name,
        )

    def values(self, mark: str) -> Array:
        """Return the numbers, with NaN for each cell that is not one."""
        text, good = self.text, np.ones(len(self.cells), dtype=bool)
        values = np.full(len(good), np.nan)
        if not self.fitting[mark]:
            return values
        if len(self.fitting[mark]) < len(self.counts):
            good = np.array([shape in self.fitting[mark] for shape in self.shapes])
            text = "\0".join(compress(text.split("\0"), good))
        if self.unit:
            text = re.sub(rf"(?<![a-zA-Z]){re.escape(self.unit)}(?![a-zA-Z])", "", text)
        for extra in (" ", "'", ")", "," if mark == "." else "."):
            text = text.replace(extra, "")
        text = text.replace(mark, ".").replace("(", "-")
        if any(shape.endswith("-") for shape in self.fitting[mark]):
            text = re.sub(r"([^\x00]+)-(?![^\x00])", r"-\1", text)
        values[good] = np.fromiter(map(float, text.split("\0")), np.float64)
        return values

    def whole(self) -> bool:
        """Tell whether no cell has an exponent, or digits that a float would lose."""
        return not any(re.search("9[eE]|9{16}|[iI]", shape) for shape in self.matches)

    def _keep_one_unit(self) -> str:
        """Return the usual unit, and forget the shapes that have another."""
        units = {s: (m["before"] or "") + (m["after"] or "") for s, m in self.matches.items()}
        tally: Counter[str] = Counter()
        for shape, unit in units.items():
            tally[unit] += self.counts[shape]
        usual = max(tally, key=tally.__getitem__, default="")
        allowed = {usual} if usual == "%" else {usual, ""}  # beside 5%, 0.05 could mean either
        self.matches = {
            shape: match
            for shape, match in self.matches.items()
            if units[shape] in allowed and not (match["before"] and match["after"])
        }
        return usual

    def _first(self, shape: str) -> str:
        return self.cells[self.shapes.index(shape)]
