"""The table lab with no control touched: its verdicts, and its time on large files."""

import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

import nnlib as nn
from nnlib.tables.study.origin import EXAMPLES

SPLITS = 5


def large_table(rows: int) -> pd.DataFrame:
    """Twenty columns. The noise in the price has a standard deviation of 0.3."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(rows, 16)).round(4)
    town = rng.choice(list("abcdefgh"), rows)
    price = x[:, 0] * x[:, 1] + np.sin(x[:, 2]) + (town == "a") + rng.normal(0, 0.3, rows)
    income = rng.lognormal(10, 1, rows).round()
    table = pd.DataFrame(x).add_prefix("x")
    return table.assign(town=town, income=income, id=range(rows), price=price.round(3))


def main() -> None:
    for name in EXAMPLES:
        lab = nn.labs.table(name)
        verdicts = [lab.choose(seed=seed).verdict for seed in range(SPLITS)]
        medians = pd.DataFrame([each.scores for each in verdicts]).median().round(3).to_dict()
        print(name, medians, f"wins {sum(each.wins for each in verdicts)} of {SPLITS}")
    medium = large_table(10_000)
    tables = {
        "10,000 rows": medium,
        "10,000 rows, five classes": medium.assign(price=pd.qcut(medium["price"], 5).astype(str)),
        "500,000 rows": large_table(500_000),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.csv"
        steps = {"load": lambda: lab.load(path), "train": lab.finish, "judge": lambda: lab.verdict}
        for title, table in tables.items():
            table.to_csv(path, index=False)
            print(title)
            for name, step in steps.items():
                start = time.process_time()
                step()
                print(f"{name}: {time.process_time() - start:.1f} s")
            print(lab.verdict)


if __name__ == "__main__":
    main()
