"""The training loop, its optimizers and its stopping rules."""

import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics, neural_network

import nnlib as nn
from nnlib.runs import progress
from nnlib.runs import trainer as training

X, D = nn.data.moons(50, noise=0.25)


def fresh(**options):
    return nn.mlp([2, 6, 1], output="logistic", **options)


def trained(**settings):
    net = fresh()
    return net, nn.train(net, X, D, **settings)


@pytest.mark.filterwarnings("ignore:Stochastic Optimizer")
@pytest.mark.parametrize(
    ("optimizer", "batch_size", "l2"), [("sgd", 1, 0), ("sgd", 10, 0.01), ("adam", 16, 0)]
)
def test_the_same_weights_as_scikit_learn(optimizer, batch_size, l2):
    x, d = nn.data.blobs(50, classes=3)
    net = nn.mlp([2, 5, 3], output="softmax")
    peer = neural_network.MLPClassifier(
        [5], "tanh", solver=optimizer, alpha=l2 * batch_size, batch_size=batch_size, shuffle=False,
        learning_rate_init=0.02, momentum=0.9, nesterovs_momentum=False, epsilon=1e-12,
        max_iter=5, warm_start=True,
    )  # fmt: skip
    peer.fit(x, d)  # gives it arrays to overwrite
    peer.coefs_ = [layer.w.copy() for layer in net.layers[::2]]
    peer.intercepts_ = [layer.b.copy() for layer in net.layers[::2]]
    peer.fit(x, d)

    settings = {"optimizer": optimizer, "batch_size": batch_size, "l2": l2, "shuffle": False}
    nn.train(net, x, d, learning_rate=0.02, momentum=0.9, epochs=5, **settings)
    assert_allclose(net(x), peer.predict_proba(x), atol=1e-5 if optimizer == "adam" else 1e-12)


def test_metrics_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    y, d = rng.random((40, 3)), rng.integers(0, 3, 40)
    for outputs in (y, y.argmax(axis=1)):
        for targets in (d, nn.one_hot(d), d[:, None]):
            assert nn.accuracy(outputs, targets) == metrics.accuracy_score(d, y.argmax(axis=1))
            expected = metrics.confusion_matrix(d, y.argmax(axis=1))
            assert_array_equal(nn.confusion_matrix(outputs, targets), expected)
    assert nn.accuracy(y[:, :1], d % 2) == metrics.accuracy_score(d % 2, y[:, 0] > 0.5)
    assert nn.rmse(y[:, :1], d) == pytest.approx(metrics.root_mean_squared_error(d, y[:, 0]))


def test_batch_updating_takes_the_mean_gradient_or_the_sum():
    start, gradient = fresh().parameters, nn.backprop(fresh(), X, D).gradient
    for summed, records in [(False, len(X)), (True, 1)]:
        net, _ = trained(batch_size=None, summed=summed, learning_rate=0.01, epochs=1)
        assert_allclose(net.parameters, start - 0.01 * gradient / records)


def test_decay_shrinks_the_weights_and_spares_the_biases():
    net = nn.mlp([2, 1])
    net.layers[0].w, net.layers[0].b = [2, -3], 1
    nn.train(net, [[0, 0]], [1], learning_rate=0.1, l1=0.5, l2=0.2, epochs=1)
    assert_allclose(net.parameters, [2 - 0.05 - 0.04, -3 + 0.05 + 0.06, 1])


def test_a_falling_rate_equals_changing_the_rate_by_hand():
    net, _ = trained(learning_rate=nn.falling_rate(0.6, halved_after=2), momentum=0.5, epochs=3)
    trainer = nn.Trainer(fresh(), X, D, momentum=0.5)
    for rate in (0.6, 0.4, 0.3):
        trainer.settings.learning_rate = rate
        trainer.epoch()
    assert_allclose(trainer.net.parameters, net.parameters)


