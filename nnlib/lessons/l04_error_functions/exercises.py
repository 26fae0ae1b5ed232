"""The exercises of lesson 04: error functions."""

from functools import partial

import numpy as np

import nnlib as nn
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.exercises.by_hand import ByHand
from nnlib.exercises.catalogue import declare
from nnlib.exercises.function_text import Function
from nnlib.exercises.functions import Arguments, FindTheBug, Write
from nnlib.exercises.inputs import Draw, arrays
from nnlib.exercises.targets import Reach

SMALLEST = 2**-19  # above any fair guard against log 0, and float32 can hold 1 minus it


@declare("4.1")
def squares() -> ByHand:
    y, d = np.array([2.5, 0.5, 2]), np.array([3, -0.5, 4])
    E = nn.squared_error(y, d)
    return ByHand(
        title=_("A squared error by hand"),
        solution={"E": E},
        mistakes={
            _("The ½ in front is missing."): {"E": 2 * E},
            _("That is the mean squared error. E is half of a sum."): {"E": 2 * E / 3},
            _("That is the error per record. E is a sum, not a mean."): {"E": E / 3},
            _("Square each miss before adding, or they cancel."): {"E": np.sum(y - d) ** 2 / 2},
        },
        hint=_("Write down the three misses y − d. Take care with the negative target."),
        worked=_("The misses are −0.5, 1 and −2. So E = ½ (0.25 + 1 + 4) = 2.625."),
    )


@declare("4.2")
def through_the_origin() -> Reach:
    def shortfall(lab: "nn.labs.Lab") -> str | None:
        if round(lab.results["error"], 2) < 4.3:
            return None
        if lab.controls["w"].value < 1.06:
            return _("The line is too shallow. With no bias to lift it, it must climb faster.")
        return _("The line is too steep, and the longest hours now give the largest squares.")

    return Reach(
        title=_("A line with no bias"),
        lab=lambda: nn.labs.fit_line(),
        fixed={"b": 0.0},
        solution={"w": 1.07},
        shortfall=shortfall,
        hint=_("On the map, travel along b = 0 to the palest place. Then use the arrow keys."),
        worked=_(
            "The slope of E is Σ (wx − d)·x, which is 0 at w = Σ xd / Σ x² = 187.5 / 176 = 1.065. "
            "There E = 4.25, more than twice what a line with a bias can reach."
        ),
    )


@declare("4.3")
def always_yes() -> FindTheBug:
    def yes_no_error(y: Array, d: Array) -> float:
        p = np.where(d == 1, y, 1 - y)
        return -np.sum(np.log(p))

    def bug(y: Array, d: Array) -> float:
        return -np.sum(d * np.log(y))

    def generate(draw: Draw) -> Arguments:
        records = draw.size(1, 30)
        return draw.shares(records).clip(0.0001), draw.rng.integers(0, 2, records)

    return FindTheBug(
        title=_("An error that is easy to please"),
        solution=yes_no_error,
        bug=bug,
        inputs=[
            (np.array([0.8, 0.4]), np.array([1, 0])),
            (np.array([0.9, 0.7, 0.2]), np.array([0, 1, 0])),
            (np.array([0.1, 0.6, 0.3, 0.95]), np.array([1, 1, 0, 0])),
            (np.array([SMALLEST, 1 - SMALLEST]), np.array([1, 0])),
        ],
        generate=generate,
        also_right=_guarded(lambda y, d: np.where(d == 1, y, 1 - y)),
        mistakes={
            **_logarithm_slips(yes_no_error),
            _("The minus sign must cover both terms. Check the brackets."): (
                lambda y, d: np.sum(-d * np.log(y) + (1 - d) * np.log(1 - y))
            ),
            _("When d = 0, the probability of what happened is 1 − y, not y."): (
                lambda y, d: -np.sum(np.log(y))
            ),
        },
        hint=_("What does a record with d = 0 cost here, however large its y is?"),
        worked=_("Records with d = 0 cost nothing. Each should cost −log(1 − y)."),
    )


