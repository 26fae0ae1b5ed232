"""Time and peak memory of read_table beside pandas.read_csv: python -m benchmarks.reading"""

import csv
import tempfile
import time
import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from nnlib.tables.reading.table import read_table

ROWS = 200_000


def made_up(rows: int) -> pd.DataFrame:
    """Twenty columns: twelve of decimals, four of whole numbers, three of words, one of dates."""
    random = np.random.default_rng(0)
    return pd.DataFrame(
        {f"x{i}": random.normal(50, 20, rows).round(3) for i in range(12)}
        | {f"n{i}": random.integers(0, 1000, rows) for i in range(4)}
        | {f"c{i}": random.choice(["서울", "부산", "red", "green"], rows) for i in range(3)}
        | {"day": np.datetime64("2020-01-01") + random.integers(0, 1500, rows)}
    )


def files() -> dict[str, tuple[pd.DataFrame, dict[str, Any]]]:
    """Each table, with the options for writing it that pandas also needs for reading it."""
    mixed, random = made_up(ROWS), np.random.default_rng(1)
    minutes = pd.date_range("2020-01-01", periods=ROWS, freq="min")
    seconds = pd.date_range("2020-01-01", periods=ROWS, freq="499s")
    return {
        "20 mixed columns": (mixed, {}),
        "the same, in CP949": (mixed, {"encoding": "cp949"}),
        "the same, with semicolons and decimal commas": (mixed, {"sep": ";", "decimal": ","}),
        "the same, all quoted": (mixed, {"quoting": csv.QUOTE_ALL}),
        "the same, a tenth missing": (mixed.mask(random.random(mixed.shape) < 0.1), {}),
        "the same, with an ID and a time": (
            mixed.assign(id=[f"S{row}" for row in range(ROWS)], time=minutes),
            {},
        ),
        "the same, with a time written day first": (
            mixed.assign(time=minutes.strftime("%d/%m/%Y %H:%M")),
            {},
        ),
        "the same, with a time to the second, day first": (
            mixed.assign(time=seconds.strftime("%d/%m/%Y %H:%M:%S")),
            {},
        ),
        "the same, with a category named Total": (mixed.replace("red", "Total"), {}),
        "3 mixed columns": (mixed[["x0", "n0", "c0"]], {}),
        "10 columns of 17 digits": (pd.DataFrame(random.normal(size=(ROWS, 10))), {}),
        "100 columns of 0 and 1": (pd.DataFrame(random.integers(0, 2, (ROWS, 100))), {}),
    }


def measure(read: Callable[[], object]) -> tuple[float, float]:
    seconds = min(timeit.repeat(read, timer=time.process_time, repeat=3, number=1))
    tracemalloc.start()  # in a run of its own, since tracing is slow
    read()
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return seconds, peak


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for name, (table, options) in files().items():
            table.add_prefix("v").to_csv(path, index=False, **options)
            seconds, peak = measure(partial(read_table, path))
            their_seconds, their_peak = measure(partial(pd.read_csv, path, **options))
            print(
                f"| {name} | {seconds:.2f} s | {seconds / their_seconds:.1f} "
                f"| {peak:.0f} MB | {peak / their_peak:.1f} |"
            )


if __name__ == "__main__":
    main()
