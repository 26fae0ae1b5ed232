"""A student's numbers. They depend on the student number and the seed, and on nothing else.

Sheets that are already printed must still open in the stepper, so any change to the choices or
to the conditions below is a breaking change.
"""

import hashlib
import json
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from numbers import Integral

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.convolution import Conv2D
from nnlib.exercises.calculator import Formula, Line, Quantity
from nnlib.exercises.walkthrough import Walkthrough
from nnlib.losses import squared_error
from nnlib.network import Network, mlp
from nnlib.plots.notation import symbol
from nnlib.runs.trace import backprop

LONGEST = 40  # characters in a student number or a seed


def _signed(sizes: Sequence[int], unit: int) -> list[float]:
    return [sign * size / unit for size in sizes for sign in (1, -1)]


# No 0 or 1 among the factors: either would hide a multiplication that was forgotten.
WEIGHTS = _signed([2, 3, 4, 5, 6, 7, 8, 9, 11, 12, 13, 14, 15], 10)
INPUTS = _signed([5, 6, 7, 8, 12, 14, 15, 16, 20], 10)
VELOCITIES = _signed([2, 3, 4, 5, 6, 7, 8, 9], 100)
TARGETS, RATES, MOMENTA = (0, 1), (0.2, 0.3, 0.4, 0.5), (0.6, 0.7, 0.8, 0.9)
PIXELS, FILTER_WEIGHTS, FILTER_BIASES = (0, 1, 2, 3), (-2, -1, 0, 1, 2), (-3, -2, -1, 1, 2, 3)

SMALLEST = 0.01  # of any slope or velocity, which so keeps three digits in four decimals
LARGEST_SUM = 2.005  # beyond it the logistic function is nearly flat; no sum of tenths ties with it

PATCH_SUM = Formula("{}" + " + {} · {}" * 9, lambda b, *pairs: b + np.dot(pairs[::2], pairs[1::2]))


@dataclass(frozen=True, eq=False)
class Convolution:
    """A 5 × 5 image and a layer with one 3 × 3 filter."""

    image: Array
    layer: Conv2D

    @property
    def filter(self) -> Array:
        return self.layer.w[:, :, 0, 0]

    @property
    def feature_map(self) -> Array:
        return self.layer(self.image[None])[0, :, :, 0]

    def lines(self) -> Iterator[Line]:
        """Write out each sum of the feature map, counting rows and columns from 0."""
        patches = sliding_window_view(self.image, self.filter.shape)
        for place, u in np.ndenumerate(self.feature_map):
            terms = [Quantity("b", float(self.layer.b[0]))]
            for w, x in zip(self.filter.flat, patches[place].flat, strict=True):
                terms += [Quantity("w", float(w)), Quantity("x", float(x))]
            yield Line(Quantity(symbol("u", *place), float(u)), PATCH_SUM, tuple(terms))


@dataclass(frozen=True, eq=False)
class Problem:
    """All that is given on one sheet. `velocity` is laid out like `net.parameters`."""

    student: str
    seed: str
    net: Network
    x: Array
    d: Array
    learning_rate: float
    momentum: float
    velocity: Array
    convolution: Convolution

    @cached_property
    def work(self) -> Walkthrough:
        """The solution, from the library's own trace and optimizer."""
        given = self.net, self.x, self.d, self.learning_rate
        return Walkthrough(*given, momentum=self.momentum, velocity=self.velocity)

    @property
    def call(self) -> str:
        """The line of Python that opens this problem in the stepper."""
        student, seed = (json.dumps(text, ensure_ascii=False) for text in (self.student, self.seed))
        return f"nn.labs.stepper(student={student}" + (f", seed={seed})" if self.seed else ")")


class Dice:
    """Choices made by a hash, since NumPy's generators may change from version to version."""

    def __init__(self, *names: str) -> None:
        self._names, self._throws = names, count()

    def pick(self, choices: Sequence[float], size: int) -> Array:
        message = json.dumps([*self._names, next(self._throws)]).encode()
        throws = np.frombuffer(hashlib.shake_256(message).digest(4 * size), ">u4")
        return np.array(choices, dtype=float)[throws % len(choices)]


def problem_for(student: str | int, seed: str | int = "") -> Problem:
    """Return a student's problem: the first that the dice give in which every answer matters."""
    student, seed = tidy(student, _("student number")), tidy(seed, _("seed"))
    if not student:
        raise ValueError(_("A student number is empty. Give the number that is on the sheet."))
    convolution = _convolution(Dice(student, seed, "convolution"))
    dice, net = Dice(student, seed, "network"), mlp([2, 2, 2], "logistic", "logistic")
    while True:
        net.parameters = dice.pick(WEIGHTS, 12)
        x, d = dice.pick(INPUTS, 2), dice.pick(TARGETS, 2)
        if not _distinct_and_awake(net, x):
            continue
        eta, mu = dice.pick(RATES, 1).item(), dice.pick(MOMENTA, 1).item()
        velocity = dice.pick(VELOCITIES, 12)
        problem = Problem(student, seed, net, x, d, eta, mu, velocity, convolution)
        if _instructive(problem):
            return problem


def tidy(text: str | int, what: str, longest: int = LONGEST) -> str:
    """Return a name as it is printed and typed again: single spaces, and Hangul composed."""
    if not isinstance(text, str | Integral):
        message = _("Write the {what} in quotation marks, not as {text!r}.")
        raise ValueError(message.format(what=what, text=text))
    text = " ".join(unicodedata.normalize("NFC", str(text)).split())
    if not text.isprintable():
        message = _("The {what} {text!r} holds an invisible character. Type it again.")
        raise ValueError(message.format(what=what, text=text))
    if len(text) > longest:
        message = _("The {what} {text!r} is too long. Use {longest} characters at most.")
        raise ValueError(message.format(what=what, text=text[: 2 * longest], longest=longest))
    return text


def _distinct_and_awake(net: Network, x: Array) -> bool:
    """Whether no unit is saturated, and mixing up two inputs or two weights changes the answer."""
    tables = [layer.w for layer in net.layers[::2]]  # type: ignore[attr-defined]
    if abs(x[0]) == abs(x[1]) or any(len(set(np.abs(w).flat)) < w.size for w in tables):
        return False
    sums = np.abs(net.values(x[None])[1::2])
    return bool(sums.min() > 0.105 and sums.max() < LARGEST_SUM)


def _instructive(problem: Problem) -> bool:
    """Whether no answer vanishes, and the error visibly falls."""
    if np.abs(backprop(problem.net, problem.x, problem.d, squared_error).gradient).min() < SMALLEST:
        return False  # as most are, and this is far quicker than the whole solution
    work = problem.work
    shortest = np.abs(work.updated.parameters - work.net.parameters).min()
    return bool(min(shortest, work.before.error - work.after.error) >= SMALLEST)


def _convolution(dice: Dice) -> Convolution:
    layer = Conv2D(1, 1, 3)
    while True:
        w = dice.pick(FILTER_WEIGHTS, 9).reshape(3, 3)
        layer.w, layer.b = w[:, :, None, None], dice.pick(FILTER_BIASES, 1)
        problem = Convolution(dice.pick(PIXELS, 25).reshape(5, 5), layer)
        lopsided = (w != w.T).any() and (w != np.flip(w)).any()  # so that a flipped filter shows
        if lopsided and 2 <= np.sum(w == 0) <= 3:
            u = problem.feature_map
            if u.all() and 3 <= np.sum(u > 0) <= 6 and len(set(u.flat)) >= 6:
                return problem
