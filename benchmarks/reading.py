"""Time and peak memory of read_table beside pandas.read_csv: python -m benchmarks.reading"""

import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd

from nnlib.tables.reading.table import read_table


def made_up(rows: int) -> pd.DataFrame:
    """Twenty columns: twelve of decimals, four of whole numbers, three of words, one of dates."""
    random = np.random.default_rng(0)
    return pd.DataFrame(
        {f"x{i}": random.normal(50, 20, rows).round(3) for i in range(12)}
        | {f"n{i}": random.integers(0, 1000, rows) for i in range(4)}
        | {f"c{i}": random.choice(["서울", "부산", "red", "green"], rows) for i in range(3)}
        | {"day": np.datetime64("2020-01-01") + random.integers(0, 1500, rows)}
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for rows in (125_000, 500_000):
            made_up(rows).to_csv(path, index=False)
            for name, read in (("read_table", read_table), ("pandas.read_csv", pd.read_csv)):
                start = time.process_time()
                read(path)
                seconds = time.process_time() - start
                tracemalloc.start()  # in a run of its own, since tracing is slow
                read(path)
                peak = tracemalloc.get_traced_memory()[1] / 1e6
                tracemalloc.stop()
                print(f"{rows:,} rows, {name}: {seconds:.1f} s, {peak:.0f} MB")


if __name__ == "__main__":
    main()
