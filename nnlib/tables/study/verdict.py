"""The network against two baselines, allowing for luck and for every doubt."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.data import columns
from nnlib.data.baselines import constant_baseline, linear_baseline
from nnlib.data.importance import permutation_importance
from nnlib.data.preprocessing import Preprocessor
from nnlib.metrics import auc, rmse
from nnlib.network import Network
from nnlib.runs.trainer import Trainer
from nnlib.tables.study import doubts, folding, rival
from nnlib.tables.study.contest import Contest
from nnlib.tables.study.study import Study, best_network

MOST_SHUFFLED = 2000  # validation rows used for the importances
COMMON = 0.85  # when one class has this share of the rows, the others are rare
FEW_TESTED, FEW_RARE = 100, 10  # test rows, and those of rare classes, that cannot decide alone
MOST_REFITTED = 5000  # rows of a table that is fitted many times over


class Verdict:
    """Judges the best network of a finished `Study.trainer`.

    For each of the models "constant", "linear" and "network", on the test rows:
    scores          RMSE in the target's own units, or accuracy
    seconds         the mean size of a miss, or the mean of the classes' own accuracies
    predicted       quantities or names of classes, to set beside `actual`
    probabilities   a column for each class, to set beside `labels`
    ranking         under "auc", "precision" and "recall": those of the class `positive`

    folds      the same contest by cross-validation, if the test rows are too few to decide
    against    how the network compares with each baseline
    by_rank    whether that is by AUC, since a class is rare
    doubts     what could explain a win, and so withholds it
    cautions   the doubts, and what the main score hides
    notes      what was found in the table, and dealt with
    """

    def __init__(self, study: Study, trainer: Trainer) -> None:
        plan, prepare = study.plan, study.prepare
        self.study, self.net, self.rival = study, best_network(trainer), rival.fit(study)
        self.classes = plan.task == "classes"
        self.actual = plan.test[plan.target].to_numpy(None if self.classes else float)
        counts = np.bincount(study.d) if self.classes else np.zeros(1)
        self._common = int(counts.argmax()) if counts.max() >= COMMON * len(study.d) else None
        test = self._test()
        self.scores = test.scores
        self.seconds = {name: self._second(each) for name, each in test.errors.items()}
        self.predicted, self.probabilities, self.labels = test.y, {}, None
        self.positive, self.ranking = None, {}
        self.folds = None
        if self._too_few(test) and not test.is_decisive:
            self.folds = folding.contest(plan, trainer, self.rival, self._common)
        self._decider = self.folds or test
        if self.classes:
            names = pd.Index(prepare.classes).to_numpy()
            self.predicted = {name: names[y.argmax(axis=1)] for name, y in test.y.items()}
            self.probabilities, self.labels = test.y, test.d
            tested = np.isin(np.arange(len(counts)), test.d)
            label = int(np.where(tested, counts, np.inf).argmin()) if len(counts) > 2 else 1
            label = 0 if len(counts) == 2 and counts[0] < 0.4 * counts.sum() else label
            self.positive, self.ranking = prepare.classes[label], test.ranking(label)
        self.against, self.by_rank = self._decider.against, self._decider.by_rank
        self.importance = self._importance()
        self.doubts = list(doubts.doubts(study, test, next(iter(self.importance))))
        self.doubts += self._doubts_of_a_lead(test) if self._leads else []
        self.cautions = [*self.doubts, *doubts.cautions(study, test)]
        self.notes = list(doubts.notes(study))

    @property
    def wins(self) -> bool:
        return self._leads and not self.doubts

    @property
    def sentence(self) -> str:
        """Say plainly whether the network is worth having, and on what grounds."""
        return " ".join(filter(None, [self._by_folds(), self.outcome, self._by_rank()]))

    @property
    def outcome(self) -> str:
        """The part of `sentence` that says who won."""
        constant, linear = self.against["constant"], self.against["linear"]
        if self.wins:
            return _("The network beats both baselines, by more than luck.")
        if self._leads:
            return _("The network does not win: it leads, but the doubt below could explain that.")
        if self.doubts:
            return _("The network does not win, and the doubt below makes every score suspect.")
        if linear == "worse" and constant == "better":
            return _("The network does not win: the linear model is better. Use that instead.")
        if constant == "worse":
            return _("The network does not win: it is worse than ignoring the inputs.")
        if linear == "worse":
            return _("The network does not win: the linear model is better.")
        if constant == "unclear":
            return _("The network does not win: it is not clearly better than ignoring the inputs.")
        return _(
            "The network does not win: its difference from the linear model could be luck. "
            "Prefer the simpler model."
        )

    @property
    def fold_scores(self) -> tuple[str, dict[str, float]]:
        """The name of the measure that the folds are judged by, and each model's score."""
        assert self.folds
        folds = self.folds
        return (_("AUC"), folds.aucs) if folds.by_rank else (self._measure, folds.scores)

    def __repr__(self) -> str:
        rows = {self._measure: self.scores}
        if self._common is not None and self.ranking:
            names = {"auc": _("AUC"), "precision": _("precision"), "recall": _("recall")}
            rows |= {names[key]: row for key, row in self.ranking.items()}
        scores = [f"{name}: {_each(row)}" for name, row in rows.items()]
        tested = [_("On the {count:,} test rows:").format(count=len(self.actual)), *scores]
        lines = [self.sentence, *tested] if self.folds else [*tested, self.sentence]
        return "\n".join([*lines, *self.cautions, *self.notes])

    @property
    def _leads(self) -> bool:
        return set(self.against.values()) == {"better"}

    @property
    def _measure(self) -> str:
        return _("accuracy") if self.classes else _("RMSE")

    def _by_folds(self) -> str:
        if not self.folds:
            return ""
        text = _(
            "The {few:,} test rows are too few, so five folds of {many:,} rows decide "
            "({measure}: linear {linear}, network {network})."
        )
        measure, scores = self.fold_scores
        shown = {name: columns.plain(each) for name, each in scores.items()}
        return text.format(few=len(self.actual), many=len(self.folds.d), measure=measure, **shown)

    def _by_rank(self) -> str:
        if not (self.by_rank and self.ranking):
            return ""
        text = _(
            "As the class {name!r} is rare, the models are judged by how they rank it (AUC), "
            "not by accuracy."
        ).format(name=self.positive)
        well = self.against["constant"] == "better" and self.ranking["auc"]["network"] >= 0.8
        return f"{text} {_('The rare class is ranked well.')}" if well else text

    def _test(self) -> Contest:
        study, plan, prepare = self.study, self.study.plan, self.study.prepare
        if isinstance(prepare.target, columns.Categories):
            d = prepare.target.codes(plan.test[plan.target])
            model = constant_baseline(study.x, study.d, prepare.output)
            constant = _answers(prepare, model, plan.test)
        else:
            d = self.actual
            constant = np.full(len(d), plan.train[plan.target].to_numpy(float).mean())
        y = {
            "constant": constant,
            "linear": _answers(self.rival.prepare, self.rival.net, plan.test),
            "network": _answers(prepare, self.net, plan.test),
        }
        groups = None if plan.groups is None else plan.groups[plan.parts[2]]
        return Contest(y, d, groups, plan.time is not False, self._common)

    def _too_few(self, test: Contest) -> bool:
        few_rare = self._common is not None and np.sum(test.d != self._common) < FEW_RARE
        return len(test.d) < FEW_TESTED or bool(
            few_rare and len(self.study.plan.rows) <= MOST_REFITTED
        )

    def _doubts_of_a_lead(self, test: Contest) -> Iterator[str]:
        if not self._decider.by_rank and len(pd.unique(self.predicted["network"])) == 1:
            yield _("The network gives the same answer for every test row.")
        if self._decider.rests_on_drift():
            yield _("The target drifts, and may have drifted the network's way by chance.")
        if "worse" in test.against.values():
            yield _("On the test rows of the split alone, a baseline is clearly better.")
        if len(self.study.plan.rows) <= MOST_REFITTED and self._rests_on_decay():
            yield _("With another decay, the linear model is about as good.")

    def _rests_on_decay(self) -> bool:
        """Few validation rows may choose the linear model's decay badly. Would another catch up?"""
        plan, prepare = self.study.plan, self.rival.prepare
        for l2 in np.array([0.1, 0.3, 3, 10]) * max(self.rival.l2, 0.01):
            if self.folds:
                y = folding.linear(plan, self.rival, l2)
            else:
                net = linear_baseline(*prepare.examples(plan.train), prepare.output, l2)
                y = _answers(prepare, net, plan.test)
            if self._decider.with_linear(y).against["linear"] != "better":
                return True
        return False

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
        yes = actual == self.positive
        self.importance_by_auc = self._common is not None and 0 < yes.sum() < len(yes)

        def error(x: Array) -> float:
            if self.importance_by_auc:  # accuracy may not move at all
                label = prepare.classes.index(self.positive)
                return -100 * auc(_shares(self.net(x))[:, [label]], yes)
            y = prepare.predictions(self.net(x))
            return float(100 * np.mean(y != actual)) if self.classes else rmse(y, actual)

        return dict(permutation_importance(error, study.x_val[rows], prepare.groups).items())


def _answers(prepare: Preprocessor, net: Network, rows: pd.DataFrame) -> Array:
    """Return the quantity in its own units, or a column of probabilities for each class."""
    y = net(prepare.inputs(rows))
    return _shares(y) if prepare.classes else prepare.predictions(y)


def _shares(y: Array) -> Array:
    return np.hstack([1 - y, y]) if y.shape[1] == 1 else y


def _each(scores: dict[str, float]) -> str:
    shown = {name: "–" if np.isnan(each) else columns.plain(each) for name, each in scores.items()}
    return ", ".join(f"{name} {each}" for name, each in shown.items())
