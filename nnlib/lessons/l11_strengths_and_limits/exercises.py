"""The exercises of lesson 11: strengths and limits."""

import numpy as np

import nnlib as nn
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.exercises.by_hand import ByHand
from nnlib.exercises.catalogue import declare
from nnlib.exercises.functions import Arguments, FindTheBug, Write
from nnlib.exercises.inputs import Draw, arrays


@declare("11.1")
def reading_a_matrix() -> ByHand:
    (quiet, alarms), (overlooked, found) = (150, 20), (6, 24)
    total = quiet + alarms + overlooked + found
    return ByHand(
        title=_("Read a confusion matrix"),
        solution={
            "accuracy": (quiet + found) / total,
            "baseline": (quiet + alarms) / total,
            "cost": alarms + 10 * overlooked,
        },
        mistakes={
            _("That is the share of mistakes."): {"accuracy": (alarms + overlooked) / total},
            _("Count the right answers of both classes."): {
                "accuracy": found / (overlooked + found)
            },
            _("That is how often the network says no. How often is no the truth?"): {
                "baseline": (quiet + overlooked) / total
            },
            _("The classes are not of equal size."): {"baseline": 0.5},
            _("False alarms and oversights have changed places. An oversight is an actual yes."): {
                "cost": overlooked + 10 * alarms
            },
        },
        hint=_("The diagonal holds the right answers. The top row holds everyone who said no."),
        worked=_(
            "The network is right for 150 + 24 of 200, and the constant for 150 + 20. "
            "Its mistakes cost 20·1 + 6·10 = 80, where the constant's would cost 300."
        ),
    )


@declare("11.2")
def price_of_mistakes() -> Write:
    def mistake_cost(y: Array, d: Array, cutoff: float, price: float) -> float:
        alarms = np.sum((y > cutoff) & (d == 0))
        oversights = np.sum((y <= cutoff) & (d == 1))
        return alarms + price * oversights

    y, d = np.array([0.1, 0.3, 0.35, 0.4, 0.6, 0.7, 0.9]), np.array([0, 1, 0, 0, 1, 0, 1])

    def generate(draw: Draw) -> Arguments:
        records = draw.records()
        y, d = draw.shares(records), draw.rng.binomial(1, draw.one_of(0.1, 0.5, 0.9), records)
        y = draw.one_of(y, y, y.round(1))
        cutoff = float(draw.one_of(draw.shares(), draw.one_of(*y), y.min() / 2))
        return y, d, cutoff, draw.one_of(0.005, 0.5, 1, 2.5, 7, 40, 1234.5)

    return Write(
        title=_("The cost of a cut-off"),
        solution=mistake_cost,
        inputs=[
            (y[:4], d[:4], 0.2, 5),
            (y, d, 0.65, 20),
            (y, d, 0.05, 3),
            (y, d, 0.4, 10),
            (y, d, 0.3, 10),
        ],
        generate=generate,
        mistakes={
            _("False alarms and oversights have changed places. An oversight is an actual yes."): (
                lambda y, d, cutoff, price: price * mistake_cost(y, d, cutoff, 1 / price)
            ),
            _("This always cuts at 0.5. Use the cut-off that is given."): (
                lambda y, d, cutoff, price: mistake_cost(y, d, 0.5, price)
            ),
            _("This counts the mistakes, but an oversight has its own price."): (
                lambda y, d, cutoff, price: mistake_cost(y, d, cutoff, 1)
            ),
            _("That is the cost per record. We want the total."): (
                lambda y, d, cutoff, price: mistake_cost(y, d, cutoff, price) / len(d)
            ),
            _("A probability that equals the cut-off is not above it, and so means no."): (
                lambda y, d, cutoff, price: mistake_cost(y, d, cutoff - 1e-9, price)
            ),
        },
        hint=_(
            "`(y > cutoff) & (d == 0)` is True for one kind of mistake, and `np.sum` counts it."
        ),
        worked=_("A false alarm is a yes where d = 0. An oversight is a no where d = 1."),
    )


@declare("11.3")
def best_cutoff() -> ByHand:
    alarm, oversight = 3, 9
    return ByHand(
        title=_("Work out the cut-off"),
        solution={"cutoff": alarm / (alarm + oversight)},
        mistakes={
            _("An oversight is the dearer mistake, so the cut-off should go down."): {
                "cutoff": oversight / (alarm + oversight)
            },
            _("A false alarm costs 3 here, and not 1."): {"cutoff": 1 / (1 + oversight)},
            _("A call is wasted only when the customer declines, with probability 1 − y."): {
                "cutoff": alarm / oversight
            },
            _("That treats both mistakes alike."): {"cutoff": 0.5},
        },
        hint=_("Write down what calling risks and what silence risks. At which y are they equal?"),
        worked=_("Calling risks 3·(1 − y), and silence 9·y. They are equal at y = 3 / 12."),
    )


@declare("11.4")
def never_put_back() -> FindTheBug:
    def importances(x: Array, d: Array, w: Array, order: Array) -> list[float]:
        before, rises = nn.rmse(x @ w, d), []
        for column in range(x.shape[1]):
            shuffled = x.copy()
            shuffled[:, column] = x[order, column]
            rises.append(nn.rmse(shuffled @ w, d) - before)
        return rises

    def bug(x: Array, d: Array, w: Array, order: Array) -> list[float]:
        before, rises = nn.rmse(x @ w, d), []
        for column in range(x.shape[1]):
            shuffled = x
            shuffled[:, column] = x[order, column]
            rises.append(nn.rmse(shuffled @ w, d) - before)
        return rises

    def problem(records: int, w: list[float]) -> tuple[Array, ...]:
        x, noise = arrays((records, len(w)), records)
        return x, np.round(x @ w + noise / 10, 2), np.array(w), np.roll(np.arange(records), 1)

    def generate(draw: Draw) -> Arguments:
        records, inputs = draw.records(2), draw.size()
        x, d = draw.numbers(records, inputs), draw.numbers(records)
        return x, d, draw.numbers(inputs), draw.rng.permutation(records)

    return FindTheBug(
        title=_("A useless input that seems to matter"),
        solution=importances,
        bug=bug,
        inputs=[problem(3, [2.0, 0.0]), problem(6, [1.0, -2.0, 0.5]), problem(5, [0.5, 0.0, 1.5])],
        generate=generate,
        mistakes={
            _("Those are the errors after shuffling. An importance is the rise in the error."): (
                lambda x, d, w, order: np.add(importances(x, d, w, order), nn.rmse(x @ w, d))
            ),
            _("This shuffles every column at once. Shuffle one, and leave the others."): (
                lambda x, d, w, order: [bug(x, d, w, order)[-1]] * len(w)
            ),
        },
        hint=_("When the second column's turn comes, is the first one back in its order?"),
        worked=_(
            "`shuffled = x` only gives the same array a second name, so each column stayed "
            "shuffled. Every turn needs a fresh copy; `x[:]` is not one."
        ),
    )
