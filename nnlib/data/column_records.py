"""Fitted columns as plain JSON values, and back. What comes back is checked, and never run."""

import datetime
from collections.abc import Callable
from decimal import Decimal
from math import isfinite
from typing import Any

import numpy as np
import pandas as pd

from nnlib._base.language import _
from nnlib.data import columns
from nnlib.data.columns import Categories, Column, Date, LongTailed, Number

NUMBERS = ["low", "high", "median", "shift", "centre", "width"]
KINDS: dict[str, tuple[type[Column], list[str]]] = {
    "number": (Number, NUMBERS),
    "skewed": (Number, NUMBERS),
    "long-tailed": (LongTailed, [*NUMBERS, "middle", "spread"]),
    "date": (Date, []),
    "nominal": (columns.Nominal, []),
    "ordinal": (columns.Ordinal, []),
}

# The names and levels that JSON lacks: each one's type, its parts, and how it is made from them.
VALUES: dict[str, tuple[type, Callable[[Any], Any], Callable[..., Any]]] = {
    "float": (float, lambda v: [str(v)], float),
    "tuple": (tuple, tuple, lambda *parts: parts),
    "moment": (datetime.datetime, lambda v: [v.isoformat()], pd.Timestamp),
    "day": (datetime.date, lambda v: [v.isoformat()], datetime.date.fromisoformat),
    "time": (datetime.time, lambda v: [v.isoformat()], datetime.time.fromisoformat),
    "duration": (datetime.timedelta, lambda v: [pd.Timedelta(v).isoformat()], pd.Timedelta),
    "interval": (pd.Interval, lambda v: [v.left, v.right, v.closed], pd.Interval),
    "period": (pd.Period, lambda v: [v.start_time, v.freqstr], pd.Period),
    "decimal": (Decimal, lambda v: [str(v)], Decimal),
    "bytes": (bytes, lambda v: [v.hex()], bytes.fromhex),
}


def write_value(value: Any) -> Any:
    """Return a name or a level as JSON: itself, or a list of its kind and its parts."""
    value = pd.Index([value]).tolist()[0] if isinstance(value, np.generic) else value
    if isinstance(value, str | int | None) or (isinstance(value, float) and isfinite(value)):
        return value
    for tag, (kind, parts, _make) in VALUES.items():
        if isinstance(value, kind):
            return [tag, *map(write_value, parts(value))]
    message = _("The value {value!r} cannot be saved. Turn its column into text with astype(str).")
    raise ValueError(message.format(value=value))


def read_value(record: Any) -> Any:
    if isinstance(record, list):
        return VALUES[record[0]][2](*map(read_value, record[1:]))
    expect(isinstance(record, str | int | float | None))
    return record


def write(column: Column) -> dict[str, Any]:
    """Return what a column has learned. One that never varied has learned nothing."""
    if not column.names:
        return {"role": column.role, "learned": None}
    learned: dict[str, Any] = {key: float(getattr(column, key)) for key in KINDS[column.role][1]}
    if isinstance(column, Date):
        learned = {"trend": write(column.trend), "cycles": list(column.cycles)}
    elif isinstance(column, Categories):
        levels = list(map(write_value, column.levels))
        learned = {"levels": levels, "unknown": column.rows[-1].tolist()}
    return {"role": column.role, "learned": learned}


def read(name: Any, record: Any) -> Column:
    (kind, numbers), learned = KINDS[record["role"]], record["learned"]
    column = object.__new__(kind)
    column.name, column.role, column.names = name, record["role"], []
    if learned is None:
        return column
    column.names = [str(name)]
    vars(column).update({key: _number(learned[key]) for key in numbers})
    if isinstance(column, Number):
        column.skewed = column.role == "skewed"
        expect(column.low < column.high and column.low <= column.median <= column.high)
        expect(column.width > 0 and getattr(column, "spread", 1) > 0)
        expect(column.shift == (1 - column.low if column.low <= 0 else 0))
    elif isinstance(column, Date):
        expect(learned["trend"]["role"] == "number" and learned["trend"]["learned"])
        vars(column)["trend"] = read(name, learned["trend"])
        column.go_round(as_list(learned["cycles"]))
    elif isinstance(column, Categories):
        column.levels = levels = list(map(read_value, as_list(learned["levels"])))
        expect(2 <= len(set(levels)) == len(levels))
        expect(column.role == "ordinal" or len(levels) <= columns.MOST_CATEGORIES)
        column.names, rows = column.layout()
        column.rows = np.vstack([rows, list(map(_number, learned["unknown"]))])
    return column


def expect(holds: object) -> None:
    if not holds:
        raise ValueError


def as_list(record: Any) -> list[Any]:
    expect(isinstance(record, list))
    return record


def _number(record: Any) -> float:
    expect(type(record) in (int, float) and isfinite(record))
    return float(record)
