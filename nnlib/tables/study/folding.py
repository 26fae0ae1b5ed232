"""The contest by cross-validation. Each fold repeats the settings that validation chose."""

from typing import Any

import numpy as np

from nnlib._base.types import Array
from nnlib.data.baselines import constant_baseline, linear_baseline
from nnlib.data.cross_validation import CrossValidation, cross_validate
from nnlib.data.preprocessing import Preprocessor
from nnlib.layers import Dense
from nnlib.network import Network, mlp
from nnlib.runs.trainer import Trainer
from nnlib.tables.study.contest import Contest
from nnlib.tables.study.plan import Plan
from nnlib.tables.study.rival import Rival


def contest(plan: Plan, trainer: Trainer, rival: Rival, common: int | None) -> Contest | None:
    """Return None if some fold cannot be fitted, as when its early rows have a single class."""
    history, layers = trainer.history, trainer.net.layers
    settings = {
        "units": [layer.units for layer in layers if isinstance(layer, Dense)][:-1],
        "l2": np.ravel(trainer.settings.l2)[history.best_network or 0],
        "epochs": history.best_epoch or 1,
    }
    for name in "learning_rate", "optimizer", "momentum", "batch_size":
        settings[name] = getattr(trainer.settings, name)

    def network(
        x: Array, d: Array, output: str, prepare: Preprocessor, units: list[int], **steps: Any
    ) -> Network:
        """Train as `cross_validate` would, but print no advice."""
        net = mlp([x.shape[1], *units, prepare.outputs], "tanh", output, seed=plan.seed)
        Trainer(net, x, d, seed=plan.seed, **steps).run(progress=False)
        return net

    as_it_stands = {plan.target: "number"} if plan.task == "quantity" else {}
    try:
        constant = _folded(plan, constant_baseline, as_it_stands)
        theirs = linear(plan, rival, rival.l2)
        ours = _folded(plan, network, {}, **settings)
    except ValueError:
        return None
    if common is not None:
        common = ours.classes.index(rival.prepare.classes[common])
    y = {"constant": constant.y, "linear": theirs, "network": ours.y}
    groups = None if plan.groups is None else plan.groups[ours.rows]
    return Contest(y, ours.d, groups, plan.time is not False, common)


def linear(plan: Plan, rival: Rival, l2: float) -> Array:
    return _folded(plan, linear_baseline, rival.plain, l2=l2).y


def _folded(plan: Plan, fit: Any, roles: dict[str, str], **settings: Any) -> CrossValidation:
    return cross_validate(
        plan.rows, plan.target, fit, roles=plan.roles | roles, **plan.options,
        groups=plan.groups, in_time=plan.time is not False, seed=plan.seed, **settings,
    )  # fmt: skip
