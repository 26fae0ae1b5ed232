"""On paper, what rounding to three digits explains is right, and nothing else is."""

import ast
import math
import operator
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal

import numpy as np
import pytest

from nnlib.exercises import ByHand, catalogue, check
from nnlib.exercises.feedback import State

# Each task's arithmetic, taken from its text. A list holds other ways to the same number.
WORKINGS = {
    "1.1": {"u": ".5*2 + 1.5*-1 + -2*.5 + 1.75", "z": "1"},
    "2.1": {
        "z": ["1 / (1 + exp(1.2))", "exp(-1.2) / (1 + exp(-1.2))", "1 / (1 + 2.718**1.2)"],
        "slope": ["z * (1 - z)", "z - z**2", "exp(1.2) / (1 + exp(1.2))**2"],
    },
    "3.1": {"parameters": "6*8 + 9*4 + 5*3"},
    "3.2": {"u": "(1*.5 + 2*1.5 - 1, -1 + 2*-.5 + .5)", "z": "(2.5, 0)", "y": "2.5*-2 + 1"},
    "4.1": {"E": ["(.5**2 + 1**2 + 2**2) / 2", ".5**2 / 2 + 1 / 2 + 2**2 / 2"]},
    "5.1": {"old": "(36 - 20) / 80", "new": "(120 - 20) / 80", "score": "2 / 5"},
    "6.2": {"slope": "((1 - 3)*1 + (2 - 5)*2) / 2", "new_w": "1 - .1*slope"},
    "7.1": {
        "delta3": "(.8 - 1) * .8 * (1 - .8)",
        "slope3": "delta3 * .6",
        "delta2": ["delta3 * 2 * .6 * (1 - .6)", "delta3 * 2 * (.6 * .4)", "slope3 * 2 * .4"],
        "slope2": "delta2 * .5",
    },
    "8.1": {"case": "1030 * 20", "mini_batch": "11 * 20", "batch": "20"},
    "9.1": {"stops_after": "5 + 3", "keeps": "5"},
    "10.1": {"v1": "-.1*2*4", "w1": "4 + v1", "v2": ".5*v1 - .1*2*w1", "w2": "w1 + v2"},
    "11.1": {"accuracy": "(150 + 24) / 200", "baseline": "170 / 200", "cost": "20 + 10*6"},
    "11.3": {"cutoff": "3 / (3 + 9)"},
    "12.1": {"delta": [".8 * (2*.25)**5", ".8 / 2**5"], "spread": "(2 / 50)**.5"},
    "13.1": {"top_row": "(1 - 2 + 0 + 0 + 1, 2 - 0 + 2 + 0 + 1)"},
    "13.2": {"width": "(32 + 4 - 5) // 2 + 1", "parameters": "10 * (5*5*3 + 1)"},
}
OPERATORS = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Pow: operator.pow,
    ast.Div: operator.truediv, ast.FloorDiv: operator.floordiv,
}  # fmt: skip


def significant(digits, half=ROUND_HALF_UP):
    def write(value):
        number = Decimal(f"{value:.12g}")
        return float(number.quantize(Decimal(10) ** (number.adjusted() + 1 - digits), half))

    return write


def decimals(places, half=ROUND_HALF_UP):
    def write(value):
        if abs(value) < 10 ** (2 - places):  # too few digits would be left
            return significant(3, half)(value)
        return float(Decimal(f"{value:.12g}").quantize(Decimal(10) ** -places, half))

    return write


HABITS = [float, *(f(n, half) for f in (significant, decimals) for n in (3, 4)
                   for half in (ROUND_HALF_UP, ROUND_HALF_EVEN))]  # fmt: skip


def worked(node, known, write, last=None):
    """Calculate, writing down each operation's result. `last` writes down the final one."""
    match node:
        case ast.Tuple(items):
            return [worked(each, known, write, last) for each in items]
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return known[name]
        case ast.UnaryOp(_, operand):
            return -worked(operand, known, write)
        case ast.Call(_, [argument]):
            value = math.exp(worked(argument, known, write))
        case ast.BinOp(left, op, right):
            value = OPERATORS[type(op)](worked(left, known, write), worked(right, known, write))
    return (last or write)(value)


def answer_sheets(number):
    for way in range(3):
        for write in HABITS:
            for last in write, float, significant(3):
                sheet, known = {}, {}
                for name, texts in WORKINGS[number].items():
                    text = texts if isinstance(texts, str) else texts[way % len(texts)]
                    formula = ast.parse(text, mode="eval").body
                    sheet[name] = worked(formula, known, write, last)
                    known[name] = worked(formula, known, write)
                yield sheet


def distinct(sheets):
    return list({str(sheet): sheet for sheet in sheets}.values())


def test_every_calculation_is_here():
    assert [n for n in catalogue.numbers() if isinstance(catalogue.find(n), ByHand)] == [*WORKINGS]


@pytest.mark.parametrize("number", WORKINGS)
def test_working_that_is_rounded_at_each_step_passes(number, record_property):
    sheets = distinct(answer_sheets(number))
    record_property("honest", len(sheets))
    assert [sheet for sheet in sheets if check(number, **sheet).state is not State.RIGHT] == []


