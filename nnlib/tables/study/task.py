"""What is to be predicted: a quantity, or a class."""

import re

import numpy as np
import pandas as pd

from nnlib._base.language import _
from nnlib.data import columns

FEWEST_ROWS = 20
MOST_CLASSES = 50
MOST_NUMBERED_CLASSES = 10  # with more values, whole numbers are taken for a quantity

NAME_OF_TARGET = re.compile(r"target|label|outcome|y|price|타깃|목표|결과|가격", re.IGNORECASE)
NAME_OF_CLASS = re.compile(r"class|label|type|kind|categ|group|code|digit|종류|유형|분류|구분|코드")


def known(cells: pd.Series) -> pd.Series:
    """Tell which cells hold a value that can be a target."""
    return cells.notna() & ~cells.isin([np.inf, -np.inf]) if holds_numbers(cells) else cells.notna()


def holds_numbers(cells: pd.Series) -> bool:
    return cells.dtype.kind in "biuf"


def check_rows(count: int) -> None:
    if count < FEWEST_ROWS:
        raise ValueError(
            _(
                "There are only {count} usable row(s). Training, validating and testing need at "
                "least {fewest}, and a few hundred are far better."
            ).format(count=count, fewest=FEWEST_ROWS)
        )


def usual_target(table: pd.DataFrame) -> str:
    """Guess the target: a column named like one, or else the last that can be predicted."""
    names = table.columns.tolist()[::-1]
    names.sort(key=lambda name: not NAME_OF_TARGET.fullmatch(name))
    dated = any(kind.kind == "M" for kind in table.dtypes)
    for name in names:
        try:
            choose(cells := table[name][known(table[name])])
        except ValueError:
            continue
        early = cells.head(len(cells) // 2) if dated else cells  # dated rows train on the earliest
        if early.value_counts(normalize=True).max() < 0.99:
            return name
    return names[0]


def choose(cells: pd.Series, task: str | None = None) -> tuple[str, str]:
    """Return "quantity" or "classes" for a target with no gaps, and the reason; or refuse it."""
    if task not in (None, "quantity", "classes"):
        raise ValueError(_("task must be 'quantity' or 'classes', not {!r}.").format(task))
    check_rows(len(cells))
    counts = cells.value_counts()
    counts = counts[counts > 0]
    fields = {"name": cells.name, "count": len(counts), "most": MOST_CLASSES}
    proposed, reason = _proposed(cells, counts)
    problem = None
    if len(counts) == 1:
        problem = _(
            "{name!r} is the same in every row: with a single class or value there is nothing to "
            "learn. Choose another column to predict."
        )
    elif cells.dtype.kind in "mM":
        problem = _("{name!r} holds dates or times. Choose a column of numbers or classes.")
    elif task == "quantity" and not holds_numbers(cells):
        problem = _("{name!r} holds words, so it can only be predicted as classes.")
    elif (task or proposed) == "classes" and len(counts) > min(MOST_CLASSES, len(cells) / 2):
        problem = _(
            "{name!r} has {count:,} different values: too many for classes, which need several "
            "rows each and number {most} at most. Choose another column, or merge rare classes."
        )
    if problem:
        raise ValueError(problem.format(**fields))
    if task not in (None, proposed):
        return str(task), _("You chose how to treat it.")
    return proposed, reason.format(**fields)


def _proposed(cells: pd.Series, counts: pd.Series) -> tuple[str, str]:
    if len(counts) == 2:
        return "classes", _("The target has two values.")
    if not holds_numbers(cells):
        return "classes", _("The target has {count} values.")
    if len(counts) > MOST_NUMBERED_CLASSES or (columns.floats(cells) % 1).any():
        return "quantity", _("The target has {count:,} values.")
    sizes = counts.sort_index().to_numpy()
    peak, steps = sizes.argmax(), np.diff(sizes) / np.sqrt(sizes[1:] + sizes[:-1])
    one_hill = (steps[:peak] > -2).all() and (steps[peak:] < 2).all()  # give or take chance
    like_a_count = len(sizes) > 3 and one_hill and sizes.max() > 3 * sizes.min()
    if like_a_count and not NAME_OF_CLASS.search(str(cells.name).lower()):
        return "quantity", _("Its {count} whole numbers look like a score, but may be classes.")
    return "classes", _("Its {count} whole numbers look like labels, but may be a quantity.")
