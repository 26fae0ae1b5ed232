"""Writing files that Excel opens safely, and never over an existing file."""

import csv
import os
import re
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from nnlib._base import files

FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
NEGATIVE_NUMBER = re.compile(r"-(\d+[.,]?\d*|\.\d+)([eE][+-]?\d+)?%?")


def save_csv(table: pd.DataFrame, path: str | os.PathLike[str]) -> Path:
    """Save a table for Excel, and return its path: "name (2).csv", if "name.csv" is taken.

    The byte order mark tells Excel that this is UTF-8. Text that Excel would run as a formula
    gets an apostrophe in front. A model's predictions keep the units and decimal marks of its
    first file, so that it can read them again.
    """
    return files.save_new(csv_bytes(table), path)


def csv_bytes(table: pd.DataFrame) -> bytes:
    safe = table.reset_index(drop=True)
    notation = table.attrs.get("notation", {})
    for place, (name, kind) in enumerate(table.dtypes.items()):
        if name in notation and kind.kind in "iufO":
            cells = [_written(cell, *notation[name]) for cell in safe.iloc[:, place]]
            safe.isetitem(place, np.array(list(map(_as_text, cells)), object))
        elif kind.kind not in "biufmM":
            safe.isetitem(place, safe.iloc[:, place].astype(object).map(_as_text).to_numpy())
    names = [_as_text(str(name)) for name in table.columns]
    text = safe.to_csv(
        index=False, header=names, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\r\n"
    )
    return text.encode("utf-8-sig")


def _written(cell: Any, decimal: str, unit: str) -> Any:
    if not isinstance(cell, Real) or not np.isfinite(float(cell)):
        return cell
    digits = np.format_float_positional(float(cell), trim="-")
    digits = (str(cell) if isinstance(cell, Integral) else digits).replace(".", decimal)
    if unit in ("", "%"):
        return digits + unit
    return f"{digits.replace('-', '−')} {unit}"  # Excel would take "-5 kg" for a formula


def _as_text(cell: Any) -> Any:
    risky = isinstance(cell, str) and FORMULA.match(cell) and not NEGATIVE_NUMBER.fullmatch(cell)
    return f"'{cell}" if risky else cell
