"""Lesson 07: the walkthrough against published numbers and a calculator, and the lab around it."""

from itertools import combinations, product

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

import nnlib as nn
from nnlib.exercises.calculator import Formula, Line, Quantity, written
from nnlib.exercises.walkthrough import ACTIVATIONS, Name, Walkthrough, example
from nnlib.labs.still import plain
from tests.support.calculator import assert_calculator_agrees

LAST = 42


def network(w2, w3, b2=(0, 0), b3=(0, 0), hidden="logistic", output="logistic"):
    net = nn.mlp([2, 2, 2], hidden=hidden, output=output)
    net.layers[0].w, net.layers[0].b, net.layers[2].w, net.layers[2].b = w2, b2, w3, b3
    return net


def values(work, stage):
    return {step.name: step.line.quantity.value for step in work.steps if step.stage == stage}


def new_weights(work, layer):
    new = values(work, "update")
    return np.array([[new[Name("w", layer, j, i)] for j in (1, 2)] for i in (1, 2)])


def at(step, *problem, **fields):
    lab = nn.labs.stepper(*problem).set(**fields)
    lab.click(0, step, 0)
    assert lab.error is None
    return lab


def result(lab):
    return plain(lab.words).rpartition("= ")[2]


def test_mazurs_published_numbers():
    work = Walkthrough(*example(), update_biases=False)
    forwards = values(work, "forwards")
    outputs = [forwards[Name("z", *place)] for place in product((2, 3), (1, 2))]
    assert outputs == pytest.approx([0.593269992, 0.596884378, 0.75136507, 0.772928465], abs=1e-9)
    assert forwards[Name("E")] == pytest.approx(0.298371109, abs=1e-9)
    w2 = [[0.149780716, 0.24975114], [0.19956143, 0.29950229]]
    w3 = [[0.35891648, 0.51130127], [0.408666186, 0.561370121]]
    np.testing.assert_allclose([new_weights(work, 2), new_weights(work, 3)], [w2, w3], atol=5e-9)
    assert work.steps[-1].line.quantity.value == pytest.approx(0.291027774, abs=1e-9)


def test_the_biases_learn_by_default():
    new = values(Walkthrough(*example()), "update")
    biases = [new[Name("w", *place)] for place in product((2, 3), (1, 2))]
    assert biases == pytest.approx([0.345614323, 0.345022873, 0.530750719, 0.619049119], abs=1e-9)


def test_the_lab_opens_the_wikidocs_problem_and_leaves_its_network_alone():
    net = network([[0.3, 0.4], [0.25, 0.35]], [[0.45, 0.7], [0.4, 0.6]])
    before = net.parameters.copy()
    lab = nn.labs.stepper(net, [0.1, 0.2], [0.4, 0.6], 0.5, update_biases=False).step(99)
    assert "fallen from 0.023972" in lab.words
    assert result(lab) == "0.023236"
    lab.set(w11_2=3)
    np.testing.assert_array_equal(net.parameters, before)


@pytest.mark.parametrize(("hidden", "output"), list(product(ACTIVATIONS, repeat=2)))
def test_a_calculator_agrees_with_every_step(hidden, output):
    rng = np.random.default_rng(0)
    for size, digits, _repeat in product((1, 4, 100), (1, 2, 3, 17), range(3)):
        w2, w3, (b2, b3), (x, d) = rng.uniform(-size, size, (4, 2, 2)).round(digits)
        net = network(w2, w3, b2, b3, hidden, output)
        for step in Walkthrough(net, x, d, round(rng.uniform(0, size), digits)).steps:
            assert_calculator_agrees(step.line.numbers, step.line.result)


def test_a_calculator_agrees_with_what_the_lab_shows():
    lab = nn.labs.stepper()
    for _step in range(LAST):
        _reason, _symbols, working = plain(lab.step().words).splitlines()
        sides = working.removeprefix("= ").split(" = ")
        assert_calculator_agrees(sides[0], sides[-1])
    assert lab.player.finished
    assert "fallen from 0.298371" in lab.words
    assert result(lab) == "0.280471"


def test_operands_gain_digits_only_when_the_result_needs_them():
    def times_a_third(k):
        operands = Quantity("k", k), Quantity("t", 1 / 3)
        return Line(Quantity("p", k / 3), Formula("{} · {}", lambda a, b: a * b), operands)

    assert str(times_a_third(0.5)) == "p = k · t = 0.5 · 0.333333 = 0.166667"
    assert str(times_a_third(-9)) == "p = k · t = −9 · 0.3333333 = −3"


