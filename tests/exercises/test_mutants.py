"""No slip in a solution earns a ✓, unless it computes the same.

What counts as the same is decided here, without the checker's inputs or its comparison.
"""

import warnings
from copy import copy, deepcopy
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import nnlib as nn
from nnlib.exercises import Write, catalogue
from nnlib.exercises.feedback import State
from tests.exercises.mutants import clip, mutants

pytestmark = pytest.mark.slow

FUNCTIONS = [n for n in catalogue.numbers() if isinstance(catalogue.find(n), Write)]
SAMPLES = 150


def sample(number, rng):
    """Return arguments that the task's text allows."""
    n, i, j, k = rng.integers(2, 25), *rng.integers(2, 14, 3)

    def real(*shape, most=1000):
        return rng.uniform(-1, 1, shape or None) * 10 ** rng.uniform(-2, np.log10(most))

    def rate():
        return 10 ** rng.uniform(-3, 1)

    def chance(*shape):
        return np.clip(rng.beta(0.4, 0.4, shape or None), 1e-5, 1 - 1e-5)

    def coarse(*shape):
        return rng.integers(0, 11, shape or None) / 10

    def layers(*sizes):
        return [(real(a, b, most=30), real(b, most=30)) for a, b in pairwise(sizes)]

    def two_layers(most):
        x, *rest = (real(*shape, most=most) for shape in [(n, i), (i, j), (j,), (j, k), (k,)])
        return x, np.eye(k)[rng.integers(k, size=n)], *rest, rate()

    levels = [f"level {each}" for each in rng.permutation(k)]
    return {
        "1.2": lambda: (real(n, i), real(i, j), real(j)),
        "1.4": lambda: (real(n), real(), real(), real()),
        "2.2": lambda: (real(n, i, most=700),),
        "2.3": lambda: (real(n, i),),
        "2.5": lambda: (real(n, k, most=700),),
        "3.3": lambda: (real(n, i), layers(i, *rng.integers(1, 14, rng.integers(1, 5)))),
        "4.3": lambda: (chance(n), rng.integers(2, size=n)),
        "4.4": lambda: (nn.softmax(real(n, k, most=5)), rng.integers(k, size=n)),
        "4.5": lambda: (real(n, k, most=1e5) + real(n, 1, most=1e5),),
        "5.2": lambda: (rng.choice(levels, n), levels),
        "5.3": lambda: (real(n, i) * 3 + real(i), real(j, i)),
        "5.4": lambda: (real(n, most=12), real(most=12), abs(real(most=3))),
        "6.1": lambda: (real(i, j), real(i, j), rate()),
        "6.4": lambda: (real(), real(), real(n), real(n), rate()),
        "6.5": lambda: (real(most=20), real(n, most=20), real(n, most=20)),
        "7.2": lambda: (real(n, i), real(n, j)),
        "7.3": lambda: (real(n, k), real(j, k), real(n, j)),
        "7.4": lambda: two_layers(30),
        "7.5": lambda: two_layers(15),
        "8.2": lambda: (real(), real(n, most=30), real(n), int(k), rate() / 10),
        "8.4": lambda: (coarse(n) * 3, coarse(n), coarse() * 3, coarse() / 2),
        "9.2": lambda: (real(i, j), real(j), real(i, j), real(j), rate(), rate()),
        "9.3": lambda: (abs(real(n)), abs(real(n))),
        "10.2": lambda: (rate(), chance().clip(max=0.999), chance().clip(max=0.999)),
        "10.3": lambda: (real(), list(real(n)), rate(), chance()),
        "11.2": lambda: (coarse(n), rng.integers(2, size=n), coarse(), abs(real())),
        "11.4": lambda: (real(n, i), real(n), real(i), rng.permutation(n)),
        "12.3": lambda: (real(n, i), coarse(n, i), min(coarse(), chance())),
        "12.4": lambda: (real(n, i), real(i), real(i)),
        "13.3": lambda: (real(2 * i, 2 * j),),
        "13.4": lambda: (real(i + 3, j + 3), real(*[k % 4 + 1] * 2), n % 4 + 1, rng.integers(4)),
    }[number]()


def flat(function, arguments):
    result = function(*deepcopy(arguments))
    parts = result if isinstance(result, tuple) else [result]
    return [np.asarray(part, float).ravel() for part in parts]


def differs(function, arguments, expected):
    try:
        pairs = list(zip(flat(function, arguments), expected, strict=True))
    except Exception:
        return True
    return not all(
        a.shape == b.shape and np.allclose(a, b, 1e-3, 1e-5 * max(1, abs(b).max()))
        for a, b in pairs
    )


@pytest.mark.parametrize("number", FUNCTIONS)
def test_no_mutant_that_computes_something_else_passes(number, record_property):
    exercise = replace(catalogue.find(number), reward=None, parts=(), mistakes={})
    terse = copy(exercise)  # explaining a refusal costs as much as deciding it, so most are spared
    terse._why = lambda *_: []
    around = {"np": np, "nn": nn, "clip": clip}
    for part in catalogue.find(number).parts:
        exec(catalogue.find(part).answer().text, around)
    rng = np.random.default_rng(2024)
    samples = [sample(number, rng) for _ in range(SAMPLES)]
    texts, passed, wrongly = mutants(exercise.answer().text), 0, []
    with warnings.catch_warnings(action="ignore"):
        truth = [(each, flat(exercise.solution, each)) for each in samples]
        truth = [pair for pair in truth if np.isfinite(np.concatenate(pair[1])).all()]
        for i, text in enumerate(texts):
            exec(text, around)
            mutant = around[exercise.solution.__name__]
            if (terse if i % 10 else exercise).judge(mutant).state is State.RIGHT:
                passed += 1
                if any(differs(mutant, *pair) for pair in truth):
                    wrongly.append(text)
    record_property("mutants", len(texts))
    record_property("equivalent", passed)
    assert len(truth) > 0.8 * SAMPLES and len(texts) > 2 * passed
    assert not wrongly, "\n\n".join(wrongly)