def test_the_seed_decides_the_run_however_it_is_cut_up():
    net, history = trained(batch_size=7, epochs=4, seed=3)
    trainer = nn.Trainer(fresh(), X, D, batch_size=7, epochs=4, seed=3)
    while trainer.advance(3):
        pass
    assert_array_equal(trainer.net.parameters, net.parameters)
    assert_array_equal(trainer.history.error, history.error)
    assert trainer.updates == 4 * 8
    assert not np.allclose(trained(batch_size=7, epochs=4, seed=4)[1].error, history.error)


def test_the_history_holds_mean_errors_after_each_epoch():
    xv, dv = nn.data.moons(20, seed=1)
    net, history = trained(epochs=7, validation=(xv, dv))
    assert history.stopped == "epochs" and history.error.shape == (7,)
    assert history.error[-1] == pytest.approx(nn.binary_cross_entropy(net(X), D) / 50)
    assert history.validation_error[-1] == pytest.approx(nn.binary_cross_entropy(net(xv), dv) / 20)


@pytest.mark.parametrize("copies", [0, 2])
def test_on_large_data_every_record_counts_as_its_batch_met_it(monkeypatch, copies):
    monkeypatch.setattr(training, "MOST_MEASURED", 40)
    x, d = nn.data.moons(1000)
    d = d + 500 * (np.arange(1000) % 400 == 7)  # three outliers, which a sample would miss
    settings = {"batch_size": 3, "shuffle": False, "learning_rate": 0.001}
    by_hand, errors = nn.Trainer(nn.mlp([2, 4, 1]), x, d, **settings), []
    for first in [*range(0, 1000, 3)] * 2:
        rows = slice(first, first + 3)
        errors.append(nn.squared_error(by_hand.net(x[rows]), d[rows]))
        by_hand.advance(1)
    net = nn.stack([nn.mlp([2, 4, 1])] * copies) if copies else nn.mlp([2, 4, 1])
    history = nn.train(net, x, d, epochs=2, **settings)
    assert_allclose(np.atleast_2d(history.error)[-1], np.reshape(errors, (2, -1)).sum(1) / 1000)
    assert "mean over that epoch's batches" in repr(history)


def test_patience_never_leaves_a_network_worse_than_it_found_it():
    net, validation, errors = fresh(), nn.data.moons(60, noise=0.25, seed=1), []
    for _again in range(5):
        history = nn.train(
            net, X, D, learning_rate=1, validation=validation, patience=30, epochs=999
        )
        errors.append(nn.binary_cross_entropy(net(validation[0]), validation[1]))
    assert errors == sorted(errors, reverse=True)
    assert history.best_epoch == 0 and "No epoch beat the starting weights" in repr(history)


def test_raising_the_limit_lets_a_finished_run_go_on():
    trainer = nn.Trainer(fresh(), X, D, epochs=2)
    trainer.run()
    trainer.settings.epochs = 5
    assert_array_equal(trainer.run().error, trained(epochs=5)[1].error)


def test_stopping_when_the_weights_settle():
    net, history = trained(batch_size=None, min_change=0.01, epochs=5000)
    last, before = (trained(batch_size=None, epochs=history.epochs - n)[0] for n in (1, 2))
    assert history.stopped == "settled"
    assert np.abs(net.parameters - last.parameters).max() < 0.01
    assert np.abs(last.parameters - before.parameters).max() >= 0.01


def test_stopping_at_the_misclassification_target():
    settings = {"learning_rate": 0.5, "momentum": 0.9}
    net, history = trained(target_misclassification=0.1, epochs=5000, **settings)
    assert history.stopped == "target" and nn.accuracy(net(X), D) >= 0.9
    assert nn.accuracy(trained(epochs=history.epochs - 1, **settings)[0](X), D) < 0.9


