"""A fair contest, the doubts that withhold a win, and the code that repeats it all."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.preprocessing import scale

import nnlib as nn
from nnlib.tables.study.script import script
from nnlib.tables.study.study import Recipe
from tests.support.tables import judged


def framed(x, t):
    return pd.DataFrame(x).add_prefix("x").assign(t=t)


def repeated(verdict, table):
    names = {"table": table}
    exec(script("", verdict, Recipe()), names)
    assert names["scores"] == verdict.scores
    for name, result in names["folds"].items() if verdict.folds else []:
        assert np.array_equal(result.y, verdict.folds.y[name])
    return names


@pytest.mark.parametrize("output", ["identity", "logistic", "softmax"])
def test_the_linear_model_and_its_decay_agree_with_scikit_learn(output):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(300, 30)) @ (np.eye(30) + 0.3)
    x[:150], u = scale(x[:150]), x[:, 0] - x[:, 1] + rng.normal(size=300)
    d = {"identity": u, "logistic": u > 0, "softmax": np.digitize(u, [-1, 1])}[output]
    errors = {}
    for l2 in 10, 3, 1, 0.3, 0.1, 0.03, 0.01, 0.003, 0.001:
        if output == "identity":
            y = Ridge(150 * l2).fit(x[:150], d[:150]).predict(x[150:])[:, None]
            errors[l2] = metrics.mean_squared_error(d[150:], y)
        else:
            theirs = LogisticRegression(C=1 / (150 * l2), tol=1e-8, max_iter=999)
            y = theirs.fit(x[:150], d[:150]).predict_proba(x[150:])
            errors[l2] = metrics.log_loss(d[150:], y)
        ours = nn.data.linear_baseline(5 * x[:150] + 1, d[:150], output, l2)(5 * x[150:] + 1)
        assert np.allclose(ours, y[:, -ours.shape[1] :], atol=0.01)
    best = nn.data.linear_decay(x[:150], d[:150], output, (x[150:], d[150:]))
    assert best == min(errors, key=errors.get)


def test_a_stack_with_patience_ends_at_its_best_network():
    x, d = nn.data.wave()
    nets = [nn.mlp([1, 8, 1]) for _l2 in range(3)]
    settings = {"validation": (x[::2], d[::2]), "epochs": 30, "patience": 5}
    stack = nn.stack(nets)
    history = nn.train(stack, x[1::2], d[1::2], l2=[1, 0, 0.3], **settings)
    alone = nn.train(nets[1], x[1::2], d[1::2], **settings)
    assert (history.best_network, history.best_epoch) == (1, alone.best_epoch)
    assert np.allclose(stack[1].parameters, nets[1].parameters)
    assert np.allclose(history.of_best().validation_error, alone.validation_error)


def test_a_split_keeps_groups_whole():
    table = pd.DataFrame({"who": np.arange(100) % 20, "kind": np.arange(100) % 2})
    parts = nn.data.split(table, groups="who", stratify="kind")
    assert [part["who"].nunique() for part in parts] == [12, 4, 4]
    assert [(len(part), part["kind"].mean()) for part in parts] == [(60, 0.5), *[(20, 0.5)] * 2]


def test_a_leak_withholds_the_win():
    rng = np.random.default_rng(0)
    x = rng.uniform(1, 9, (500, 3))
    verdict = judged(framed(x, x[:, 0] * x[:, 2]))
    assert set(verdict.against.values()) == {"better"} and not verdict.wins
    assert "'x0', 'x2': a leak" in verdict.cautions[0] and "does not win" in verdict.sentence


def test_a_logarithm_does_not_handicap_the_linear_model():
    rng = np.random.default_rng(0)
    x = rng.lognormal(0, 1, (500, 2))
    table = framed(x, x.sum(axis=1) + rng.normal(0, 0.5, 500))
    verdict = judged(table)
    assert verdict.study.plan.roles["x0"] == "skewed" and verdict.scores["linear"] < 0.6
    assert not verdict.wins and repeated(verdict, table)


def test_a_random_split_of_a_series_withholds_the_win():
    days = np.arange(500)
    table = framed(np.c_[days // 30, days % 30], np.random.default_rng(0).normal(size=500).cumsum())
    verdict = judged(table, time=False)
    assert set(verdict.against.values()) == {"better"} and not verdict.wins
    assert "Split by time" in verdict.doubts[0]


def test_a_small_untidy_table_is_cross_validated_and_its_code_repeats_that():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(80, 2))
    t = np.where(np.abs(x[:, 0]) + rng.normal(0, 0.1, 80) > 0.7, "Yes", "No").astype(object)
    t[:9] = [each.upper() for each in t[:9]]
    x[:8, 1] = -999
    table = framed(x, t).take(np.arange(160) % 80).assign(id=range(160))
    verdict = judged(table)
    assert len(verdict.folds.d) == 160 and verdict.wins and "five folds" in verdict.sentence
    assert repr(verdict).startswith("The 32 test rows are too few, so five folds of 160 rows")
    assert "−999" in verdict.notes[0] and "80 row(s) repeat" in verdict.notes[1]
    repeated(verdict, table)


@pytest.mark.parametrize(("rare", "common"), [("fault", "sound"), (1, 0)])
def test_a_rare_class_is_judged_by_its_ranking(rare, common):
    rng = np.random.default_rng(1)
    x = rng.normal(size=(1500, 2))
    table = framed(x, np.where(1.5 * x[:, 0] + rng.logistic(size=1500) > 4, rare, common))
    verdict = judged(table)
    assert verdict.scores["network"] < verdict.scores["constant"] + 0.01
    assert verdict.against["constant"] == "better" and "ranked well" in verdict.sentence
    label, yes = verdict.study.prepare.classes.index(rare), verdict.actual == rare
    assert verdict.positive == rare and np.array_equal(verdict.labels == label, yes)
    area = metrics.roc_auc_score(yes, verdict.probabilities["network"][:, label])
    assert verdict.ranking["auc"]["network"] == pytest.approx(area)
    assert repeated(verdict, table)["auc"] == pytest.approx(area)
    assert verdict.importance["x0"].mean() > 10 > verdict.importance["x1"].mean()
    called = verdict.predicted["linear"] == rare
    assert verdict.ranking["recall"]["linear"] == metrics.recall_score(yes, called)


def test_with_little_noise_the_decay_is_small_and_boosting_is_matched():
    rng = np.random.default_rng(0)
    x = rng.random((600, 4))
    t = 10 * np.sin(np.pi * x[:, 0] * x[:, 1]) + 20 * (x[:, 2] - 0.5) ** 2 + rng.normal(0, 0.1, 600)
    verdict = judged(framed(x, t))
    study = verdict.study
    boosted = HistGradientBoostingRegressor().fit(study.x, study.plan.train["t"])
    theirs = nn.rmse(boosted.predict(study.prepare.inputs(study.plan.test)), verdict.actual)
    assert verdict.wins and verdict.scores["network"] < 0.7 * theirs


def nothing_to_win(kind, rng):
    if kind == "wide":
        x = rng.normal(size=(260, 120))
        return framed(x, x @ rng.normal(0, 0.4, 120) + rng.normal(0, 2.5, 260))
    if kind == "narrow":
        x = rng.normal(size=(200, 5))
        return framed(x, x @ rng.normal(size=5) + rng.normal(0, 2.5, 200))
    if kind == "repeated":
        return framed(rng.normal(size=(200, 8)), rng.random(200) < 0.5).take(np.arange(600) % 200)
    return framed(45000 + np.arange(800) // 2, rng.normal(size=400).cumsum().repeat(2))


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["wide", "narrow", "repeated", "drifting"])
def test_false_wins_are_rare(kind):
    tables = (nothing_to_win(kind, np.random.default_rng(seed)) for seed in range(15))
    assert sum(judged(table).wins for table in tables) <= 1
