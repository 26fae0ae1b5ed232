"""The labs of lesson 10, and what the lesson says about them."""

import numpy as np
import pytest
from matplotlib.figure import Figure

import nnlib as nn
from nnlib.lessons.l10_momentum import rate_map, ravine, rolling_ball
from nnlib.lessons.l10_momentum.descending import descend
from nnlib.plots import sweep_map
from tests.support.seeds import for_seeds

seeds = for_seeds(3)


def test_a_descent_follows_the_closed_form():
    """On a bowl of curvature c, each step multiplies (w, v) by one fixed matrix."""
    c, eta, mu = 50, 0.03, 0.8
    matrix = np.array([[1 - eta * c, mu], [-eta * c, mu]])
    expected = [1.5 * np.linalg.matrix_power(matrix, t)[0, 0] for t in range(21)]
    assert descend(lambda w: c * w, [1.5], eta, mu, 20)[:, 0] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("eta", "mu", "words"),
    [
        (0.039, 0, "in 106 steps. Can you"),
        (0.04, 0, "for ever"),
        (0.041, 0, "Diverged"),
        (0.05, 0.24, "Diverged"),
        (0.05, 0.25, "for ever"),
        (0.05, 0.3, "At the bottom"),
        (0.05, 0.65, "in 21 steps: you have beaten 25"),
        (0.061, 0.59, "in 19 steps: you have beaten 25"),
        (0.05, 0.99, "not settled"),
    ],
)
def test_the_verdict_on_the_ravine(eta, mu, words):
    assert words in nn.labs.ravine().set(learning_rate=eta, momentum=mu).words


def test_the_records_on_the_ravine_cannot_be_beaten():
    eta, mu = np.meshgrid(np.arange(1, 81) / 1000, np.arange(100) / 100)
    start = np.broadcast_to(ravine.START, (*eta.shape, 2))
    paths = descend(lambda w: ravine.CURVATURE * w, start, eta[..., None], mu[..., None], 150)
    outside = ravine.error(paths[..., 0], paths[..., 1]) >= ravine.GOAL
    steps = len(outside) - outside[::-1].argmax(axis=0)
    assert (steps.min(), steps[0].min()) == (19, 106)


def test_the_hillside_has_the_slope_and_the_landmarks_that_it_claims():
    w, error, slope = np.linspace(-7, 7, 50), rolling_ball.error, rolling_ball.slope
    assert slope(w) == pytest.approx((error(w + 1e-6) - error(w - 1e-6)) / 2e-6, abs=1e-6)
    assert slope(rolling_ball.DIP - 0.1) < 0 < slope(rolling_ball.DIP + 0.1)
    assert slope(rolling_ball.RIDGE - 0.1) > 0 > slope(rolling_ball.RIDGE + 0.1)
    assert error(0.0) < error(rolling_ball.DIP) - 1


@pytest.mark.parametrize(
    ("mu", "words"), [(0.75, "dip"), (0.76, "valley"), (0.97, "valley"), (0.98, "on the move")]
)
def test_where_the_ball_ends(mu, words):
    assert words in nn.labs.rolling_ball().set(momentum=mu).words


def errors(lab):
    return [rival.trainer.history.error for rival in lab.run]


def test_equal_settings_give_equal_runs_until_one_is_changed():
    lab = nn.labs.side_by_side().set(mu_a=0.9).step(10).set(eta_b=0.1).step(5)
    a, b = errors(lab)
    assert np.array_equal(a[:10], b[:10]) and (a[10:] != b[10:]).all()
    assert [rival.changes for rival in lab.run] == [[], [10]]


@seeds
def test_ten_times_the_rate_matches_a_momentum_of_nine_tenths(seed):
    lab = nn.labs.side_by_side(seed).step(150)
    a, b = errors(lab)
    assert a[-1] > 0.4 and b[-1] < 0.1
    lab.set(eta_a=0.2).reset()
    a, b = errors(lab.step(80))
    assert np.median(np.abs(a - b)) < 0.1
    a, b = errors(lab.set(mu_a=0.9, eta_b=2).step(70))
    assert a[-1] < 0.05
    assert lab.run[1].trainer.history.stopped or b[-20:].mean() > 0.4


def test_one_network_goes_on_when_the_other_diverges():
    lab = nn.labs.side_by_side().set(eta_a=10, mu_a=0.99).step(30)
    assert "A: diverged" in lab.words and "B, epoch 30" in lab.words


@seeds
def test_the_band_on_the_map_follows_the_effective_rate(seed):
    run = nn.labs.rate_map(seed).step(rate_map.EPOCHS).run
    effective = run.learning_rate[:, None] / (1 - run.momentum)
    last = run.error[..., -1]
    assert (last[(effective > 0.45) & (effective < 1.1)] < 0.05).mean() > 0.8
    assert (last[effective < 0.03] > 0.3).all()
    assert not (last[effective > 15] < 0.3).any()
    assert run.diverged[-1, -1] and not run.diverged[effective < 3].any()


def test_a_cell_of_the_map_is_its_own_run_and_the_target_needs_momentum():
    lab = nn.labs.rate_map().step(40)
    net = nn.mlp([2, 12, 12, 1], hidden="leaky_relu", output="logistic")
    x, d = nn.data.spiral(120, turns=1)
    alone = nn.train(net, x, d, learning_rate=0.2, momentum=0.9, batch_size=20, epochs=40)
    first = (alone.error < 0.05).argmax() + 1
    assert first < 25
    assert f"below 0.05 in epoch {first}." in lab.set(learning_rate=0.2, momentum=0.9).words
    assert not (lab.run.error[:, 0, :30] < 0.05).any()
    assert "chosen one diverged" in lab.set(learning_rate=10, momentum=0.99).words


@pytest.mark.parametrize(
    ("place", "cell"),
    [
        ((0, 6.4, 3.6), (0.2, 0.95)),
        ((0, -0.5, -0.5), (0.002, 0)),
        ((0, 11.5, 6.5), (10, 0.99)),
        ((1, 0.2, 0.2), (0.02, 0.9)),
    ],
)
def test_a_click_on_the_map_chooses_a_cell_and_keeps_the_run(place, cell):
    lab = nn.labs.rate_map().step(2)
    lab.click(*place)
    assert (lab.controls["learning_rate"].value, lab.controls["momentum"].value) == cell
    assert lab.words.startswith("Epoch 2:")


def test_a_sweep_is_drawn_with_rates_across_and_momenta_up():
    x, d = nn.data.wave()
    result = nn.sweep(nn.mlp([1, 1]), x, d, learning_rate=[0.01, 0.1, 50], momentum=[0, 0.5])
    sweep_map.sweep_map(ax := Figure().subplots(), result)
    assert ax.collections[0].get_array()[1, 0] == result.error[0, 1, -1]
    assert ax.lines[0].get_xydata().tolist() == [[2, 0], [2, 1]]