@pytest.mark.parametrize(("patience", "reason"), [(20, "early"), (1000, "epochs")])
def test_early_stopping_restores_the_best_weights(patience, reason):
    xv, dv = nn.data.moons(60, noise=0.25, seed=1)
    net, history = trained(
        learning_rate=0.5, momentum=0.9, validation=(xv, dv), patience=patience, epochs=400
    )
    assert history.stopped == reason
    assert history.best_epoch == history.validation_error.argmin() + 1 < history.epochs
    assert history.epochs == min(400, history.best_epoch + patience)
    lowest = history.validation_error.min()
    assert nn.binary_cross_entropy(net(xv), dv) / 60 == pytest.approx(lowest)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("rate", [3, 1e6])
def test_divergence_stops_the_run_and_says_so_once(rate, dtype, capsys):
    net = nn.mlp([2, 8, 1], hidden="identity", dtype=dtype)
    history = nn.train(net, X, D, learning_rate=rate, epochs=500)
    assert history.stopped == "diverged" and history.epochs < 20
    assert np.isfinite(net(X)).all() and np.isfinite(history.error).all()
    said = capsys.readouterr()
    assert said.out.count("\n") == 1 and "Lower the learning rate" in said.out and not said.err


def test_an_interrupt_leaves_the_weights_of_the_last_whole_epoch():
    trainer = nn.Trainer(fresh(), X, D, batch_size=10)
    step, calls = trainer.optimizer.step, iter(range(99))

    def interrupted(w, *rest):
        step(w, *rest)
        if next(calls) == 12:
            raise KeyboardInterrupt

    trainer.optimizer.step = interrupted
    with pytest.raises(KeyboardInterrupt):
        trainer.run()
    assert_array_equal(trainer.net.parameters, trained(batch_size=10, epochs=2)[0].parameters)
    assert nn.train(trainer.net, X, D).error[-1] < trainer.history.error[-1]


def test_only_a_long_run_shows_a_progress_bar(capsys, monkeypatch):
    monkeypatch.setattr(progress, "monotonic", lambda: 0)
    trained(epochs=3)
    assert capsys.readouterr().out == ""
    script = (
        "import nnlib as nn, nnlib.runs.progress as p; p.QUIET_SECONDS = -1\n"
        "nn.train(nn.mlp([1, 1]), [0, 1], [0, 1], epochs=5)"
    )
    monkeypatch.delenv("TQDM_DISABLE")
    assert b"epoch 1/5" in subprocess.check_output([sys.executable, "-c", script])


@pytest.mark.parametrize(
    "clone", [copy.deepcopy, lambda net: pickle.loads(pickle.dumps(net)), nn.Network.copy]
)
def test_a_copy_trains_like_the_original_and_apart_from_it(clone):
    net = fresh()
    twin = clone(net)
    nn.train(twin, X, D)
    assert_array_equal(net.parameters, fresh().parameters)
    assert_array_equal(twin(X), trained()[0](X))


def test_assigned_and_lent_layers_keep_their_weights_and_still_learn():
    layer = nn.Dense(2, 6)
    layer.w = np.zeros((2, 6))
    assert not nn.Network(layer, nn.tanh).layers[0].w.any()

    net = fresh()
    front = nn.Network(*net.layers[:2])
    assert_array_equal(front(X), fresh().values(X)[2])
    nn.train(net, X, D)
    assert_array_equal(net(X), trained()[0](X))
    assert_array_equal(front(X), net.values(X)[2])


def test_the_three_initialisations():
    def first(**options):
        return nn.mlp([300, 100, 1], **options).layers[0]

    small = first(init="small")
    assert 0.049 < np.abs(small.w).max() <= 0.05 and 0 < np.abs(small.b).max() <= 0.05
    assert first(hidden="tanh").w.var() == pytest.approx(2 / 400, rel=0.03)
    assert first(hidden="relu").w.var() == pytest.approx(2 / 300, rel=0.03)
    assert_array_equal(first(init="he").w, first(hidden="relu").w)
    assert not np.allclose(first(seed=1).w, first(seed=2).w)


def test_importing_loads_numpy_alone():
    script = (
        "import sys, numpy; before = set(sys.modules); import nnlib\n"
        "print(*{m.partition('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert set(loaded) - {"numpy"} == {"nnlib"}
