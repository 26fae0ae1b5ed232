"""Derivatives against numerical ones, and exactness at extreme sums."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import nnlib as nn
from nnlib.activations import ACTIVATIONS
from nnlib.losses import LOSSES

ONE_TO_ONE = [name for name in ACTIVATIONS if name not in ("softmax", "maxout")]


def numerical(function, w, h=1e-6):
    gradient = np.zeros_like(w)
    for i in np.ndindex(w.shape):
        saved = w[i]
        w[i] = saved + h
        up = function()
        w[i] = saved - h
        gradient[i] = (up - function()) / (2 * h)
        w[i] = saved
    return gradient


@pytest.mark.parametrize("f", [*ONE_TO_ONE, nn.Linear(-2), nn.Exponential(0.3), nn.LeakyReLU(0.2)])
def test_derivative_of_each_activation(f):
    f, u = nn.activation(f), np.linspace(-3, 3, 12)
    assert_allclose(f.derivative(u), (f(u + 1e-6) - f(u - 1e-6)) / 2e-6, atol=1e-7)
    assert f(2) == f([2])[0] and f.derivative(-2) == f.derivative([-2])[0]
    assert f(u.astype(np.float32)).dtype == np.float32


def test_values_of_the_activations():
    u = np.array([-2.0, 0.0, 3.0])
    assert_allclose(nn.step(u), [0, 0, 1])
    assert_allclose(nn.logistic(u), 1 / (1 + np.exp(-u)))
    assert_allclose(nn.leaky_relu(u), [-0.02, 0, 3])
    assert_allclose(nn.PReLU()(u), [-0.5, 0, 3])
    assert_allclose(nn.maxout([1, 4, 3, 2]), [4, 3])
    assert_allclose(nn.maxout.derivative([1, 4, 3, 3]), [0, 1, 1, 0])
    assert_allclose(nn.PerUnit("relu", nn.tanh, nn.Linear(2))(u), [0, 0, 6])


def test_softmax_derivative_is_its_jacobian():
    u = np.array([0.3, -1.0, 2.0])
    rows = [numerical(lambda k=k: nn.softmax(u)[k], u) for k in range(3)]
    assert_allclose(nn.softmax.derivative(u), rows, atol=1e-9)


@given(
    sizes=st.lists(st.integers(2, 4), min_size=2, max_size=5),
    names=st.lists(st.sampled_from(sorted(ACTIVATIONS)), min_size=4, max_size=4),
    records=st.integers(1, 4),
    seed=st.integers(0, 1000),
)
def test_random_networks(sizes, names, records, seed):
    rng = np.random.default_rng(seed)
    net = nn.mlp(sizes, names[: len(sizes) - 2], names[-1])
    net.parameters = rng.uniform(-0.4, 0.4, net.parameters.size)
    x, d = rng.normal(size=(records, sizes[0])), rng.normal(size=(records, sizes[-1]))
    expected = numerical(lambda: nn.squared_error(net(x), d), net.parameters)
    assert_allclose(nn.backprop(net, x, d, "squared_error").gradient, expected, 1e-5, 1e-6)
    assert nn.gradient_check(net, x, d, "squared_error")


@pytest.mark.parametrize("loss", LOSSES.values(), ids=LOSSES)
@pytest.mark.parametrize("output", ACTIVATIONS)
def test_any_output_with_any_error(output, loss):
    rng = np.random.default_rng(1)
    net = nn.mlp([2, 3, 3], output=output, init="small")
    net.layers[2].b += -0.5 if output == "exponential" else 0.5  # outputs between 0 and 1
    x, d = rng.normal(size=(4, 2)), nn.one_hot([0, 2, 1, 2])
    trace = nn.backprop(net, x, d, loss)
    assert trace.error == pytest.approx(loss(net(x), d))
    assert_allclose(trace.gradient, numerical(lambda: loss(net(x), d), net.parameters), atol=1e-7)


def test_each_unit_may_have_its_own_activation_and_prelu_learns():
    mixed = nn.PerUnit("tanh", nn.PReLU(0.1), "prelu")
    net = nn.Network(nn.Dense(1, 3), mixed, nn.Dense(3, 1))
    x = np.linspace(-1, 1, 8)
    assert nn.gradient_check(net, x, x**2)
    assert nn.backprop(net, x, x**2).gradient[6:8].all()

    net = nn.Network(nn.PReLU(), nn.Linear())
    nn.train(net, x[:, None], np.abs(x), learning_rate=1, epochs=200)
    assert net.layers[0].a == pytest.approx(-1)


def test_the_trace_holds_the_gradient_of_every_value():
    net = nn.mlp([2, 3, 2], output="softmax")
    trace = nn.backprop(net, [0.3, -0.8], 1)
    rest = nn.Network(*net.copy().layers[2:])
    z, u = trace.z[2].copy(), trace.u[2].copy()
    assert_allclose(trace.dz[2], numerical(lambda: nn.cross_entropy(rest(z), 1), z), atol=1e-8)
    through_f = numerical(lambda: nn.cross_entropy(rest(np.tanh(u)), 1), u)
    assert_allclose(trace.delta[2], through_f, atol=1e-8)
    assert_allclose(trace.dz[3], [[0, -1 / trace.y[0, 1]]])
    assert_allclose(trace.delta[3], trace.y - [0, 1])


@pytest.mark.parametrize("scale", [1, 1e-4])
def test_the_check_names_a_wrong_derivative(scale):
    class WrongTanh(type(nn.tanh)):
        def slope(self, u, z):
            return 1 - z

    net = nn.Network(nn.Dense(2, 3), WrongTanh(), nn.Dense(3, 1), nn.Linear(scale))
    verdict = nn.gradient_check(net, [[1, 2], [-1, 0.5]], [0, scale])
    assert not verdict and "Failed: layers[0]." in repr(verdict)


def test_the_check_is_not_fooled_by_corners_float32_or_large_errors():
    x, d = nn.data.gate("xor")  # the record (0, 0) sits on every ReLU's corner
    verdict = nn.gradient_check(nn.mlp([2, 4, 1], "relu", "logistic", dtype=np.float32), x, d)
    assert verdict and "corner" in repr(verdict)
    assert nn.gradient_check(nn.mlp([2, 4, 1], "logistic"), 30 * x, 20_000 + 1000 * d)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(
    ("output", "w", "error", "delta"),
    [("logistic", [1000], 1000, [1]), ("softmax", [-1000, 1000], 2000, [-1, 1])],
)
def test_exact_and_silent_at_sums_of_a_thousand(output, w, error, delta, dtype):
    net = nn.mlp([1, len(w)], output=output, dtype=dtype)
    net.layers[0].w = w
    x, d = [1, -1], [0, 1]  # both as wrong as can be
    trace = nn.backprop(net, x, d)
    assert trace.error == 2 * error and trace.delta[2][0].tolist() == delta
    assert nn.backprop(net, x, d[::-1]).error == 0
    history = nn.train(net, x, d, learning_rate=1, epochs=2)
    assert history.error.tolist() == [error - len(w), error - 2 * len(w)]


def test_extreme_values_in_the_functions_themselves():
    assert nn.logistic([-1000, 1000]).tolist() == [0, 1]
    assert nn.logistic(-100) == pytest.approx(np.exp(-100), rel=1e-14, abs=0)
    assert nn.binary_cross_entropy([0, 1], [0, 1]) == 0
    assert np.isfinite(nn.binary_cross_entropy([0, 1], [1, 0]))
    assert nn.binary_cross_entropy.from_sums([-1000, 1000], [1, 0]) == 2000
    assert nn.cross_entropy.from_sums([1000, -1000], 1) == 2000
