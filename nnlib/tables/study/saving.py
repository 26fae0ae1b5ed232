"""Writing files that Excel opens safely, and never over an existing file."""

import csv
import os
import re
from pathlib import Path
from typing import Any

import pandas as pd

from nnlib._base import files
from nnlib._base.language import _

FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
NEGATIVE_NUMBER = re.compile(r"-(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


def save_csv(table: pd.DataFrame, path: str | os.PathLike[str]) -> Path:
    """Save a table for Excel, and return its path: "name (2).csv", if "name.csv" is taken.

    The byte order mark tells Excel that this is UTF-8. Text that Excel would run as a formula
    gets an apostrophe in front.
    """
    safe = table.reset_index(drop=True)
    for place, kind in enumerate(table.dtypes):
        if kind.kind not in "biufmM":
            safe.isetitem(place, safe.iloc[:, place].astype(object).map(_as_text).to_numpy())
    names = [_as_text(str(name)) for name in table.columns]
    text = safe.to_csv(
        index=False, header=names, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\r\n"
    )
    return save_new(text.encode("utf-8-sig"), path)


def save_new(data: bytes, path: str | os.PathLike[str]) -> Path:
    """Write a file under the first of its names that is free."""
    try:
        return files.create_free(files.numbered(Path(path)), data)
    except OSError as error:
        message = _(
            "{name!r} could not be saved: {cause}. Check its folder, and that the disk has room."
        )
        raise OSError(message.format(name=str(path), cause=error.strerror)) from None


def place_for(data: bytes, path: Path) -> Path:
    """Return the first of a file's names that is free, or already holds these very bytes."""
    return next(
        name
        for name in files.numbered(path)
        if not os.path.lexists(name)
        or (name.is_file() and name.stat().st_size == len(data) and name.read_bytes() == data)
    )


def _as_text(cell: Any) -> Any:
    risky = isinstance(cell, str) and FORMULA.match(cell) and not NEGATIVE_NUMBER.fullmatch(cell)
    return f"'{cell}" if risky else cell
