"""A right function passes, however it is written."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from nnlib.exercises import Write, catalogue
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
        (np.float64, lambda result: result.round(2)),
        (np.float64, lambda result: result.round(4)),
        (np.float64, lambda result: result.round(8)),
    ],
    ids=["float32", "lists", "2 decimals", "4 decimals", "8 decimals"],
)
def test_other_forms(number, before, after):
    def function(*given):
        return each_array(after, exercise(number).solution(*each_array(before, given)))

    feedback = exercise(number).judge(function)
    assert feedback.state is State.RIGHT, feedback
