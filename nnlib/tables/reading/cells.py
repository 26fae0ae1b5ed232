"""What each column holds: numbers, dates, True and False, or text."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.tables.reading import dates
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
TRUTH = {"true": 1.0, "false": 0.0}


def kind(cell: str) -> str:
    """Judge one cell by itself."""
    if cell in MARKERS:
        return "missing"
    if is_number(cell):
        return "number"
    return "truth" if cell.lower() in TRUTH else "date" if dates.is_date(cell) else "word"


@dataclass
class Interpreter:
    """Reads the columns of one table, and remembers what each has shown of the file's habits."""

    report: Report
    rows: Array  # the number in the file of each row
    missing: Collection[str]
    stray_words: str | None
    decimal: str | None
    date_order: str | None
    known: dict[str, dict[str, Any]]  # how each column of an earlier file was read
    learned: dict[str, dict[str, Any]] = field(default_factory=dict)
    marks_shown: set[str] = field(default_factory=set)
    orders_shown: set[str] = field(default_factory=set)
    markers_shown: set[str] = field(default_factory=set)

    def typed(self, column: Array, name: str, decimal: str | None = None) -> Any:
        """Return the column as numbers, dates or truth values, or None if it is text."""
        markers = MARKERS | set(self.missing)
        cells = everything = column.tolist()
        present = np.ones(len(cells), dtype=bool)
        if found := markers.intersection(cells):
            present = np.array([cell not in found for cell in everything])
            cells = [cell for cell in everything if cell not in found]
        known = self.known.get(name, {}).get("kind", "empty")
        if not cells or known == "text":
            return None
        kinds = [kind(cell) for cell in cells[:: len(cells) // 101 + 1]]
        usual = max(("number", "date", "truth"), key=kinds.count)
        if known != "empty":
            usual = known
        elif 3 * kinds.count(usual) < len(kinds):
            return None

        notes: list[tuple[str, dict[str, Any]]] = []
        self.learned[name] = {"kind": usual}
        if known != "number" and (respelt := dates.from_digits(cells, name, known == "date")):
            values = self._dates(respelt, name, notes)
            notes.append((_("These hold dates, though they look like numbers: {items}."), {}))
        elif usual == "date":
            values = self._dates(cells, name, notes)
        elif usual == "truth":
            values = np.array([TRUTH.get(cell.lower(), np.nan) for cell in cells])
        else:
            numbers = Numbers(cells)
            if known != "number" and (code := numbers.code()):
                sentence = _("{name} stays text: as a number, a code like {items} loses digits.")
                self.report.say(sentence, code, name=quoted(name))
                return None
            values = self._numbers(numbers, name, decimal, notes)
        if not self._accept_strays(cells, pd.isna(values), self.rows[present], name):
            return None

        for sentence, fields in notes:
            self.report.say(sentence, name, **fields)
        self.markers_shown |= found
        self._report_missing(found, name)
        series = pd.Series(values, index=np.flatnonzero(present)).reindex(range(len(column)))
        if usual == "truth":
            return series.astype("boolean" if series.hasnans else "bool")
        return series

    def text(self, column: Array, name: str, verbatim: bool = False) -> Any:
        """Return the column as text. Call this last: other columns show what NA means."""
        codes, found = pd.factorize(column)
        distinct, markers = set(found), {"", *self.missing}
        if not verbatim:
            markers |= ERRORS | (SIGNS - {"-", "−"} if "+" in distinct else SIGNS)
            if not all(len(cell) == 2 and cell.isupper() for cell in distinct - markers):  # Namibia
                markers |= self.markers_shown - SIGNS - {"None", "none", "NONE"}
            if kept := sorted(distinct & WORDS - markers):
                sentence = _(
                    "{words} stayed as text in: {items}. If it means no value, use missing=."
                )
                self.report.say(sentence, name, words=some(kept))
            self._report_lookalikes(distinct - markers, name)
        markers = {*self.known.get(name, {}).get("missing", markers), *self.missing}
        self.learned[name] = {"kind": "text", "missing": sorted(markers)}
        self._report_missing(distinct & markers, name)
        if distinct <= markers:
            self.learned[name] = {"kind": "empty"}
            self.report.say(_("These columns hold no values: {items}."), name)
            return pd.Series(np.nan, index=range(len(column)))
        return pd.Series(np.where([cell in markers for cell in found], np.nan, found)[codes])

    def _numbers(self, numbers: Numbers, name: str, decimal: str | None, notes: list[Any]) -> Array:
        known = self.known.get(name, {})
        mark, shown = numbers.decimal_mark(name, decimal or known.get("decimal") or self.decimal)
        written = mark if numbers.marked and not decimal else None
        self.learned[name] = {"kind": "number", "decimal": written, "unit": numbers.unit}
        if numbers.matches:
            self._agree(name, "decimal", written)
            if numbers.unit or known.get("unit") == "%":
                self._agree(name, "unit", numbers.unit)
        if shown and not decimal:
            self.marks_shown.add(mark)
        if numbers.marked and not decimal:
            sentences = {
                ".": _("A point marks decimals, and any comma thousands, in: {items}."),
                ",": _("A comma marks decimals, and any point thousands, in: {items}."),
            }
            notes.append((sentences[mark], {}))
        if numbers.unit:
            sentence = _(
                "{unit!r} was taken off the numbers, which were not rescaled, in: {items}."
            )
            notes.append((sentence, {"unit": numbers.unit}))
        if any(shape[0] == "(" or shape[-1] == "-" for shape in numbers.matches):
            notes.append((_("Numbers like (5) or 5- were read as negative in: {items}."), {}))
        values = numbers.values(mark)
        if np.isinf(values).any():
            notes.append((_("Some numbers are infinite in: {items}."), {}))
        whole = not any(mark in shape for shape in numbers.marked) and numbers.whole()
        return values.astype(np.int64) if whole and np.abs(values).max() < 2**53 else values

    def _dates(self, cells: list[str], name: str, notes: list[Any]) -> Array:
        known = self.known.get(name, {})
        values, order = dates.read(cells, name, known.get("order") or self.date_order)
        self.learned[name] = {"kind": "date"}
        if not np.isnat(values).all():
            first = cells[int(np.isnat(values).argmin())]
            if re.match(r"\d\d?\D\d", first):
                self.orders_shown.add(order)
                self.learned[name]["order"] = order
                self._agree(name, "order", order)
            sentence = _("Dates were read as {order} in: {items}.")
            notes.append((sentence, {"order": dates.orders()[order]}))
            notes += [(sentence, {}) for sentence in dates.remarks(first)]
        return values

    def _agree(self, name: str, habit: str, now: str | None) -> None:
        before = self.known.get(name, {}).get(habit)
        if None not in (before, now) and before != now:
            words = dates.orders() | {".": _("a decimal point"), ",": _("a decimal comma")}
            words[""] = _("no unit")
            message = _(
                "The column {name} is written differently: {now} in this file, but {before} in "
                "the first. Write it as in the first file."
            )
            now, before = (words.get(way, repr(way)) for way in (str(now), str(before)))
            raise ValueError(message.format(name=quoted(name), now=now, before=before))

    def _accept_strays(self, cells: list[str], stray: Array, rows: Array, name: str) -> bool:
        """Decide whether cells that are unlike the rest become missing, or make the column text."""
        count, first = int(stray.sum()), int(stray.argmax())
        if not count:
            return True
        fields = {"name": quoted(name), "count": count, "row": int(rows[first])}
        fields["cell"] = quoted(cells[first])
        few = 5 * count <= len(cells) or (count == 1 and len(cells) > 2)
        settled = self.known.get(name, {}).get("kind", "empty") != "empty"
        few = few or settled
        if few and not (self.stray_words == "missing" if settled else self.stray_words):
            question = _(
                "{count:,} cell(s) in the column {name} cannot be read like the rest, "
                "such as {cell} in row {row}."
            )
            choices = {"missing": _("count them as missing"), "text": _("keep the column as text")}
            if settled:
                del choices["text"]
            raise AmbiguousTable(question.format(**fields), "stray_words", choices, name)
        accept = few and self.stray_words == "missing"
        sentence = (
            _("In {name}, {count:,} odd cell(s) count as missing, such as {cell} in row {row}.")
            if accept
            else _("{name} stays text because of {count:,} cell(s), such as {cell} in row {row}.")
        )
        self.report.say(sentence, **fields)
        return accept

    def _report_missing(self, markers: set[str], name: str) -> None:
        for marker in sorted(markers):
            if marker:
                self.report.say(_("{marker!r} counts as missing in: {items}."), name, marker=marker)
            else:
                self.report.say(_("Empty cells count as missing in: {items}."), name)

    def _report_lookalikes(self, distinct: set[str], name: str) -> None:
        seen: dict[str, str] = {}
        for cell in sorted(distinct) if len(distinct) <= 1000 else ():
            if (twin := seen.setdefault(cell.casefold().rstrip("."), cell)) != cell:
                sentence = _("In {name}, {items} look alike but are different categories.")
                self.report.say(sentence, twin, cell, name=quoted(name))
                return
