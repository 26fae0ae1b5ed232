"""Baselines, permutation importance, and the pictures that show them."""

import io

import numpy as np
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose

import nnlib as nn
from nnlib.data import constant_baseline, linear_baseline, permutation_importance
from nnlib.plots import verdict


def test_linear_regression_gives_anscombes_line():
    x = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
    d = [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68]
    assert_allclose(linear_baseline(x, d, "identity").parameters, [0.5001, 3.0001], atol=1e-4)


def test_constant_repeated_and_huge_inputs_do_no_harm():
    a = np.random.default_rng(0).normal(size=30)
    x = np.column_stack([1e9 * a, a, np.full(30, 0.1)])
    assert_allclose(linear_baseline(x, 2 * a + 1, "identity")(x)[:, 0], 2 * a + 1, atol=1e-9)
    assert_allclose(linear_baseline(x[:, 2:], a, "identity")([[5]]), a.mean())


@pytest.mark.parametrize("copies", [1, 9])  # one batch, and many
def test_logistic_regression_agrees_with_newtons_method(copies):
    loans = nn.data.loans()[:2000]
    x, d = loans[["income", "family", "age", "experience"]].to_numpy(float), loans["accepted"]
    ones, w = np.column_stack([x, np.ones(len(x))]), np.zeros(5)
    for _step in range(12):
        y = nn.logistic(ones @ w)
        w -= np.linalg.solve(ones.T * (y * (1 - y)) @ ones, ones.T @ (y - d))
    model = linear_baseline(np.tile(x, (copies, 1)), np.tile(d, copies), "logistic")
    assert_allclose(model(x)[:, 0], y, atol=0.01)


def test_softmax_regression_recovers_the_shares_in_each_group():
    x, d = np.repeat([0, 1], 400), np.repeat([0, 1, 2] * 2, [200, 100, 100, 40, 120, 240])
    expected = [[0.5, 0.25, 0.25], [0.1, 0.3, 0.6]]
    assert_allclose(linear_baseline(x, d, "softmax")([[0], [1]]), expected, atol=0.002)


@pytest.mark.parametrize(
    ("d", "output", "answer"),
    [
        ([1, 2, 3, 10], "identity", [4]),
        ([0, 0, 0, 1], "logistic", [0.25]),
        ([0, 2, 2, 2], "softmax", [0.25, 0, 0.75]),
    ],
)
def test_the_constant_ignores_its_inputs(d, output, answer):
    assert_allclose(constant_baseline([1, 2, 3, 4], d, output)([[99]])[0], answer, atol=1e-9)


@pytest.mark.parametrize(
    ("d", "output", "message"),
    [([0, 1, 2], "logistic", "softmax"), ([0, 1], "identity", "3 record"), ([0] * 3, "", "Choose")],
)
def test_a_bad_baseline_is_explained(d, output, message):
    with pytest.raises(ValueError, match=message):
        linear_baseline([1, 2, 3], d, output)


def test_importance_matches_theory():
    # For an exact linear model, shuffling raises the mean squared error by 2·w²·variance.
    x, w = np.random.default_rng(0).normal(size=(20_000, 3)), np.array([1, 0, 3])
    d, kept = x @ w, x.copy()
    rises = permutation_importance(lambda x: np.mean((x @ w - d) ** 2), x)
    assert list(rises) == [2, 0, 1]
    assert_allclose([each.mean() for each in rises.values()], [18, 2, 0], rtol=0.03)
    assert np.array_equal(x, kept)


def test_a_group_is_shuffled_as_one():
    x = np.tile(np.arange(50.0)[:, None], 2)

    def disagreement(x):
        return np.mean(x[:, 0] != x[:, 1])

    assert not permutation_importance(disagreement, x, {"both": [0, 1]})["both"].any()
    assert permutation_importance(disagreement, x)[0].min() > 0.8
    with pytest.raises(ValueError, match="x has 2"):
        permutation_importance(disagreement, x, {"far": [2]})


def test_the_confusion_picture_has_a_row_for_each_actual_class():
    ax = Figure().subplots()
    verdict.confusion(ax, nn.confusion_matrix([1, 1, 1], [0, 0, 1]), ["a", "b", "c"])
    cells = {text.get_position(): text.get_text() for text in ax.texts}
    assert (cells[1, 0], cells[0, 1], cells[1, 1], cells[2, 2]) == ("2", "0", "1", "0")
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("predicted", "actual")


def test_a_wild_prediction_is_drawn_on_the_edge():
    ax = Figure().subplots()
    verdict.predicted_against_actual(ax, [1e9], [2], limits=(0, 10))
    assert ax.lines[0].get_xydata().tolist() == [[2, 10]]


def test_names_are_never_read_as_mathematics():
    name, figure = r"$\oops{$", Figure()
    left, middle, right = figure.subplots(1, 3)
    verdict.confusion(left, [[1, 2], [3, 4]], [name, name + "!"])
    verdict.predicted_against_actual(middle, [1, 1], [1, 1], name)
    verdict.importance(right, {"small": [1, 1], name: [2, 3]}, name)
    figure.savefig(io.BytesIO())
    assert [label.get_text() for label in right.get_yticklabels()] == [name, "small"]
