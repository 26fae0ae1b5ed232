"""Does a column give the target away? Only a near-exact rule counts, never mere strength."""

import numpy as np
import pandas as pd

from nnlib.tables.study.task import holds_numbers, known

FEWEST_ROWS = 20  # in fewer, an exact rule may be chance
SAME_ORDER = 0.9999  # the rank correlation of a copy
SLIPS = 0.01  # the share of the majority's mistakes that a copy may still make


def gives_away(cells: pd.Series, target: pd.Series, task: str) -> bool:
    """Tell whether either column is a relabelled, rescaled or banded copy of the other."""
    present = known(cells)
    if task == "classes" and _names_the_class(present, target):
        return True  # such as a date of leaving, which only those who left have
    cells, target = cells[present], target[present]
    if len(cells) < FEWEST_ROWS or min(cells.nunique(), target.nunique()) < 2:
        return False
    if task == "classes":
        return _names_the_class(cells, target) or (holds_numbers(cells) and _bands(cells, target))
    if holds_numbers(cells) and abs(cells.rank().corr(target.rank())) > SAME_ORDER:
        return True
    return _bands(target, cells) or (holds_numbers(cells) and _bands(cells, target))


def _names_the_class(cells: pd.Series, classes: pd.Series) -> bool:
    """Guess each row's class from the other rows with the same cell. Is that nearly perfect?"""
    codes, labels = pd.factorize(cells)[0], pd.factorize(classes)[0]
    counts = np.zeros((codes.max() + 1, labels.max() + 1))
    np.add.at(counts, (codes, labels), 1)
    by_majority = len(labels) - counts.sum(axis=0).max()
    if by_majority < 3:
        return False
    by_cell = len(labels) - counts.max(axis=1)[counts.max(axis=1) > 1].sum()
    relabelled = np.count_nonzero(counts) == len(counts) == counts.shape[1]
    return bool(relabelled or by_cell <= SLIPS * by_majority)


def _bands(numbers: pd.Series, groups: pd.Series) -> bool:
    """Were the groups made by cutting the numbers into bands?

    Groups that merely lie far apart, like mice and elephants by weight, leave a wide gap.
    """
    order = np.argsort(x := numbers.to_numpy(float), kind="stable")
    codes = pd.factorize(groups)[0]
    gaps, crossing = np.diff(x[order]), np.diff(codes[order]) != 0
    if crossing.sum() != codes.max() or gaps[crossing].min() == 0:
        return False
    if len(codes) - np.bincount(codes).max() < 5 or crossing.mean() > 0.8:
        return False  # too few rows outside the largest group, or nearly a group for every row
    widest = gaps[~crossing].max()
    return bool(widest == 0 or np.median(gaps[crossing]) <= widest * (1 + 1e-9))
