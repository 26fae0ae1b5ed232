"""The labs of lesson 05, and what the lesson says of them."""

import re

import numpy as np
import pytest

import nnlib as nn
from tests.support.seeds import for_seeds


def gaps(lab, **settings):
    return [float(gap) for gap in re.findall(r"\d\.\d\d", lab.set(**settings).words)]


def test_the_gap_is_that_of_a_tanh_unit():
    age = nn.data.split(nn.data.cars(), shares=(0.75, 0.25))[0]["age"]
    low, high = np.tanh(0.01 * age.quantile([0.05, 0.95]))
    assert gaps(nn.labs.column_scale())[0] == round(high - low, 2)


def test_no_weight_suits_unscaled_columns_but_one_suits_scaled_ones():
    lab = nn.labs.column_scale()
    found = {w: gaps(lab, w=w) for _label, w in lab.controls["w"].options}
    assert max(map(min, found.values())) < 0.2
    assert max(found, key=lambda w: found[w][0]) in (0.015, 0.02, 0.03)
    assert max(found, key=lambda w: found[w][1]) in (0.00001, 0.000015, 0.00002)
    assert min(gaps(lab, w=1.0, scale="0-1") + gaps(lab, scale="standard")) > 0.2


@for_seeds(5)
def test_training_fails_and_recovers_as_the_lesson_says(seed):
    lab = nn.labs.preparation(seed)

    def outcome(**settings):
        inputs, miss, rmse = re.findall(r"\d[\d,]*", lab.set(**settings).words)
        return int(inputs), int(miss), int(rmse.replace(",", ""))

    assert outcome()[1] > 150
    assert outcome(scale_target=True)[1] > 150
    assert outcome(scale_target=False, scale_inputs=True)[1] > 40
    assert 20 <= outcome(scale_target=True)[1] <= 26
    assert 14 <= outcome(logs=True, grades="a to z")[1] <= 17
    dummies, best, unlogged = (
        outcome(grades="nominal"),
        outcome(grades="in order"),
        outcome(logs=False),
    )
    assert (dummies[0], best[0]) == (20, 6)
    assert max(dummies[1], best[1]) < 13
    assert unlogged[1] >= 2 * best[1]
    assert unlogged[2] == pytest.approx(best[2], rel=0.2)
