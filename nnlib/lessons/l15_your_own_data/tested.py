"""How a cut-off, once chosen, does on the test rows."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
import pandas as pd

from nnlib._base.types import Array
from nnlib.lessons.l15_your_own_data.run import Run
from nnlib.metrics import precision, recall
from nnlib.tables.model import Cutoff


class Tested(NamedTuple):
    cutoff: float
    name: Hashable  # of the class to find
    predicted: Array
    scores: dict[str, float]  # the precision and the recall, where they are defined

    @classmethod
    def at(cls, rule: Cutoff, run: Run) -> "Tested":
        plan, prepare = run.study.plan, run.study.prepare
        y, name = run.net(prepare.inputs(plan.test)), prepare.classes[rule.label]
        given = rule.chances(y), (plan.test[plan.target] == name).to_numpy(bool), rule.value
        scores = {
            "precision": precision(*given),
            "recall": recall(*given) if given[1].any() else np.nan,
        }
        predicted = pd.Index(prepare.classes).to_numpy()[rule.labels(y)]
        return cls(rule.value, name, predicted, {k: v for k, v in scores.items() if np.isfinite(v)})
