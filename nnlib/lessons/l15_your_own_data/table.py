"""Lesson 15: from a table of one's own to a judged model."""

from typing import Any

from nnlib.lessons.l15_your_own_data.lab import TableLab
from nnlib.lessons.l15_your_own_data.project import Project


def table(source: Any = "cars", target: str | None = None, **reading: Any) -> TableLab:
    """Open the table lab: `table()`, or `table("prices.xlsx", "price")`.

    source    the path of a CSV, TSV or xlsx file; a DataFrame;
              or "cars", "loans", "penguins" or "diamonds"
    target    the column to predict; the lab guesses one otherwise
    reading   arguments for `nn.data.read_table`

    The returned lab has `load`, `choose`, `assign`, `set`, `finish`, `verdict`, `net`, `predict`,
    `save_predictions` and `code`.
    """
    project = Project()
    project.attempt(lambda: project.load(source, target, **reading))
    return TableLab(project)
