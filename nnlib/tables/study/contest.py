"""The three models on held-out rows: their scores, and whether a lead is more than luck."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from nnlib._base import checks
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.metrics import auc, precision, recall

BLOCKS = 10
TOSSES, MOST_TOSSED = 10_000, 100  # rounds of coins, and the rows that get a coin of their own
DECISIVE = 0.003  # ten blocks of time can just reach it
BASELINES = ("constant", "linear")


def compare(ours: ArrayLike, theirs: ArrayLike, *, in_time: bool = False) -> str:
    """Given two models' errors on each test row, say if ours is "better", "worse" or "unclear".

    Were the models equally good, a coin might as well decide which of them won each row. A lead
    is clear if coins match it less than once in twenty. Errors may be True for a wrong class.
    Neighbours in time err alike, so `in_time` counts ten blocks of rows instead of each row.
    """
    a, b = checks.numbers(ours, "ours").ravel(), checks.numbers(theirs, "theirs").ravel()
    if len(a) != len(b) or len(a) < 2:
        raise ValueError(_("Give each model's error on every one of the same test rows."))
    return _outcome(b - a, in_time, 0.05)


def _outcome(gains: Array, in_time: bool, level: float) -> str:
    if in_time:
        gains = np.array([block.mean() for block in np.array_split(gains, min(BLOCKS, len(gains)))])
    sizes, rng = np.sort(np.abs(gains))[::-1], np.random.default_rng(0)
    large, small = sizes[:MOST_TOSSED], sizes[MOST_TOSSED:]
    by_luck = rng.choice([-1.0, 1.0], (TOSSES, len(large))) @ large
    by_luck += rng.normal(0, np.linalg.norm(small), TOSSES)  # many small tosses add up to this
    if np.mean(np.abs(by_luck) >= abs(gains.sum()) * (1 - 1e-9)) >= level:
        return "unclear"
    return "better" if gains.sum() > 0 else "worse"


class Contest:
    """What "constant", "linear" and "network" gave for the same rows.

    y        for each model, the quantity, or a column of probabilities for each class
    d        the true quantity, or the true labels, with −1 for a class that no model knows
    groups   a number that the copies of a row share
    common   the label of a class so common that naming it is nearly always right
    """

    def __init__(
        self, y: dict[str, Array], d: Array, groups: Array | None, in_time: bool, common: int | None
    ) -> None:
        self.y, self.d, self.in_time, self._common = y, d, in_time, common
        self.classes = y["network"].ndim > 1
        self._groups = np.arange(len(d)) if groups is None else groups
        self.errors = {
            name: (each.argmax(axis=1) != d).astype(float) if self.classes else (each - d) ** 2
            for name, each in y.items()
        }
        self.scores = {
            name: float((1 - each).mean() if self.classes else np.sqrt(each.mean()))
            for name, each in self.errors.items()
        }
        rare = np.flatnonzero((d != common) & (d >= 0))
        self.by_rank = common is not None and 2 <= len(rare) < len(d) and bool(np.ptp(d))
        if self.by_rank:
            outranked = {name: self._outranked(name)[rare] for name in y}
            self.aucs = {name: float(1 - each.mean()) for name, each in outranked.items()}
            self._evidence = outranked, rare
        else:
            self._evidence = self.errors, np.arange(len(d))
        self.against = self._against(*self._evidence)

    @property
    def is_decisive(self) -> bool:
        """Whether the network leads so far that more rows could hardly change the outcome."""
        return set(self._against(*self._evidence, DECISIVE).values()) == {"better"}

    def with_linear(self, y: Array) -> "Contest":
        return Contest(self.y | {"linear": y}, self.d, self._groups, self.in_time, self._common)

    def ranking(self, label: int) -> dict[str, dict[str, float]]:
        """Return each model's "auc", "precision" and "recall" for one class against the rest."""
        yes = self.d == label
        if yes.all() or not yes.any():
            return {}
        shares = {name: y[:, [label]] for name, y in self.y.items()}
        called = {name: (y.argmax(axis=1) == label)[:, None] for name, y in self.y.items()}
        return {
            "auc": {name: auc(y, yes) for name, y in shares.items()} | {"constant": 0.5},
            "precision": {name: precision(y.astype(float), yes) for name, y in called.items()},
            "recall": {name: recall(y.astype(float), yes) for name, y in called.items()},
        }

    def rests_on_drift(self) -> bool:
        """Tell whether the network misses one way for long stretches, and leads only by its level.

        A series that wanders may by chance go where a model points. That is one piece of luck,
        however many rows it lasts.
        """
        if self.classes or not self.in_time:
            return False
        rows = np.arange(len(self.d))
        misses = pd.DataFrame({name: y - self.d for name, y in self.y.items()})
        rest = (misses - misses.groupby(rows * BLOCKS // len(rows)).transform("mean")) ** 2
        steady = self._against({name: rest[name].to_numpy() for name in self.y}, rows)
        drifts = rest["network"].sum() < self.errors["network"].sum() / 2
        return bool(drifts and set(steady.values()) != {"better"})

    def _outranked(self, model: str) -> Array:
        """For each row, the share of other classes' rows that look more like its class: 1 − AUC."""
        shares = np.full(len(self.d), 0.5)
        for label in np.unique(self.d[self.d >= 0]) if model != "constant" else []:
            y, own = self.y[model][:, label], self.d == label
            others = np.sort(y[~own])
            below = others.searchsorted(y[own], "left") + others.searchsorted(y[own], "right")
            shares[own] = 1 - below / (2 * len(others))
        return shares

    def _against(
        self, errors: dict[str, Array], rows: Array, level: float = 0.05
    ) -> dict[str, str]:
        """The copies of a row are one piece of evidence."""
        groups = pd.factorize(self._groups[rows])[0]
        if groups.max() < 1:
            return dict.fromkeys(BASELINES, "unclear")
        sums = {name: np.bincount(groups, each) for name, each in errors.items()}
        return {
            name: _outcome(sums[name] - sums["network"], self.in_time, level) for name in BASELINES
        }
