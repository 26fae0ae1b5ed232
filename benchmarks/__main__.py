"""Print the table of docs/performance.md. Needs the `bench` extra and Chromium."""

import argparse
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Row

PARTS = ["training", "convolution", "other", "labs", "endurance"]
ONE_THREAD = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "XLA_FLAGS": "--xla_cpu_multi_thread_eigen=false intra_op_parallelism_threads=1",
    "PYTHONPATH": str(Path(__file__).parent.parent),  # for the kernels
}


def rows(parts: list[str], names: list[str], minutes: float) -> Iterator[Row]:
    os.environ.update(ONE_THREAD)  # before NumPy loads
    import nnlib as nn
    from benchmarks import endurance, labs, training
    from tests.support import jupyterlab

    if "training" in parts:
        yield from training.dense_rows()
    if "convolution" in parts:
        yield from training.convolution_rows()
    if "other" in parts:
        yield from training.other_rows()
    if {"labs", "endurance"} & set(parts):
        with tempfile.TemporaryDirectory() as scratch, jupyterlab.running(Path(scratch)) as server:
            if "labs" in parts:
                yield from labs.rows(server, names or nn.labs.NAMES)
            if "endurance" in parts:
                yield from endurance.rows(server, minutes)


parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
parser.add_argument("--labs", nargs="+", default=[], metavar="NAME", help="default: every lab")
parser.add_argument("--minutes", type=float, default=10, help="how long to play (default: 10)")
options = parser.parse_args()
print("| what | measured | target | |\n| --- | --- | --- | --- |")
for row in rows(options.only, options.labs, options.minutes):
    print(row, flush=True)
