"""Making sure that a network, its records and its error function suit each other."""

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base import checks, frames
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.losses import LOSSES, Loss, usual_loss
from nnlib.network import Network, predict
from nnlib.runs.stacks import layers_of_first


def check_trainable(net: Network, validation: object) -> None:
    if not isinstance(net, Network):
        raise ValueError(_("The first argument must be a network, made by nn.mlp or nn.Network."))
    if not net.parameters.size:
        raise ValueError(_("This network has nothing to learn. Add a Dense layer."))
    if not (validation is None or (isinstance(validation, tuple | list) and len(validation) == 2)):
        raise ValueError(_("validation must be a pair, as in validation=(x_val, d_val)."))


def loss_for(net: Network, loss: str | Loss | None) -> Loss:
    """Return the error function asked for, or else the usual one for the output layer."""
    if loss is None:
        return usual_loss(layers_of_first(net)[-1])
    return loss if isinstance(loss, Loss) else checks.named(loss, LOSSES, _("an error function"))


def columns_of(net: Network, x: ArrayLike, d: ArrayLike) -> tuple[frames.Names, frames.Names]:
    """Return the names by which a network that learns from x and d finds its columns."""
    inputs, targets = frames.names_of(x), frames.names_of(d)
    if inputs and np.ndim(x) == 1 and net.records(x).shape[1] > 1:  # a row, not a column
        inputs = None
    several = targets if targets and len(targets) > 1 else None
    return net.columns or inputs, net.target_columns or several


def examples(
    net: Network, x: ArrayLike, d: ArrayLike, loss: Loss, prefix: str = ""
) -> tuple[Array, Array]:
    """Return inputs and targets as arrays that fit the network and the error function."""
    d = frames.by_name(frames.targets_of(x, d), net.target_columns, prefix + "d")
    x = net.records(x, prefix + "x")
    d = checks.targets(d, (len(x), *net.shapes(x)[-1]), x.dtype, prefix + "d")
    loss.check(d, prefix + "d")
    if loss.shortcut(net.layers)[1] is loss:  # the output layer may not suit it
        with np.errstate(all="ignore"):
            loss.check(predict(net, net.layers, x[:1000]), "y")
    return x, d
