"""Lesson 09: scrub through a long run, and watch the network learn the rule, then the noise."""

from dataclasses import dataclass, field

import numpy as np
from matplotlib.axes import Axes

import nnlib as nn
from nnlib import plots
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.labs import Lab, Player, Readout, log_slider, notches, slider, switch
from nnlib.lessons.l09_overfitting import pictures
from nnlib.plots.input_plane import bare_plane
from nnlib.plots.notation import number

EPOCHS, VALIDATION_RECORDS = 5000, 300
STOPS = sorted({int(float(f"{epoch:.2g}")) for epoch in np.geomspace(1, EPOCHS, 80)})


@dataclass
class Recording:
    """A run that keeps the weights of every epoch."""

    trainer: nn.Trainer
    states: list[Array] = field(default_factory=list)

    def epoch(self) -> bool:
        going = self.trainer.epoch()
        self.states.append(self.trainer.net.state.copy())
        return going


def overfitting(seed: int = 0) -> Lab:
    """Vary the size, the data, the noise and the decay; look at any epoch of the run."""

    def start(units: int, records: int, noise: float, decay: float) -> Recording:
        net = nn.mlp([2, units, 1], hidden="tanh", output="logistic", seed=seed)
        x, d = nn.data.circles(records, noise, seed=seed)
        held_out = nn.data.circles(VALIDATION_RECORDS, noise, seed=seed + 100)
        trainer = nn.Trainer(
            net, x, d, validation=held_out, l2=decay,
            learning_rate=0.5, momentum=0.9, batch_size=None, epochs=EPOCHS,
        )  # fmt: skip
        return Recording(trainer)

    def background(axes: list[Axes]) -> None:
        bare_plane(axes[0], (-1.45, 1.45))
        pictures.frame(axes[1], EPOCHS)

    def draw(axes: list[Axes], run: Recording, epoch: int, best: bool, held_out: bool) -> Readout:
        trainer, history = run.trainer, run.trainer.history
        assert trainer.validation
        best_epoch = pictures.best_epoch(history)
        epoch = best_epoch if best else min(epoch, history.epochs)
        net = trainer.net.copy(run.states[epoch - 1])
        training, validation = (trainer.x, trainer.d), trainer.validation
        plots.regions(axes[0], net, steps=90)
        x, d = validation if held_out else training
        plots.points(axes[0], x, d, held_out=held_out, size=6.5 if len(x) < 400 else 5)
        pictures.both_errors(axes[1], history)
        pictures.cursor(axes[1], epoch)

        right = [nn.accuracy(net(x), d) for x, d in (training, validation)]
        errors = [history.validation_error[at - 1] for at in (epoch, best_epoch)]
        first = _("Epoch {epoch}: {0:.0%} right in training, and {1:.0%} in validation.")
        second = _("The validation error is {0}. Its lowest is {1}, at epoch {best}.")
        first = first.format(*right, epoch=epoch)
        second = second.format(*map(number, errors), best=best_epoch)
        return Readout(
            f"{first}\n{second}",
            epoch=epoch,
            training_accuracy=right[0],
            validation_accuracy=right[1],
            validation_error=errors[0],
            lowest_error=errors[1],
            best_epoch=best_epoch,
        )

    def click(panel: int, epoch: float, _error: float) -> dict[str, int] | None:
        nearest = min(STOPS, key=lambda stop: abs(stop - epoch))
        return {"epoch": nearest, "best": False} if panel == 1 else None

    return Lab(
        draw,
        panels=(1, 1.3),
        size=(8.3, 3.7),
        background=background,
        click=click,
        player=Player(start, Recording.epoch, auto=True),
        arrange=lambda view: [
            view.grid(view.controls[:4], 4),
            view.grid(view.controls[4:], 3),
            view.picture,
            view.readout,
        ],
        units=notches(_("hidden units"), [1, 2, 3, 4, 6, 8, 16, 32], 32),
        records=notches(_("training records"), [20, 40, 80, 160, 320, 640], 80),
        noise=slider(_("noise"), 0, 0.3, 0.2, 0.05),
        decay=log_slider(_("decay λ"), 0.0001, 0.03, 0.0, zero=True),
        epoch=notches(_("epoch"), STOPS, EPOCHS),
        best=switch(_("jump to the best epoch")),
        held_out=switch(_("show validation records")),
    )
