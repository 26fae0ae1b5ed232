"""A right function passes, however it is written."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import nnlib as nn
from nnlib.exercises import Write, catalogue, check
from nnlib.exercises.feedback import State
from tests.exercises.honest import HONEST

FUNCTIONS = [n for n in catalogue.numbers() if isinstance(catalogue.find(n), Write)]


@cache
def exercise(number):
    return replace(catalogue.find(number), reward=None)


def each_array(change, value):
    if isinstance(value, tuple | list) and not isinstance(value[0], str):
        return type(value)(each_array(change, each) for each in value)
    return change(np.asarray(value)) if np.asarray(value).dtype.kind == "f" else value


@pytest.mark.parametrize("number", FUNCTIONS)
def test_other_methods(number):
    assert HONEST[number]
    for function in HONEST[number]:
        feedback = exercise(number).judge(function)
        assert feedback.state is State.RIGHT, (function, feedback)


@pytest.mark.slow
@pytest.mark.parametrize("number", FUNCTIONS)
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (np.float32, np.asarray),
        (np.float64, np.ndarray.tolist),
        (np.float64, lambda result: result.round(8)),
    ],
    ids=["float32", "lists", "8 decimals"],
)
def test_other_forms(number, before, after):
    def function(*given):
        return each_array(after, exercise(number).solution(*each_array(before, given)))

    feedback = exercise(number).judge(function)
    assert feedback.state is State.RIGHT, feedback


@pytest.mark.slow
@pytest.mark.parametrize("number", FUNCTIONS)
@pytest.mark.parametrize("decimals", [2, 4])
def test_a_rounded_result_is_right_or_close(number, decimals, record_property):
    def function(*given):
        return each_array(lambda each: each.round(decimals), exercise(number).solution(*given))

    feedback = exercise(number).judge(function)
    record_property("state", feedback.state.name)
    assert feedback.state is State.RIGHT or "rounds too much" in repr(feedback)


def test_rounding_is_right_only_while_it_keeps_the_leading_digits():
    feedback = check("10.2", lambda eta, mu, new_mu: round(eta * (1 - new_mu) / (1 - mu), 2))
    assert feedback.state is State.WRONG and "rounds too much" in repr(feedback)
    assert check("2.5", lambda u: nn.softmax(u).round(3)).state is State.RIGHT


def test_another_way_to_draw_the_survivors_is_sent_back_to_the_given_line():
    for drop in (
        lambda z, chance, p: z * (chance < 1 - p) / (1 - p),
        lambda z, chance, p: z * (chance <= 1 - p) / (1 - p),
        lambda z, chance, p: z * (chance > p) / (1 - p),
    ):
        assert "The line with kept was right" in repr(check("12.3", drop))
