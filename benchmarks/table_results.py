"""How lesson 11's test scores vary with the split and with the first weights.

It runs the lesson's own cells with other seeds: python benchmarks/table_results.py
"""

import contextlib
import io
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
import pandas as pd

import nnlib as nn

LESSON = Path(__file__).parents[1] / "notebooks" / "11_strengths_and_limits.ipynb"


def run(cells: list[str], changes: dict[str, tuple[str, str]]) -> dict[str, Any]:
    """Run some of the lesson's cells, replacing text in those that `changes` names."""
    sources = {cell.id: cell.source for cell in nbformat.read(LESSON, 4).cells}
    names: dict[str, Any] = {"nn": nn, "np": np, "pd": pd}
    for cell in cells:
        old, new = changes.get(cell, ("", ""))
        if old not in sources[cell]:
            raise ValueError(f"The cell {cell} no longer holds {old!r}.")
        with contextlib.redirect_stdout(io.StringIO()):
            exec(sources[cell].replace(old, new), names)
    return names


def scores(problem: str, split: int = 0, weights: int = 0) -> dict[str, float]:
    """Return each model's test score: the RMSE for cars, and otherwise the accuracy."""
    cells = {
        "cars": ["cars-split", "cars-score"],
        "loans": ["loans-split", "loans-score"],
        "penguins": ["penguins-split", "penguins-score"],
    }[problem]
    seeds = {"fit": ("seed=0", f"seed={weights}"), cells[0]: ("seed=0", f"seed={split}")}
    lesson = run(["fit", *cells], seeds)
    prepare, test, models = lesson["prepare"], lesson["test"], lesson["models"]
    if problem == "cars":
        return {name: lesson["rmse"](model, prepare, test) for name, model in models.items()}
    x, d = prepare.examples(test)
    return {name: nn.accuracy(model(x), d) for name, model in models.items()}


def main() -> None:
    for problem, target in ("cars", -1200), ("loans", 0.975), ("penguins", None):
        for varied in "split", "weights":
            table = pd.DataFrame([scores(problem, **{varied: seed}) for seed in range(20)])
            merit = -table if problem == "cars" else table  # higher is better
            lead = merit["network"] - merit["linear"]
            print(f"\n{problem}, 20 seeds for the {varied}")
            print(pd.concat([table[:1], table.agg(["min", "median", "max"])]).round(3))
            print(f"the network wins {sum(lead > 0)}, ties {sum(lead == 0)}, loses {sum(lead < 0)}")
            if target:
                print(f"it meets {abs(target)} in {sum(merit['network'] >= target)}")


if __name__ == "__main__":
    main()
