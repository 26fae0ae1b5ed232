"""Simple models that a network has to beat. Each is itself a network with no hidden layer."""

from math import ceil

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base import checks, frames
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.layers import Dense
from nnlib.network import Network
from nnlib.runs.trainer import Trainer

UPDATES, BATCH = 600, 4096  # for logistic regression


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


def linear_baseline(x: ArrayLike, d: ArrayLike, output: str) -> Network:
    """Fit linear regression ("identity") or logistic regression ("logistic" or "softmax").

    There is nothing to tune, and the scale of the inputs does not matter.
    """
    names, (x, d) = frames.names_of(x), _examples(x, d, output)
    mean, whiten = _whitening(x)
    z = (x - mean) @ whiten
    if output == "identity":
        w, b = z.T @ d / len(z), d.mean(axis=0)  # least squares, since zᵀz / n is the identity
    else:
        w, b = _logistic_regression(z, d, output)
    return _network(whiten @ w, b - mean @ whiten @ w, output, names)


def _whitening(x: Array) -> tuple[Array, Array]:
    """Return the mean, and a matrix that makes centred inputs uncorrelated, with variance 1."""
    mean, spread = x.mean(axis=0), np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), np.inf)
    standard = (x - mean) / spread
    variance, directions = np.linalg.eigh(standard.T @ standard / len(x))
    variance[variance < 1e-10] = np.inf  # drop constant and repeated inputs
    return mean, directions / np.sqrt(variance) / spread[:, None]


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
