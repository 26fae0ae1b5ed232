"""An awkward table, and a verdict without the lab."""

import numpy as np
import pandas as pd

import nnlib as nn
from nnlib.tables.study.study import Recipe, Study
from nnlib.tables.study.verdict import Verdict

TARGET, TOWN, AREA = '=가격 $\\x$ "<b>"', "<b>지역</b>", "it's $a_$ {0}"


def awkward(n=300):
    """Its names and values are also HTML, mathtext and spreadsheet formulas."""
    rng = np.random.default_rng(0)
    town, area = rng.choice(["서울", "=1+1", "$\\y$", "<b>'\""], n), rng.normal(0, 1, n).round(3)
    price = (area**2 - 2 * (town == "서울") + rng.normal(0, 0.1, n)).round(3)
    return pd.DataFrame({TOWN: town, AREA: area, TARGET: price})


def judged(table, target="t", **choices):
    study = Study(nn.data.propose(table, target, **choices))
    trainer = study.trainer(Recipe())
    trainer.run(progress=False)
    return Verdict(study, trainer)
