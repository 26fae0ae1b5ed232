"""The labs of lesson 12, and what the lesson says about them."""

from itertools import product

import numpy as np
import pytest

import nnlib as nn
from nnlib.lessons.l12_deep_learning import pictures as deep
from nnlib.lessons.l12_deep_learning.depth import RECORDS, deep_network
from tests.support.seeds import for_seeds


def profile(lab, **values):
    """Return the spreads of z and the sizes of δ that the lab draws, by hidden layer."""
    assert lab.set(**values).error is None
    return [ax.lines[0].get_ydata() for ax in lab.figure().axes[:2]]


def factors(lab, **values):
    spreads, deltas = profile(lab, **values)
    return np.array([spreads[-1] / spreads[0], deltas[0] / deltas[-1]])


def accuracies(lab, **values):
    assert lab.set(**values).error is None
    return np.array(lab.run.accuracies)


@pytest.mark.parametrize("normalize", [False, True])
def test_the_depth_lab_draws_the_values_of_backpropagation(normalize):
    design = {"layers": 4, "f": "tanh", "scale": 0.7, "normalize": normalize}
    lab, (x, d) = nn.labs.depth(), nn.data.digits("train")
    spreads, deltas = profile(lab, **design)
    trace = nn.backprop(deep_network(**design, seed=0), x[:RECORDS].reshape(-1, 784), d[:RECORDS])
    assert spreads == pytest.approx([trace.z[l].var(axis=0).mean() ** 0.5 for l in range(2, 6)])
    assert deltas == pytest.approx([trace.delta[l].std() for l in range(2, 6)])
    assert lab.words.endswith(f"δ is multiplied by {deltas[0] / deltas[-1]:.2g}.")


@for_seeds(2)
def test_gradients_vanish_keep_level_and_explode_where_the_lesson_says(seed):
    lab = nn.labs.depth(seed)
    assert factors(lab) == pytest.approx(0.25**9, rel=0.7)
    assert 1e-3 < factors(lab, scale=4)[1] < 0.1
    assert 3e-4 < factors(lab, layers=20, f="relu", scale=1)[1] < 3e-3
    assert (abs(np.log10(factors(lab, scale=1.4))) < 1).all()
    assert (factors(lab, scale=2) > 100).all()


def test_the_cures_work_as_the_lesson_says():
    lab = nn.labs.deep_training()
    assert accuracies(lab).max() < 0.2
    moves = lab.run.moves()
    assert moves[0] < 1e-3 * moves[-1]
    assert accuracies(lab, f="tanh")[-1] > 0.8
    assert accuracies(lab, f="relu", scale=0.5).max() < 0.2
    assert accuracies(lab, scale=1.4)[-1] > 0.8
    assert "Diverged" in lab.set(scale=3).words
    small, large = (accuracies(lab, scale=scale, normalize=True) for scale in (0.5, 3))
    assert min(small[-1], large[-1]) > 0.8 and large.mean() < small.mean()
    assert accuracies(lab, f="logistic", scale=1)[-1] > 0.8
    two, twenty = (accuracies(lab, f="relu", scale=1.4, normalize=False, layers=n) for n in (2, 20))
    assert twenty.mean() < two.mean() - 0.1


@pytest.mark.parametrize("name", ["depth", "deep_training"])
def test_the_deepest_networks_are_shown_at_either_end_of_the_scale(name):
    lab = getattr(nn.labs, name)()
    for f, scale in product(["logistic", "tanh", "relu", "prelu"], [0.2, 4]):
        assert lab.set(layers=20, f=f, scale=scale).error is None, (f, scale)


@pytest.mark.parametrize(
    ("value", "text"), [(0, "0"), (0.0234, "0.023"), (567, "570"), (9.7e-7, "1 × 10⁻⁶")]
)
def test_factors_are_written_briefly(value, text):
    assert deep.factor(value) == text
