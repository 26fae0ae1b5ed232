"""The lab of lesson 09, and what the lesson says about it."""

import numpy as np

import nnlib as nn
from tests.support.seeds import for_seeds


def history(lab, **controls):
    return lab.set(**controls).run.trainer.history


def gap(run):
    return run.validation_error[-1] - run.error[-1]


def test_scrubbing_shows_the_network_of_that_epoch_without_retraining():
    lab = nn.labs.overfitting()
    run = lab.run
    x, d = nn.data.circles(80, 0.2)
    x_val, d_val = nn.data.circles(300, 0.2, seed=100)
    net = nn.mlp([2, 32, 1], hidden="tanh", output="logistic")
    nn.train(net, x, d, learning_rate=0.5, momentum=0.9, batch_size=None, epochs=54)
    y = net(x_val)[:, 0]
    error = -np.mean(np.log(np.where(d_val == 1, y, 1 - y)))

    lab.click(1, 54.4, 0.5)
    assert lab.run is run and lab.words.startswith("Epoch 54:")
    assert f"{np.mean((y > 0.5) == d_val):.0%} in validation" in lab.words
    assert f"The validation error is {error:.2f}." in lab.words

    best = run.trainer.history.validation_error.argmin() + 1
    assert lab.set(best=True).words.startswith(f"Epoch {best}:")


@for_seeds(2)
def test_it_overfits_and_a_little_decay_cures_that(seed):
    lab = nn.labs.overfitting(seed)
    run = history(lab)
    assert run.validation_error[-1] > 3 * run.validation_error.min()
    assert run.error[-1] < run.error[run.best_epoch - 1] / 2
    for decay in (0.001, 0.003):
        assert history(lab, decay=decay).validation_error[-1] < 0.35
    assert history(lab, decay=0.03).error[-1] > 0.6


def test_more_data_or_less_noise_closes_the_gap():
    lab = nn.labs.overfitting()
    few, many = history(lab), history(lab, records=640)
    assert gap(many) < gap(few) / 4 and many.error[-1] > few.error[-1]
    assert history(lab, records=80, noise=0).validation_error[-1] < 0.03


def test_it_takes_three_units_to_enclose_the_disc():
    lab = nn.labs.overfitting()
    assert history(lab, units=2).validation_error.min() > 0.5
    assert history(lab, units=3).validation_error.min() < 0.35


@for_seeds(2, first=1)
def test_the_mean_of_folds_is_steady_and_twins_flatter_it(seed):
    cars = nn.data.cars()[["age", "km", "hp", "weight", "price"]].sample(100, random_state=seed)
    runs = [nn.data.cross_validate(cars, "price", units=4, epochs=20, seed=s) for s in range(4)]
    assert np.std([run.mean for run in runs]) < np.std([run.scores for run in runs]) / 2

    twice = cars.loc[cars.index.repeat(2)]
    large = {"units": 32, "epochs": 400, "momentum": 0.95, "batch_size": None, "seed": seed}
    apart = nn.data.cross_validate(twice, "price", **large)
    together = nn.data.cross_validate(twice, "price", groups=twice.index, **large)
    assert apart.mean < 0.9 * together.mean
