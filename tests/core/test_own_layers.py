"""A network is what its layers say, and a student's own layer works wherever the library's do."""

import copy
import math
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nnlib as nn

X, D = nn.data.moons(40)


def moons_net(**options):
    return nn.mlp([2, 6, 1], output="logistic", **options)


def trained(net, **settings):
    nn.train(net, X, D, epochs=4, batch_size=8, momentum=0.5, **settings)
    return net


# Changing the layers


@pytest.mark.parametrize(
    "change",
    [
        lambda layers: layers.__setitem__(2, nn.Dense(6, 1)),
        lambda layers: layers.__setitem__(1, "relu"),
        lambda layers: layers.__setitem__(1, nn.PReLU()),
        lambda layers: layers.extend([nn.Dense(1, 1), nn.logistic]),
        lambda layers: layers.insert(1, nn.BatchNorm(6)),
        lambda layers: layers.pop(),
    ],
)
def test_a_changed_network_trains_like_one_that_was_built_so(change):
    net, layers = moons_net(), moons_net().layers
    change(net.layers), change(layers)
    built = nn.Network(*layers)
    assert_array_equal(net(X), built(X))
    assert_array_equal(trained(net).state, trained(built).state)
    assert all(layer.w.all() for layer in net.layers if isinstance(layer, nn.Dense))
    assert nn.gradient_check(net, X, D)


def test_a_replaced_layer_leaves_the_others_and_the_old_one_as_they_were():
    net = trained(moons_net())
    first, old = net.layers[0].w.copy(), net.layers[2]
    kept = old.w.copy()
    net.layers[2] = nn.Dense(6, 1)
    assert net.parameters.size == 25
    assert_array_equal(net.layers[0].w, first)
    trained(net)
    assert_array_equal(old.w, kept)


def test_a_change_that_cannot_work_is_explained():
    net = moons_net()
    trainer = nn.Trainer(net, X, D)
    net.layers[2] = nn.Dense(5, 1)
    with pytest.raises(ValueError, match=r"Dense\(6, 1\)"):
        net(X)
    net.layers[2] = nn.Dense(6, 1)
    with pytest.raises(ValueError, match="new Trainer"):
        trainer.epoch()
    net.layers[1] = np.tanh
    with pytest.raises(TypeError, match="one by one"):
        net(X)


def test_a_layer_of_a_stack_can_be_replaced():
    nets = [moons_net(seed=seed) for seed in range(2)]
    stacked, layer = nn.stack(nets), nn.Network(nn.Dense(6, 1), seed=7).layers[0]
    for net in (stacked, *nets):
        net.layers[1:3] = Sin(2), copy.deepcopy(layer)
    assert_allclose(trained(stacked).state, [trained(net).state for net in nets])


@pytest.mark.parametrize("name", ["W", "weights", "bias"])
def test_a_misnamed_parameter_is_refused(name):
    with pytest.raises(AttributeError, match="w, b"):
        setattr(moons_net().layers[0], name, np.ones((2, 6)))


def test_biases_that_were_set_to_zero_are_not_drawn():
    layer = nn.Dense(2, 3)
    layer.b = 0
    nn.Network(layer, init="small")
    assert layer.w.all() and not layer.b.any()


# Dense, as students write it


class Assigns(nn.Dense):
    def find_gradients(self, z, du):
        self.dw = z.T @ du
        self.db = du.sum(axis=0, keepdims=True)


class Adds(nn.Dense):
    def find_gradients(self, z, du):
        for row, delta in zip(z, du, strict=True):
            self.dw += np.outer(row, delta)
            self.db += delta


class FromScratch(nn.Layer):
    learned = ("weights", "bias")

    def __init__(self, inputs, units):
        self.weights, self.bias = np.zeros((inputs, units), int), [0] * units
        self.dweights = self.dbias = None

    def forward(self, x):
        self.x = x
        return x @ self.weights + self.bias

    def backward(self, x, y, dy):
        return dy @ self.weights.T

    def find_gradients(self, x, dy):
        self.dweights, self.dbias = self.x.T @ dy, dy.sum(axis=0)


# ReLU, as students write it


