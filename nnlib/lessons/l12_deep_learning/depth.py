"""Lesson 12: signals and gradients, layer by layer, before any training."""

from functools import cache

import numpy as np
from ipywidgets import Widget
from matplotlib.axes import Axes

import nnlib as nn
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.labs import Lab, Readout, choice, slider, switch
from nnlib.lessons.l12_deep_learning import pictures
from nnlib.plots import style

PIXELS, WIDTH, RECORDS = 784, 64, 50
SIZES = (1e-8, 1e4)


def depth(seed: int = 0) -> Lab:
    """See what depth, the activation, the initial scale and BatchNorm do to z and δ."""
    images, labels = nn.data.digits("train")
    x, d = images[:RECORDS].reshape(RECORDS, PIXELS).astype(float), nn.one_hot(labels[:RECORDS], 10)

    def background(axes: list[Axes]) -> None:
        pictures.layer_axes(axes[0], _("forwards → spread of z"), SIZES)
        pictures.layer_axes(axes[1], _("size of δ ← backwards"), SIZES)
        axes[2].set_title(_("last layer's z = f(u)"))

    def draw(axes: list[Axes], layers: int, f: str, scale: float, normalize: bool) -> Readout:
        net = deep_network(layers, f, scale, normalize, seed)
        values = nn.forward(net.layers, x, np.random.default_rng(0))
        gradients = nn.backward(net.layers[:-1], values, values[-1] - d)  # δ = y − d at the output
        block = 3 if normalize else 2  # Dense, perhaps BatchNorm, and f
        spreads = [np.sqrt(z.var(axis=0).mean()) for z in values[block:-2:block]]
        deltas = [delta.std() for delta in gradients[:-1:block]]

        pictures.by_layer(axes[0], spreads, style.MODEL, SIZES)
        pictures.by_layer(axes[1], deltas, style.GRADIENT, SIZES)
        pictures.on_the_curve(axes[2], nn.activation(f), values[-4][:2].ravel())
        forwards = _("From the first hidden layer to the last, z's spread is multiplied by {0}.")
        backwards = _("On the way back, δ is multiplied by {0}.")
        ratios = spreads[-1] / spreads[0], deltas[0] / deltas[-1]
        words = "\n".join(map(str.format, (forwards, backwards), map(pictures.factor, ratios)))
        return Readout(words, z_factor=ratios[0], delta_factor=ratios[1])

    return Lab(draw, panels=(1.2, 1.2, 1), background=background, columns=4, **design_controls())


def design_controls() -> dict[str, Widget]:
    """Return a control for each argument of `deep_network`."""
    functions = {_("logistic"): "logistic", "tanh": "tanh", "ReLU": "relu", "PReLU": "prelu"}
    return {
        "layers": slider(_("hidden layers"), 2, pictures.DEEPEST, 10, step=1),
        "f": choice(_("activation f"), functions),
        "scale": slider(_("initial scale s"), 0.2, 4, 1.0, 0.1),
        "normalize": switch(_("batch normalization")),
    }


def deep_network(
    layers: int, f: str, scale: float, normalize: bool, seed: int, dtype: type = np.float64
) -> nn.Network:
    """Build hidden layers whose weights have the standard deviation scale / √inputs."""
    hidden: list[nn.Layer | str] = []
    for w in _unscaled_weights(seed)[:layers]:
        dense = nn.Dense(*w.shape)
        dense.w = scale * w
        hidden += [dense, nn.BatchNorm(WIDTH), f] if normalize else [dense, f]
    return nn.Network(*hidden, nn.Dense(WIDTH, 10), nn.softmax, seed=seed, dtype=dtype)


@cache
def _unscaled_weights(seed: int) -> list[Array]:
    rng = np.random.default_rng(seed)
    return [rng.normal(0, n**-0.5, (n, WIDTH)) for n in [PIXELS] + [WIDTH] * (pictures.DEEPEST - 1)]
