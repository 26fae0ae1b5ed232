"""What each column holds: numbers, dates, True and False, or text."""

import re
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from nnlib._base import checks
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.tables.reading import dates
from nnlib.tables.reading.grid import Column, Layout, NotPlain, Request
from nnlib.tables.reading.numerals import Numbers, is_number
from nnlib.tables.reading.report import AmbiguousTable, Report, quoted, some

SIGNS = {"-", "--", "–", "—", "−", "?", ".", "..", "...", "…", "NaN", "nan", "NaT", "<NA>", "\\N"}
ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
WORDS = {  # missing among numbers, but perhaps a category among words
    spelling
    for word in ("na", "n/a", "n.a.", "nan", "null", "none", "missing")
    for spelling in (word, word.upper(), word.capitalize())
} - SIGNS
MARKERS = {""} | SIGNS | ERRORS | WORDS
TYPES = {"number": "float64", "date": "datetime64[us]", "truth": "boolean"}
TRUTH = {"true": 1.0, "false": 0.0}


@lru_cache(4096)
def kind(cell: str) -> str:
    """Judge one cell by itself."""
    if cell in MARKERS:
        return "missing"
    if is_number(cell):
        return "number"
    return "truth" if cell.lower() in TRUTH else "date" if dates.is_date(cell) else "word"