class WithSlope(nn.Activation):
    def forward(self, u):
        return np.maximum(u, 0)

    def slope(self, u, z):
        return np.where(u > 0, 1, 0)


class WithDerivative(nn.Activation):
    def forward(self, u):
        return u * (u > 0)

    def derivative(self, u):
        return np.where(u > 0, 1.0, 0.0)


class InPlace(nn.Layer):
    def forward(self, x):
        x[x < 0] = 0
        return x

    def backward(self, x, y, dy):
        dy[x <= 0] = 0
        return dy


class ForwardAlone(type(nn.tanh)):
    def forward(self, u):
        return np.maximum(u, 0)


def like(dense, f, seed=0, **options):
    usual = nn.mlp([2, 6, 4, 1], ["tanh", "relu"], "logistic", seed=seed)
    net = nn.Network(
        dense(2, 6), nn.tanh, f(), dense(6, 4), f(), dense(4, 1), "logistic", **options
    )
    net.parameters = usual.parameters + 0.1
    return net


OWN = [(kind, type(nn.relu)) for kind in (Assigns, Adds, FromScratch)]
OWN += [(nn.Dense, kind) for kind in (WithSlope, WithDerivative, InPlace, ForwardAlone)]
every_own = pytest.mark.parametrize(("dense", "f"), OWN)


@every_own
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_an_own_layer_trains_like_the_librarys(dense, f, dtype):
    own, usual = like(dense, f, dtype=dtype), like(nn.Dense, type(nn.relu), dtype=dtype)
    assert nn.gradient_check(own, X, D)
    start = own.parameters.copy()
    assert_allclose(trained(own).parameters, trained(usual).parameters, atol=1e-5)
    assert np.abs(own.parameters - start).max() > 0.05 and own(X).dtype == dtype


@every_own
def test_an_own_layer_works_in_a_stack_and_a_sweep(dense, f):
    nets = [like(dense, f, seed) for seed in range(3)]
    swept = nn.sweep(nets[0], X, D, learning_rate=[0.3, 0.1], momentum=0.5, epochs=4, batch_size=8)
    stacked = trained(pickle.loads(pickle.dumps(nn.stack(nets))))
    for i, net in enumerate(nets):
        assert_allclose(stacked[i].state, trained(net).state, atol=1e-8)
        assert_allclose(stacked(X)[i], net(X), atol=1e-8)
    assert_allclose(swept.network(1, 0)(X), nets[0](X), atol=1e-8)


class Sin(nn.Activation):
    def __init__(self, k):
        self.k = k

    def forward(self, u):
        return np.sin(self.k * u)

    def derivative(self, u):
        return self.k * np.cos(self.k * u)


@pytest.mark.parametrize("wrap", [lambda f: f, lambda f: nn.PerUnit(f, "prelu", "tanh")])
def test_each_network_of_a_stack_keeps_its_own_activation(wrap):
    nets = [nn.mlp([2, 3, 1], wrap(Sin(k)), "logistic") for k in (1, 5)]
    stacked = trained(nn.stack(nets))
    for i, net in enumerate(nets):
        assert_allclose(stacked[i](X), trained(net)(X))


def test_each_network_of_a_stack_keeps_its_own_settings():
    nets = [nn.Network(nn.Dense(2, 3), nn.BatchNorm(3), nn.Dense(3, 1)) for _ in range(2)]
    nets[1].layers[1].epsilon = 1.0
    assert_allclose(trained(nn.stack(nets)).state, [trained(net).state for net in nets], atol=1e-12)


class Steep(type(nn.logistic)):
    def forward(self, u):
        return super().forward(3 * u)


class Warm(type(nn.softmax)):
    def forward(self, u):
        return super().forward(u / 3)


@pytest.mark.parametrize(
    ("output", "units", "loss"), [(Steep, 1, nn.binary_cross_entropy), (Warm, 2, nn.cross_entropy)]
)
def test_a_changed_output_gets_its_true_error_and_gradient(output, units, loss):
    net = nn.mlp([2, 4, units], output=output())
    assert nn.gradient_check(net, X, D)
    together = nn.train(nn.stack([net] * 2), X, D, epochs=3)
    history = nn.train(net, X, D, epochs=3)
    assert history.error[-1] == pytest.approx(loss(net(X), D) / len(X))
    assert_allclose(together.error[1], history.error)


