"""Convolution, pooling and flatten, against plain loops and numerical gradients."""

import pickle
import tracemalloc
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import nnlib as nn


def normal(*shape, seed=0):
    return np.random.default_rng(seed).normal(size=shape)


def classifier(x, *layers, seed=0, dtype=np.float64):
    """End these layers with three classes."""
    numbers = nn.Network(*layers, nn.Flatten(), seed=seed)(x).shape[1]
    return nn.Network(*layers, nn.Flatten(), nn.Dense(numbers, 3), "softmax", dtype=dtype)


def small_cnn(x, **options):
    layers = nn.Conv2D(2, 3, 3, padding=1), nn.BatchNorm(3), nn.relu, nn.MaxPool(2)
    return classifier(x, *layers, nn.Conv2D(3, 2, 2, stride=2), nn.tanh, **options)


@given(*(st.integers(1, n) for n in (3, 3, 4, 3)), *(st.integers(0, n) for n in (2, 4, 4)))
def test_convolution_equals_its_definition(channels, filters, size, stride, p, taller, wider):
    x = normal(2, size + taller, size + wider, channels)
    layer = nn.Conv2D(channels, filters, size, stride, p)
    layer.w, layer.b = normal(*layer.w.shape, seed=1), normal(filters, seed=2)
    padded = np.pad(x, [(0, 0), (p, p), (p, p), (0, 0)])
    tops, lefts = (range(0, side - size + 1, stride) for side in padded.shape[1:3])
    expected = np.empty((2, len(tops), len(lefts), filters))
    for n, r, c, f in np.ndindex(expected.shape):
        patch = padded[n, tops[r] : tops[r] + size, lefts[c] : lefts[c] + size]
        expected[n, r, c, f] = np.sum(patch * layer.w[..., f]) + layer.b[f]
    assert_allclose(layer(x), expected, atol=1e-12)
    assert layer.output_shape(x.shape[1:]) == expected.shape[1:]


@pytest.mark.parametrize(
    ("size", "stride", "padding"), list(product([1, 2, 3], [1, 2, 3], [0, 1, 3]))
)
def test_gradients_of_convolution(size, stride, padding):
    x = normal(3, 6, 7, 2)
    before = nn.Conv2D(2, 3, 2)  # so that the gradient must also pass through the layer
    net = classifier(x, before, nn.tanh, nn.Conv2D(3, 2, size, stride, padding), nn.tanh)
    check = nn.gradient_check(net, x, [0, 1, 2])
    assert check and not check.corners.any()


