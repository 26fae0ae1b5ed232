"""Making sure that a network, its records and its error function suit each other."""

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base import checks
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.losses import LOSSES, Loss, shortcut, usual_loss
from nnlib.network import Network, predict
from nnlib.runs.stacks import layers_of_first


def loss_for(net: Network, loss: str | Loss | None) -> Loss:
    """Return the error function asked for, or else the usual one for the output layer."""
    if loss is None:
        return usual_loss(layers_of_first(net)[-1])
    return loss if isinstance(loss, Loss) else checks.named(loss, LOSSES, _("an error function"))


def examples(
    net: Network, x: ArrayLike, d: ArrayLike, loss: Loss, prefix: str = ""
) -> tuple[Array, Array]:
    """Return inputs and targets as arrays that fit the network and the error function."""
    x = net.records(x, prefix + "x")
    d = checks.targets(d, (len(x), *net.shapes(x)[-1]), x.dtype, prefix + "d")
    loss.check(d, prefix + "d")
    if shortcut(net.layers, loss)[1] is loss:  # the output layer may not suit it
        with np.errstate(all="ignore"):
            loss.check(predict(net, net.layers, x[:1000]), "y")
    return x, d
