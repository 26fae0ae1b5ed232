"""The labs of lesson 03, and what the lesson says about them."""

from math import inf

import numpy as np
import pytest
from matplotlib.figure import Figure

import nnlib as nn
from tests.support.seeds import for_seeds

TENT = {"c1": -1.5, "c2": 0, "c3": 1.5, "w1": 1, "w2": -2, "w3": 1}
ANSWERS = [
    ("shelf", "relu", {"c1": -1, "c2": 0.5, "w1": 1, "w2": -1, "w3": 0}),
    ("tent", "relu", TENT),
    ("hill", "logistic", {"c1": -0.8, "c2": 0.8, "w1": 1.6, "w2": -1.6, "w3": 0}),
]


@pytest.mark.parametrize(("target", "function", "answer"), ANSWERS)
def test_the_lessons_answers_match_and_the_starting_values_do_not(target, function, answer):
    lab = nn.labs.hidden_sum().set(target=target, function=function)
    assert "Get it under" in lab.words
    assert "That is a match" in lab.set(**answer).words
    assert "Get it under" in lab.set(function="identity").words


def test_the_shares_add_up_to_the_curve():
    shares, total = nn.labs.hidden_sum().set(function="logistic", **TENT).figure().axes
    x, y = total.lines[-1].get_data()
    steps = [w / (1 + np.exp(-4 * (x - c))) for c, w in [(-1.5, 1), (0, -2), (1.5, 1)]]
    np.testing.assert_allclose([line.get_ydata() for line in shares.lines[-3:]], steps)
    np.testing.assert_allclose(y, sum(steps), atol=1e-12)


def outputs(lab):
    return lab.run.net(lab.run.x).ravel()


@for_seeds(10)
def test_tanh_learns_xor_from_every_seed_but_6_and_9(seed):
    y = outputs(nn.labs.bent_plane().set(seed=seed).step(inf))
    if seed in (6, 9):
        assert np.sum(np.abs(y - 0.5) < 0.05) >= 2
    else:
        assert y == pytest.approx([0, 1, 1, 0], abs=0.05)


@for_seeds(10)
def test_the_identity_ends_at_a_half_with_its_records_in_view(seed):
    lab = nn.labs.bent_plane().set(function="identity", seed=seed).step(inf)
    assert "0.50, 0.50, 0.50, 0.50" in lab.words
    hidden = lab.figure().axes[1]
    assert all(hidden.viewLim.contains(*z) for line in hidden.lines for z in line.get_xydata())


def test_the_right_panel_shows_the_hidden_outputs():
    lab = nn.labs.bent_plane().step(50)
    first = lab.run.net.layers[0]
    z = np.tanh(lab.run.x @ first.w + first.b)
    zeros, ones = (line.get_xydata() for line in lab.figure().axes[1].lines)
    np.testing.assert_allclose(np.r_[zeros, ones], z[[0, 3, 1, 2]])


def test_small_first_weights_know_nothing_of_cheese_and_then_learn_it():
    cheese = nn.data.cheese()
    x, d = cheese[["fat", "salt"]], cheese["like"].to_numpy()
    nets = nn.stack(
        [nn.mlp([2, 3, 1], "logistic", "logistic", init="small", seed=seed) for seed in range(5)]
    )
    assert np.abs(nets(x) - 0.5).max() < 0.04
    nn.train(nets, x, d, learning_rate=1, momentum=0.9, epochs=1000)
    assert np.abs(nets(x)[..., 0] - d).max() < 0.05


def test_the_forward_diagram_writes_every_number():
    net = nn.mlp([1, 2, 1], hidden="relu")
    net.parameters = [2, -3, 0.5, 0.25, 4, 5, -1]
    ax = Figure().subplots()
    nn.plots.hidden_layers.forward_numbers(ax, net, [1.0], ["x"])
    weights, biases = {"2.00", "−3.00", "4.00", "5.00"}, {"b = 0.50", "b = 0.25", "b = −1.00"}
    units = {"x", "1", "2.500", "0.000", "9.000"}
    assert {text.get_text() for text in ax.texts} == weights | biases | units


def test_the_still_picture_shows_xor_solved():
    lab = nn.labs.bent_plane()
    assert outputs(lab.step(lab.player.preview)).round().tolist() == [0, 1, 1, 0]