@declare("4.4")
def from_labels() -> Write:
    def label_error(y: Array, labels: Array) -> float:
        p = y[np.arange(len(y)), labels]
        return -np.sum(np.log(p))

    def floored(floor: float, y: Array, labels: Array) -> float:
        return label_error(y.clip(floor), labels)

    def generate(draw: Draw) -> Arguments:
        records, classes = draw.size(1, 30), draw.size(2)
        labels = draw.rng.integers(0, classes, records)
        whole = draw.one_of(10, 100, 10_000)
        odds = draw.rng.dirichlet([0.5] * classes, records)
        counts = draw.rng.multinomial(whole - 1, odds) + np.eye(classes)[labels]
        return counts / whole, labels

    return Write(
        title=_("Cross-entropy from labels"),
        solution=label_error,
        inputs=[
            (np.array([[0.7, 0.2, 0.1], [0.5, 0.1, 0.4]]), np.array([0, 2])),
            (nn.softmax(*arrays((4, 3))), np.array([1, 1, 0, 2])),
            (nn.softmax(*arrays((3, 5))), np.array([4, 0, 3])),
            (np.array([[0.0, 0.8, 0.2], [0.25, 0.75, 0.0]]), np.array([1, 0])),
            (np.array([[SMALLEST, 1 - SMALLEST], [0.0, 1.0]]), np.array([0, 1])),
        ],
        generate=generate,
        also_right=_guarded(lambda y, labels: y[np.arange(len(y)), labels]),
        mistakes={
            **_logarithm_slips(label_error),
            _("This takes each row's largest probability. Take that of its true class."): (
                lambda y, labels: label_error(y, y.argmax(axis=1))
            ),
            _("`y[:, labels]` takes whole columns. Each row needs only its own entry."): (
                lambda y, labels: -np.sum(np.log(y[:, labels]))
            ),
            _("A floor under y hides the worst mistakes. Pick out p, and leave it as it is."): [
                partial(floored, floor) for floor in (0.1, 0.01, 0.001, 0.0001, 0.00001)
            ],
            _("A wrong class may get y = 0, and NumPy makes 0 · log 0 `nan`. Pick out p first."): (
                lambda y, labels: -np.sum(np.eye(y.shape[1])[labels] * np.log(y))
            ),
        },
        hint=_(
            "Record n gave the probability `y[n, labels[n]]` to its true class. A loop will do."
        ),
        worked=_("Two lists as an index pick one entry from each row. Each then costs −log p."),
    )


@declare("4.5")
def no_overflow() -> Write:
    def safe_softmax(u: Array) -> Array:
        e = np.exp(u - u.max(axis=1, keepdims=True))
        return e / e.sum(axis=1, keepdims=True)

    def clipped(bound: float, share: float, u: Array) -> Array:
        return safe_softmax((u - share * u.mean(axis=1, keepdims=True)).clip(-bound, bound))

    def shifted_by(shift: Function) -> Function:
        return lambda u: (e := np.exp(u - shift(u))) / e.sum(axis=1, keepdims=True)

    def generate(draw: Draw) -> Arguments:
        records, classes = draw.records(), draw.size(2, 40)
        u = draw.numbers(records, classes)
        level = draw.numbers(records, 1, most=1e6).round()
        outlier = draw.numbers(classes, most=1e6).round() * draw.rng.integers(0, 2, classes)
        return (draw.one_of(u, u.round() + level, u.round() + level + outlier),)

    return Write(
        title=_("A softmax that never overflows"),
        solution=safe_softmax,
        inputs=[
            arrays((2, 2)),
            arrays((2, 3)),
            (np.array([[1000.0, 1001.0], [1.0, 3.0]]),),
            (np.array([[-1000.0, -1002.0, -1001.0], [0.0, 2000.0, -2000.0]]),),
            (np.array([[1000.0, 900.0, -1000.0]]),),
            (np.array([[1e30, 2e30], [-1e30, -2e30]]),),
        ],
        generate=generate,
        mistakes={
            _("It is right for small sums, but the exponential of a large one overflows."): (
                shifted_by(lambda u: 0)
            ),
            _("One shift for the whole table turns a much lower row into 0 / 0."): (
                shifted_by(np.max)
            ),
            _("This shift can still leave a huge exponent."): (
                shifted_by(lambda u: u.mean(axis=1, keepdims=True))
            ),
            _(
                "Clipping hides the overflow, but it makes unequal sums equal. Shift them instead."
            ): [
                partial(clipped, bound, share) for bound in (50, 100, 500, 700) for share in (0, 1)
            ],
            _("The shift must be the same all along a row. Check its axis, and `keepdims`."): [
                shifted_by(lambda u: u.max(axis=0)),
                shifted_by(lambda u: u.max(axis=1)),
            ],
            _("This runs along the wrong axis: the columns add up to 1, and not the rows."): [
                lambda u: safe_softmax(u.T).T,
                lambda u: np.exp(u) / np.exp(u).sum(axis=0),
            ],
            _("The whole table adds up to 1. Each row must do so by itself."): [
                lambda u: safe_softmax(u.reshape(1, -1)).reshape(u.shape),
                lambda u: np.exp(u) / np.exp(u).sum(),
            ],
        },
        hint=_("`max` takes `axis` and `keepdims`, just as `sum` does."),
        worked=_(
            "Each row loses its own largest sum. Its exponents are then 0 or less, and one is 0."
        ),
    )


def _guarded(chances: Function) -> list[Function]:
    """The cross-entropy with each of the tiny numbers that people add, to keep clear of log 0."""

    def error(tiny: float, y: Array, d: Array) -> float:
        return -np.sum(np.log(chances(y, d) + tiny))

    return [partial(error, tiny) for tiny in (1e-6, 2**-23, 1e-7, 1e-8)]


def _logarithm_slips(error: Function) -> dict[str, Function]:
    """The mistakes that any cross-entropy invites."""
    return {
        _("That is the logarithm to base 10. We need the natural one."): (
            lambda y, d: error(y, d) / np.log(10)
        ),
        _("That is the error per record. E is a sum, not a mean."): (
            lambda y, d: error(y, d) / len(d)
        ),
        _("The sign is flipped. Logarithms of probabilities are negative, and E is not."): (
            lambda y, d: -error(y, d)
        ),
    }
