"""Calculations that others have published. W has a row per input and a column per unit."""

import numpy as np
from numpy.testing import assert_allclose
from pytest import approx

import nnlib as nn


def logistic_222(w2, b2, w3, b3):
    net = nn.mlp([2, 2, 2], hidden="logistic", output="logistic")
    net.layers[0].w, net.layers[0].b, net.layers[2].w, net.layers[2].b = w2, b2, w3, b3
    return net


def one_step(net, x, d):
    return nn.train(net, x, d, loss="squared_error", learning_rate=0.5, epochs=1)


def test_mazur_a_step_by_step_backpropagation_example():
    net = logistic_222([[0.15, 0.25], [0.20, 0.30]], 0.35, [[0.40, 0.50], [0.45, 0.55]], 0.60)
    hidden, output = net.layers[0], net.layers[2]
    x, d = [0.05, 0.10], [0.01, 0.99]

    trace = nn.backprop(net, x, d, loss="squared_error")
    assert_allclose(trace.z[2], [[0.593269992, 0.596884378]], atol=1e-9, rtol=0)
    assert_allclose(trace.y, [[0.75136507, 0.772928465]], atol=1e-8, rtol=0)
    assert trace.error == approx(0.298371109, abs=1e-9)
    assert "0.298371" in repr(trace) and "0.298371" in trace._repr_html_()

    one_step(net, x, d)
    close = {"atol": 1e-8, "rtol": 0}
    assert_allclose(hidden.w, [[0.149780716, 0.24975114], [0.19956143, 0.29950229]], **close)
    assert_allclose(output.w, [[0.35891648, 0.51130127], [0.408666186, 0.561370121]], **close)
    assert_allclose(hidden.b, [0.345614323, 0.345022873], **close)
    assert_allclose(output.b, [0.530750719, 0.619049119], **close)

    hidden.b, output.b = 0.35, 0.60  # he leaves the biases fixed
    assert nn.squared_error(net(x), d) == approx(0.291027774, abs=1e-9)


def test_wikidocs_37406():
    net = logistic_222([[0.3, 0.4], [0.25, 0.35]], 0, [[0.45, 0.7], [0.4, 0.6]], 0)
    hidden, output = net.layers[0], net.layers[2]
    x, d = [0.1, 0.2], [0.4, 0.6]
    close = {"atol": 1e-8, "rtol": 0}
    assert_allclose(net(x), [[0.60944600, 0.66384491]], **close)

    assert one_step(net, x, d).initial_error == approx(0.02397190, abs=1e-8)
    assert_allclose(hidden.w, [[0.29959556, 0.39964496], [0.24919112, 0.34928991]], **close)
    assert_allclose(output.w, [[0.43703857, 0.69629578], [0.38685205, 0.59624247]], **close)

    hidden.b = output.b = 0  # that network has no biases
    assert nn.squared_error(net(x), d) == approx(0.02323634, abs=1e-8)


def test_saito_deep_learning_from_scratch():
    assert_allclose(nn.softmax([0.3, 2.9, 4.0]), [0.01821127, 0.24519181, 0.73659691], atol=1e-8)
    y, d = [0.1, 0.05, 0.6, 0, 0.05, 0.1, 0, 0.1, 0, 0], np.eye(10)[2]
    assert nn.squared_error(y, d) == approx(0.0975)
    assert nn.cross_entropy(y, d) == nn.cross_entropy(y, 2) == approx(0.510825624, abs=1e-9)


def test_a_saturated_unit_learns_only_with_cross_entropy():
    net = nn.mlp([1, 1], output="logistic")
    net.layers[0].w, net.layers[0].b = 0, -10
    assert nn.backprop(net, 0, 1, "squared_error").delta[2] == approx(-0.000045, abs=1e-6)
    assert nn.backprop(net, 0, 1).delta[2] == approx(-0.99995, abs=1e-5)
