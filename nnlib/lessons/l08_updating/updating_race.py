"""Lesson 08: case, mini-batch and batch updating race from the same weights."""

import numpy as np
from matplotlib.axes import Axes

import nnlib as nn
from nnlib import plots
from nnlib._base.language import _
from nnlib.labs import Lab, Player, Readout, log_slider, notches, switch
from nnlib.lessons.l08_updating import pictures
from nnlib.plots import style
from nnlib.plots.input_plane import bare_plane
from nnlib.plots.notation import number

RECORDS, EPOCHS = 100, 100


def updating_race(seed: int = 0) -> Lab:
    """Train three copies of a 2-8-1 network that differ only in when they update."""
    x, d = nn.data.circles(RECORDS, noise=0.1)
    net = nn.mlp([2, 8, 1], hidden="tanh", output="logistic", seed=seed)
    names = _("case"), _("mini-batch"), _("batch")

    def start(batch_size: int, summed: bool) -> list[nn.Trainer]:
        return [
            nn.Trainer(net.copy(), x, d, batch_size=size, summed=summed, epochs=EPOCHS, seed=seed)
            for size in (1, batch_size, None)
        ]

    def advance(run: list[nn.Trainer], learning_rate: float) -> bool:
        for trainer in run:
            trainer.settings.learning_rate = learning_rate
            trainer.epoch()
        return not all(trainer.history.stopped for trainer in run)

    def background(axes: list[Axes]) -> None:
        for ax, name, colour in zip(axes, names, style.SERIES, strict=False):
            bare_plane(ax, (-1.25, 1.25))
            ax.set_ylabel(name, color=colour, weight="bold", fontsize=14)
        pictures.race_track(axes[3:], EPOCHS, int(1.3 * EPOCHS * RECORDS))

    def draw(axes: list[Axes], run: list[nn.Trainer]) -> Readout:
        updates, errors = [], []
        for ax, trainer, colour in zip(axes, run, style.SERIES, strict=False):
            history = trainer.history
            plots.regions(ax, trainer.net, steps=40)
            plots.points(ax, x, d, size=5)
            pictures.runner(axes[3:], history, trainer.updates, colour)
            updates.append(trainer.updates)
            errors.append(np.r_[history.initial_error, history.error][-1])
        epoch = max(trainer.history.epochs for trainer in run)
        first = _("Epoch {epoch}. Updates so far: case {0:,}, mini-batch {1:,}, batch {2:,}.")
        second = _("Error per record: case {0}, mini-batch {1}, batch {2}.")
        words = first.format(*updates, epoch=epoch) + "\n" + second.format(*map(number, errors))
        return Readout(words, epoch=epoch, updates=updates, errors=errors)

    return Lab(
        draw,
        panels="AABBCC;AABBCC;AABBCC;DDDEEE;DDDEEE",
        size=(8.3, 4.0),
        background=background,
        player=Player(start, advance, pace=12, preview=60),
        learning_rate=log_slider(_("learning rate η"), 0.01, 5, 0.2),
        batch_size=notches(_("records in a mini-batch"), [2, 5, 10, 20, 50], 10),
        summed=switch(_("sum the gradients instead of taking their mean")),
    )
