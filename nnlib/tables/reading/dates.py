"""Dates as people write them: 2024-01-31  31/01/2024  Jan 31, 2024  2024년 1월 31일  2024.01."""

import re

import numpy as np
import pandas as pd

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.tables.reading.report import AmbiguousTable, Report, quoted

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
NAME = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?"
)
YEAR, GAP = r"(?:1[6-9]|2[01])\d\d", r"(?:[-/.,년월] ?| )"
ESTIMATE = r"(?: ?\(?[pe]\))?"  # statistical offices mark provisional and estimated periods
DATE = re.compile(
    rf"(?P<a>{YEAR}|\d\d?|{NAME}){GAP}(?P<b>{YEAR}|\d\d?|{NAME})(?:{GAP}(?P<c>{YEAR}|\d\d?))?[.월일]?"
    r"(?:,?[ T](?P<half>오전 |오후 )?(?P<hour>\d\d?):(?P<rest>\d\d(?::\d\d(?:\.\d+)?)?)"
    rf" ?(?P<m>[ap]m)? ?(?P<zone>Z|UTC|[-+]\d\d(?::?\d\d)?)?)?{ESTIMATE}",
    re.IGNORECASE,
)
TIME = re.compile(r"(?=[, Tt\0])(,?[ Tt](?:오전 |오후 )?\d\d?:[^\0]*|)\0")
ISO = rf"{YEAR}(?:-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?|\d{{4}}T\d{{4}}(?:\d\d)?Z?)"


def orders() -> dict[str, str]:
    return {
        "dmy": _("day, month, year"),
        "mdy": _("month, day, year"),
        "ymd": _("year, month, day"),
    }


def is_date(cell: str) -> bool:
    return any(_iso(cell, order) for order in ("ymd", "dmy", "mdy"))


def from_digits(cells: list[str], name: str, sure: bool) -> list[str] | None:
    """Respell a column of numbers that are really months (1970.01) or days (20240131)."""
    if all(re.fullmatch(rf"(?:18|19|20)\d\d\.(?:0[1-9]|1[0-2]?){ESTIMATE}", c) for c in cells):
        if sure or any(cell[5:7] != "1" for cell in cells):  # Excel cuts 1970.10 to 1970.1
            return [cell + "0" * (len(cell) == 6) for cell in cells]
    elif all(re.fullmatch(r"(?:19|20)\d{6}", cell) for cell in cells):
        named = re.search("date|day|ymd|날짜|일자|일시|시점|일$", name, re.IGNORECASE)
        many = len(set(cells)) > 31  # so many serial numbers would not all fit
        if (sure or named or many) and not np.isnat(_parse(cells)).any():
            return [f"{cell[:4]}-{cell[4:6]}-{cell[6:]}" for cell in cells]
    return None


def read(cells: list[str], name: str, otherwise: str | None) -> tuple[Array, str]:
    """Return the dates, with NaT for each cell that is not one, and the order of their parts."""
    if re.fullmatch(f"(?:{ISO}\0)*+", text := "\0".join([*cells, ""])):
        return _parse(cells), "ymd"
    parts = np.array(TIME.split(text), object)  # days and times repeat, even if no cell does
    (day, days), (time, times) = pd.factorize(parts[:-1:2]), pd.factorize(parts[1::2])
    clock = _parse([_iso(f"2000-01-01{t}", "ymd") for t in times]) - np.datetime64("2000-01-01")
    readings = {o: _parse([_iso(d, o) for d in days])[day] + clock[time] for o in orders()}
    failures = {order: np.isnat(dates).sum() for order, dates in readings.items()}
    best = [order for order in readings if failures[order] == min(failures.values())]
    order = otherwise if otherwise in best else best[0]
    differ = np.any([readings[o].view("i8") != readings[order].view("i8") for o in best], axis=0)
    if differ.any() and order != otherwise:
        question = _("In the column {name}, the date {cell} can be read in more than one way.")
        question = question.format(name=quoted(name), cell=quoted(cells[differ.argmax()]))
        raise AmbiguousTable(question, "date_order", {o: orders()[o] for o in best}, name)
    return readings[order], order


def remark(cell: str, name: str, report: Report) -> None:
    """Say what reading a date like this one assumes."""
    if match := DATE.fullmatch(cell):
        if not match["c"]:
            report.say(_("Months were read as their first day in: {items}."), name)
        if match["zone"]:
            report.say(_("Times were converted to UTC in: {items}."), name)
        if not re.search(YEAR, cell):
            report.say(_("Two-digit years were placed from 1969 to 2068 in: {items}."), name)


def _parse(texts: list[str]) -> Array:
    dates = pd.to_datetime(texts, format="ISO8601", errors="coerce", utc=True)
    return dates.tz_localize(None).as_unit("us").to_numpy()


def _iso(cell: str, order: str) -> str:
    """Spell a date in the ISO way, or return "" if its parts cannot be in this order."""
    if not (match := DATE.fullmatch(cell)):
        return cell if re.fullmatch(ISO, cell) else ""
    a, b, c, half, hour, rest, m, zone = match.groups()
    if c:
        year, month, day = {"ymd": (a, b, c), "dmy": (c, b, a), "mdy": (c, a, b)}[order]
    else:
        year, month, day = (a, b, "1") if order == "ymd" else (b, a, "1")
    if not (year.isdigit() and day.isdigit()) or len(day) > 2:
        return ""
    if month.isalpha():
        month = str(MONTHS.index(month[:3].casefold()) + 1)
    elif len(month) > 2 or re.fullmatch(r"\d+[-.]\d|\d+\.\d{4}|\d+,\d+", cell):
        return ""  # 2024.1, 1.2024 and 2024,01 are numbers, and 2024-1 may be a term
    if len(year) < 4:  # 10-Jan, 1.2.10 and 1-2-3 are not taken for dates
        spelt = a.isalpha() or b.isalpha()
        if not c or len(year) < 2 or not (spelt or "/" in cell or len(a + b + c) == 6):
            return ""
        year = ("19" if year >= "69" else "20") + year
    date = f"{year}-{month:0>2}-{day:0>2}"
    if not hour:
        return date
    if half := (m or half or "").lower():
        hour = str(int(hour) % 12 + 12 * (half in ("pm", "오후 ")))
    return f"{date}T{hour:0>2}:{rest}{(zone or '').upper().replace('UTC', 'Z')}"