def test_a_changed_convolution_is_the_same_in_training():
    class Doubled(nn.Conv2D):
        def forward(self, z):
            return 2 * super().forward(z)

    net, x = nn.Network(Doubled(1, 1, 2), nn.Flatten()), np.ones((1, 2, 2))
    assert_array_equal(nn.backprop(net, x, [0]).y, net(x))


def test_the_callers_records_survive_a_layer_that_works_in_place():
    x = X.copy()
    nn.Network(InPlace(), nn.Dense(2, 1))(x)
    assert_array_equal(x, X)


@every_own
def test_a_sound_layer_trains_without_a_word(dense, f, capsys):
    nn.Trainer(like(dense, f), X, D)
    assert capsys.readouterr().out == ""


def test_training_says_so_when_an_own_gradient_is_wrong(capsys):
    class Halved(nn.Dense):
        def forward(self, z):
            return super().forward(z) / 2

    class Noisy(nn.Layer):
        rng = np.random.default_rng(0)

        def forward(self, x):
            return x + self.rng.normal(size=x.shape)

        def backward(self, x, y, dy):
            return dy

    nn.Trainer(nn.Network(nn.Dense(2, 3), Noisy(), nn.Dense(3, 1)), X, D)
    assert capsys.readouterr().out == ""
    nn.Trainer(nn.stack([like(Halved, type(nn.relu))] * 2), X, D)
    assert "The gradient is wrong" in capsys.readouterr().out


def test_a_parameter_that_nothing_would_update_is_refused():
    class Scale(nn.Layer):
        def __init__(self):
            self.s = np.ones(3)

        def forward(self, x):
            return x * self.s

        def backward(self, x, y, dy):
            self.ds = np.sum(dy * x, axis=0)
            return dy * self.s

    with pytest.raises(TypeError, match="List the parameters of Scale"):
        trained(nn.Network(nn.Dense(2, 3), Scale(), nn.Dense(3, 1)))


def test_an_own_weight_decays_whatever_its_name_and_a_bias_does_not():
    own, usual = (like(dense, type(nn.relu)) for dense in (FromScratch, nn.Dense))
    assert_allclose(trained(own, l2=0.5).parameters, trained(usual, l2=0.5).parameters)


def test_only_names_that_would_mislead_are_refused():
    net = like(Assigns, type(nn.relu))
    net.name, net.layers[1].name, net.layers[0].note = "small", "first", 1
    with pytest.raises(AttributeError, match="Did you mean 'w'"):
        net.layers[0].W = 1
    with pytest.raises(ValueError, match="with brackets"):
        nn.mlp([2, 3, 1], WithSlope)


class Textbook:
    def backward(self, dout):
        return dout


def altered(**changes):
    kept = {k: v for k, v in (vars(FromScratch) | changes).items() if v is not None}
    return type("Mine", (nn.Layer,), kept)


@pytest.mark.parametrize(
    ("dense", "message"),
    [
        (altered(learned=None), "List the parameters of Mine"),
        (altered(learned="weights"), "List the parameters of Mine"),
        (altered(learned=("w",)), "first values in __init__"),
        (altered(backward=None), r"Mine has no method backward\(self, x, y, dy\)"),
        (altered(find_gradients=None), "Mine has no method find_gradients"),
        (altered(backward=Textbook.backward), r"parameters \(self, x, y, dy\)"),
        (altered(forward=lambda self, x: x if x > 0 else 0), "np.where in place of if"),
        (altered(forward=lambda self, x: math.exp(x)), "np in place of math"),
        (altered(forward=lambda self, x: None), "End it with return"),
        (
            altered(find_gradients=lambda self, x, dy: setattr(self, "dbias", dy.sum())),
            r"dbias must have the shape of bias, \(4,\)",
        ),
    ],
)
def test_what_an_own_layer_lacks_is_named(dense, message):
    with pytest.raises((TypeError, ValueError, NotImplementedError), match=message):
        trained(like(dense, type(nn.relu)))
