"""Networks trained side by side behave as they do alone."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nnlib as nn

X, D = nn.data.moons(45)


@pytest.mark.parametrize(
    ("hidden", "settings"),
    [
        ("tanh", {}),
        ("prelu", {"optimizer": "adam", "l2": 0.01}),
        ("maxout", {"loss": "squared_error", "validation": nn.data.moons(9, seed=1)}),
        (nn.PerUnit("relu", "prelu", "tanh"), {"summed": True}),
    ],
)
def test_each_cell_equals_its_single_run(hidden, settings):
    net = nn.mlp([2, 3, 3, 2], hidden, "softmax")
    start = net.parameters.copy()
    rates, momenta = [0.003, 0.01, 0.03], [0.0, 0.8]
    settings = settings | {"batch_size": 10, "epochs": 6, "seed": 2}
    result = nn.sweep(net, X, D, learning_rate=rates, momentum=momenta, **settings)
    assert result.error.shape == (3, 2, 6)
    assert_array_equal(net.parameters, start)
    for i, j in np.ndindex(3, 2):
        alone = net.copy()
        history = nn.train(alone, X, D, learning_rate=rates[i], momentum=momenta[j], **settings)
        assert_allclose(result.error[i, j], history.error, rtol=1e-10)
        assert_allclose(result.validation_error[i, j], history.validation_error, rtol=1e-10)
        assert_allclose(result.network(i, j)(X), alone(X), atol=1e-10)


def test_a_diverging_cell_spoils_no_other():
    net = nn.mlp([2, 4, 1], "identity")
    result = nn.sweep(net, X, D, learning_rate=[0.05, 50], epochs=20)
    assert result.diverged.tolist() == [[False], [True]]
    assert np.isnan(result.error[1, 0, -1]) and np.isfinite(result.network(1, 0)(X)).all()
    alone = nn.train(net.copy(), X, D, learning_rate=0.05, epochs=20)
    assert_allclose(result.error[0, 0], alone.error)

    hopeless = nn.sweep(net, X, D, learning_rate=[1e9, 1e10], epochs=20)
    assert hopeless.error.shape == (2, 1, 20) and np.isnan(hopeless.error).all()


def test_a_stack_compares_seeds():
    nets = [nn.mlp([2, 4, 1], output="logistic", seed=seed) for seed in range(3)]
    together = nn.stack(nets)
    history = nn.train(together, X, D, epochs=5, l2=[0, 0.01, 0.1])
    for i, l2 in enumerate([0, 0.01, 0.1]):
        assert_allclose(history.error[i], nn.train(nets[i], X, D, epochs=5, l2=l2).error)
        assert_allclose(together(X)[i], nets[i](X))
