"""Do columns give the target away? Only a near-exact rule counts, never mere strength."""

import numpy as np
import pandas as pd

from nnlib._base.types import Array
from nnlib.tables.study.task import holds_numbers, known

FEWEST_ROWS = 20  # in fewer, an exact rule may be chance
SAME_ORDER = 0.9999  # the rank correlation of a copy
SLIPS = 0.01  # the share of the majority's mistakes that a copy may still make
EXACT = 0.03  # what a formula may miss by, next to the target's spread; or a copy, next to its size
TRUSTED = 0.98  # the share of rows that must follow a formula: the rest may be mistyped
MOST_ROWS, MOST_TERMS = 2000, 40  # in the search for a formula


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
    if sorted((target.groupby(cells.to_numpy()).nunique() > 1).tolist()) == [False, True]:
        return False  # a switch: a shop that is closed sells nothing
    return _bands(target, cells) or (holds_numbers(cells) and _bands(cells, target))


def formula(inputs: pd.DataFrame, target: pd.Series, task: str) -> list[str]:
    """Name columns whose weighted sum, raw or logged, is almost exactly the target or its log."""
    if task == "classes":
        return []
    every = -(-len(target) // MOST_ROWS)
    y = target.to_numpy(float)[::every]
    numbers = {
        str(name): x
        for name, cells in inputs[::every].items()
        if (x := _quantity(cells)) is not None
    }
    if len(np.unique(y)) < 3:
        return []
    with np.errstate(all="ignore"):  # what has no logarithm counts as missing
        terms = [(name, each) for name, x in numbers.items() for each in (x, np.log(x))]
        for name, x in numbers.items():
            if _is_near_copy(x, y):
                return [name]
        return _terms_needed(terms, y) or _terms_needed(terms, np.log(y))


def _quantity(cells: pd.Series) -> Array | None:
    if cells.dtype.kind == "M":
        cells = (cells - cells.min()) / pd.Timedelta(days=1)
    if not holds_numbers(cells) or cells.nunique() < 3:
        return None
    return cells.to_numpy(float, na_value=np.nan)


def _is_near_copy(x: Array, y: Array) -> bool:
    """Is x a straight line in y, or a multiple of it, give or take a little noise?"""
    both = np.isfinite(x)
    x, y, ratios = x[both], y[both], np.log(x[both] / y[both])
    if len(x) < FEWEST_ROWS:
        return False
    sound = np.isfinite(ratios)
    ratios, sizes = ratios[sound], np.log(np.abs(y[sound]))
    if sound.mean() > 0.9 and _spread(ratios) < min(EXACT, _spread(sizes) / 4):
        return True
    return abs(np.corrcoef(x, y)[0, 1]) > 0.8 and _fits(x[:, None], y)


def _terms_needed(terms: list[tuple[str, Array]], y: Array) -> list[str]:
    """Add the most useful term, again and again. If the sum fits, drop each that it can spare."""
    rows, usable = np.isfinite(y), []
    for name, x in sorted(terms, key=lambda term: -np.isfinite(term[1]).sum()):
        if (both := rows & np.isfinite(x)).sum() >= max(FEWEST_ROWS, len(y) / 2):
            rows = both
            usable.append((name, x))
    if not usable:
        return []
    x, y = np.column_stack([x[rows] for _name, x in usable]), y[rows]
    x = np.nan_to_num((x - x.mean(axis=0)) / x.std(axis=0), posinf=0, neginf=0)
    left, rest, chosen = x.copy(), y - y.mean(), []
    for _term in range(min(x.shape[1], len(y) // 4, MOST_TERMS)):
        sizes = np.linalg.norm(left, axis=0)
        chosen.append(int(np.argmax(np.abs(rest @ left) / np.where(sizes > 1e-6, sizes, np.inf))))
        new = left[:, chosen[-1]] / max(sizes[chosen[-1]], 1e-6)
        left, rest = left - np.outer(new, new @ left), rest - new * (new @ rest)
    if not _fits(x[:, chosen], y):
        return []
    for term in chosen[::-1]:
        if _fits(x[:, (fewer := [each for each in chosen if each != term])], y):
            chosen = fewer
    needed = {usable[term][0] for term in chosen}
    return [name for name in dict(terms) if name in needed]


def _fits(x: Array, y: Array) -> bool:
    """Fit a weighted sum, and fit it again without the worst rows. Is it almost exact?"""
    x, rows = np.column_stack([x, np.ones(len(y))]), np.arange(len(y))
    for _round in range(3):
        misses = y - x @ np.linalg.lstsq(x[rows], y[rows])[0]
        rows = np.argsort(np.abs(misses))[: round(TRUSTED * len(y))]
    return _spread(misses) < EXACT * min(y.std(), 2 * _spread(y)) * np.sqrt(1 - x.shape[1] / len(y))


def _spread(x: Array) -> float:
    """The root mean square distance from the median, but for the furthest few."""
    return float(np.sqrt(np.sort((x - np.median(x)) ** 2)[: round(TRUSTED * len(x))].mean()))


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
