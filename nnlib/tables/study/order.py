"""Are the rows in time order? Then the target follows its neighbours, for no reason in the inputs.

So it does in a table that is merely sorted, but there the sorting itself is the reason.
"""

from itertools import combinations_with_replacement

import numpy as np
import pandas as pd

from nnlib._base.types import Array
from nnlib.tables.study import wandering
from nnlib.tables.study.task import holds_numbers, known

ALIKE = 0.5  # the correlation between neighbours
ONE_WAY = 0.85  # the share of its steps that a sorted target takes in one direction
MOST_ROWS, MOST_COLUMNS, MOST_CLOCKS = 3000, 60, 5  # to look at
KNOTS = 12  # in the curve that stands for the effect of a sorted column


def find(rows: pd.DataFrame, target: str, task: str) -> str | bool | list[str]:
    """Return the column that tells the time, True for the rows' own order, or False.

    A list holds columns that tell it only together, such as year, month and day.
    """
    clocks = [name for name in rows.columns.drop(target) if _ticks(rows[name])][:MOST_CLOCKS]
    running = [name for name in clocks if is_sorted(rows[name])]
    by_measure = not running and any(map(_sorted_measure, (rows[name] for name in rows)))
    if not by_measure and _follows(rows, target, task, running):
        return running[0] if running else True
    mixed = np.random.default_rng(0).permutation(len(rows))  # or ties would keep another order
    for name in clocks:
        if name not in running:
            order = mixed[rows[name].take(mixed).rank().argsort(kind="stable")[:MOST_ROWS]]
            if _follows(rows.take(order), target, task, []):
                return name
    for clock, series in wandering.clocks(rows, target):
        keys = rows[[*series, clock]].reset_index(drop=True).sort_values([*series, clock])
        ordered = rows.take(keys.index.to_numpy()[: wandering.MOST_ROWS])
        parts = [str(name) for name in rows if name in keys and rows[name].dtype.kind in "iufM"]
        panel = series and parts == [clock] and is_sorted(rows[clock])  # named series, taking turns
        if (panel and _follows(ordered, target, task, [clock])) or (
            task == "quantity" and wandering.wanders(ordered, target, series)
        ):
            return clock if len(parts) == 1 or is_sorted(rows[clock]) else parts
    return False


def is_sorted(cells: pd.Series) -> bool:
    cells = cells.dropna()
    return (cells.is_monotonic_increasing or cells.is_monotonic_decreasing) and cells.nunique() > 2


def _sorted_measure(cells: pd.Series) -> bool:
    """Decimals in order, but at uneven steps: no clock runs like that."""
    if cells.dtype.kind != "f" or not is_sorted(cells):
        return False
    values = np.unique(cells[known(cells)].to_numpy(float))
    uneven = not np.mean(np.isclose(np.diff(values), np.median(np.diff(values)), 0.2, 0)) > 0.7
    return bool((values % 1).any() and len(values) > len(cells) / 4 and uneven)


def _ticks(cells: pd.Series) -> bool:
    """Dates, or many whole numbers in even steps and with as many rows each."""
    if cells.dtype.kind == "M" or not holds_numbers(cells) or not known(cells).all():
        return cells.dtype.kind == "M" and bool(cells.notna().all())
    if (cells[:MOST_ROWS].astype(float) % 1).any():
        return False
    values, counts = np.unique(cells.to_numpy(float), return_counts=True)
    return len(values) >= 100 and all(
        np.mean(each == np.median(each)) > 0.7 for each in (np.diff(values), counts)
    )


def _follows(rows: pd.DataFrame, target: str, task: str, clocks: list[str]) -> bool:
    """Tell whether neighbours stay alike once the inputs, but not the clocks, are allowed for."""
    whole = rows[target]
    batches = (whole != whole.shift()).sum() / whole.nunique()
    if task == "classes" and batches <= (3 if clocks else 10):
        return False  # filed in a few batches of each class
    rows = rows[:MOST_ROWS]
    steps = np.diff(pd.factorize(rows[target], sort=task == "quantity")[0])
    y = rows[target] == rows[target].value_counts().idxmax() if task == "classes" else rows[target]
    ranks = y.rank().to_numpy(float) - (len(y) + 1) / 2
    lags = {1, *(int(rows[name].value_counts().median()) for name in clocks)}  # several series
    inputs = rows.drop(columns=[target, *clocks]).iloc[:, :MOST_COLUMNS]
    if max(_likeness(ranks, lag) for lag in lags) < ALIKE / 2 or _was_sorted(steps, inputs):
        return False
    x = _design(inputs)[:, : len(rows) // 3]
    rests = [each - x @ np.linalg.lstsq(x, each)[0] for each in (ranks, y.to_numpy(float))]
    if rests[1].std() < 0.03 * y.to_numpy(float).std():  # the inputs leave nothing to follow
        return False
    enough = max(ALIKE, 3 / np.sqrt(len(rows)))
    return any(min(_likeness(rest, lag) for rest in rests) > enough for lag in lags)


def _likeness(y: Array, lag: int) -> float:
    return float(y[lag:] @ y[:-lag] / (y @ y)) if y.any() else 0.0


def _was_sorted(steps: Array, inputs: pd.DataFrame) -> bool:
    """Does the target move one way, throughout or while some column stays the same?"""
    stays = [np.diff(pd.factorize(cells)[0]) == 0 for _name, cells in inputs.items()]
    return any(
        np.count_nonzero(steps[within]) >= 0.4 * np.count_nonzero(steps) and _one_way(steps[within])
        for within in [np.full(len(steps), True), *stays]
    )


def _one_way(steps: Array) -> bool:
    """What is sorted goes back only by leaps, to begin again. A rising series slips a little."""
    back, on = sorted([steps[steps > 0], -steps[steps < 0]], key=len)
    leaps = not len(back) or np.median(back) > 5 * np.median(on)
    return bool(len(on) > ONE_WAY * np.count_nonzero(steps) and leaps)


def _design(inputs: pd.DataFrame) -> Array:
    """Each number, a curve for one that is sorted, each category, and products of a few numbers."""
    numbers, others = [], [np.ones(len(inputs))]
    for _name, cells in inputs.items():
        if holds_numbers(cells) or cells.dtype.kind == "M":
            rank = cells.rank(pct=True).to_numpy(float, na_value=0.5)
            x = cells.to_numpy(float, na_value=np.nan) if holds_numbers(cells) else rank
            x = np.where(
                np.isfinite(x), x, np.median(x[np.isfinite(x)]) if known(cells).any() else 0
            )
            numbers.append((x - x.mean()) / (np.ptp(x) or 1))
            if _one_way(np.diff(rank)):  # sorted, if only within groups
                others += [np.abs(rank - knot) for knot in np.linspace(0, 1, KNOTS, False)]
        elif (codes := pd.factorize(cells)[0]).max() < min(MOST_COLUMNS, len(cells) / 5):
            others += [codes == code for code in range(codes.max() + 1)]
    pairs = combinations_with_replacement(numbers if len(numbers) <= 8 else [], 2)
    return np.column_stack([*numbers, *others, *(a * b for a, b in pairs)]).astype(float)
