"""Simple models that a network has to beat. Each is itself a network with no hidden layer."""

from collections.abc import Iterator
from math import ceil

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base import checks, frames
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.activations import activation
from nnlib.layers import Dense
from nnlib.network import Network
from nnlib.runs.examples import check_trainable, examples, loss_for
from nnlib.runs.trainer import Trainer
from nnlib.training import mean_error

UPDATES, BATCH = 600, 4096  # for logistic regression
DECAYS = [100.0, 10.0, 3.0, 1.0, 0.3, 0.1, 0.03, 0.01, 0.003, 0.001, 0.0001]


def constant_baseline(x: ArrayLike, d: ArrayLike, output: str) -> Network:
    """Ignore the inputs: answer with the mean of d, or with the share of each class.

    `output` is "identity" for a quantity, "logistic" for yes or no, and "softmax" for classes.
    """
    names, (x, d) = frames.names_of(x), _examples(x, d, output)
    b = d.mean(axis=0)
    if output != "identity":
        share = np.clip(b, 1e-12, 1 - 1e-12)
        b = np.log(share / (1 - share) if output == "logistic" else share)
    return _network(np.zeros((x.shape[1], d.shape[1])), b, output, names)


def linear_baseline(x: ArrayLike, d: ArrayLike, output: str, l2: float = 0.0) -> Network:
    """Fit linear regression ("identity") or logistic regression ("logistic" or "softmax").

    `l2` is the decay of the weights on standardised inputs, as in ridge regression;
    `linear_decay` chooses one. The scale of the inputs does not matter.
    """
    names, (x, d) = frames.names_of(x), _examples(x, d, output)
    (net,) = _fits(x, d, output, [checks.amount(l2, "l2", 0.01)])
    net.columns = names
    return net


def linear_decay(
    x: ArrayLike, d: ArrayLike, output: str, validation: tuple[ArrayLike, ArrayLike]
) -> float:
    """Return the `l2` that gives `linear_baseline` its lowest error on the validation records."""
    names, (x, d) = frames.names_of(x), _examples(x, d, output)
    model = _network(np.zeros((x.shape[1], d.shape[1])), np.zeros(d.shape[1]), output, names)
    check_trainable(model, validation)
    loss = loss_for(model, None)
    held = examples(model, *validation, loss, "validation ")
    decays = [decay for decay in DECAYS if decay * len(x) > 0.1] + [0.0]
    if output != "identity" and len(x) > max(10_000, 200 * x.shape[1]):
        return 0.0  # so many records need none, and each try would take seconds
    errors = []
    for l2, net in zip(decays, _fits(x, d, output, decays), strict=True):
        errors.append(mean_error(net, *held, loss))
        if output != "identity" and l2 <= 0.01 and errors[-3] < errors[-2] < errors[-1]:
            break  # past the best, and the weakest decays are the slowest to fit
    return decays[int(np.argmin(errors))]


def _fits(x: Array, d: Array, output: str, decays: list[float]) -> Iterator[Network]:
    """Turn the standardised inputs so that they are uncorrelated, and fit with each decay."""
    mean, spread = x.mean(axis=0), np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), np.inf)
    standard = (x - mean) / spread
    variance, directions = np.linalg.eigh(standard.T @ standard / len(x))
    variance[variance < 1e-10] = np.inf  # drop constant and repeated inputs
    whiten = directions / np.sqrt(variance) / spread[:, None]
    z = (x - mean) @ whiten  # zᵀz / n is the identity
    least_squares, w, b = z.T @ d / len(z), np.zeros((z.shape[1], d.shape[1])), np.zeros(d.shape[1])
    for l2 in decays:
        decay = l2 / variance[:, None]  # the same penalty, on the weights of z
        if output == "identity":
            w, b = least_squares / (1 + decay), d.mean(axis=0)
        else:
            w, b = _shrunk(z, d, output, decay, w, b) if l2 else _logistic_regression(z, d, output)
        yield _network(whiten @ w, b - mean @ whiten @ w, output, None)


def _shrunk(
    z: Array, d: Array, output: str, decay: Array, w: Array, b: Array
) -> tuple[Array, Array]:
    """Logistic regression with a decay for each weight, by Nesterov's descent from w and b.

    Each step is the gradient over the largest curvature that its weight can have.
    """
    f, curvature = activation(output), 0.25 if output == "logistic" else 0.5
    z, decay = np.column_stack([z, np.ones(len(z))]), np.vstack([decay, 0])
    ahead = w = np.vstack([w, b])
    age = 0
    for _step in range(UPDATES):
        g = z.T @ (f.forward(z @ ahead) - d) / len(z) + decay * ahead
        w, before = ahead - g / (curvature + decay), w
        if np.abs(g).max() < 1e-4:
            break
        age = 0 if np.vdot(g, w - before) > 0 else age + 1  # going uphill: drop the momentum
        ahead = w + age / (age + 3) * (w - before)
    return w[:-1], w[-1]


def _logistic_regression(z: Array, d: Array, output: str) -> tuple[Array, Array]:
    """On whitened inputs the curvature is at most ½, so one learning rate suits all data.

    With many batches the rate must fall far, to average their noise away.
    """
    layer = Dense(z.shape[1], d.shape[1])
    net = Network(layer, output, init="small")
    epochs = max(20, UPDATES * BATCH // max(len(z), BATCH))
    rate = 2.0 if len(z) <= BATCH else lambda epoch: 0.003 ** (epoch / epochs)
    decay = 0.1 / len(z)  # keeps the weights finite when a line separates the classes
    batch = ceil(len(z) / ceil(len(z) / BATCH))  # equal batches: a tiny last one would add noise
    Trainer(net, z, d, learning_rate=rate, momentum=0.9, l2=decay, batch_size=batch,
            epochs=epochs, min_change=1e-5).run(progress=False)  # fmt: skip
    return layer.w, layer.b


def _examples(x: ArrayLike, d: ArrayLike, output: str) -> tuple[Array, Array]:
    checks.named(output, dict.fromkeys(["identity", "logistic", "softmax"]), "output")
    d = frames.targets_of(x, d)
    x, d = checks.records(x, 1, np.float64), checks.records(d, 1, np.float64, "d")
    if x.ndim > 2:
        raise ValueError(_("A baseline needs a flat row per record. Try x.reshape(len(x), -1)."))
    if output == "softmax" and d.shape[1] == 1:
        d = checks.one_hot(d)
    if output == "logistic" and not 0 <= d.min() <= d.max() <= 1:
        raise ValueError(_("'logistic' needs targets of 0 and 1. For more classes use 'softmax'."))
    return x, checks.targets(d, (len(x), d.shape[1]), np.float64)


def _network(w: Array, b: Array, output: str, columns: frames.Names) -> Network:
    layer = Dense(*w.shape)
    net = Network(layer, output)
    layer.w, layer.b, net.columns = w, b, columns
    return net
