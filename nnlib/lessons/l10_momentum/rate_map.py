"""Lesson 10: the map of learning rate × momentum fills in as 84 networks train at once."""

import numpy as np
from matplotlib.axes import Axes

import nnlib as nn
from nnlib import plots
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.labs import Lab, Player, Readout, notches
from nnlib.plots import style, sweep_map
from nnlib.plots.input_plane import bare_plane
from nnlib.plots.notation import number

# η and 1 / (1 − μ) both go 1, 2, 5, 10, …, so that η / (1 − μ) is nearly level along a diagonal.
RATES = [0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0]
MOMENTA = [0.0, 0.5, 0.8, 0.9, 0.95, 0.98, 0.99]
EPOCHS, GOAL = 150, 0.05


def rate_map(seed: int = 0) -> Lab:
    """Train a network for every cell; choose a cell to see its boundary and its curve."""
    x, d = nn.data.spiral(120, turns=1)
    net = nn.mlp([2, 12, 12, 1], hidden="leaky_relu", output="logistic", seed=seed)

    def start() -> nn.Sweep:
        return nn.Sweep(
            net,
            x,
            d,
            learning_rate=RATES,
            momentum=MOMENTA,
            batch_size=20,
            epochs=EPOCHS,
            seed=seed,
        )

    def background(axes: list[Axes]) -> None:
        sweep_map.frame(axes[0], RATES, MOMENTA)
        bare_plane(axes[1])
        plots.epoch_axes(axes[2], EPOCHS, (0, 1), least=EPOCHS)
        axes[2].set(ylabel=_("error"), yticks=[0, 0.5, 1])

    def draw(axes: list[Axes], run: nn.Sweep, learning_rate: float, momentum: float) -> Readout:
        i, j = RATES.index(learning_rate), MOMENTA.index(momentum)
        errors = sweep_map.errors_from_start(run)
        sweep_map.cells(axes[0], errors[..., -1], run.diverged)
        sweep_map.chosen(axes[0], i, j)
        plots.regions(axes[1], run.network(i, j), steps=50)
        plots.points(axes[1], x, d, size=5)
        plots.curve(axes[2], errors[i, j], 0, color=style.MODEL, linewidth=2)
        whole, cell = _about_the_map(errors, run.diverged), _about_a_cell(errors[i, j])
        return Readout(f"{whole.words}\n{cell.words}", **whole.results, **cell.results)

    def click(panel: int, across: float, up: float) -> dict[str, float] | None:
        if panel != 0:
            return None
        i, j = np.clip(np.round([across, up]), 0, [len(RATES) - 1, len(MOMENTA) - 1]).astype(int)
        return {"learning_rate": RATES[i], "momentum": MOMENTA[j]}

    return Lab(
        draw,
        panels="AAAAABBB;AAAAABBB;AAAAABBB;AAAAABBB;AAAAABBB;AAAAACCC;AAAAACCC",
        size=(8.3, 4.4),
        background=background,
        click=click,
        player=Player(start, lambda run: run.trainer.epoch(), pace=15, preview=EPOCHS),
        learning_rate=notches(_("learning rate η"), RATES, 0.02),
        momentum=notches(_("momentum μ"), MOMENTA, 0.9),
    )


def _about_the_map(errors: Array, diverged: Array) -> Readout:
    words = _("Epoch {epoch}: {good} of {cells} networks are below {goal}, and {lost} diverged.")
    good, lost, epoch = np.sum(errors[..., -1] < GOAL), diverged.sum(), errors.shape[-1] - 1
    words = words.format(epoch=epoch, good=good, cells=diverged.size, goal=GOAL, lost=lost)
    return Readout(words, epoch=epoch, below_goal=good, diverged=lost, goal=GOAL)


def _about_a_cell(errors: Array) -> Readout:
    if np.isnan(errors[-1]):
        words = _("The chosen one diverged in epoch {epoch}; you see its last weights before that.")
        epoch = np.isnan(errors).argmax()
        return Readout(words.format(epoch=epoch), diverged_in=epoch)
    if errors.min() < GOAL:
        words = _("The chosen one has error {error}. It first got below {goal} in epoch {epoch}.")
        needed: float = int((errors < GOAL).argmax())
    else:
        words = _("The chosen one has error {error}, and has not yet been below {goal}.")
        needed = np.inf
    words = words.format(error=number(errors[-1], 3), goal=GOAL, epoch=needed)
    return Readout(words, error=errors[-1], epochs_needed=needed)
