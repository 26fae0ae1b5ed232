"""A plan put to work: the examples, and the way to train on them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from nnlib._base.language import _
from nnlib.data.preprocessing import Preprocessor
from nnlib.network import Network, mlp
from nnlib.optimizers import falling_rate
from nnlib.runs.stacks import stack
from nnlib.runs.trainer import Trainer
from nnlib.tables.study.plan import Plan
from nnlib.tables.study.task import known

MOST_INPUTS = 2000
MOST_NUMBERS = 100_000_000  # rows × inputs
# For at least so many rows, the multiples of the usual decay to try.
DECAY_FACTORS: dict[int, list[float]] = {
    100_000: [1],
    20_000: [1, 0.1],
    5000: [10, 1, 0.03],
    0: [10, 1, 0.1, 0.003],
}
FEW_ROWS = 10  # in a class that is too rare to learn


@dataclass(frozen=True)
class Recipe:
    """The settings that a student chooses. Those that follow from the table are the `Study`'s."""

    units: int = 32
    layers: int = 1
    rate: float = 0.01
    momentum: float = 0.9


def best_network(trainer: Trainer) -> Network:
    """Return a copy of the network whose decay has done best on the validation rows."""
    return trainer.net[trainer.history.best_network or 0]


class Study:
    """The prepared rows of a plan. The test rows play no part in training."""

    def __init__(self, plan: Plan) -> None:
        self.plan, target = plan, plan.target
        self.prepare = Preprocessor(plan.train, target, plan.roles, **plan.options, quiet=True)
        self._check_size()
        self.validation = plan.validation
        if plan.task == "classes":  # a class that first appears later has no output to measure
            self.validation = plan.validation[plan.validation[target].isin(plan.train[target])]
            if self.validation.empty:
                raise ValueError(
                    _("The later rows hold only classes that the earlier lack. Split at random.")
                )
        self.x, self.d = self.prepare.examples(plan.train)
        self.x_val, self.d_val = self.prepare.examples(self.validation)
        parts = plan.train, self.validation, plan.test
        self.filled = sum(
            int((~known(rows[name])).sum()) for rows in parts for name in self.prepare.columns
        )
        self.dropped = plan.dropped + len(plan.validation) - len(self.validation)

    def sizes(self, recipe: Recipe) -> list[int]:
        return [self.x.shape[1], *[recipe.units] * recipe.layers, self.prepare.outputs]

    def settings(self, recipe: Recipe) -> tuple[int, dict[str, Any]]:
        """Return the epoch at which the rate has halved, and the other settings of `train`.

        More rows allow larger batches, and need fewer epochs and less decay. Each decay in "l2"
        gets a network of its own.
        """
        n = len(self.x)
        width = self.x.shape[1] + 2 * self.prepare.outputs
        most = np.clip(60_000 // n, 400, 1000) if n < 2000 else min(200, 10_000 // width)
        epochs = int(max(25, min(5_000_000 // n, most)))
        factors = next(each for fewest, each in DECAY_FACTORS.items() if n >= fewest)
        return max(2, epochs // 20), {
            "optimizer": "adam",
            "momentum": recipe.momentum,
            "batch_size": 32 if n < 2000 else 64 if n < 5000 else 128 if n < 100_000 else 256,
            "l2": [float(f"{factor * min(2 / n, 0.01):.1g}") for factor in factors],
            "epochs": epochs,
            "patience": max(5, epochs // 10),
        }

    def trainer(self, recipe: Recipe) -> Trainer:
        """Return a stack of new networks, one for each decay, ready to train."""
        halved, settings = self.settings(recipe)
        nets = stack([mlp(self.sizes(recipe), "tanh", self.prepare.output)] * len(settings["l2"]))
        rate, validation = falling_rate(recipe.rate, halved), (self.x_val, self.d_val)
        return Trainer(nets, self.x, self.d, learning_rate=rate, validation=validation, **settings)

    def rare_classes(self) -> list[Any]:
        counts = np.bincount(self.d) if self.prepare.classes else np.zeros(0)
        return [name for name, n in zip(self.prepare.classes, counts, strict=True) if n < FEW_ROWS]

    def _check_size(self) -> None:
        plan, inputs = self.plan, len(self.prepare.names)
        rows = len(plan.train) + len(plan.validation) + len(plan.test)
        if inputs > (most := min(MOST_INPUTS, MOST_NUMBERS // rows)):
            groups = self.prepare.groups
            raise ValueError(
                _(
                    "These columns become {inputs:,} inputs, and the limit for {rows:,} rows is "
                    "{most:,}. Leave some out, such as {name!r}."
                ).format(
                    inputs=inputs,
                    rows=rows,
                    most=most,
                    name=max(groups, key=lambda name: len(groups[name])),
                )
            )
