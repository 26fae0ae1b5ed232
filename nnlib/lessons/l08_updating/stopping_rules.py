"""Lesson 08: three stopping rules watch one run, and the first to fire ends it."""

from dataclasses import dataclass, field

import numpy as np
from matplotlib.axes import Axes

import nnlib as nn
from nnlib import plots
from nnlib._base.language import _
from nnlib.labs import Lab, Player, Readout, choice, notches, slider
from nnlib.lessons.l08_updating import pictures
from nnlib.plots.input_plane import bare_plane

RECORDS, MOST_EPOCHS = 100, 1000
OFF = -1.0  # a slider cannot hold None


@dataclass
class Watched:
    """A run, with the two quantities that its rules look at after each epoch."""

    trainer: nn.Trainer
    changes: list[float] = field(default_factory=list)
    misclassified: list[float] = field(default_factory=list)

    def epoch(self) -> bool:
        trainer, net = self.trainer, self.trainer.net
        before = net.parameters.copy()
        going = trainer.epoch()
        self.changes.append(np.abs(net.parameters - before).max())
        self.misclassified.append(1 - nn.accuracy(net(trainer.x), trainer.d))
        return going


def stopping_rules(seed: int = 0) -> Lab:
    """Set the three rules, and see which of them stops a 2-8-1 network."""

    def start(
        min_change: float, target: float, limit: int, noise: float, batch_size: int, init: str
    ) -> Watched:
        net = nn.mlp([2, 8, 1], hidden="tanh", output="logistic", init=init, seed=seed)
        x, d = nn.data.circles(RECORDS, noise)
        trainer = nn.Trainer(
            net, x, d, learning_rate=1.0, batch_size=batch_size, seed=seed,
            min_change=_level(min_change), target_misclassification=_level(target), epochs=limit,
        )  # fmt: skip
        return Watched(trainer)

    def background(axes: list[Axes]) -> None:
        bare_plane(axes[0], (-1.4, 1.4))
        pictures.gauges(axes[1:], MOST_EPOCHS)

    def draw(
        axes: list[Axes], run: Watched, min_change: float, target: float, limit: int
    ) -> Readout:
        trainer, reason = run.trainer, run.trainer.history.stopped
        plots.regions(axes[0], trainer.net)
        plots.points(axes[0], trainer.x, trainer.d)
        pictures.gauge(axes[1], run.changes, _level(min_change), limit, reason == "settled")
        pictures.gauge(axes[2], run.misclassified, _level(target), limit, reason == "target")
        if reason == "epochs":
            for ax in axes[1:]:
                pictures.limit_reached(ax, limit)
        words = _("{share:.0%} of the training records are misclassified.")
        history, share = trainer.history, run.misclassified[-1]
        words = f"{history.ending}\n{words.format(share=share)}"
        return Readout(words, epoch=history.epochs, misclassified=share)

    off = {_("off"): OFF}
    changes = {f"{value:g}": value for value in (0.0003, 0.001, 0.003, 0.005, 0.01, 0.02, 0.05)}
    targets = {f"{value:.0%}": value for value in (0.0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3)}
    return Lab(
        draw,
        panels="AABBB;AACCC",
        size=(8.3, 3.7),
        background=background,
        player=Player(start, Watched.epoch, auto=True),
        min_change=notches(_("1. largest change below"), off | changes, 0.003),
        target=notches(_("2. misclassified at most"), off | targets, 0.02),
        limit=slider(_("3. limit on epochs"), 50, MOST_EPOCHS, 800, 50),
        noise=slider(_("noise in the data"), 0, 0.3, 0.05, 0.05),
        batch_size=choice(_("updating"), {_("batch"): RECORDS, _("mini-batches of 10"): 10}),
        init=choice(_("initial weights"), {_("Glorot"): "glorot", _("small, ±0.05"): "small"}),
    )


def _level(setting: float) -> float | None:
    return None if setting == OFF else setting
