"""Each challenge of lesson 14, as the notebook sets it, is unsolved at first and then solved."""

from dataclasses import fields
from types import SimpleNamespace

import nbformat
import numpy as np
import pytest

from nnlib.lessons.l14_playground import options
from nnlib.lessons.l14_playground.design import Design
from nnlib.lessons.l14_playground.layout import Weight
from nnlib.lessons.l14_playground.run import Run
from tests.support.paths import NOTEBOOKS
from tests.support.seeds import for_seeds

LESSON = NOTEBOOKS / "14_playground.ipynb"
every_seed = for_seeds(5)


def trained(epochs, **settings):
    values = options.preset(settings)
    run = Run(Design(**{field.name: values[field.name] for field in fields(Design)}))
    for _ in range(epochs):
        run.advance({name: values[name] for name in options.TRAINING})
    return run


def attempt(cell_id, epochs, seed=0, **changes):
    """Train the playground of one cell, changing only controls that it shows."""
    cell = next(cell for cell in nbformat.read(LESSON, 4).cells if cell.id == cell_id)
    preset = eval(cell.source, {"nn": SimpleNamespace(labs=SimpleNamespace(playground=dict))})
    assert set(changes) <= set(preset.pop("show"))
    return trained(epochs, **preset | changes, seed=seed)


def right(run):
    return run.accuracies()[1]


def reaches(run, share):
    """Tell whether so many test points were right at some tenth epoch."""
    for epoch in range(0, run.end + 1, 10):
        run.seek(epoch)
        if right(run) >= share:
            return True
    return False


@every_seed
def test_only_the_product_solves_xor(seed):
    for feature in options.FEATURES:
        run = attempt("xor-lab", 30, seed, features=[feature])
        assert (right(run) >= 0.95) == (feature == "x1*x2")


def test_the_circle_by_hand():
    run = attempt("by-hand-lab", 0)
    assert right(run) < 0.98
    for scale in (1, 50):
        for i, value in enumerate([0.22, -1, -1]):
            run.edit(Weight(2, 1, i), scale * value)
        assert right(run) >= 0.98
        assert (run.errors()[1] < 0.05) == (scale == 50)


@every_seed
def test_a_fence_takes_three_units(seed):
    two, three = (right(attempt("fence-lab", 500, seed, layers=[units])) for units in (2, 3))
    assert two < 0.9 and three >= 0.95


@every_seed
def test_momentum_wins_the_race(seed):
    assert not reaches(attempt("race-lab", 300, seed), 0.75)
    assert reaches(attempt("race-lab", 300, seed, momentum=0.9), 0.95)


def test_the_race_with_single_records_and_with_too_much_momentum():
    assert reaches(attempt("race-lab", 300, batch_size=1), 0.95)
    wild, calm = (attempt("race-lab", 300, momentum=mu).curves()[200:, 1] for mu in (0.99, 0.9))
    assert wild.mean() > 2 * calm.mean()


@every_seed
def test_stopping_early_and_decay_both_cure_overfitting(seed):
    free, decayed = attempt("noise-lab", 2000, seed), attempt("noise-lab", 2000, seed, l2=0.01)
    assert free.errors()[1] > 0.5 and decayed.errors()[1] < 0.45
    assert decayed.errors()[0] > free.errors()[0]
    free.seek(150)
    assert free.errors()[1] < 0.45


@every_seed
def test_another_activation_wakes_the_deep_network(seed):
    assert right(attempt("deep-lab", 300, seed)) < 0.4
    for activation in ("tanh", "relu"):
        assert reaches(attempt("deep-lab", 300, seed, activation=activation), 0.9)


@every_seed
def test_the_answers_to_the_predictions(seed):
    straight = trained(20, layers=[8] * 6, activation="identity", seed=seed)
    u = straight.net.values([[-1, 0.5], [0, 0.2], [1, -0.1]])[-2].ravel()
    assert u[1] == pytest.approx(u[[0, 2]].mean()) and right(straight) < 0.75

    plane = trained(50, data="plane", layers=[], seed=seed)
    assert plane.net.layers[0].w.ravel() == pytest.approx([0.5, 0.5], abs=0.02)
    flat = trained(50, data="hills", layers=[], seed=seed)
    assert flat.errors()[1] == pytest.approx(0.13, abs=0.02)
    bent = trained(
        500, data="hills", layers=[8, 8], optimizer="adam", learning_rate=0.01, seed=seed
    )
    assert bent.errors()[1] < 0.015

    sparse = trained(
        300, layers=[], features=options.FEATURES, l1=0.01, learning_rate=0.3, seed=seed
    )
    w = np.abs(sparse.net.layers[0].w.ravel())
    assert w[2:4].min() > 5 and np.delete(w, [2, 3]).max() < 0.3
