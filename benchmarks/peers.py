"""The same training job in scikit-learn, PyTorch and JAX: float32, one thread, SGD with momentum.

Each function prepares the job and returns a call that runs it. Data conversion is not timed.
"""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

import nnlib as nn
from nnlib._base.types import Array

RATE, MOMENTUM = 0.01, 0.9


@dataclass
class Job:
    """A network that ends in softmax, its records, and how long to train it."""

    name: str
    net: nn.Network
    x: Array
    d: Array
    batch_size: int
    epochs: int

    @property
    def steps(self) -> int:
        return self.epochs * len(self.x) // self.batch_size


def with_nnlib(job: Job) -> Callable[[], object]:
    settings: dict[str, Any] = {"batch_size": job.batch_size, "epochs": job.epochs}
    settings |= {"learning_rate": RATE, "momentum": MOMENTUM, "progress": False}
    return lambda: nn.train(job.net.copy(), job.x, job.d, **settings)


def with_scikit_learn(job: Job) -> Callable[[], object]:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    warnings.simplefilter("ignore", ConvergenceWarning)
    model = MLPClassifier(
        [layer.units for layer in job.net.layers[:-2] if isinstance(layer, nn.Dense)],
        activation=repr(job.net.layers[1]),
        solver="sgd",
        alpha=0,
        batch_size=job.batch_size,
        learning_rate_init=RATE,
        momentum=MOMENTUM,
        nesterovs_momentum=False,
        max_iter=job.epochs,
        n_iter_no_change=job.epochs,
        random_state=0,
    )
    return lambda: model.fit(job.x, job.d)


def with_pytorch(job: Job) -> Callable[[], object]:
    import torch

    torch.set_num_threads(1)
    x = torch.tensor(job.x if job.x.ndim == 2 else job.x.transpose(0, 3, 1, 2)).contiguous()
    d = torch.tensor(job.d, dtype=torch.long)

    def twin(layer: Any) -> Any:
        if isinstance(layer, nn.Dense):
            return torch.nn.Linear(layer.inputs, layer.units)
        if isinstance(layer, nn.Conv2D):
            size, _size, channels, filters = layer.w.shape
            return torch.nn.Conv2d(channels, filters, size, layer.stride, layer.padding)
        if isinstance(layer, nn.MaxPool):
            return torch.nn.MaxPool2d(layer.size)
        return getattr(torch.nn, type(layer).__name__)()

    def run() -> None:
        model = torch.nn.Sequential(*map(twin, job.net.layers[:-1]))
        optimizer = torch.optim.SGD(model.parameters(), lr=RATE, momentum=MOMENTUM)
        for _epoch in range(job.epochs):
            for rows in torch.randperm(len(x)).split(job.batch_size):
                optimizer.zero_grad()
                torch.nn.functional.cross_entropy(model(x[rows]), d[rows]).backward()
                optimizer.step()

    return run


def with_jax(job: Job, *, compiled: bool) -> Callable[[], object]:
    """A whole epoch is one compiled `scan`, which is JAX at its best."""
    import jax

    dense = [layer for layer in job.net.layers if isinstance(layer, nn.Dense)]
    first = [(jax.numpy.array(layer.w), jax.numpy.array(layer.b)) for layer in dense]
    f = getattr(jax.nn, repr(job.net.layers[1]))
    records = jax.numpy.array(job.x), jax.nn.one_hot(job.d, dense[-1].units)

    def error(weights: Any, z: Any, d: Any) -> Any:
        for w, b in weights[:-1]:
            z = f(z @ w + b)
        w, b = weights[-1]
        return -(d * jax.nn.log_softmax(z @ w + b)).sum(axis=1).mean()

    def epoch(state: Any, batches: Any, x: Any, d: Any) -> Any:
        def step(state: Any, rows: Any) -> Any:
            w, v = state
            g = jax.grad(error)(w, x[rows], d[rows])
            v = jax.tree.map(lambda v, g: MOMENTUM * v - RATE * g, v, g)
            return (jax.tree.map(jax.numpy.add, w, v), v), None

        return jax.lax.scan(step, state, batches)[0]

    kept = jax.jit(epoch)

    def run() -> None:
        fast_epoch = kept if compiled else jax.jit(lambda *given: epoch(*given))
        state, rng = (first, jax.tree.map(jax.numpy.zeros_like, first)), np.random.default_rng(0)
        for _epoch in range(job.epochs):
            batches = rng.permutation(len(job.x)).reshape(-1, job.batch_size)
            state = fast_epoch(state, batches, *records)
        jax.block_until_ready(state)

    return run
