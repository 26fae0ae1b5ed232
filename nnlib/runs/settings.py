"""The settings of a training run, checked whenever one is given or changed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from nnlib._base import checks, score_checks
from nnlib._base.language import _
from nnlib._base.types import Array, Shape
from nnlib.network import Network
from nnlib.optimizers import OPTIMIZERS, Schedule


class Situation(NamedTuple):
    """What decides which settings make sense in a run."""

    stacked: bool
    validated: bool
    normalizes: bool
    d: Array


@dataclass
class Settings:
    """See `train` for what each one means."""

    _situation: Situation = field(repr=False, compare=False)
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
        if name != "_situation":
            check = checks.named(name, CHECKS, _("a training setting"))
            if value is not None or name in ("optimizer", "l1", "l2"):
                check(value, name)
                if problem := self._conflict(name, value):
                    raise ValueError(problem)
        super().__setattr__(name, value)

    @classmethod
    def given(cls, situation: Situation, chosen: dict[str, Any]) -> "Settings":
        """Return the settings that were passed to `train`, having checked their names."""
        for name in chosen.keys() - CHECKS:
            known = [*CHECKS, "loss", "validation", "seed"]
            raise TypeError(checks.unknown_name(name, known, _("a training setting")))
        return cls(situation, **chosen)

    def _conflict(self, name: str, value: Any) -> str | None:
        stacked, validated, normalizes, d = self._situation
        if stacked and name in ("min_change", "target_misclassification"):
            return _("Networks trained side by side all stop together. Use epochs or patience.")
        if name == "patience" and not validated:
            return _("patience watches the validation error. Add validation=(x_val, d_val).")
        if name == "batch_size" and value == 1 and normalizes:
            return _("BatchNorm needs several records to take a mean. Try batch_size=32.")
        if name == "target_misclassification" and not score_checks.are_classes(d):
            return _(
                "target_misclassification needs targets that are classes, but d holds "
                "quantities. Stop by min_change, patience or epochs instead."
            )
        return None

    def amounts(self, net: Network, epoch: int) -> tuple[Array, ...]:
        """Return η, μ, l1 and l2 for an epoch: each a number, or a column for a stack."""
        usual = OPTIMIZERS[self.optimizer]
        rate = usual.usual_rate if self.learning_rate is None else self.learning_rate
        if callable(rate):
            rate = checks.amount(rate(epoch), "learning_rate", 0.1)
        momentum = usual.usual_momentum if self.momentum is None else self.momentum
        values: Any = rate, momentum, self.l1, self.l2
        try:
            return _as_arrays(net.dtype, net.stack, *values)
        except TypeError:  # a list cannot be remembered
            return _as_arrays.__wrapped__(net.dtype, net.stack, *values)


@lru_cache(maxsize=8)
def _as_arrays(dtype: DTypeLike, stack: Shape, *values: Any) -> tuple[Array, ...]:
    amounts = [np.array(value, dtype) for value in values]
    if any(amount.ndim and amount.shape != stack for amount in amounts):
        raise ValueError(
            _(
                "A list of settings needs a stack with one network for each value. "
                "Give a single number, or compare values with nn.sweep."
            )
        )
    return tuple(amount[:, None] if amount.ndim else amount for amount in amounts)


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
