"""The labs of lesson 04, and what the lesson says about them."""

import nbformat
import numpy as np
import pytest
from sklearn import linear_model

import nnlib as nn
from nnlib.lessons.l04_error_functions import fit_line, fit_logistic
from tests.support.paths import NOTEBOOKS

LESSON = NOTEBOOKS / "04_error_functions.ipynb"


def variables_of(cell_id):
    cell = next(cell for cell in nbformat.read(LESSON, 4).cells if cell.id == cell_id)
    exec(cell.source, found := {"np": np, "nn": nn})
    return found


def test_the_labs_use_the_lessons_students():
    line, curve = variables_of("misses"), variables_of("pass-or-fail")
    assert np.array_equal([line["hours"], line["marks"]], [fit_line.HOURS, fit_line.MARKS])
    assert np.array_equal(
        [curve["hours"], curve["passed"]], [fit_logistic.HOURS, fit_logistic.PASSED]
    )


def test_the_best_line_is_the_least_squares_line():
    (w, b), (squares,), *_rest = np.polyfit(fit_line.HOURS, fit_line.MARKS, 1, full=True)
    assert np.round([w, b, squares / 2], 2).tolist() == [0.79, 1.73, 1.94]
    lab = nn.labs.fit_line()
    assert "Get it under 2" in lab.words
    assert "= 1.94\nUnder 2" in lab.set(w=w, b=b).words


def test_one_slider_after_the_other_reaches_the_goal_but_not_the_bottom():
    x, d = fit_line.HOURS, fit_line.MARKS
    w = round(x @ (d - 2) / (x @ x), 2)
    b = round(np.mean(d - w * x), 1)
    assert (w, b) == (0.75, 1.9)
    assert "Under 2" in nn.labs.fit_line().set(w=w, b=b).words
    assert round(x @ (d - b) / (x @ x), 2) > w


def test_the_error_is_half_the_area_of_the_squares():
    lab = nn.labs.fit_line().set(w=1.2, b=0.4)
    shapes = lab.figure().axes[0].collections[0].get_paths()
    area = sum(np.ptp(shape.vertices, axis=0).prod() for shape in shapes)
    assert f"= {area / 2:.2f}\n" in lab.words


def test_only_a_click_on_the_map_moves_the_line():
    lab = nn.labs.fit_line()
    lab.click(1, 0.791, 1.72)
    lab.click(0, 1.5, 5)
    assert (lab.controls["w"].value, lab.controls["b"].value) == (0.79, 1.7)


@pytest.mark.parametrize(
    ("w", "b", "words"),
    [
        (0, 0, "≈ 0.0039\nE = −log likelihood = 5.55. Get"),  # 2⁻⁸, and 8 log 2
        (0.8, -4, "= 2.96. Under 3"),
        (3, -15, "= 6.10. Get"),
        (3, 5, "= 56.00. Get"),  # the four who failed cost their sums: 8 + 11 + 14 + 23
    ],
)
def test_logistic_readout(w, b, words):
    assert words in nn.labs.fit_logistic().set(w=w, b=b).words


def test_costs_too_large_to_draw_are_counted():
    costs = nn.labs.fit_logistic().set(w=3, b=5).figure().axes[1]
    assert [text.get_text() for text in costs.texts] == ["4 off the chart"]


def test_training_finds_the_curve_that_scikit_learn_finds():
    x, d = fit_logistic.HOURS[:, None], fit_logistic.PASSED
    best = linear_model.LogisticRegression(C=1e9, tol=1e-9).fit(x, d)
    nets = nn.stack([nn.mlp([1, 1], output="logistic", seed=seed) for seed in range(5)])
    nn.train(nets, x, d, learning_rate=0.1, momentum=0.9, epochs=1000)
    np.testing.assert_allclose(nets.parameters, [[*best.coef_[0], *best.intercept_]] * 5, atol=1e-3)


@pytest.mark.parametrize(
    ("b", "accuracy", "advice"),
    [(-8.5, "62.5%", "raise b"), (-5, "75.0%", "at its lowest"), (-3.5, "87.5%", "lower b")],
)
def test_accuracy_and_advice(b, accuracy, advice):
    words = nn.labs.accuracy_or_error().set(b=b).words
    assert accuracy in words
    assert advice in words


def test_the_errors_tangent_has_the_measured_slope():
    def error(b):
        return nn.binary_cross_entropy(nn.logistic(fit_logistic.HOURS + b), fit_logistic.PASSED)

    tangent = nn.labs.accuracy_or_error().set(b=-7).figure().axes[2].lines[-2]
    run, rise = np.diff(tangent.get_xydata(), axis=0)[0]
    assert rise / run == pytest.approx((error(-7 + 1e-5) - error(-7 - 1e-5)) / 2e-5)
