"""The exercises of lesson 08: updating and stopping."""

import numpy as np

import nnlib as nn
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.exercises.by_hand import ByHand
from nnlib.exercises.catalogue import declare
from nnlib.exercises.functions import Arguments, FindTheBug, Write
from nnlib.exercises.inputs import Draw, arrays
from nnlib.exercises.targets import Reach


@declare("8.1")
def counting() -> ByHand:
    records, size, epochs = 1030, 100, 20
    return ByHand(
        title=_("Count the updates"),
        solution={"case": records * epochs, "mini_batch": 11 * epochs, "batch": epochs},
        mistakes={
            _("That is for one epoch. There are 20."): {
                "case": records,
                "mini_batch": 11,
                "batch": 1,
            },
            _("The 30 records that are left over make a batch too."): {"mini_batch": 10 * epochs},
            _("A short batch still makes one whole update, in every epoch."): {
                "mini_batch": records * epochs // size
            },
            _("Case updating takes one record at a time, and batch updating all at once."): {
                "case": epochs,
                "batch": records * epochs,
            },
        },
        hint=_("Count the batches in one epoch. Each of them makes one update."),
        worked=_("An epoch has 1,030 updates, or 11 (ten full batches and one of 30), or 1."),
    )


@declare("8.2")
def left_out() -> FindTheBug:
    def one_epoch(w: float, x: Array, d: Array, size: int, eta: float) -> float:
        for first in range(0, len(x), size):
            rows = slice(first, first + size)
            w = w - eta * np.mean((w * x[rows] - d[rows]) * x[rows])
        return w

    def bug(w: float, x: Array, d: Array, size: int, eta: float) -> float:
        for batch in range(len(x) // size):
            rows = slice(batch * size, (batch + 1) * size)
            w = w - eta * np.mean((w * x[rows] - d[rows]) * x[rows])
        return w

    def one_more(w: float, x: Array, d: Array, size: int, eta: float) -> float:
        return one_epoch(w, x, d, size, eta) if len(x) % size else np.nan

    def full_size(w: float, x: Array, d: Array, size: int, eta: float) -> float:
        nothing = (0, -len(x) % size)
        return bug(w, np.pad(x, nothing), np.pad(d, nothing), size, eta)

    def generate(draw: Draw) -> Arguments:
        records = draw.records()
        x, d = draw.numbers(records), draw.numbers(records)
        return draw.numbers(), x, d, draw.size(1, draw.one_of(5, 130)), draw.rate()

    return FindTheBug(
        title=_("Records that are never heard"),
        solution=one_epoch,
        bug=bug,
        inputs=[
            (0.0, np.array([1.0, 2.0, 3.0]), np.array([2.0, 4.0, 9.0]), 2, 0.1),
            (1.0, *arrays(8, 8), 3, 0.2),
            (-1.0, *arrays(4, 4), 2, 0.3),
            (0.5, *arrays(3, 3), 5, 0.2),
            (0.5, *arrays(7, 7), 3, 0.2),
        ],
        generate=generate,
        mistakes={
            _("When the batches come out even, your extra one is empty, and its mean is `nan`."): (
                one_more
            ),
            _("The last batch is shorter. Average over the records that it really has."): full_size,
        },
        hint=_("Take 3 records in batches of 2, and list the rows that the loop visits."),
        worked=_(
            "`//` rounds down, so the last, short batch was lost. A slice may run past the end."
        ),
    )


@declare("8.3")
def rule_one_alone() -> Reach:
    def shortfall(lab: "nn.labs.Lab") -> str | None:
        if lab.results["misclassified"] > 0.025:
            return _("The rule fired before the network had learned. Early steps are small too.")
        if lab.results["epoch"] > 250:
            return _("The network learned, but the rule waited too long for the weights to rest.")
        return None

    return Reach(
        title=_("Rule 1 alone"),
        lab=lambda: nn.labs.stopping_rules(),
        fixed={"target": -1.0},  # off
        solution={"min_change": 0.02},
        shortfall=shortfall,
        hint=_("The run ends when the upper curve first dips under the dashed line."),
        worked=_(
            "The level must lie below the small changes of the first epochs, yet be reached soon "
            "after the burst of learning. Both 0.01 and 0.02 do that."
        ),
    )


@declare("8.4")
def three_rules() -> Write:
    def last_epoch(changes: Array, wrong: Array, min_change: float, target: float) -> int:
        for epoch in range(1, len(changes) + 1):
            if changes[epoch - 1] < min_change or wrong[epoch - 1] <= target:
                return epoch
        return len(changes)

    def first(fires: Array, otherwise: int | None) -> int | None:
        return int(fires.argmax()) + 1 if fires.any() else otherwise

    changes, wrong = np.array([0.5, 0.3, 0.04, 0.2, 0.01]), np.array([0.5, 0.2, 0.2, 0.1, 0.05])

    def generate(draw: Draw) -> Arguments:
        epochs = draw.records()
        changes, wrong = abs(draw.numbers(epochs)), draw.shares(epochs)
        min_change = draw.one_of(0, draw.one_of(*changes), 1.5 * changes.min(), abs(draw.numbers()))
        target = draw.one_of(0, draw.one_of(*wrong), draw.shares())
        if draw.rng.random() < 0.3:  # a long run, in which a rule fires late or never
            changes[: -epochs // 4] += min_change
            wrong[: -epochs // 4] = 1
        return changes, wrong, float(min_change), float(target)

    return Write(
        title=_("The last epoch"),
        solution=last_epoch,
        inputs=[
            (changes, wrong, *rules)
            for rules in [(0.05, 0), (0, 0.25), (0.02, 0.1), (0, 0), (0.04, 0)]
        ],
        generate=generate,
        mistakes={
            _("One too few: Python counts from 0, and epochs count from 1."): [
                lambda c, w, least, target: last_epoch(c, w, least, target) - 1,
                lambda c, w, least, target: (first((c < least) | (w <= target), 6) or 0) - 1,
            ],
            _("Any one rule is enough to stop the run. They need not agree."): (
                lambda c, w, least, target: first((c < least) & (w <= target), len(c))
            ),
            _("A share that equals the target has met it."): (
                lambda c, w, least, target: first((c < least) | (w < target), len(c))
            ),
            _("Rule 1 needs a change below `min_change`. An equal one is not enough."): (
                lambda c, w, least, target: first((c <= least) | (w <= target), len(c))
            ),
            _("If neither rule fires, the limit ends the run. Return that epoch."): (
                lambda c, w, least, target: first((c < least) | (w <= target), None)
            ),
        },
        hint=_(
            "Loop over the epochs, and return as soon as a rule fires. What comes after the loop?"
        ),
        worked=_("Rules 1 and 2 return from inside the loop. Reaching its end is rule 3."),
    )
