"""Batch normalization and dropout, in training and in prediction."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nnlib as nn


def records(n, seed=0):
    rng = np.random.default_rng(seed)
    return rng.normal([5, -2, 0], [3, 1, 0.5], (n, 3)), rng.integers(0, 2, n)


def network(seed=0, p=0.0):
    hidden = nn.Dense(3, 8), nn.BatchNorm(8), nn.tanh, nn.Dropout(p)
    return nn.Network(*hidden, nn.Dense(8, 2), nn.softmax, seed=seed)


@pytest.mark.parametrize("shape", [(50, 3), (4, 5, 6, 3)])
def test_training_gives_each_unit_the_mean_beta_and_the_spread_gamma(shape):
    rng, layer = np.random.default_rng(0), nn.BatchNorm(3)
    layer.gamma, layer.beta = [1, 2, 3], [0, -1, 4]
    rows = layer.forward_training(rng.normal(7, 10, shape), rng).reshape(-1, 3)
    assert_allclose(rows.mean(axis=0), [0, -1, 4], atol=1e-12)
    assert_allclose(rows.std(axis=0), [1, 2, 3], rtol=1e-6)


@pytest.mark.parametrize("p", [0, 0.4])
def test_gradients_of_dense_layers(p):
    net = network(p=p)
    net.layers[1].gamma, net.layers[1].beta = np.linspace(-1, 2, 8), np.linspace(1, 0, 8)
    check = nn.gradient_check(net, *records(6))
    assert check and not check.corners.any()


def test_gradients_of_channels():
    maps = nn.Conv2D(1, 3, 2), nn.BatchNorm(3), nn.tanh, nn.Dropout(0.3), nn.Flatten()
    net = nn.Network(*maps, nn.Dense(18, 2), nn.softmax)
    assert nn.gradient_check(net, np.random.default_rng(0).normal(size=(3, 3, 4)), [0, 1, 1])


def test_running_statistics_approach_those_of_the_data_and_escape_weight_decay():
    x, d = records(40)
    net = nn.Network(nn.BatchNorm(3), nn.Dense(3, 2), nn.softmax)
    nn.train(net, x, d, batch_size=None, epochs=200, l2=0.1)
    assert_allclose(net.layers[0].mean, x.mean(axis=0), rtol=1e-6)
    assert_allclose(net.layers[0].variance, x.var(axis=0, ddof=1), rtol=1e-6)


def test_an_answer_does_not_depend_on_its_batch_and_changes_nothing():
    (x, d), net = records(30), network(p=0.5)
    nn.train(net, x, d, epochs=5)
    state, together = net.state.copy(), net(x)
    assert_allclose([net(row)[0] for row in x], together, atol=1e-12)
    nn.backprop(net, x, d)
    assert_array_equal(net.state, state)


def test_a_last_batch_of_one_joins_the_batch_before():
    x, d = records(11)
    by_ten, whole = network(), network()
    nn.train(by_ten, x, d, batch_size=10, epochs=3)
    nn.train(whole, x, d, batch_size=None, epochs=3)
    assert_allclose(by_ten.state, whole.state, atol=1e-12)
    with pytest.raises(ValueError, match="several records"):
        nn.train(network(), x, d, batch_size=1)


def test_early_stopping_restores_the_running_statistics():
    x, d = records(30)
    stopped, short = network(), network()
    history = nn.train(stopped, x, d, batch_size=10, validation=records(30, seed=1), patience=5)
    assert history.stopped == "early"
    nn.train(short, x, d, batch_size=10, epochs=history.best_epoch)
    assert stopped.layers[1].mean.any()
    assert_array_equal(stopped.state, short.state)


def test_a_stack_equals_single_runs():
    x, d = records(33)
    nets = [network(seed, p=0.3) for seed in range(3)]
    stacked = nn.stack(nets)
    errors = nn.train(stacked, x, d, batch_size=8, epochs=4).error
    for i, net in enumerate(nets):
        assert_allclose(nn.train(net, x, d, batch_size=8, epochs=4).error, errors[i])
        assert_allclose(stacked[i].state, net.state, atol=1e-12)


def test_dropout_keeps_the_mean_and_rests_when_predicting():
    layer, z = nn.Dropout(0.2), np.ones((500, 200), np.float32)
    dropped = layer.forward_training(z, np.random.default_rng(0))
    assert dropped.dtype == np.float32 and set(np.unique(dropped)) == {0, 1.25}
    assert dropped.mean() == pytest.approx(1, abs=0.01)
    assert (dropped[0] != dropped[1]).any()
    assert_array_equal(layer(z), z)


def test_mistakes_are_explained():
    with pytest.raises(ValueError, match=r"BatchNorm\(4\)"):
        nn.Network(nn.Dense(2, 4), nn.BatchNorm(2))
    with pytest.raises(ValueError, match=r"BatchNorm\(6\)"):
        nn.BatchNorm(3)(np.ones((4, 6)))
    with pytest.raises(ValueError, match="below 1"):
        nn.Dropout(1)
