"""The exercises of lesson 02: activation functions."""

import numpy as np

import nnlib as nn
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.exercises.by_hand import ByHand
from nnlib.exercises.catalogue import declare
from nnlib.exercises.functions import FindTheBug, Write
from nnlib.exercises.inputs import arrays
from nnlib.exercises.rounding import Step
from nnlib.exercises.targets import Reach


@declare("2.1")
def logistic_unit() -> ByHand:
    u = -1.2
    z = nn.logistic(u)

    def working(step: Step) -> dict[str, float]:
        z = step(1 / step(1 + step(np.exp(-u))))
        return {"z": z, "slope": z * step(1 - z)}

    def slope_directly(step: Step) -> dict[str, float]:
        e = step(np.exp(-u))
        return {"slope": e / step(step(1 + e) ** 2)}

    def turned_over(step: Step) -> dict[str, float]:
        e = step(np.exp(u))
        total = step(1 + e)
        return {"z": e / total, "slope": e / step(total**2)}

    return ByHand(
        title=_("A logistic unit by hand"),
        solution={"z": z, "slope": nn.logistic.derivative(u)},
        workings=[working, slope_directly, turned_over],
        mistakes={
            _("A sign has flipped. The exponent is −u, and u is itself negative."): {"z": 1 - z},
            _("The base of the power is e, not 10."): {"z": 1 / (1 + 10**-u)},
            _("The slope is made from the output z, not from the sum u."): {"slope": u * (1 - u)},
            _("That is the formula for the slope of tanh."): {"slope": 1 - z**2},
        },
        hint=_("Find exp(−u) first. Once you have z, the slope needs no other number."),
        worked=_("exp(1.2) = 3.320, so z = 1 / 4.320 = 0.231. The slope is 0.231 · 0.769 = 0.178."),
    )


@declare("2.2")
def smooth_ramp() -> Write:
    def softplus(u: Array) -> Array:
        return np.log(1 + np.exp(u))

    return Write(
        title=_("A new activation"),
        solution=softplus,
        inputs=[
            (np.array([-2.0, 0.0, 3.0]),),
            (1.5,),
            arrays((3, 2)),
            (np.array([-700.0, 700.0]),),
        ],
        generate=lambda draw: (draw.numbers(*draw.shape(), most=80),),
        also_right=[lambda u: softplus(np.asarray(u, np.float32))],  # which overflows sooner
        mistakes={
            _("That is the logarithm to base 10. We need the natural one."): (
                lambda u: np.log10(1 + np.exp(u))
            ),
            _("The exponent has the wrong sign: this function falls as u rises."): (
                lambda u: softplus(-u)
            ),
            _("The 1 belongs inside the logarithm. Outside it, the graph is a straight line."): (
                lambda u: 1 + u
            ),
            _("That is the ReLU itself, with its sharp corner."): nn.relu,
        },
        hint=_("`np.exp` and `np.log` act on every entry of an array. Those in `math` do not."),
        worked=_(
            "Far to the left, exp(u) is nearly 0, and log 1 = 0. Far to the right, the 1 hardly "
            "counts, and log exp(u) = u. So softplus is a ReLU with a rounded corner."
        ),
    )


@declare("2.3")
def slope_of_tanh() -> FindTheBug:
    def tanh_slope(u: Array) -> Array:
        z = np.tanh(u)
        return 1 - z**2

    def bug(u: Array) -> Array:
        return 1 - u**2

    return FindTheBug(
        title=_("A slope below zero"),
        solution=tanh_slope,
        bug=bug,
        inputs=[(2.0,), (np.array([-1.0, 0.0, 0.5]),), arrays((3, 2))],
        generate=lambda draw: (draw.numbers(*draw.shape(), most=20),),
        mistakes={
            _("z(1 − z) is the slope of the logistic, not of tanh."): [
                lambda u: np.tanh(u) * (1 - np.tanh(u)),
                nn.logistic.derivative,
            ],
            _("Square the output, and not the sum."): lambda u: 1 - np.tanh(u**2),
            _("The square is missing."): lambda u: 1 - np.tanh(u),
        },
        hint=_("Read the formula for the slope again. Which letter does it square?"),
        worked=_("The slope is 1 − z², where z = tanh u. The code had squared u in place of z."),
    )


@declare("2.4")
def even_chance() -> Reach:
    def shortfall(lab: "nn.labs.Lab") -> str | None:
        z1 = round(lab.results["z"][0], 3)
        if z1 > 0.51:
            return _("z₁ is too large. It is the exponentials that must balance, not the sums.")
        if z1 < 0.49:
            return _("z₁ is too small. The first class must match both of the others together.")
        return None

    return Reach(
        title=_("An even chance"),
        lab=lambda: nn.labs.softmax_bars(),
        fixed={"u2": 1.0, "u3": 2.0},
        solution={"u1": 2.3},
        shortfall=shortfall,
        hint=_("For half of the total, exp(u₁) must equal the other two exponentials together."),
        worked=_("exp(1) + exp(2) = 10.11, and log 10.11 = 2.31. The nearest notch is 2.3."),
    )


@declare("2.5")
def many_records() -> Write:
    def softmax_rows(u: Array) -> Array:
        e = np.exp(u)
        return e / e.sum(axis=1, keepdims=True)

    return Write(
        title=_("Softmax for many records"),
        solution=softmax_rows,
        inputs=[
            arrays((2, 2)),
            arrays((2, 3)),
            arrays((3, 3)),
            arrays((5, 4)),
            (np.array([[700.0, 699.0]]),),
            (np.array([[-700.0, -698.0]]),),
        ],
        generate=lambda draw: (draw.numbers(draw.records(), draw.size(2), most=80),),
        also_right=[lambda u: softmax_rows(u.astype(np.float32))],  # which overflows sooner
        mistakes={
            _("The whole table adds up to 1. Each row must do so by itself."): (
                lambda u: np.exp(u) / np.exp(u).sum()
            ),
            _("This runs along the wrong axis: the columns add up to 1, and not the rows."): (
                lambda u: np.exp(u) / np.exp(u).sum(axis=0)
            ),
            _("The totals are right, but NumPy lays them out as a row. Keep them as a column."): (
                lambda u: np.exp(u) / np.exp(u).sum(axis=1)
            ),
            _("The exponentials are missing, so a negative sum spoils the probabilities."): (
                lambda u: u / u.sum(axis=1, keepdims=True)
            ),
        },
        hint=_("Try `.sum(axis=1)` on a small table, with and without `keepdims=True`."),
        worked=_(
            "`axis=1` adds along each row. `keepdims=True` leaves the totals as a column, "
            "so that each row is divided by its own."
        ),
    )
