"""Lesson 00: a network learns to tell two spiral arms apart."""

from matplotlib.axes import Axes

import nnlib as nn
from nnlib import plots
from nnlib._base.language import _
from nnlib.labs import Lab, Player, Readout, log_slider, slider


def spiral(seed: int = 0) -> Lab:
    """Watch a 2-16-16-1 network learn, and change its rate and momentum as it does."""
    x, d = nn.data.spiral()

    def start() -> nn.Trainer:
        net = nn.mlp([2, 16, 16, 1], hidden="relu", output="logistic", seed=seed)
        return nn.Trainer(net, x, d, batch_size=20, seed=seed)

    def advance(run: nn.Trainer, learning_rate: float, momentum: float) -> bool:
        run.settings.learning_rate, run.settings.momentum = learning_rate, momentum
        return run.epoch()

    def draw(axes: list[Axes], run: nn.Trainer) -> Readout:
        plots.decision(axes[0], run.net, x, d, limits=(-1.1, 1.1))
        plots.error_curves(axes[1], run.history, (0, 1), least=400)
        epoch, share = run.history.epochs, nn.accuracy(run.net(x), d)
        words = _("Epoch {epoch}: {share:.0%} of the points are on the right side.")
        words = (
            run.history.ending if run.history.stopped else words.format(epoch=epoch, share=share)
        )
        return Readout(words, epoch=epoch, accuracy=share)

    return Lab(
        draw,
        panels=2,
        player=Player(start, advance, pace=40, preview=350),
        learning_rate=log_slider(_("learning rate η"), 0.001, 1, 0.03),
        momentum=slider(_("momentum μ"), 0, 0.99, 0.5, 0.01),
    )
