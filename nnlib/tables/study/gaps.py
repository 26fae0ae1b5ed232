"""Missing cells: the numbers that stand for them, and whether being missing says anything."""

import re
from itertools import product

import numpy as np
import pandas as pd

from nnlib._base.types import Array
from nnlib.data import columns
from nnlib.tables.study.task import holds_numbers, known

NINES = re.compile(r"-?99+(\.9+)?")
MOST_CODES = 3  # at each end of a column
FEWEST_GAPS = 5  # and as many cells that are present
TELLING = 2.5  # standard errors between the rows with a gap and the others
MOST_ALLOWED_FOR = 100  # columns


def codes(cells: pd.Series) -> list[float]:
    """Find the values at either end that repeat, far from all the others, such as −999."""
    if not holds_numbers(cells):
        return []
    x = columns.floats(cells)
    values, counts = np.unique(x[np.isfinite(x)], return_counts=True)
    ends = sorted(product(range(MOST_CODES + 1), repeat=2), key=sum, reverse=True)
    for low, high in ends:  # the most first, since one code makes another look near
        odd, others = np.r_[:low, -high:0], values[low : max(len(values) - high, 0)]
        if len(others) > 1 and (counts[odd] > 1).all():
            sure = [values[i] for i in odd if _is_code(values[i], counts[i], others)]
            if all(_is_beside(value, sure, others) for value in values[odd]):
                return list(map(float, values[odd]))
    return []


def _is_beside(value: float, codes: list[float], others: Array) -> bool:
    """98 is a code where 99 is one, if it is far nearer to that than to the other values."""
    return any(abs(value - code) < np.abs(others - value).min() / 6 for code in codes)


def _is_code(value: float, count: int, others: Array) -> bool:
    """How far is far depends on the value: an engine of 192 hp among 69 to 116 is an engine."""
    gap, span = np.abs(others - value).min(), np.ptp(others)
    if value < 0 <= others[0] and len(others) > 10 and value % 1 == 0:  # no other is negative
        return bool(gap > 1.5 * np.diff(others).min() and (count > 2 or gap > span / 2))
    if NINES.fullmatch(f"{value:.15g}") and np.mean(others % 10 >= 9) < 0.5:  # unlike prices
        return bool(gap > span / 2)
    return bool(count > 2 and len(others) > 4 and gap > 10 * span)


def blanked(table: pd.DataFrame, missing: dict[str, list[float]]) -> pd.DataFrame:
    """Return the table with an empty cell for each code."""
    table = table.copy(deep=False)
    for name, values in missing.items():
        table[name] = table[name].mask(table[name].isin(values))
    return table


def telling(rows: pd.DataFrame, target: str, task: str) -> list[str]:
    """Name the columns whose gaps go with the target, alone or once the numbers are allowed for."""
    inputs = rows.drop(columns=target)
    gaps = pd.DataFrame({name: ~known(cells) for name, cells in inputs.items()})
    gaps = gaps.loc[:, gaps.sum().between(FEWEST_GAPS, len(rows) - FEWEST_GAPS)].astype(float)
    if gaps.empty:
        return []
    wanted = pd.get_dummies(rows[target]) if task == "classes" else rows[[target]].rank()
    y = wanted.to_numpy(float)
    numbers = [name for name, cells in inputs.items() if holds_numbers(cells)]
    ranks = inputs[numbers[: min(MOST_ALLOWED_FOR, len(rows) // 4)]].rank(pct=True).fillna(0.5)
    x = np.column_stack([np.ones(len(y)), ranks])
    y = np.hstack([y - y.mean(axis=0), y - x @ np.linalg.lstsq(x, y)[0]])
    standard = ((gaps - gaps.mean()) / gaps.std()).to_numpy()
    z = np.abs(standard.T @ y) / (np.linalg.norm(y, axis=0) + 1e-6)
    return gaps.columns[z.max(axis=1) > TELLING].tolist()
