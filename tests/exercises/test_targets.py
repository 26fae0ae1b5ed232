"""A lab exercise accepts the settings that its text asks for, worked out here without the lab."""

import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import nnlib as nn
from nnlib.exercises import Reach, catalogue, check
from nnlib.exercises.feedback import State

TARGETS = [n for n in catalogue.numbers() if isinstance(catalogue.find(n), Reach)]


def notches(low, high, step):
    return [round(low + k * step, 6) for k in range(round((high - low) / step) + 1)]


def nand(w2, b):
    w1, w2, b = (Fraction(str(each)) for each in (-0.4, w2, b))
    return b > 0 and b + w1 > 0 and b + w2 > 0 and not b + w1 + w2 > 0


def even_chance(u1):
    return abs(math.exp(u1) / (math.exp(u1) + math.e + math.e**2) - 0.5) <= 0.01


def hill(c1, c3, w1, w2, w3):
    x = np.linspace(-3, 3, 121)
    y = w1 * (x - c1).clip(0) + w2 * x.clip(0) + w3 * (x - c3).clip(0)
    return round(abs(y - 1.5 * np.exp(-(x**2))).max(), 2) < 0.15  # as the lab shows it


def no_bias(w):
    records = (1, 2), (2, 4), (4, 4), (5, 7), (7, 6.5), (9, 9)
    return sum((w * x - d) ** 2 for x, d in records) / 2 < 4.3


def ravine(momentum):
    w, v, curvature, errors = np.array([-9, 1.5]), 0, np.array([1, 50]), []
    for _step in range(400):
        errors.append(curvature @ w**2 / 2)
        v = momentum * v - 0.01 * curvature * w
        w = w + v
    return max(errors[54:]) < 0.01


def rule_one(min_change):
    net, (x, d) = nn.mlp([2, 8, 1], "tanh", "logistic", seed=0), nn.data.circles(100, 0.05)
    run = nn.train(net, x, d, learning_rate=1, batch_size=None, min_change=min_change, epochs=800)
    return run.epochs <= 250 and np.count_nonzero(nn.classify(net(x)) != d) <= 2


def unrounded(number, name, steps=0):
    """Return the number of a lab that has its own tests against the library."""

    def read(*settings):
        exercise = catalogue.find(number)
        lab = exercise.lab().set(
            **exercise.fixed, **dict(zip(exercise.solution, settings, strict=True))
        )
        try:
            return (lab.step(steps) if steps else lab).results[name]
        finally:
            lab.close()

    return read


HILLS = [
    (-left, right, w, -2 * w, w + tilt)
    for left, right in [(1.5, 1.5), (1.6, 1.5), (1.6, 1.6), (1.7, 1.7)]
    for w, tilt in [(0.9, 0), (1, 0), (1.1, 0), (1, 0.1)]
]
TASKS = {
    "1.3": (nand, product((-1, -0.7, -0.3), (0.4, 0.5, 0.7, 0.8, 1, 1.1, 1.2, 1.4, 1.5))),
    "2.4": (even_chance, zip(notches(2, 2.6, 0.1) + [2.27, 2.28, 2.31, 2.35, 2.36, -5, 5])),
    "3.4": (hill, HILLS),
    "4.2": (no_bias, zip(notches(1.03, 1.1, 0.01) + [-0.5, 2])),
    "6.3": (
        lambda rate: 2.99 <= round(unrounded("6.3", "w", 4)(rate), 3) <= 3.01,  # as it is shown
        zip(notches(0.52, 0.56, 0.01) + notches(0.84, 0.9, 0.01) + [0.01, 0.7, 1]),
    ),
    "8.3": (rule_one, zip([0.0003, 0.001, 0.003, 0.005, 0.01, 0.02, 0.05])),
    "9.4": (
        lambda *settings: unrounded("9.4", "validation_error")(*settings) < 0.35,
        [(2, 640), (4, 160), (4, 640), (8, 320)],
    ),
    "10.4": (ravine, zip(notches(0.76, 0.92, 0.01) + [0, 0.99])),
    "12.2": (
        lambda scale: 1 <= unrounded("12.2", "delta_factor")(scale) <= 3,
        zip(notches(0.8, 1.5, 0.1) + [0.2, 4]),
    ),
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("number", TARGETS)
def test_the_accepted_settings_are_those_of_the_task(number, record_property):
    meets, settings = TASKS[number]
    wanted = {each: bool(meets(*each)) for each in settings}
    record_property("settings", len(wanted))
    assert set(wanted.values()) == {True, False}
    assert {each: check(number, *each).state is State.RIGHT for each in wanted} == wanted


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize(
    ("number", "setting", "kept", "goal"),
    [("4.2", 1.07, "= 4.25", "2."), ("4.2", 1, "= 4.62", "2."), ("10.4", 0.83, "47", "25")],
)
def test_a_card_leaves_out_the_labs_own_goal(number, setting, kept, goal, language):
    nn.set_language(language)
    try:
        feedback = check(number, setting)
    finally:
        nn.set_language("en")
    (readout,) = (part.text for part in feedback.parts if not isinstance(part, str))
    assert kept in readout and "\n" not in readout and goal not in readout.partition(kept)[2]
