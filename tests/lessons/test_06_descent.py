"""Lesson 06: its labs against closed forms, the answers that it gives, and its maps."""

import re

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import nnlib as nn
from nnlib.lessons.l06_gradient_descent.descent import Sine
from nnlib.lessons.l06_gradient_descent.one_unit import OneUnit
from nnlib.plots import landscape


def shown(lab, name):
    assert lab.error is None
    return float(re.search(rf"\b{name} = ([^,\s]+)", lab.words)[1].replace("−", "-"))


def steps_needed(lab, **values):
    found = re.search(r"cross: (\d+)", lab.set(**values).words)
    return int(found[1]) if found else np.inf


@pytest.mark.parametrize("rate", [0.01, 0.1, 0.2, 0.37, 0.4, 0.41])
def test_each_step_multiplies_the_gap_by_one_minus_five_eta(rate):
    lab = nn.labs.descent(learning_rate=rate)
    for step in range(1, 5):
        gap = -2 * (1 - 5 * rate) ** step
        found = [shown(lab.step(), "w"), shown(lab, "slope"), shown(lab, "E")]
        assert found == pytest.approx([3 + gap, 5 * gap, 2.5 * gap**2], abs=6e-4)


def test_moving_a_slider_keeps_the_step():
    lab = nn.labs.descent().step(2).set(learning_rate=0.1, start=7)
    assert shown(lab, "w") == 4


def test_the_waves_gradient_is_the_slope_of_its_error():
    x = np.linspace(0.25, 3, 12)
    unit, h = OneUnit(Sine(), x, np.sin(3 * x)), 1e-6
    _places, [gradient] = unit.descend((2, 0.3), 0.1, 0)
    above, below = (unit.error([2 + s, 2], [0.3, 0.3 + s]) for s in (h, -h))
    assert gradient == pytest.approx((above - below) / (2 * h))
    assert unit.error(2) == pytest.approx(np.mean((np.sin(2 * x) - np.sin(3 * x)) ** 2) / 2)


def test_only_starts_between_the_peaks_find_the_global_minimum():
    lab = nn.labs.descent("wave", 0.3, 1.2).step(30)
    assert shown(lab, "w") == pytest.approx(0.1, abs=0.01)
    arriving = [s for s in range(-10, 71) if abs(shown(lab.set(start=s / 10), "w") - 3) < 0.01]
    assert arriving == list(range(17, 45))


def test_the_plateau_stalls_a_large_weight_but_not_a_small_one():
    lab = nn.labs.descent("tanh", 0.5, 3).step(30)
    assert 2.9 < shown(lab, "w") < 3
    assert shown(lab.set(start=1), "E") == 0


def test_a_misspelt_model_is_explained():
    with pytest.raises(ValueError, match="Did you mean 'wave'"):
        nn.labs.descent("waves")


def test_the_map_ends_at_the_least_squares_line():
    lab = nn.labs.descent_map().set(learning_rate=0.4, steps=80)
    assert [shown(lab, name) for name in "wbE"] == pytest.approx([0.94, 1.09, 0.0302], abs=6e-4)


def test_the_maps_target_can_be_beaten_as_the_lesson_says():
    lab = nn.labs.descent_map()
    needed = {rate: steps_needed(lab, learning_rate=rate / 100) for rate in range(30, 50)}
    assert [rate for rate, steps in needed.items() if steps < 30] == list(range(38, 45))
    assert min(needed.values()) == 26
    assert "diverges" not in lab.set(learning_rate=0.47).words
    assert "diverges" in lab.set(learning_rate=0.48).words
    assert steps_needed(lab, learning_rate=0.9, centred=True) == 3


def test_a_click_on_the_map_moves_the_start():
    lab = nn.labs.descent_map().set(steps=0)
    lab.click(0, 2.53, -0.98)
    lab.click(1, 0, 0)
    assert (shown(lab, "w"), shown(lab, "b")) == (2.5, -1)


@pytest.fixture
def bowl():
    ax = Figure().subplots()
    landscape.contours(ax, lambda w1, w2: w1**2 + w2**2, (-2, 2), (-1, 1))
    return ax


def test_a_path_that_overflows_points_out_of_a_picture_that_keeps_still(bowl):
    landscape.path(bowl, [(0, 0), (0, 3), (0, -1e200), (np.inf, np.nan), (1, 1)])
    FigureCanvasAgg(bowl.figure).draw()
    assert (bowl.get_xlim(), bowl.get_ylim()) == ((-2, 2), (-1, 1))
    assert bowl.lines[-1].get_marker() == "v"
    np.testing.assert_allclose(bowl.lines[-1].get_xydata(), [[0, -0.95]])


def test_wrong_shapes_are_explained(bowl):
    with pytest.raises(ValueError, match="a row"):
        landscape.path(bowl, [1, 2, 3])
    with pytest.raises(ValueError, match="np.vectorize"):
        landscape.contours(bowl, lambda w1, w2: np.sum(w1 * w2), (0, 1), (0, 1))
