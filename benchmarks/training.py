"""Training speed against the peers, the sweep, the import, and growth with the data."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

import nnlib as nn
from benchmarks import peers
from benchmarks.measure import Row, race
from benchmarks.peers import Job
from nnlib._base.arrays import product

SINGLE: dict[str, Any] = {"dtype": np.float32}


def made_up(sizes: list[int], hidden: str, records: int, batch_size: int, epochs: int) -> Job:
    """A job on random records, whose classes follow a linear rule."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(records, sizes[0])).astype(np.float32)
    d = (x @ rng.normal(size=(sizes[0], sizes[-1]))).argmax(axis=1)
    name = f"{'-'.join(map(str, sizes))} by {batch_size}, {records:,} records"
    return Job(name, nn.mlp(sizes, hidden, "softmax", **SINGLE), x, d, batch_size, epochs)


def dense_rows() -> Iterator[Row]:
    x, d = nn.data.digits("train")
    digits = nn.mlp([784, 100, 10], "relu", "softmax", **SINGLE)
    large = Job("784-100-10 by 100, 20,000 digits", digits, x.reshape(-1, 784), d, 100, 3)
    for job, over_scikit, over_torch in [
        (made_up([2, 3, 2], "tanh", 200, 1, 40), 5, 8),
        (made_up([2, 8, 8, 2], "tanh", 250, 10, 200), 5, 8),
        (made_up([2, 8, 8, 2], "tanh", 10_000, 10, 5), 5, 8),
        (made_up([30, 32, 3], "relu", 640, 32, 200), 5, 8),
        (made_up([30, 32, 3], "relu", 32_000, 32, 5), 5, 8),
        (large, 1.5, 1.5),
    ]:
        seconds = race(
            {
                "nnlib": peers.with_nnlib(job),
                "scikit-learn": peers.with_scikit_learn(job),
                "PyTorch": peers.with_pytorch(job),
                "compiled": peers.with_jax(job, compiled=True),
                "compiling": peers.with_jax(job, compiled=False),
            }
        )
        ratio = {name: time / seconds["nnlib"] for name, time in seconds.items()}
        yield Row(
            f"{job.name} ({1e6 * seconds['nnlib'] / job.steps:.0f} µs a step)",
            f"{ratio['scikit-learn']:.1f}× scikit-learn, {ratio['PyTorch']:.1f}× PyTorch",
            f"≥ {over_scikit}×, ≥ {over_torch}×",
            ratio["scikit-learn"] >= over_scikit and ratio["PyTorch"] >= over_torch,
        )
        jax = f"{ratio['compiled']:.2f}× once compiled, {ratio['compiling']:.1f}× with compiling"
        yield Row("… against JAX", jax)
    seconds = race({"all": peers.with_nnlib(large), "products": partial(_products, large)})
    yield Row("… share of time in matrix products", f"{seconds['products'] / seconds['all']:.0%}")


def _products(job: Job) -> None:
    """Only the matrix products of a job's steps, on arrays of the same shapes."""
    (first, _f, second, _softmax), values = job.net.layers, job.net.values(job.x[: job.batch_size])
    assert isinstance(first, nn.Dense) and isinstance(second, nn.Dense)
    x, u, z, y = values[:4]
    for _step in range(job.steps):
        product(x, first.w), product(z, second.w), product(y, second.w.T)
        product(x.T, u, first.dw), product(z.T, y, second.dw)


def convolution_rows() -> Iterator[Row]:
    x, d = nn.data.digits("train")
    pool = [nn.relu, nn.MaxPool(2)]
    one = [
        nn.Conv2D(1, 30, 5),
        *pool,
        nn.Flatten(),
        nn.Dense(4320, 100),
        nn.relu,
        nn.Dense(100, 10),
    ]
    two = [nn.Conv2D(1, 8, 5), nn.relu, nn.MaxPool(2), nn.Conv2D(8, 16, 5), nn.relu, nn.MaxPool(2)]
    two += [nn.Flatten(), nn.Dense(256, 10)]
    for name, layers in {"30 filters, 100, 10": one, "8 and 16 filters, 10": two}.items():
        net = nn.Network(*layers, nn.softmax, **SINGLE)
        job = Job(f"CNN of {name}, by 50, 10,000 digits", net, x[:10_000], d[:10_000], 50, 1)
        seconds = race({"nnlib": peers.with_nnlib(job), "torch": peers.with_pytorch(job)}, 3)
        ratio = seconds["torch"] / seconds["nnlib"]
        yield Row(job.name, f"{ratio:.2f}× PyTorch", "≥ 1.2×", ratio >= 1.2)


def other_rows() -> Iterator[Row]:
    x, d = nn.data.spiral(250)
    net = nn.mlp([2, 8, 8, 2], output="softmax")
    rates, momenta = np.geomspace(0.001, 1, 12), np.linspace(0, 0.95, 12)
    shared: dict[str, Any] = {"batch_size": 10, "epochs": 30, "progress": False}
    seconds = race(
        {
            "sweep": lambda: nn.sweep(net, x, d, learning_rate=rates, momentum=momenta, **shared),
            "singly": lambda: [
                nn.train(net.copy(), x, d, learning_rate=rate, momentum=momentum, **shared)
                for rate in rates
                for momentum in momenta
            ],
        },
        3,
    )
    ratio = seconds["singly"] / seconds["sweep"]
    yield Row("12 × 12 sweep of 2-8-8-2", f"{ratio:.1f}× 144 `nn.train`", "≥ 10×", ratio >= 10)

    importing = {name: [sys.executable, "-c", f"import {name}"] for name in ("nnlib", "numpy")}
    cached = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # both from bytecode, as when installed
    call = partial(subprocess.check_call, env=cached)
    seconds = race({name: partial(call, command) for name, command in importing.items()}, 15)
    ratio = seconds["nnlib"] / seconds["numpy"]
    yield Row("`import nnlib`", f"{ratio:.2f}× `import numpy`", "≤ 1.5×", ratio <= 1.5)

    for records in (3_200, 32_000):
        jobs = {str(k): made_up([30, 32, 3], "relu", k * records, 32, 5) for k in (1, 10)}
        seconds = race({name: peers.with_nnlib(job) for name, job in jobs.items()})
        ratio = seconds["10"] / seconds["1"]
        what = f"30-32-3, from {records:,} to {10 * records:,} records"
        yield Row(what, f"{ratio:.1f}× the time", "≤ 12×", ratio <= 12)