@pytest.mark.parametrize(
    ("value", "text"),
    [(0.1 + 0.2, "0.3"), (0.0000125, "0.000013"), (-1e-9, "0.000000"), (100.0, "100"),
     (-1234.56789, "−1234.568"), (1.23456789e12, "1.234568e+12")],
)  # fmt: skip
def test_numbers_are_rounded_as_at_school(value, text):
    assert written(value) == text


def test_no_step_uses_a_quantity_before_it_is_worked_out():
    lines = [step.line for step in Walkthrough(*example()).steps[:-1]]
    for count, line in enumerate(lines):
        earlier = {each.quantity for each in lines[:count]}
        assert all(each in earlier or each.symbol[0] in "wbxdη" for each in line.operands)


def test_a_slopes_lit_path_is_every_route_from_its_weight_to_the_error():
    links = {step.name: set(step.links) for step in Walkthrough(*example()).steps}
    assert links[Name("dw", 3, 2, 1)] == {(3, 2, 1), (4, 1, 2)}
    assert links[Name("dw", 2, 1, 2)] == {(2, 1, 2), (3, 1, 1), (3, 2, 1), (4, 1, 1), (4, 1, 2)}


def test_editing_and_going_back_keep_ones_place():
    lab = at(1, w12_2=-1, x2=2)
    assert plain(lab.words).endswith("= 0.35 + 0.15 · 0.05 + (−1) · 2 = −1.6425")
    words = lab.step(19).words
    assert lab.set(d1=0.5).words != words
    assert lab.set(d1=0.01).words == words
    lab.step(99).back()
    assert lab.run.taken == LAST - 1
    lab.click(0, 20.3, 0)
    assert lab.words == words
    lab.click(1, 2, 0)  # on the diagram, not on the dots
    assert lab.step().run.taken == 21
    lab.reset()
    lab.back()
    assert lab.run.taken == 0


@pytest.mark.parametrize("step", [0, 10, 29, 41, 42])
def test_no_labels_overlap_or_leave_the_picture(step):
    net = network(*np.random.default_rng(0).uniform(-2, -1, (2, 2, 2)), (-1.23, -2), (-1.23, -2))
    figure = at(step, net, [-0.55, -0.25], [1, 1], 0.5).figure()
    FigureCanvasAgg(figure).draw()
    boxes = [text.get_window_extent() for ax in figure.axes for text in ax.texts]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(box.x0 >= 0 and box.x1 <= figure.bbox.x1 for box in boxes)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"net": nn.mlp([2, 3, 2])}, "2-2-2 network"),
        ({"net": nn.mlp([2, 2, 2], output="softmax")}, "logistic, tanh, relu, identity"),
        ({"x": [[0, 1], [1, 0]]}, "one record"),
        ({"d": [0.5, np.nan]}, "NaN"),
        ({"learning_rate": -1}, "0 or more"),
    ],
)
def test_a_problem_that_does_not_fit_is_explained(given, message):
    with pytest.raises(ValueError, match=message):
        nn.labs.stepper(**given)


def test_the_lessons_answers_about_zero_slopes():
    def zero_slopes(**fields):
        lab = at(9, **fields)
        shown = [plain(lab.step().words).splitlines() for _step in range(20)]
        return {symbols.split(" = ")[0] for _why, symbols, end in shown if end.endswith("= 0")}

    assert zero_slopes(x1=0) == {"∂E/∂w₁₁⁽²⁾", "∂E/∂w₂₁⁽²⁾"}
    cut_off = {"∂E/∂z₁⁽²⁾", "δ₁⁽²⁾", "∂E/∂w₁₁⁽²⁾", "∂E/∂w₁₂⁽²⁾", "∂E/∂b₁⁽²⁾"}
    assert zero_slopes(w11_3=0, w21_3=0) == cut_off


def test_the_lessons_answers_about_overshooting_and_saturation():
    lab = at(LAST, d1=0.7, d2=0.8)
    assert "fallen" in lab.words
    assert float(result(lab.set(learning_rate=20))) < 0.0002
    assert "risen" in lab.set(learning_rate=60).words
    assert "still" in lab.set(learning_rate=0).words
    assert [result(at(11)), result(at(11, b1_3=8))] == ["0.138499", "0.000200"]