class Interpreter:
    """Reads the columns that speak for themselves, then the rest in the light of those."""

    def __init__(self, found: Layout, request: Request) -> None:
        self.found, self.request = found, request
        self.known = {name: request.like["columns"].get(name, {}) for name in found.columns}
        self.habits = {"decimal": request.decimal, "order": request.date_order}
        for name in request.text:
            checks.named(name, found.columns, _("a column"))
        self._read()
        # Where commas separate cells, and in Korea, a comma in a number marks thousands.
        points = any("." in "".join(found.columns[name].cells) for name in self.doubts)
        if found.separator == "," or (re.search("[가-힣]", "".join(found.columns)) and not points):
            self.shown["decimal"] = self.shown["decimal"] or {"."}
        self.habits = {key: given or _only(self.shown[key]) for key, given in self.habits.items()}
        if self.doubts:
            self._read()

    def _read(self) -> None:
        self.report, self.doubts = Report(), dict[str, ValueError]()
        self.shown: dict[str, set[str]] = {"decimal": set(), "order": set(), "missing": set()}
        self.learned: dict[str, dict[str, Any]] = {name: {} for name in self.known}
        self.values: dict[str, pd.Series | None] = dict.fromkeys(self.known)
        for name, column in self.found.columns.items():
            try:
                self.values[name] = None if name in self.request.text else self._typed(column, name)
            except ValueError as doubt:
                self.doubts[name] = doubt

    def settled(self) -> dict[str, pd.Series]:
        """Return every column, or raise the first doubt."""
        for name, doubt in self.doubts.items():
            raise NotPlain if self.found.columns[name].mark else doubt
        columns = {name: self._text(name) if v is None else v for name, v in self.values.items()}
        mark = _only({learned.get("decimal") for learned in self.learned.values()} - {None})
        for learned in self.learned.values():  # a column with no marks follows the others
            if learned["kind"] == "number":
                learned["decimal"] = learned.get("decimal") or mark
        return columns

    def _typed(self, column: Column, name: str) -> pd.Series | None:
        """Return the column as numbers, dates or truth values, or None if it is text."""
        known = self.known[name].get("kind", "empty")
        markers = MARKERS.union(self.request.missing).intersection(column.cells)
        present = ~np.isin(column.cells, list(markers))
        written = column.codes[present[column.codes]] if markers else column.codes
        kinds = [kind(cell) for cell in column.cells[written[:: len(written) // 101 + 1]]]
        usual = max(TYPES, key=kinds.count) if known == "empty" else known
        if known not in TYPES and (known == "text" or 3 * kinds.count(usual) < max(len(kinds), 1)):
            return None
        cells, counts = column.cells[present].tolist(), np.bincount(column.codes)[present]
        notes, self.learned[name] = Report(), self.known[name] | {"kind": usual}
        if not cells:
            return pd.Series(index=range(len(column.codes)), dtype=TYPES[usual])
        if known != "number" and (respelt := dates.from_digits(cells, name, known == "date")):
            values = self._dates(respelt, name, notes)
            notes.say(_("These hold dates, though they look like numbers: {items}."), name)
        elif usual == "date":
            values = self._dates(cells, name, notes)
        elif usual == "truth":
            values = np.array([TRUTH.get(cell.lower(), np.nan) for cell in cells])
        elif (code := (numbers := Numbers(cells, counts)).code()) and known != "number":
            sentence = _("{name} stays text: as a number, a code like {items} loses digits.")
            self.report.say(sentence, code, name=quoted(name))
            return None
        else:
            values = self._numbers(numbers, column, name, notes)
        strays = np.flatnonzero(present)[pd.isna(values)]
        if len(strays) and not self._accept_strays(column, strays, len(written), name):
            return None

        spread = pd.Series(values, np.flatnonzero(present)).reindex(range(len(present))).to_numpy()
        series = pd.Series(column.numbers if column.mark else spread[column.codes], copy=False)
        for code in self.request.missing if self.learned[name]["kind"] == "number" else ():
            if (same := series == pd.to_numeric(code, errors="coerce")).any():
                series, markers = series.mask(same), markers | {code}
        self.report.add(notes)
        self.shown["missing"] |= markers
        self._report_missing(markers, name)
        return series.astype("boolean" if series.hasnans else bool) if usual == "truth" else series

    def _text(self, name: str) -> pd.Series:
        """Return the column as text. Call this last: other columns show what NA means."""
        column, markers = self.found.columns[name], {"", *self.request.missing}
        special = (MARKERS | markers | {"+"}).intersection(column.cells)
        if name not in self.request.text:
            markers |= ERRORS | (SIGNS - {"-", "−"} if "+" in special else SIGNS)
            codes = all(c in markers or (len(c) == 2 and c.isupper()) for c in column.cells)
            if not codes:  # among which NA is Namibia
                markers |= self.shown["missing"] - SIGNS - {"None", "none", "NONE"}
            markers = {*self.known[name].get("missing", markers), *self.request.missing}
            if kept := sorted(special & WORDS - markers):
                sentence = _(
                    "{words} stayed as text in: {items}. If it means no value, use missing=."
                )
                self.report.say(sentence, name, words=some(kept))
        self._report_missing(special & markers, name)
        absent = np.isin(column.cells, list(special & markers))
        self.learned[name] = {"kind": "text", "missing": sorted(markers)}
        if absent.all():
            self.report.say(_("These columns hold no values: {items}."), name)
            self.learned[name] = {"kind": "empty"}
            return pd.Series(np.nan, index=range(len(column.codes)))
        return pd.Series(pd.Series(np.where(absent, np.nan, column.cells)).array.take(column.codes))

    def _numbers(self, numbers: Numbers, column: Column, name: str, notes: Report) -> Array:
        habit = self.known[name].get("decimal") or self.habits["decimal"]
        mark, shown = numbers.decimal_mark(name, "." if column.stored else habit)
        if column.mark and numbers.marked and mark != column.mark:
            raise NotPlain
        self.learned[name] = {"kind": "number", "decimal": None, "unit": ""}
        if numbers.marked and not column.stored:
            self._learn(name, "decimal", mark, shown)
            point = _("A point marks decimals, and any comma thousands, in: {items}.")
            comma = _("A comma marks decimals, and any point thousands, in: {items}.")
            notes.say(point if mark == "." else comma, name)
        if numbers.unit or (numbers.shapes and self.known[name].get("unit") == "%"):
            self._learn(name, "unit", numbers.unit)
            sentence = _(
                "{unit!r} was taken off the numbers, which were not rescaled, in: {items}."
            )
            notes.say(sentence, name, unit=numbers.unit)
        if re.search(r"(?m)^\(|-$", numbers.shapes):
            notes.say(_("Numbers like (5) or 5- were read as negative in: {items}."), name)
        if np.isinf(values := numbers.values(mark)).any():
            notes.say(_("Some numbers are infinite in: {items}."), name)
        return values

    def _dates(self, cells: list[str], name: str, notes: Report) -> Array:
        habit = self.known[name].get("order") or self.habits["order"]
        values, order = dates.read(cells, name, habit)
        self.learned[name], first = {"kind": "date"}, cells[int(np.isnat(values).argmin())]
        if re.match(r"\d\d?\D\d\d?\D", first) and not np.isnat(values).all():
            self._learn(name, "order", order, shown=True)
        notes.say(_("Dates were read as {order} in: {items}."), name, order=dates.orders()[order])
        dates.remark(first, name, notes)
        return values

    def _learn(self, name: str, habit: str, now: str, shown: bool = False) -> None:
        """Record one of a column's habits, unless the first file had another."""
        if (before := self.known[name].get(habit)) not in (None, now):
            words = dates.orders() | {".": _("a decimal point"), ",": _("a decimal comma")}
            words |= {"": _("no unit"), "number": _("numbers"), "date": _("dates")}
            words["truth"] = _("True and False")
            message = _(
                "The column {name} is written differently: {now} in this file, but {before} in "
                "the first. Write it as in the first file."
            )
            now, before = (words.get(way, quoted(way)) for way in (now, str(before)))
            raise ValueError(message.format(name=quoted(name), now=now, before=before))
        self.learned[name][habit] = now
        if shown:
            self.shown[habit].add(now)

    def _accept_strays(self, column: Column, strays: Array, among: int, name: str) -> bool:
        """Decide whether cells that are unlike the rest become missing, or make the column text."""
        rows, answer = self.found.rows[np.isin(column.codes, strays)] + 1, self.request.stray_words
        cell, row = column.cells[strays[0]], int(rows[0])
        fields = {"name": quoted(name), "count": len(rows), "row": row, "cell": quoted(cell)}
        few = 5 * len(rows) <= among or (len(rows) == 1 and among > 2)
        choices = {"missing": _("count them as missing"), "text": _("keep the column as text")}
        if self.known[name].get("kind") in TYPES:
            few = few or (answer == "missing" and len(strays) == 1 and kind(cell) == "word")
            del choices["text"]
            if not few:
                self._learn(name, "kind", f"{cell}, …")
        if few and answer not in choices:
            question = _(
                "{count:,} cell(s) in the column {name} cannot be read like the rest, "
                "such as {cell} in row {row}."
            )
            raise AmbiguousTable(question.format(**fields), "stray_words", choices, name)
        accept = few and answer == "missing"
        lost = _("In {name}, {count:,} odd cell(s) count as missing, such as {cell} in row {row}.")
        kept = _("{name} stays text because of {count:,} cell(s), such as {cell} in row {row}.")
        self.report.say(lost if accept else kept, **fields)
        return accept

    def _report_missing(self, markers: set[str], name: str) -> None:
        if "" in markers:
            self.report.say(_("Empty cells count as missing in: {items}."), name)
        for marker in sorted(markers - {""}):
            self.report.say(_("{marker!r} counts as missing in: {items}."), name, marker=marker)


def _only(options: set[Any]) -> Any:
    return min(options) if len(options) == 1 else None
