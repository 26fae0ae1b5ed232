"""Lesson 12: does a deep network learn, and which of its layers move?"""

import numpy as np
from matplotlib.axes import Axes

import nnlib as nn
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.labs import Lab, Player, Readout
from nnlib.lessons.l12_deep_learning import pictures
from nnlib.lessons.l12_deep_learning.depth import PIXELS, deep_network, design_controls
from nnlib.plots import style

TRAINING, VALIDATION = 5000, 300  # records
UPDATES, AT_A_TIME = 400, 10
MOVES = (1e-8, 1e1)


class Run:
    """A trainer, with its first weights and its validation accuracy so far."""

    def __init__(self, trainer: nn.Trainer) -> None:
        self.trainer, self.first = trainer, trainer.net.copy()
        self.accuracies: list[float] = []

    def moves(self) -> Array:
        """Return how far each hidden layer's weights have moved, as a share of their size."""
        now, first = (
            [layer.w.astype(float) for layer in net.layers[:-2] if isinstance(layer, nn.Dense)]
            for net in (self.trainer.net, self.first)
        )
        return np.array([(w - w0).std() / w0.std() for w, w0 in zip(now, first, strict=True)])


def deep_training(seed: int = 0) -> Lab:
    """Train the networks of the `depth` lab on digits, afresh after every change."""
    images, labels = nn.data.digits("train")
    x, d = images[:TRAINING].reshape(-1, PIXELS).copy(), labels[:TRAINING]
    xv, dv = images[-VALIDATION:].reshape(-1, PIXELS).copy(), labels[-VALIDATION:]

    def score(run: Run) -> None:
        run.accuracies.append(float(np.mean(run.trainer.net(xv).argmax(axis=1) == dv)))

    def start(layers: int, f: str, scale: float, normalize: bool) -> Run:
        net = deep_network(layers, f, scale, normalize, seed, np.float32)
        run = Run(nn.Trainer(net, x, d, learning_rate=0.01, momentum=0.9, batch_size=50, seed=seed))
        score(run)
        return run

    def advance(run: Run) -> bool:
        going = run.trainer.advance(AT_A_TIME)
        if not np.isfinite(run.trainer.net.state).all():
            going = run.trainer.epoch()  # whose end notices that, and restores sound weights
        if going:
            with np.errstate(all="ignore"):
                score(run)
        return going and run.trainer.updates < UPDATES

    def background(axes: list[Axes]) -> None:
        axes[0].set(xlim=(0, UPDATES), ylim=(0, 1), xlabel=_("updates"))
        axes[0].set_title(_("validation accuracy"))
        axes[0].axhline(0.1, color=style.MUTED, linestyle=":", linewidth=1.2)
        axes[0].text(UPDATES, 0.02, _("guessing"), ha="right", color=style.MUTED)
        pictures.layer_axes(axes[1], _("change in the weights ÷ their size"), MOVES)

    def draw(axes: list[Axes], run: Run) -> Readout:
        updates = AT_A_TIME * np.arange(len(run.accuracies))
        axes[0].plot(updates, run.accuracies, color=style.VALIDATION)
        if run.trainer.history.stopped:
            return Readout(_("Diverged: the gradients exploded, and the error grew without bound."))
        pictures.by_layer(axes[1], run.moves(), style.GRADIENT, MOVES)
        words = _("After {updates} updates, {share:.0%} of the validation digits are read right.")
        done, share = updates[-1], run.accuracies[-1]
        return Readout(words.format(updates=done, share=share), updates=done, accuracy=share)

    player = Player(start, advance, auto=True)
    return Lab(draw, panels=2, background=background, player=player, columns=4, **design_controls())
