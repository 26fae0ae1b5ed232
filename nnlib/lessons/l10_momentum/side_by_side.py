"""Lesson 10: two networks learn from the same weights, each with its own rate and momentum."""

from dataclasses import dataclass, field

import numpy as np
from matplotlib.axes import Axes

import nnlib as nn
from nnlib import plots
from nnlib._base.language import _
from nnlib.labs import Lab, Player, Readout, log_slider, slider
from nnlib.lessons.l10_momentum.pictures import rival_curve
from nnlib.plots import style
from nnlib.plots.input_plane import bare_plane
from nnlib.plots.notation import number

LOOKS = (("A", style.SERIES[0]), ("B", style.SERIES[1]))


@dataclass
class Rival:
    """One network's training, and the epochs at which its settings were changed."""

    trainer: nn.Trainer
    changes: list[int] = field(default_factory=list)

    def epoch(self, eta: float, mu: float) -> bool:
        settings, history = self.trainer.settings, self.trainer.history
        changed = (settings.learning_rate, settings.momentum) != (eta, mu)
        if changed and history.epochs and not history.stopped:
            self.changes.append(history.epochs)
        settings.learning_rate, settings.momentum = eta, mu
        return self.trainer.epoch()


def side_by_side(seed: int = 0) -> Lab:
    """Race two 2-12-12-1 networks on a spiral, and change their settings as they run."""
    x, d = nn.data.spiral(120, turns=1)
    net = nn.mlp([2, 12, 12, 1], hidden="leaky_relu", output="logistic", seed=seed)

    def start() -> list[Rival]:
        return [Rival(nn.Trainer(net.copy(), x, d, batch_size=20, seed=seed)) for _look in LOOKS]

    def advance(run: list[Rival], eta_a: float, mu_a: float, eta_b: float, mu_b: float) -> bool:
        return any([run[0].epoch(eta_a, mu_a), run[1].epoch(eta_b, mu_b)])

    def background(axes: list[Axes]) -> None:
        for ax, (name, colour) in zip(axes, LOOKS, strict=False):
            bare_plane(ax)
            ax.set_xlabel(_("network {name}").format(name=name), color=colour, weight="bold")
            axes[2].plot([], color=colour, label=name)
        axes[2].legend(loc="upper right", ncols=2, columnspacing=1, borderaxespad=0)

    def draw(axes: list[Axes], run: list[Rival]) -> Readout:
        lines, scores = [], []
        for ax, rival, (name, colour) in zip(axes, run, LOOKS, strict=False):
            history = rival.trainer.history
            errors = np.r_[history.initial_error, history.error]
            plots.regions(ax, rival.trainer.net, steps=50)
            plots.points(ax, x, d, size=5.5)
            rival_curve(axes[2], errors, rival.changes, colour)
            if history.stopped:
                words = _("{name}: diverged in epoch {next}. Reset to try again.")
            else:
                words = _("{name}, epoch {epoch}: error {error}, and {share:.0%} right.")
            epoch, share = history.epochs, nn.accuracy(rival.trainer.net(x), d)
            scores.append((epoch, errors[-1], share))
            error = number(errors[-1], 3)
            lines += [
                words.format(name=name, epoch=epoch, next=epoch + 1, error=error, share=share)
            ]
        epochs, last_errors, shares = zip(*scores, strict=True)
        plots.epoch_axes(axes[2], max(epochs), (0, 1), least=200)
        return Readout("\n".join(lines), epochs=epochs, errors=last_errors, accuracies=shares)

    return Lab(
        draw,
        panels=3,
        size=(8.3, 3.0),
        background=background,
        player=Player(start, advance, pace=20, preview=150),
        arrange=lambda view: [
            view.grid([*view.controls[::2], view.toolbar, *view.controls[1::2]], 3),
            view.picture,
            view.readout,
        ],
        eta_a=log_slider(_("A: learning rate η"), 0.001, 10, 0.02),
        mu_a=slider(_("A: momentum μ"), 0, 0.99, 0.0, 0.01),
        eta_b=log_slider(_("B: learning rate η"), 0.001, 10, 0.02),
        mu_b=slider(_("B: momentum μ"), 0, 0.99, 0.9, 0.01),
    )
