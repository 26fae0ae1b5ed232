"""A run that learned nothing says so, with its cause; any other run says nothing."""

import re

import nbformat
import numpy as np
import pytest
from IPython.lib.pretty import pretty

import nnlib as nn
from tests.support.paths import NOTEBOOKS

X, D = nn.data.circles(100)
RNG = np.random.default_rng(0)
AREA = RNG.uniform(30, 200, (100, 2))
PRICE = 2000 * AREA.sum(axis=1) + 70_000
RAMP = np.linspace(0, 10, 100)
SUM = X.sum(axis=1)


def classifier(*hidden, f="tanh", change=lambda net: None, seed=0):
    net = nn.mlp([2, *hidden, 1], f, "logistic", seed=seed)
    change(net)
    return net


def fill(value, place=slice(None)):
    return lambda net: net.parameters.__setitem__(place, value)


def digits(scale):
    x, d = nn.data.digits("test")
    return scale * x[:600].reshape(-1, 784), d[:600]


FAILURES = {
    "inputs as large as 200 and targets": lambda: (nn.mlp([2, 16, 1]), AREA, PRICE, {}),
    "targets as large.*lesson 05": lambda: (nn.mlp([2, 16, 1]), X, 1e5 * (3 + SUM), {}),
    "Diverged.*\n.*targets as large": lambda: (nn.mlp([2, 16, 1], "relu"), AREA, PRICE, {}),
    "divide pixels by 255": lambda: (
        nn.mlp([784, 32, 10], "relu", "softmax"), *digits(255), {"epochs": 3},
    ),
    "Diverged.*inputs as large as 10 and": lambda: (nn.mlp([1, 1]), RAMP, 2 * RAMP + 1, {}),
    "nothing.*inputs as large": lambda: (
        nn.mlp([2, 16, 1]), AREA, PRICE, {"batch_size": None, "epochs": 6},
    ),
    "often right.*pixels by 255": lambda: (
        nn.mlp([784, 10], output="softmax"), *digits(255), {"epochs": 2},
    ),
    "^The step function": lambda: (nn.mlp([2, 1], output="step"), *nn.data.moons(), {}),
    "well.\nTry more epochs": lambda: (classifier(), *nn.data.gate("and"), {"epochs": 50}),
    "hardly differ": lambda: (classifier(8), X / 1e4, D, {}),
    "cannot reach.*logistic.*lesson 04": lambda: (
        classifier(8), X, 5 + SUM, {"loss": "squared_error"},
    ),
    "cannot reach.*relu": lambda: (nn.mlp([2, 8, 1], output="relu"), X, SUM, {}),
    "step function": lambda: (nn.Network(nn.Dense(2, 1), nn.step), X, D, {}),
    r"layers\[1\] are dead": lambda: (
        classifier(4, f="relu", change=fill(-9, slice(8, 12))), X, D, {},
    ),
    r"layers\[1\] are saturated": lambda: (classifier(4, change=fill(9, slice(8, 12))), X, D, {}),
    "all alike.*lesson 08": lambda: (classifier(4, change=fill(0)), X, D, {}),
    "vanishes.*lesson 12": lambda: (classifier(*[8] * 8, f="logistic"), X, D, {"epochs": 20}),
    "straight line": lambda: (classifier(4, f="identity"), *nn.data.gate("xor"), {}),
    "well.\nTry": lambda: (
        nn.Network(nn.Dense(2, 3), nn.BatchNorm(3), nn.tanh, nn.Dense(3, 1), nn.logistic),
        X, D, {"learning_rate": 0},
    ),
    "decay is too strong": lambda: (classifier(8), X, D, {"l2": 0.3}),
    "jumps about": lambda: (nn.mlp([2, 1], output="logistic"), X, D, {"learning_rate": 30}),
    "more epochs": lambda: (classifier(8), X, D, {"learning_rate": 1e-5}),
}  # fmt: skip


@pytest.mark.parametrize("cause", FAILURES)
def test_a_run_that_learned_nothing_names_the_cause(cause, capsys):
    net, x, d, settings = FAILURES[cause]()
    twin = net.copy()
    history = nn.train(net, x, d, **settings)
    said = capsys.readouterr().out
    assert re.search(cause, said, re.S), said
    assert history.diagnosis in said and history.diagnosis in repr(history)
    assert history.diagnosis not in pretty(history)  # a notebook would show it twice
    if history.stopped != "diverged":
        trainer = nn.Trainer(twin, x, d, **settings | {"epochs": None})
        for _epoch in range(history.epochs):
            trainer.epoch()
        assert np.array_equal(twin.state, net.state)  # looking for the cause changed nothing


@pytest.mark.parametrize(
    ("net", "x", "d", "settings"),
    [
        (classifier(8), X, D, {"learning_rate": 0.5, "momentum": 0.9}),
        (classifier(8), X, D, {"epochs": 8}),  # only short
        (classifier(8), 100 * X, D, {"epochs": 1}),
        (nn.mlp([2, 1]), AREA, PRICE, {"learning_rate": 1e-5}),  # unscaled, and yet it learns
        (nn.mlp([2, 4, 1]), X, np.full(100, 0.1), {}),
        (classifier(4), X[:1], [0.3], {"loss": "squared_error"}),
        (classifier(8), X, D, {"loss": "squared_error", "learning_rate": 1, "momentum": 0.9}),
        (nn.mlp([2, 8, 1], output="tanh"), X, 2 * D - 1, {"momentum": 0.9}),
        (nn.stack([classifier(8)] * 2), X, D, {"learning_rate": [0, 0.5], "momentum": 0.9}),
    ],
)
def test_a_run_that_learned_or_was_only_short_says_nothing(net, x, d, settings, capsys):
    assert nn.train(net, x, d, **settings).diagnosis == capsys.readouterr().out == ""


def test_a_sweep_speaks_if_no_cell_learned(capsys):
    nn.sweep(nn.mlp([2, 8, 1]), AREA, PRICE, learning_rate=[0.01, 0.1, 99], epochs=10)
    assert "lesson 05" in capsys.readouterr().out


def test_the_baselines_never_speak(capsys):
    nn.data.linear_baseline(X, D, "logistic")
    assert capsys.readouterr().out == ""


def test_in_the_lessons_it_speaks_only_where_a_run_is_meant_to_fail():
    """nbval holds the stored outputs to what the lessons print."""
    spoken = re.compile(r"learned next to nothing|\(lesson \d\d\)|No epoch beat|gradient is wrong")
    found = {
        (path.name[:2], cell.id)
        for path in NOTEBOOKS.glob("*.ipynb")
        for cell in nbformat.read(path, 4).cells
        if any(spoken.search(output.get("text", "")) for output in cell.get("outputs", []))
    }
    assert found == {("05", "raw"), ("12", "deeper-is-worse"), ("15", "time-picture")}
