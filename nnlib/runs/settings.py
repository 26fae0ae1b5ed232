"""The settings of a training run, checked whenever one is given or changed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from nnlib._base import checks
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.network import Network
from nnlib.normalization import BatchNorm
from nnlib.optimizers import OPTIMIZERS, Schedule
from nnlib.runs.stacks import layers_of_first


@dataclass(kw_only=True)
class Settings:
    """See `train` for what each one means."""

    learning_rate: "float | list[float] | Schedule | None" = None
    momentum: float | list[float] | None = None
    optimizer: str = "sgd"
    batch_size: int | None = 32
    summed: bool = False
    shuffle: bool = True
    l1: float | list[float] = 0.0
    l2: float | list[float] = 0.0
    epochs: int | None = None
    min_change: float | None = None
    target_misclassification: float | None = None
    patience: int | None = None

    def __setattr__(self, name: str, value: Any) -> None:
        check = checks.named(name, CHECKS, _("a training setting"))
        if value is not None or name in ("optimizer", "l1", "l2"):
            check(value, name)
        super().__setattr__(name, value)

    @classmethod
    def given(cls, net: Network, validation: Any, chosen: dict[str, Any]) -> "Settings":
        """Return the chosen settings, having checked that they suit the network and each other."""
        settings = cls()
        for name, value in chosen.items():
            if name not in CHECKS:
                known = [*CHECKS, "loss", "validation", "seed"]
                raise TypeError(checks.unknown_name(name, known, _("a training setting")))
            setattr(settings, name, value)
        if problem := settings._conflict(net, validation):
            raise ValueError(problem)
        return settings

    def _conflict(self, net: Network, validation: Any) -> str | None:
        if not isinstance(net, Network):
            return _("The first argument must be a network, made by nn.mlp or nn.Network.")
        if not net.parameters.size:
            return _("This network has nothing to learn. Add a Dense layer.")
        if validation is not None and not (
            isinstance(validation, tuple | list) and len(validation) == 2
        ):
            return _("validation must be a pair, as in validation=(x_val, d_val).")
        if self.patience and validation is None:
            return _("patience watches the validation error. Add validation=(x_val, d_val).")
        if self.batch_size == 1 and any(
            isinstance(layer, BatchNorm) for layer in layers_of_first(net)
        ):
            return _("BatchNorm needs several records to take a mean. Try batch_size=32.")
        rules = (self.min_change, self.target_misclassification, self.patience)
        if net.stack and any(rule is not None for rule in rules):
            return _("Networks trained side by side all stop together. Use only epochs.")
        return None

    def amounts(self, net: Network, epoch: int) -> list[Array]:
        """Return η, μ, l1 and l2 for an epoch: each a number, or a column for a stack."""
        usual = OPTIMIZERS[self.optimizer]
        rate = usual.usual_rate if self.learning_rate is None else self.learning_rate
        if callable(rate):
            rate = checks.amount(rate(epoch), "learning_rate", 0.1)
        momentum = usual.usual_momentum if self.momentum is None else self.momentum
        amounts = [np.array(value, net.dtype) for value in (rate, momentum, self.l1, self.l2)]
        if any(amount.ndim and amount.shape != net.stack for amount in amounts):
            raise ValueError(
                _(
                    "A list of settings needs a stack with one network for each value. "
                    "Give a single number, or compare values with nn.sweep."
                )
            )
        return [amount[:, None] if amount.ndim else amount for amount in amounts]


def _each(value: Any, name: str, example: float, below: float = np.inf) -> None:
    """Check one number, a list with one for each network of a stack, or a falling rate."""
    if not (name == "learning_rate" and callable(value)):
        for number in value if np.ndim(value) == 1 else [value]:
            checks.amount(number, name, example, below)


def _yes_or_no(value: Any, name: str) -> None:
    if not isinstance(value, bool | np.bool_):
        raise ValueError(_("{name} must be True or False, not {!r}.").format(value, name=name))


CHECKS: dict[str, Callable[[Any, str], object]] = {
    "learning_rate": partial(_each, example=0.1),
    "momentum": partial(_each, example=0.9, below=1),
    "optimizer": lambda value, name: checks.named(value, OPTIMIZERS, _("an optimizer")),
    "batch_size": checks.count,
    "summed": _yes_or_no,
    "shuffle": _yes_or_no,
    "l1": partial(_each, example=0.001),
    "l2": partial(_each, example=0.001),
    "epochs": checks.count,
    "min_change": partial(checks.amount, example=0.0001),
    "target_misclassification": partial(checks.amount, example=0.05, below=1),
    "patience": checks.count,
}
