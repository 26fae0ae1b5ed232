"""The labs of lesson 08, and what the lesson says about them."""

import numpy as np
import pytest

import nnlib as nn
from tests.support.seeds import for_seeds

seeds = for_seeds(3)


def race(seed, **controls):
    """The error of case, mini-batch and batch updating over the last 20 of 100 epochs."""
    lab = nn.labs.updating_race(seed).set(**controls).step(100)
    return [trainer.history.error[-20:].mean() for trainer in lab.run]


def test_the_race_starts_level_and_counts_its_updates():
    lab = nn.labs.updating_race().set(batch_size=20)
    assert len({trainer.net.parameters.tobytes() for trainer in lab.run}) == 1
    assert "case 300, mini-batch 15, batch 3." in lab.step(3).words


@seeds
def test_case_updating_wins_at_a_low_rate_and_fails_at_a_high_one(seed):
    case, mini, batch = race(seed)
    assert case < mini < 0.3 < batch
    case, _mini, batch = race(seed, learning_rate=3)
    assert batch < 0.2 and case > 1


@seeds
def test_summed_gradients_keep_pace_until_the_batch_step_is_too_long(seed):
    assert np.ptp(race(seed, summed=True, learning_rate=0.02)) < 0.03
    case, _mini, batch = race(seed, summed=True, learning_rate=0.2)
    assert case < 0.2 and batch > 1


def test_a_network_of_zeros_stays_there():
    net = nn.mlp([2, 4, 1], hidden="tanh", output="logistic")
    net.parameters[:] = 0
    nn.train(net, *nn.data.circles(100, noise=0.1), learning_rate=1, batch_size=None, epochs=400)
    assert np.abs(net.parameters).max() < 1e-12


@pytest.mark.parametrize(
    ("controls", "reason", "epochs"),
    [
        ({}, "target", range(80, 140)),
        ({"noise": 0.25}, "settled", range(650, 750)),
        ({"noise": 0.25, "batch_size": 10}, "epochs", [800]),
        ({"init": "small"}, "settled", range(1, 11)),
        ({"init": "small", "min_change": -1}, "target", range(350, 450)),
        ({"min_change": -1, "target": -1, "limit": 200}, "epochs", [200]),
    ],
)
def test_which_rule_fires(controls, reason, epochs):
    history = nn.labs.stopping_rules().set(**controls).run.trainer.history
    assert history.stopped == reason and history.epochs in epochs


def test_a_rule_fires_where_its_curve_first_meets_its_line():
    lab = nn.labs.stopping_rules().set(noise=0.25)
    assert lab.run.changes[-1] < 0.003 <= min(lab.run.changes[:-1])
    shares = np.round(lab.set(noise=0.05).run.misclassified, 9)
    assert shares[-1] <= 0.02 < shares[:-1].min()


@seeds
def test_the_plateau_passes_for_the_end(seed):
    lab = nn.labs.stopping_rules(seed).set(init="small")
    assert "barely change" in lab.words and "50% of the training records" in lab.words