@pytest.mark.parametrize("size", [1, 2, 3, 5])
def test_pooling_and_its_gradient_with_spare_rows(size):
    x = normal(3, 7, 8, 2)
    y = nn.MaxPool(size)(x)
    assert y.shape == (3, 7 // size, 8 // size, 2)
    for n, r, c, k in np.ndindex(y.shape):
        assert y[n, r, c, k] == x[n, r * size : (r + 1) * size, c * size : (c + 1) * size, k].max()
    check = nn.gradient_check(classifier(x, nn.Conv2D(2, 2, 1), nn.MaxPool(size)), x, [0, 1, 2])
    assert check and not check.corners.any()


def test_a_tie_sends_its_gradient_to_the_first_pixel_only():
    x = np.array([[1.0, 1, 0, 5, 9], [1, 1, 5, 2, 9]]).reshape(1, 2, 5, 1)
    pool, dy = nn.MaxPool(2), np.array([3.0, -4]).reshape(1, 1, 2, 1)
    assert_array_equal(pool.backward(x, pool(x), dy)[0, ..., 0], [[3, 0, 0, -4, 0], [0] * 5])
    assert_array_equal(dy.ravel(), [3, -4])


def test_flatten_keeps_numpy_order_after_a_convolution():
    net = nn.Network(nn.Conv2D(2, 3, 2), nn.Flatten())
    _x, maps, rows = net.values(normal(4, 5, 6, 2))
    assert_array_equal(rows, [image.ravel() for image in maps])


def test_the_gradient_belongs_to_the_input_that_is_given():
    layer, x, du = nn.Conv2D(1, 1, 2), normal(1, 2, 2, 1), np.ones((1, 1, 1, 1))
    layer.forward_training(x + 1, np.random.default_rng(0))
    for _again in range(2):
        layer.find_gradients(x, du)
        assert_allclose(layer.dw.ravel(), x.ravel())


def test_a_stack_and_a_sweep_equal_single_runs():
    x, d = normal(21, 9, 8, 2), np.arange(21) % 3
    settings = {"epochs": 2, "batch_size": 5}
    nets = [small_cnn(x, seed=seed) for seed in range(3)]
    swept = nn.sweep(nets[0], x, d, learning_rate=[0.01, 0.1], momentum=[0, 0.5], **settings)
    stacked = nn.stack(nets)
    nn.train(stacked, x, d, learning_rate=0.1, momentum=0.5, **settings)
    for i, net in enumerate(nets):
        nn.train(net, x, d, learning_rate=0.1, momentum=0.5, **settings)
        assert_allclose(stacked[i].state, net.state, atol=1e-10)
        assert_allclose(stacked(x)[i], net(x), atol=1e-10)
    assert_allclose(swept.network(1, 1).state, nets[0].state, atol=1e-10)


def test_float32_stays_float32_and_a_pickled_network_trains_on():
    x, d = normal(12, 9, 8, 2), np.arange(12) % 3
    net = small_cnn(x, dtype=np.float32)
    trace = nn.backprop(net, x, d)
    arrays = [*trace.z.values(), *trace.delta.values()]
    assert {array.dtype for array in arrays} == {np.dtype(np.float32)}
    twin = pickle.loads(pickle.dumps(net))
    first, second = (nn.train(each, x, d, epochs=5) for each in (net, twin))
    assert_array_equal(first.error, second.error)
    assert first.error[-1] < first.initial_error


def test_a_large_image_goes_through_in_strips_with_the_same_results(monkeypatch):
    x = normal(2, 150, 90, 1)
    net = nn.Network(nn.Conv2D(1, 1, 7, stride=1, padding=1), nn.Flatten())
    d = normal(*net(x).shape)
    whole = nn.backprop(net, x, d)
    monkeypatch.setattr("nnlib.convolution.PATCHES_AT_ONCE", 50_000)
    tracemalloc.start()
    strips = nn.backprop(net, x, d)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert_allclose(strips.y, whole.y, atol=1e-12)
    assert_allclose(strips.gradient, whole.gradient)
    assert peak < 15 * x.nbytes  # all the patches at once take 45 times


def test_predicting_ten_thousand_images_takes_little_memory():
    x = np.zeros((10_000, 28, 28, 1), np.float32)
    net = classifier(x[:1], nn.Conv2D(1, 30, 5), nn.relu, nn.MaxPool(2), dtype=np.float32)
    tracemalloc.start()
    y = net(x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert y.shape == (10_000, 3) and peak < 50e6  # all the maps at once would take 690 MB


@pytest.mark.parametrize(
    ("layers", "shape", "words"),
    [
        ([nn.Conv2D(1, 2, 3)], (5, 784), "takes images"),
        ([nn.Flatten(), nn.MaxPool(2)], (5, 4, 4, 1), "before any Flatten"),
        ([nn.Conv2D(1, 2, 3)], (5, 1, 8, 8), "channels come last"),
        ([nn.Conv2D(1, 2, 3), nn.Conv2D(3, 2, 3)], (5, 8, 8), "first number 2"),
        ([nn.Conv2D(1, 2, 3)], (28, 28, 1), r"x\[None\]"),
        ([nn.Conv2D(1, 4, 3)], (32, 32, 3), "one image with 3 colour"),
        ([nn.Conv2D(4, 4, 3)], (32, 48, 4), "one image with 4 colour"),
        ([nn.Conv2D(1, 4, 3, padding=1)], (28, 28, 1), r"x\[None\]"),
        ([nn.Conv2D(1, 999, 1)], (1, 400, 400), "over the limit.*Shrink the image"),
        ([nn.Conv2D(1, 2, 3), nn.MaxPool(3)], (5, 4, 4), "2 × 2 pixels"),
        ([nn.Conv2D(1, 2, 3), nn.Dense(8, 2)], (5, 4, 4), "Flatten"),
        ([nn.Conv2D(1, 2, 3), nn.Flatten(), nn.Dense(9, 2)], (5, 4, 4), r"Dense\(8, 2\)"),
    ],
)
def test_images_that_do_not_fit_are_explained(layers, shape, words):
    with pytest.raises(ValueError, match=words):
        nn.Network(*layers)(np.zeros(shape))


@pytest.mark.parametrize("bad", [{"size": (3, 3)}, {"stride": 0}, {"padding": "same"}])
def test_bad_settings_are_named(bad):
    with pytest.raises(ValueError, match=f"{next(iter(bad))} must be a whole number"):
        nn.Conv2D(1, 2, **{"size": 3} | bad)
