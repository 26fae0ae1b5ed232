"""Lesson 03: a hidden layer bends the plane until one line can split XOR."""

from matplotlib.axes import Axes

import nnlib as nn
from nnlib._base.language import _
from nnlib.labs import Lab, Player, Readout, choice, slider
from nnlib.lessons.l03_multilayer import pictures

LIMITS = {"tanh": (-1.2, 1.2), "identity": (-2.5, 2.5)}
EPOCHS = 600


def bent_plane() -> Lab:
    """Watch a 2-2-1 network learn XOR, in the input plane and in the plane of its hidden units."""
    x, d = nn.data.gate("xor")

    def start(function: str, seed: int) -> nn.Trainer:
        net = nn.mlp([2, 2, 1], hidden=function, output="logistic", seed=seed)
        return nn.Trainer(net, x, d, learning_rate=0.2, momentum=0.8, epochs=EPOCHS)

    def background(axes: list[Axes], function: str) -> None:
        pictures.two_planes(axes, LIMITS[function])

    def draw(axes: list[Axes], run: nn.Trainer) -> Readout:
        sums, f, output_sum, logistic = run.net.layers
        pictures.bend(axes, lambda x: f(sums(x)), lambda z: logistic(output_sum(z)), x, d)
        epoch, y = run.history.epochs, run.net(x)[:, 0]
        outputs = ", ".join(f"{each:.2f}" for each in y)
        words = _("Epoch {epoch}: the outputs are {outputs}. XOR wants 0, 1, 1, 0.")
        return Readout(words.format(epoch=epoch, outputs=outputs), epoch=epoch, outputs=y)

    return Lab(
        draw,
        panels=2,
        size=(8.3, 3.9),
        background=background,
        player=Player(start, lambda run: run.epoch(), pace=25, preview=90),
        function=choice(_("hidden function f"), {_("tanh"): "tanh", _("identity"): "identity"}),
        seed=slider(_("first weights: seed"), 0, 9, 0, step=1),
    )
