"""All that a reader should know beside the scores."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from nnlib._base.language import _
from nnlib.data.columns import listed, plain
from nnlib.tables.study import leaks
from nnlib.tables.study.contest import Contest
from nnlib.tables.study.study import Study


def doubts(study: Study, test: Contest, leaned_on: object) -> Iterator[str]:
    """What could explain a win, other than a good network."""
    plan, used = study.plan, list(study.prepare.columns)
    given = [name for name in plan.copies if name in used]
    given = given or leaks.formula(plan.train[used], plan.train[plan.target], plan.task)
    sums = {name: each.sum() for name, each in test.errors.items()}
    best, constant = min(sums["linear"], sums["network"]), sums["constant"]
    perfect = best + 1 < 0.01 * constant if test.classes else best < 0.0005 * constant
    if given:
        text = _(
            "The target follows almost exactly from {names}: a leak, unless that is known "
            "beforehand. If it is not, leave it out."
        )
        yield text.format(names=listed(list(map(repr, given))))
    elif perfect:
        text = _("Almost perfect. Check that {name!r} is really known before the target is.")
        yield text.format(name=leaned_on)
    in_order = any(plan.rows[name].is_monotonic_increasing for name in plan.time_parts)
    if plan.time_parts and (plan.time is False or not in_order):
        text = _(
            "Rows that are close in {names} are alike, as in a time series, and that flatters the "
            "network. Sort the rows from earliest to latest, and split by time."
        )
        yield text.format(names=listed(list(map(repr, plan.time_parts))))
    elif plan.follows and plan.time is False:
        yield _(
            "Neighbouring rows are alike, so a random split flatters the network. Split by time."
        )
    if plan.groups is not None:
        trained, _validated, tested = plan.parts
        if (share := np.isin(plan.groups[tested], plan.groups[trained]).mean()) > 0.05:
            text = _("{share:.0%} of the test rows repeat a training row, which may flatter it.")
            yield text.format(share=share)


def cautions(study: Study, test: Contest) -> Iterator[str]:
    """What the main score hides."""
    errors = test.errors["network"]
    if test.classes:
        given = [study.prepare.classes[label] for label in set(test.y["network"].argmax(axis=1))]
        actual = pd.unique(study.plan.test[study.plan.target]).tolist()
        if missed := [each for each in actual if each not in given]:
            yield _("It never predicts these classes: {classes}.").format(classes=listed(missed, 4))
    elif len(errors) >= 50 and np.sort(errors)[-3:].sum() > errors.sum() / 2:
        yield _("Three rows make most of the squared error: see the mean miss too.")


def notes(study: Study) -> Iterator[str]:
    """What was found in the table, and dealt with."""
    plan, used = study.plan, study.prepare.columns
    if copies := [repr(name) for name in plan.copies if name not in used]:
        yield _("Left out for giving the target away: {names}.").format(names=listed(copies))
    coded = [
        f"{name!r} ({listed(list(map(plain, codes)))})"
        for name, codes in plan.missing.items()
        if name in used or name == plan.target
    ]
    if coded:
        yield _("Taken to mean missing: {codes}.").format(codes=listed(coded, 4))
    if plan.time is not False:
        yield _("Split by time: the latest rows were tested.")
    elif plan.groups is not None:
        text = _("{count:,} row(s) repeat another, and were kept on its side of the split.")
        yield text.format(count=len(plan.groups) - len(pd.unique(plan.groups)))
