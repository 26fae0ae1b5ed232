"""The exercises of lesson 05: preprocessing."""

from functools import partial

import numpy as np

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.exercises.by_hand import ByHand
from nnlib.exercises.catalogue import declare
from nnlib.exercises.functions import Arguments, FindTheBug, Write
from nnlib.exercises.inputs import Draw, arrays


@declare("5.1")
def scaling() -> ByHand:
    return ByHand(
        title=_("Scaling by hand"),
        solution={"old": (36 - 20) / 80, "new": (120 - 20) / 80, "score": 2 / 5},
        mistakes={
            _("Take the lowest value off first."): {"old": 36 / 80, "new": 120 / 80},
            _("Divide by the range, not by the largest value."): {"old": 16 / 100},
            _("Dividing by the largest value does not bring the lowest to 0."): {
                "old": 36 / 100,
                "new": 120 / 100,
            },
            _("A new record does not change the range, and may land outside 0–1."): {"new": 1.0},
            _("Six levels have only five steps between them."): {"score": 2 / 6},
            _("Count the levels from 0, so that the lowest scores 0."): {"score": 3 / 5},
            _("The scores must run from exactly 0 to exactly 1."): {"score": 3 / 6},
        },
        hint=_("Only the training rows set the lowest and the highest value."),
        worked=_(
            "The range is 100 − 20 = 80. So 36 becomes 16 / 80, and 120 becomes 100 / 80. "
            "The third level has k = 2, and m − 1 = 5."
        ),
    )


@declare("5.2")
def any_categories() -> Write:
    def dummy_columns(values: Array, levels: list[str]) -> Array:
        return np.column_stack([values == level for level in levels[1:]]).astype(float)

    def generate(draw: Draw) -> Arguments:
        words = [
            "car",
            "cart",
            "Car",
            "bus",
            "minibus",
            "on foot",
            "tram",
            "van",
            "2",
            "10",
            "x",
            "y",
        ]
        levels = draw.rng.permutation(words)[: draw.size(2)].tolist()
        return draw.rng.choice(levels, draw.records()), levels

    return Write(
        title=_("Dummies for any column"),
        solution=dummy_columns,
        inputs=[
            (np.array(["red", "blue", "green", "red"]), ["blue", "green", "red"]),
            (np.array(["N", "W", "S", "E", "N"]), ["N", "E", "S", "W"]),
            (np.array(["no", "yes", "yes"]), ["no", "yes"]),
            (np.array(["bus", "bus", "tram"]), ["bus", "car", "tram"]),
        ],
        generate=generate,
        mistakes={
            _("That is one column too many: m categories need m − 1 dummies."): (
                lambda values, levels: dummy_columns(values, ["", *levels])
            ),
            _("This leaves out the last level. Here it is the first that the bias speaks for."): (
                lambda values, levels: dummy_columns(values, ["", *levels[:-1]])
            ),
            _("Take the columns from `levels`, in its order. New rows may lack some category."): (
                lambda values, levels: dummy_columns(values, sorted(set(values)))
            ),
            _("Numbering the categories gives them an order that they do not have."): (
                lambda values, levels: [levels.index(value) for value in values]
            ),
        },
        hint=_(
            "`values == level` is one column. `np.column_stack` puts a list of them side by side."
        ),
        worked=_("Ask one yes-or-no question for each level after the first."),
    )


@declare("5.3")
def leak() -> FindTheBug:
    def standardise_new(x_train: Array, x_new: Array) -> Array:
        mean, spread = x_train.mean(axis=0), x_train.std(axis=0)
        return (x_new - mean) / spread

    def bug(x_train: Array, x_new: Array) -> Array:
        rows = np.vstack([x_train, x_new])
        mean, spread = rows.mean(axis=0), rows.std(axis=0)
        return (x_new - mean) / spread

    def variant(ddof: int, guard: float, train: Array, new: Array) -> Array:
        return (new - train.mean(axis=0)) / (train.std(axis=0, ddof=ddof) + guard)

    def generate(draw: Draw) -> Arguments:
        columns = draw.size()
        train = draw.numbers(draw.records(2), columns)
        train[0] += np.where(train.std(axis=0) < 0.008, 0.02 * np.sqrt(len(train)).round(), 0)
        return train, draw.numbers(draw.records(), columns)

    return FindTheBug(
        title=_("A scale that will not keep still"),
        solution=standardise_new,
        bug=bug,
        inputs=[
            (np.array([[1.0, 10.0], [3.0, 30.0]]), np.array([[2.0, 50.0], [5.0, 20.0]])),
            arrays((6, 3), (2, 3)),
            arrays((5, 2), (4, 2)),
        ],
        generate=generate,
        also_right=[partial(variant, *each) for each in [(1, 0), (0, 1e-6), (1, 1e-6)]],
        mistakes={
            _("The scaling is now fitted on the new rows. They must have no say in it."): (
                lambda train, new: standardise_new(new, new)
            ),
            _("The new rows still have a say in the mean or in the spread."): [
                lambda train, new: (new - train.mean(axis=0)) / np.vstack([train, new]).std(axis=0),
                lambda train, new: (new - np.vstack([train, new]).mean(axis=0)) / train.std(axis=0),
            ],
            _("Each column needs a mean and a spread of its own."): (
                lambda train, new: (new - train.mean()) / train.std()
            ),
        },
        hint=_("Which rows go into the mean and the spread? Which rows should?"),
        worked=_(
            "The new rows helped to set the scale. It must come from the training rows alone."
        ),
    )


@declare("5.4")
def way_out() -> Write:
    def to_price(y: Array, mean: float, spread: float) -> Array:
        return np.exp(y * spread + mean)

    def generate(draw: Draw) -> Arguments:
        y = draw.numbers(*draw.one_of((), (draw.size(),)), most=15)
        return y, draw.numbers(most=15), draw.one_of(0.005, 0.05, 0.4, 1.0, 1.3, 2.5, 12.0)

    return Write(
        title=_("Back into dollars"),
        solution=to_price,
        inputs=[(1.0, 7.0, 0.5), (np.array([-1.0, 0.0, 2.0]), 7.8, 1.1), (*arrays(4), 2.0, 0.3)],
        generate=generate,
        mistakes={
            _("That is still the logarithm of the price."): lambda y, mean, s: y * s + mean,
            _("Undo the steps in reverse order: the last one done is the first one undone."): [
                lambda y, mean, s: np.exp(y) * s + mean,
                lambda y, mean, s: np.exp((y + mean) * s),
            ],
            _("This standardises a second time, instead of undoing it."): (
                lambda y, mean, s: np.exp((y - mean) / s)
            ),
            _("The logarithm was the natural one, so a power of 10 does not undo it."): (
                lambda y, mean, s: 10 ** (y * s + mean)
            ),
        },
        hint=_("On the way in: take the logarithm, subtract, divide. Now go backwards."),
        worked=_("Multiply by the spread, add the mean, and only then undo the logarithm."),
    )
