"""Does the target wander along some column, as in time, whatever the order of the rows?

Seen over twice the distance, noise bends no more than before, a smooth curve eight times as much,
and a series that wanders about 1.4 times as much.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd

from nnlib._base.types import Array
from nnlib.tables.study.task import holds_numbers, known

FEWEST_TICKS, FEWEST_BENDS = 12, 30
MOST_CLOCKS, MOST_LABELS, MOST_ROWS = 5, 6, 20_000  # to look at
ROUGH = 0.15, 0.8  # a bend grows as this power of the distance: 0 for noise, 3 for a curve


def clocks(rows: pd.DataFrame, target: str) -> Iterator[tuple[str, list[str]]]:
    """Yield each column that may be a clock, with those that tell its series apart, if any."""
    sizes = rows.drop(columns=target).head(MOST_ROWS).nunique()
    labels = [str(name) for name, size in sizes.items() if 1 < size <= len(rows) / FEWEST_TICKS]
    many = sizes[sizes >= FEWEST_TICKS].sort_values(ascending=False, kind="stable")
    for clock in [str(name) for name in many.index if _even(rows[name])][:MOST_CLOCKS]:
        series = _series(rows, clock, [name for name in labels if name != clock][:MOST_LABELS])
        if series is not None:
            yield clock, series


def _even(cells: pd.Series) -> bool:
    """Dates or numbers, mostly at equal steps."""
    if not (holds_numbers(cells) or cells.dtype.kind == "M") or not known(cells).all():
        return False
    steps = np.diff(np.unique(cells.to_numpy(float) if holds_numbers(cells) else cells.astype(int)))
    return bool(np.mean(np.isclose(steps, np.median(steps), 0.2, 0)) > 0.7)


def _series(rows: pd.DataFrame, clock: str, labels: list[str]) -> list[str] | None:
    """The fewest labels that leave one row at each tick, such as a country, or year and month."""
    usual = rows[clock].isin(rows[clock].drop_duplicates()[:FEWEST_TICKS])
    some = rows.loc[usual, [clock, *labels]][:2000]
    for count in range(4):
        for series in combinations(labels, count):
            if some.duplicated([clock, *series]).mean() < 0.05:
                return list(series)
    return None


def wanders(ordered: pd.DataFrame, target: str, series: list[str]) -> bool:
    """The rows hold one series after another, each in the order of the clock."""
    y = ordered[target].to_numpy(float)
    runs = np.cumsum(~ordered.duplicated(series).to_numpy()) if series else np.zeros(len(y))
    length = len(y) / len(np.unique(runs))
    lags = [1, 3, 9, 27] if length >= 200 else [1, 2, 4, 8] if length >= 40 else [1, 2, 4]
    bends = np.array([_bend(y, runs, lag) for lag in lags])
    if length < FEWEST_TICKS - 1 or not bends.min() > 1e-6 * y.std():
        return False
    powers = np.diff(np.log(bends)) / np.log(lags[1])
    beyond_luck = np.log(bends[1] / bends[0]) > 3.5 / np.sqrt(len(y))
    rough = (ROUGH[0] < powers[:2]) & (powers[:2] < ROUGH[1])
    return bool(beyond_luck and rough.all() and powers[-1] > 0)


def _bend(y: Array, runs: Array, lag: int) -> float:
    """How far a value lies off the parabola through three others. A few jumps do not count."""
    within = runs[3 * lag :] == runs[: -3 * lag]
    for _order in range(3):
        y = y[lag:] - y[:-lag]
    sizes = np.sort(np.abs(y[within]))
    return float(sizes[: len(sizes) * 9 // 10].mean()) if len(sizes) >= FEWEST_BENDS else 0.0
