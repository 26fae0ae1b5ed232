"""A table whose names and values are also HTML, mathtext and spreadsheet formulas."""

import numpy as np
import pandas as pd

TARGET, TOWN, AREA = '=가격 $\\x$ "<b>"', "<b>지역</b>", "it's $a_$ {0}"


def awkward(n=300):
    rng = np.random.default_rng(0)
    town, area = rng.choice(["서울", "=1+1", "$\\y$", "<b>'\""], n), rng.normal(0, 1, n).round(3)
    price = (area**2 - 2 * (town == "서울") + rng.normal(0, 0.1, n)).round(3)
    return pd.DataFrame({TOWN: town, AREA: area, TARGET: price})
