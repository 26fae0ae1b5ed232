"""The training loop: forwards, backwards and a step downhill, batch after batch.

An epoch is one `descend` through `batches` of all the records, in a new random order.
`nn.train` and `nn.Trainer` repeat that until a rule in stopping.py says stop.
"""

from __future__ import annotations  # keeps the signatures short under `??`

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from nnlib._base.arrays import one_over, total
from nnlib._base.types import Array, Random
from nnlib.backprop import backward
from nnlib.losses import Loss
from nnlib.network import Network, forward, predict
from nnlib.optimizers import Amount, Optimizer

Batch = tuple[Array, Array]  # the inputs x and the targets d of some records
Penalty = Callable[[Array], Array]  # from the weights to the gradient of their decay


def descend(
    net: Network, batches: Iterable[Batch], loss: Loss, optimizer: Optimizer,
    eta: Amount, mu: Amount, rng: Random, penalty: Penalty | None = None, summed: bool = False,
) -> None:  # fmt: skip
    """Take one step against the gradient for each batch."""
    layers, loss = loss.shortcut(net.layers)  # a paired output and error give δ = y − d at once
    flat = net.storage  # every layer's w and dw, in two flat arrays
    w, g = flat.parameters, flat.gradient
    for x, d in batches:
        values = forward(layers, x, rng)
        share = 1.0 if summed else one_over(len(d), w.dtype)  # each record's share of the step
        backward(layers, values, loss.slope(values[-1], d) * share)  # fills g
        if penalty:
            g += penalty(w)
        optimizer.step(w, g, eta, mu)


def batches(x: Array, d: Array, order: Array, edges: Iterable[int]) -> Iterator[Batch]:
    """Deal out the records in this order. Edges of 0, 4, 8, 10 give batches of 4, 4 and 2."""
    for start, end in pairwise(edges):
        rows = order[start:end]
        yield x.take(rows, 0), d.take(rows, 0)  # x[rows] and d[rows], but quicker


def mean_error(net: Network, x: Array, d: Array, loss: Loss) -> Array:
    """Return E per record: one number, or one for each network of a stack."""
    layers, loss = loss.shortcut(net.layers)
    return total(loss.terms(predict(net, layers, x), d), net.stack) / len(x)
