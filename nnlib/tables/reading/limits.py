"""The largest table that is read."""

from nnlib._base.language import _

MOST = {
    "megabytes": 250,
    "unpacked megabytes": 500,
    "rows": 2_000_000,
    "columns": 5_000,
    "cells": 25_000_000,
}
MARGIN = 200  # rows of titles, names and notes, which do not count


def check(what: str, amount: float) -> None:
    """Refuse an `amount` beyond the limit on `what`."""
    if amount > MOST[what]:
        messages = {
            "megabytes": _("The file is over the limit of {most:,} MB. Save a part of it."),
            "unpacked megabytes": _(
                "The workbook unpacks to more than the limit of {most:,} MB. Save the sheet as CSV."
            ),
            "rows": _("The table is over the limit of {most:,} rows. Save a sample of them."),
            "columns": _("The table is over the limit of {most:,} columns. Save those you need."),
            "cells": _("The table is over the limit of {most:,} cells. Save a part of it."),
        }
        raise ValueError(messages[what].format(most=MOST[what]))


def check_size(rows: int, columns: int) -> None:
    for what, amount in {"columns": columns, "rows": rows, "cells": rows * columns}.items():
        check(what, amount)
