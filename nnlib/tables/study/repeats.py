"""Rows that were entered more than once. Split apart, they would test a model on what it saw."""

import numpy as np
import pandas as pd

from nnlib._base.types import Array
from nnlib.data import columns
from nnlib.tables.study.task import FEWEST_ROWS

FEW = 0.01  # a share of repeats too small to move a score


def find(rows: pd.DataFrame, target: str, task: str) -> tuple[Array | None, list[str]]:
    """Return a number that copies of a row share, if there are any, and the columns ignored.

    In a table of few and coarse columns, rows are alike by chance, and those are no copies.
    """
    ignored = [name for name in rows.columns.drop(target) if _names_the_row(rows[name])]
    kept = rows.drop(columns=ignored)
    groups = fingerprints(kept)
    n, distinct = len(rows), len(pd.unique(groups))
    if not max(FEWEST_ROWS, n / 25) <= distinct <= (1 - FEW) * n or kept.shape[1] < 2:
        return None, []
    rng = np.random.default_rng(0)
    dealt = pd.DataFrame({name: cells.array[rng.permutation(n)] for name, cells in kept.items()})
    if n - len(pd.unique(fingerprints(dealt))) > (n - distinct) / 2:
        return None, []
    if task == "classes":  # like rows that often differ in their class are different cases
        disputed = distinct - len(pd.unique(fingerprints(kept.drop(columns=target))))
        if disputed > np.count_nonzero(pd.Series(groups).value_counts() > 1) / 5:
            return None, []
    return groups, ignored


def fingerprints(rows: pd.DataFrame) -> Array:
    return pd.util.hash_pandas_object(rows, index=False).to_numpy()


def _names_the_row(cells: pd.Series) -> bool:
    """Words, dates or whole numbers that hardly ever repeat."""
    cells = cells.dropna()
    if cells.dtype.kind == "f" and (columns.floats(cells[:1000]).clip(-1e300, 1e300) % 1).any():
        return False
    return cells.nunique() > 0.95 * len(cells)
