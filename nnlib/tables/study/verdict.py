"""The network against two baselines on the test rows, allowing for luck."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from nnlib._base import checks
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.data import columns
from nnlib.data.baselines import constant_baseline, linear_baseline
from nnlib.data.importance import permutation_importance
from nnlib.metrics import rmse
from nnlib.network import Network
from nnlib.tables.study.study import Study

BLOCKS = 10
TOSSES, MOST_TOSSED = 10_000, 100  # rounds of coins, and the rows that get a coin of their own
MOST_SHUFFLED = 2000  # validation rows used for the importances


def compare(ours: ArrayLike, theirs: ArrayLike, *, in_time: bool = False) -> str:
    """Given two models' errors on each test row, say if ours is "better", "worse" or "unclear".

    Were the models equally good, a coin might as well decide which of them won each row. A lead
    is clear if coins match it less than once in twenty. Errors may be True for a wrong class.
    Neighbours in time err alike, so `in_time` counts ten blocks of rows instead of each row.
    """
    a, b = checks.numbers(ours, "ours").ravel(), checks.numbers(theirs, "theirs").ravel()
    if len(a) != len(b) or len(a) < 2:
        raise ValueError(_("Give each model's error on every one of the same test rows."))
    gains = b - a
    if in_time:
        gains = np.array([block.mean() for block in np.array_split(gains, min(BLOCKS, len(a)))])
    sizes, rng = np.sort(np.abs(gains))[::-1], np.random.default_rng(0)
    large, small = sizes[:MOST_TOSSED], sizes[MOST_TOSSED:]
    by_luck = rng.choice([-1.0, 1.0], (TOSSES, len(large))) @ large
    by_luck += rng.normal(0, np.linalg.norm(small), TOSSES)  # many small tosses add up to this
    if np.mean(np.abs(by_luck) >= abs(gains.sum()) * (1 - 1e-9)) >= 0.05:
        return "unclear"
    return "better" if gains.sum() > 0 else "worse"


class Verdict:
    """Scores in the target's own units, for the models "constant", "linear" and "network".

    scores    RMSE, or accuracy
    seconds   the mean size of a miss, or the mean of the classes' own accuracies
    against   how the network compares with each baseline
    """

    def __init__(self, study: Study, net: Network) -> None:
        self.study, self.net = study, net
        plan, prepare = study.plan, study.prepare
        self.classes = plan.task == "classes"
        self.actual = plan.test[plan.target].to_numpy(None if self.classes else float)
        x = prepare.inputs(plan.test)
        self.unbent = False  # whether the linear model did better on the target as it stands
        self.predicted = self._baselines(x) | {"network": prepare.predictions(net(x))}
        errors = {name: self._errors(each, self.actual) for name, each in self.predicted.items()}
        self.scores = {name: self._score(each) for name, each in errors.items()}
        self.seconds = {name: self._second(each) for name, each in errors.items()}
        self.against = {
            name: compare(errors["network"], errors[name], in_time=plan.time is not False)
            for name in ("constant", "linear")
        }
        self.importance = self._importance()
        self.cautions = self._cautions(errors)

    @property
    def wins(self) -> bool:
        return set(self.against.values()) == {"better"}

    @property
    def sentence(self) -> str:
        """Say plainly whether the network is worth having."""
        constant, linear = self.against["constant"], self.against["linear"]
        if self.wins:
            text = _("The network beats both baselines, by more than luck on {n:,} test rows.")
        elif linear == "worse" and constant == "better":
            text = _("The network does not win: the linear model is better. Use that instead.")
        elif constant == "worse":
            text = _("The network does not win: it is worse than ignoring the inputs.")
        elif linear == "worse":
            text = _("The network does not win: the linear model is better.")
        elif constant == "unclear":
            text = _(
                "The network does not win: on {n:,} test rows it is not clearly better than "
                "ignoring the inputs."
            )
        else:
            text = _(
                "The network does not win: on {n:,} test rows, its difference from the linear "
                "model could be luck. Prefer the simpler model."
            )
        return text.format(n=len(self.actual))

    def __repr__(self) -> str:
        measure = _("accuracy") if self.classes else _("RMSE")
        scores = ", ".join(f"{name} {columns.plain(each)}" for name, each in self.scores.items())
        return "\n".join([f"{measure}: {scores}", self.sentence, *self.cautions])

    def _baselines(self, x_test: Array) -> dict[str, Array]:
        study, plan, prepare = self.study, self.study.plan, self.study.prepare
        linear = linear_baseline(study.x, study.d, prepare.output)
        if self.classes:
            constant = constant_baseline(study.x, study.d, prepare.output)
            models = {"constant": constant, "linear": linear}
            return {name: prepare.predictions(model(x_test)) for name, model in models.items()}
        values = plan.train[plan.target].to_numpy(float)
        mean = np.full(len(x_test), values.mean())
        if plan.roles[plan.target] == "number":
            return {"constant": mean, "linear": prepare.predictions(linear(x_test))}
        # Undoing a logarithm can blow up a line's misses, so the validation rows pick its form.
        unbent = linear_baseline(study.x, values, "identity")
        actual = study.validation[plan.target].to_numpy(float)
        try:
            with np.errstate(over="ignore"):
                error = rmse(prepare.predictions(linear(study.x_val)), actual)
            if error < rmse(unbent(study.x_val), actual):
                return {"constant": mean, "linear": prepare.predictions(linear(x_test))}
        except ValueError:  # too large to turn back
            pass
        self.unbent = True
        return {"constant": mean, "linear": unbent(x_test)[:, 0]}

    def _errors(self, predicted: Array, actual: Array) -> Array:
        return (predicted != actual).astype(float) if self.classes else (predicted - actual) ** 2

    def _score(self, errors: Array) -> float:
        return float((1 - errors).mean() if self.classes else np.sqrt(errors.mean()))

    def _second(self, errors: Array) -> float:
        if not self.classes:
            return float(np.sqrt(errors).mean())
        labels = pd.factorize(self.actual)[0]
        return float((np.bincount(labels, 1 - errors) / np.bincount(labels)).mean())

    def _importance(self) -> dict[object, Array]:
        """Measured on validation rows, since it tempts one to change the columns."""
        study, prepare = self.study, self.study.prepare
        most = np.clip(20_000_000 // (len(prepare.groups) * study.x.shape[1]), 50, MOST_SHUFFLED)
        rows = np.random.default_rng(0).permutation(len(study.x_val))[:most]
        actual = study.validation[study.plan.target].to_numpy(self.actual.dtype)[rows]

        def error(x: Array) -> float:
            mean = self._errors(prepare.predictions(self.net(x)), actual).mean()
            return float(100 * mean if self.classes else np.sqrt(mean))

        return dict(permutation_importance(error, study.x_val[rows], prepare.groups).items())

    def _cautions(self, errors: dict[str, Array]) -> list[str]:
        plan, found = self.study.plan, []
        best = min(errors["network"].sum(), errors["linear"].sum())
        if best < (0.01 if self.classes else 0.0005) * errors["constant"].sum():
            text = _("Almost perfect. Check that {name!r} is really known before the target is.")
            found.append(text.format(name=next(iter(self.importance))))
        if self.classes:
            given = set(pd.unique(self.predicted["network"]).tolist())
            if missed := [each for each in pd.unique(self.actual).tolist() if each not in given]:
                text = _("It never predicts these classes: {classes}.")
                found.append(text.format(classes=columns.listed(missed, 4)))
        elif len(self.actual) >= 50 and np.sort(errors["network"])[-3:].sum() > (
            errors["network"].sum() / 2
        ):
            found.append(_("Three rows make most of the squared error: see the mean miss too."))
        train, test = (pd.util.hash_pandas_object(t, index=False) for t in (plan.train, plan.test))
        if (share := test.isin(train).mean()) > 0.05:
            text = _("{share:.0%} of the test rows repeat a training row, which may flatter it.")
            found.append(text.format(share=share))
        return found
