"""The linear model at its best: the validation rows choose its decay, and its logarithms."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from nnlib.data.baselines import linear_baseline, linear_decay
from nnlib.data.preprocessing import Preprocessor
from nnlib.metrics import rmse
from nnlib.network import Network
from nnlib.tables.study.plan import Plan
from nnlib.tables.study.study import Study

MOST_TRIED = 2000  # rows on which the logarithms are chosen


class Rival(NamedTuple):
    plain: dict[str, str]  # the roles that differ from the network's
    prepare: Preprocessor
    l2: float
    net: Network


def fit(study: Study) -> Rival:
    """A logarithm that helps the network may bend what was straight, so each way is tried."""
    plan, target = study.plan, study.plan.target
    bent = {
        name: "number" for name, role in plan.roles.items() if role in ("skewed", "long-tailed")
    }
    ways = [{}, {k: v for k, v in bent.items() if k == target}]
    ways += [{k: v for k, v in bent.items() if k != target}, bent]
    ways = [way for i, way in enumerate(ways) if way not in ways[:i]]
    few = [rows[:: -(-len(rows) // MOST_TRIED)] for rows in (plan.train, study.validation)]
    plain = min(ways, key=lambda way: _error(plan, way, *few)) if bent else {}
    if plain:
        return _fit(plan, plain, plan.train, study.validation)
    output = study.prepare.output
    l2 = linear_decay(study.x, study.d, output, (study.x_val, study.d_val))
    return Rival({}, study.prepare, l2, linear_baseline(study.x, study.d, output, l2))


def _fit(plan: Plan, plain: dict[str, str], train: pd.DataFrame, validation: pd.DataFrame) -> Rival:
    prepare = Preprocessor(train, plan.target, plan.roles | plain, **plan.options, quiet=True)
    x, d = prepare.examples(train)
    l2 = linear_decay(x, d, prepare.output, prepare.examples(validation))
    return Rival(plain, prepare, l2, linear_baseline(x, d, prepare.output, l2))


def _error(plan: Plan, plain: dict[str, str], train: pd.DataFrame, rows: pd.DataFrame) -> float:
    if plan.task == "classes":
        rows = rows[rows[plan.target].isin(train[plan.target])]
    try:
        _plain, prepare, _l2, net = _fit(plan, plain, train, rows)
        y = net(prepare.inputs(rows))
        if prepare.classes:
            return rmse(y, np.eye(len(prepare.classes))[prepare.targets(rows), -y.shape[1] :])
        with np.errstate(over="ignore"):
            return rmse(prepare.predictions(y), rows[plan.target].to_numpy(float))
    except ValueError:  # too large to scale, or to turn back
        return np.inf
