"""What the labs of lesson 11 share: a network against logistic regression, on the bank loans."""

from functools import cache

import numpy as np

import nnlib as nn
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.labs import Readout

UPDATES, AT_A_TIME = 3000, 100

Examples = tuple[Array, Array]


@cache
def loan_examples() -> tuple[Examples, Examples]:
    """The lesson's training and validation rows. The labs never see its test rows."""
    table = nn.data.loans().drop(columns=["id", "zip_code"])
    train, validation, _test = nn.data.split(table, stratify="accepted")
    prepare = nn.data.Preprocessor(train, "accepted", {"education": "ordinal"})
    return prepare.examples(train), prepare.examples(validation)


class Contest:
    """Trains for the same number of updates on any number of rows, and counts the mistakes."""

    def __init__(self, train: Examples, validation: Examples, seed: int, l1: float = 0.0) -> None:
        self.train, self.validation = train, validation
        self.linear = _mistakes(nn.data.linear_baseline(*train, "logistic"), validation)
        self.first_layer = nn.Dense(train[0].shape[1], 16)
        self.net = nn.Network(self.first_layer, nn.tanh, nn.Dense(16, 1), nn.logistic, seed=seed)
        self.trainer = nn.Trainer(self.net, *train, momentum=0.9, l1=l1, l2=0.001, seed=seed)
        self.updates: list[int] = []
        self.on_training: list[float] = []
        self.on_validation: list[float] = []

    def advance(self) -> bool:
        """Train a little more. Return False at the end."""
        goal = self.trainer.updates + AT_A_TIME
        self.trainer.settings.learning_rate = 0.1 * (1 - self.trainer.updates / UPDATES)
        while self.trainer.updates < goal and self.trainer.advance(goal - self.trainer.updates):
            pass
        self.updates.append(goal)
        self.on_training.append(_mistakes(self.net, self.train))
        self.on_validation.append(_mistakes(self.net, self.validation))
        return goal < UPDATES

    def readout(self) -> Readout:
        words = _("Wrong on the validation rows: network {network:.1%}, linear model {linear:.1%}.")
        network, linear = self.on_validation[-1], self.linear
        words = words.format(network=network, linear=linear)
        return Readout(words, network_wrong=network, linear_wrong=linear)


def _mistakes(net: nn.Network, examples: Examples) -> float:
    return float(np.mean(nn.classify(net(examples[0])) != examples[1]))
