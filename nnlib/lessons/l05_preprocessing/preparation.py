"""Lesson 05: switch each step of preprocessing on and off, and train the same network."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

import nnlib as nn
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.labs import Lab, Player, Readout, choice, switch
from nnlib.lessons.l05_preprocessing import pictures
from nnlib.plots import verdict

EPOCHS = 40
GRADES = {
    "cut": ["Fair", "Good", "Very Good", "Premium", "Ideal"],
    "colour": ["J", "I", "H", "G", "F", "E", "D"],
    "clarity": ["I1", "SI2", "SI1", "VS2", "VS1", "VVS2", "VVS1", "IF"],
}


@dataclass
class Run:
    trainer: nn.Trainer
    target: nn.data.Preprocessor
    x_held_out: Array
    misses: list[float] = field(default_factory=list)

    def prices(self) -> Array:
        return self.target.predictions(self.trainer.net(self.x_held_out))


def preparation(seed: int = 0) -> Lab:
    """Learn the price of a diamond from 2,000 stones, and measure it on 1,000 others."""
    table = nn.data.diamonds().drop(columns=["x", "y", "z"]).sample(3000, random_state=0)
    train, held_out = nn.data.split(table, shares=(2 / 3, 1 / 3))
    actual = held_out["price"].to_numpy(float)

    @cache
    def fitted(scale: bool, logs: bool, grades: str) -> nn.data.Preprocessor:
        roles: dict[str, Any] = dict.fromkeys(["carat", "price"], "skewed" if logs else "number")
        for name, levels in GRADES.items():
            roles[name] = {"in order": levels, "a to z": sorted(levels)}.get(grades, grades)
        scaling = "standard" if scale else "none"
        return nn.data.Preprocessor(train, "price", roles, scale=scaling, quiet=True)

    def start(scale_inputs: bool, scale_target: bool, logs: bool, grades: str) -> Run:
        inputs, target = fitted(scale_inputs, logs, grades), fitted(scale_target, logs, grades)
        net = nn.mlp([len(inputs.names), 8, 1], seed=seed)
        x, d = inputs.inputs(train), target.targets(train)
        trainer = nn.Trainer(net, x, d, learning_rate=0.05)
        return measured(Run(trainer, target, inputs.inputs(held_out)))

    def measured(run: Run) -> Run:
        run.misses.append(np.mean(np.abs(run.prices() - actual) / actual))
        return run

    def advance(run: Run) -> bool:
        return run.trainer.epoch() and len(measured(run).misses) <= EPOCHS

    def draw(axes: list[Axes], run: Run) -> Readout:
        prices = run.prices()
        pictures.miss_curve(axes[0], run.misses)
        verdict.predicted_against_actual(axes[1], prices, actual, _("price"), (-2000, 22000))
        words = _("{inputs} inputs. Held-out rows: mean miss {miss:.0%}, RMSE ${rmse:,.0f}.")
        inputs, miss, rmse = run.x_held_out.shape[1], run.misses[-1], nn.rmse(prices, actual)
        results = {"inputs": inputs, "miss": miss, "rmse": rmse}
        return Readout(words.format(**results), **results)

    ways = {
        _("left out"): "left out",
        _("scores, A to Z"): "a to z",
        _("scores, worst to best"): "in order",
        _("dummies"): "nominal",
    }
    return Lab(
        draw,
        panels=2,
        background=lambda axes: pictures.miss_backdrop(axes[0], EPOCHS),
        player=Player(start, advance, auto=True),
        scale_inputs=switch(_("standardise the inputs")),
        scale_target=switch(_("standardise the price")),
        logs=switch(_("logarithms of carat and price")),
        grades=choice(_("the three grades"), ways),
    )
