"""The record of how a table was read, which `read_table(like=...)` applies to a later file.

version    1
arguments  those of `CARRIED` that were given
header     the number of rows of names, and `titles`, whether any rows stood above them
columns    in the file's order, each name's `kind` ("number", "date", "truth", "text" or
           "empty"), with its `decimal` mark and `unit`, its date `order`, or its `missing` cells
"""

from typing import Any

from nnlib._base.language import _

CARRIED = ("sheet", "encoding", "separator", "decimal", "date_order", "stray_words", "missing")


class Format(dict[str, Any]):
    """Plain JSON, never changed. pandas would copy it whole each time a column is taken."""

    def __deepcopy__(self, memo: object) -> "Format":
        return self


def checked(like: Any) -> dict[str, Any]:
    """Return the format that `like` is or has."""
    match like.attrs.get("format") if hasattr(like, "attrs") else like:
        case {"version": 1, "arguments": {}, "header": int(), "columns": {}} as found:
            columns = found["columns"].values()
            if all(isinstance(c, dict) and c.get("decimal") in (None, ".", ",") for c in columns):
                return found
    message = _("like= takes a table from this version's read_table, or its attrs['format'].")
    raise ValueError(message)