def perturbed(value):
    unit = 10.0 ** (math.floor(math.log10(abs(value) or 1)) - 2)  # of the third digit
    shares = 0.0001, 0.001, 0.003, 0.005, 0.01, 0.02, 0.05, 0.1, 0.5, 1
    yield from (value * (1 + sign * share) for share in shares for sign in (1, -1))
    yield from (significant(3)(value) + unit * k for k in (-10, -3, -2, -1, 1, 2, 3, 10))
    yield from (value + 1, value - 1, -value, 10 * value, significant(2)(value), round(value))


@pytest.mark.parametrize("number", WORKINGS)
def test_any_other_number_is_refused(number, record_property):
    exercise, sheets, tried = catalogue.find(number), list(answer_sheets(number)), 0
    for name, right in sheets[0].items():
        for i, exact in enumerate(np.ravel(right).tolist()):
            honest = np.array([np.ravel(sheet[name])[i] for sheet in sheets])
            endless = len(f"{exact:.12g}") > 10
            for value in perturbed(exact):
                between = honest.min() <= value <= honest.max()
                if np.isclose(honest, value, 1e-9, 0).any() or (endless and between):
                    continue
                answer = np.ravel(right).astype(float)
                answer[i], tried = value, tried + 1
                assert exercise.judge(**{name: answer}).state is State.WRONG, (name, value)
    record_property("perturbed", tried)
    assert tried >= 25


@pytest.mark.parametrize(
    ("number", "answers", "told"),
    [
        ("5.1", [0.2, 120 / 100, 0.4], "Dividing by the largest"),
        ("5.1", [0.2, 1.3, 0.4], "It is close"),
        ("5.1", [0.2, 1.24, 0.4], "It is close"),
        ("4.1", [2.65], "It is close"),
        ("2.1", [0.233], "It is close"),
        ("2.1", [0.23], "three significant digits"),
        ("2.1", [0.77], "A sign has flipped"),
        ("2.1", [0.231, 1 - 0.231**2], "slope of tanh"),
        ("7.1", [-0.032, -0.019], "It is close"),
        ("7.1", [-0.032, -0.0192, -0.015], "It is close"),
        ("7.1", [-0.032, -0.0192, -0.01536, -0.007], "Look again at slope2"),
        *(
            ("7.1", [-0.032, -0.0192, -0.01536, s], "It is close")
            for s in (-0.008, -0.0075, -0.0076)
        ),
        ("12.1", [0.0248], "It is close"),
        ("3.1", [98], "must be exact"),
    ],
)
def test_a_near_miss_is_told_so_and_a_known_mistake_gets_its_hint(number, answers, told):
    feedback = check(number, *answers)
    assert feedback.state is State.WRONG and told in repr(feedback)


def test_a_right_card_shows_the_exact_values():
    assert "z = 0.231475\n    slope = 0.177894" in repr(check("2.1", 0.231, 0.178))
    assert "0.231475" not in repr(check("2.1", 0.231))


def by_hand(**fields):
    return ByHand(title="", hint="", worked="", **fields)


@pytest.mark.parametrize(
    ("solution", "right", "wrong"),
    [
        ("b", ["b", "B", " b "], ["a", "", "bb", 2, None, ["b", "b"]]),
        (["a", "c"], [["a", "c"], ("A", "C")], [["c", "a"], "a", "ac", [1, 2]]),
        (True, [True, 1], [False, "True", 0.999]),
        (12345, [12345, 12345.0], [12300, 12346]),
        (1234.5, [1234.5, 1230, 1234, 1235], [1200, 1231, 1240]),
        (1 / 3, [0.333, 0.3333333, 0.334], [0.33, 0.332, 0.335]),
        (-2 / 3, [-0.667, -0.666], [-0.67, -0.668, -0.665, 0.667]),
        (0.0004, [0.0004, np.float32(0.0004)], [0, 0.000401]),
        (0.1 + 0.2 - 0.3, [0], [0.001]),
        (math.inf, [math.inf], [1e308, -math.inf, math.nan]),
        ([[0.5, 1 / 7], [0, 2]], [[[0.5, 0.143], [0, 2]]], [[[0.501, 0.143], [0, 2]], [0.5]]),
    ],
)
def test_a_lecturers_solution_of_any_kind(solution, right, wrong):
    exercise = by_hand(solution={"a": solution})
    assert [each for each in right if exercise.judge(each).state is not State.RIGHT] == []
    assert [each for each in wrong if exercise.judge(each).state is not State.WRONG] == []


def test_a_known_mistake_is_never_taken_for_rounding():
    exercise = by_hand(
        solution={"a": 0.0012, "b": "yes"}, mistakes={"No.": {"a": 0.001, "b": "no"}}
    )
    assert "No." in exercise.judge(0.001).parts and "No." in exercise.judge(0.0012, "no").parts


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        *(
            ({"solution": {"a": a}}, "a number, a word")
            for a in (None, {1}, 1j, math.nan, [1, "b"])
        ),
        ({"solution": {"a": 1.0}, "workings": [lambda step: {"a": 2}]}, "gives a = 2"),
        ({"solution": {"a": 36}, "workings": [lambda s: {"a": sum(map(s, range(9)))}]}, "8 steps"),
    ],
)
def test_what_could_not_be_judged_is_refused_when_declared(fields, told):
    with pytest.raises((TypeError, ValueError), match=told):
        by_hand(**fields)
