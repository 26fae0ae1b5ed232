"""Cross-validation, against scikit-learn's pipelines and splitters."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import model_selection as selection
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import nnlib as nn
from nnlib.data.folds import fold_rows

RNG = np.random.default_rng(0)
X = RNG.normal(size=(90, 3)) * [1, 10, 100]
AMOUNT = 50 + X @ [3, 0.2, 0.01] + RNG.normal(size=90)
LABEL = np.digitize(AMOUNT, [46, 54])
TABLE = pd.DataFrame(X, columns=list("abc")).assign(amount=AMOUNT)
constant = nn.data.constant_baseline


def ridge(x, d, output):
    return Ridge(20).fit(x, d).predict


def logistic(x, d, output):
    return LogisticRegression(C=0.1, tol=1e-10).fit(x, d).predict_proba


def test_a_quantity_agrees_with_a_pipeline_that_scales_within_each_fold():
    ours = nn.data.cross_validate(TABLE, "amount", ridge)
    theirs, cv = make_pipeline(StandardScaler(), Ridge(20)), selection.PredefinedSplit(ours.fold)
    assert_allclose(ours.predictions, selection.cross_val_predict(theirs, X, AMOUNT, cv=cv))
    scoring = "neg_root_mean_squared_error"
    assert_allclose(
        -ours.scores, selection.cross_val_score(theirs, X, AMOUNT, cv=cv, scoring=scoring)
    )
    leaky = selection.cross_val_predict(Ridge(20), StandardScaler().fit_transform(X), AMOUNT, cv=cv)
    assert not np.allclose(ours.y, leaky)


@pytest.mark.parametrize(
    ("d", "score", "scoring"), [(LABEL, None, "accuracy"), (LABEL // 2, nn.auc, "roc_auc")]
)
def test_classes_agree_with_a_pipeline(d, score, scoring):
    ours = nn.data.cross_validate(X, d, logistic, score=score)
    theirs = make_pipeline(StandardScaler(), LogisticRegression(C=0.1, tol=1e-10))
    cv = selection.PredefinedSplit(ours.fold)
    y = selection.cross_val_predict(theirs, X, d, cv=cv, method="predict_proba")
    assert_allclose(ours.y, y, atol=1e-6)
    assert_allclose(ours.scores, selection.cross_val_score(theirs, X, d, cv=cv, scoring=scoring))


@pytest.mark.parametrize("folds", [2, 5, 7])
def test_folds_have_the_sizes_and_classes_of_scikit_learn(folds):
    def counts(pairs):
        return np.sort([[*np.bincount(LABEL[held]), len(held)] for _train, held in pairs], axis=0)

    theirs = selection.StratifiedKFold(folds).split(X, LABEL)
    assert_array_equal(counts(fold_rows(90, folds, classes=LABEL)), counts(theirs))
    theirs = selection.TimeSeriesSplit(folds).split(X)
    for ours, pair in zip(fold_rows(90, folds, times=np.arange(90)), theirs, strict=True):
        assert list(map(list, ours)) == list(map(list, pair))


@pytest.mark.parametrize("seed", range(5))
def test_groups_stay_on_one_side_and_classes_stay_even(seed):
    groups = np.random.default_rng(seed).integers(0, 60, 90)
    pairs = fold_rows(90, 4, classes=LABEL, groups=groups, seed=seed)
    assert sorted(np.concatenate([held for _train, held in pairs])) == list(range(90))
    assert np.ptp([np.bincount(LABEL[held]) for _train, held in pairs], axis=0).max() <= 2
    for train, held in pairs + fold_rows(90, 4, groups=groups, times=np.arange(90)):
        assert not set(groups[train]) & set(groups[held])


def test_a_column_of_times_trains_only_on_the_past_and_one_of_groups_is_no_input():
    day = pd.Timestamp("2024-01-01") + pd.to_timedelta(RNG.integers(0, 20, 90), "D")
    table, seen = TABLE.assign(day=day, shop=np.arange(90)), []

    def fit(x, d, output, prepare, rows):
        seen.append(rows)
        assert "shop" not in prepare.columns
        return constant(x, d, output)

    result = nn.data.cross_validate(table, "amount", fit, in_time="day", groups="shop", folds=3)
    assert len(seen) == 3
    for k, rows in enumerate(seen):
        assert day[rows].max() < day[result.rows[result.fold == k]].min()
        assert_allclose(result.y[result.fold == k], AMOUNT[rows].mean())
    assert_array_equal(result.d, np.delete(AMOUNT, seen[0]))


def test_a_class_that_a_fold_never_saw_gets_no_probability_there():
    d = np.array(["a", *np.where(LABEL[1:] == 1, "b", "c")])
    result = nn.data.cross_validate(X, d, constant)
    assert result.classes == ["a", "b", "c"]
    assert_array_equal(result.y[:, 0] == 0, result.fold == result.fold[0])
    assert_allclose(result.y.sum(axis=1), 1)
    assert set(result.predictions) == {"b"}


def test_one_line_judges_a_network_on_a_table_with_gaps_and_words():
    first, again, other = (
        nn.data.cross_validate(nn.data.penguins(), "species", epochs=10, seed=seed)
        for seed in (0, 0, 1)
    )
    assert first.mean > 0.95
    assert repr(first).startswith("accuracy in 5 folds: mean 0.9")
    assert_array_equal(first.y, again.y)
    assert (first.fold != other.fold).any()


@pytest.mark.parametrize(
    ("given", "settings", "words"),
    [
        ((TABLE, "amont"), {}, "Did you mean 'amount'"),
        ((TABLE, TABLE["amount"]), {}, "like the target"),
        ((X, AMOUNT[1:]), {}, "each of its 90 rows"),
        ((X, AMOUNT, nn.mlp([3, 1])), {}, "new model"),
        ((X, AMOUNT), {"folds": 1}, "2 or more"),
        ((X, AMOUNT), {"folds": 91}, "fewer folds"),
        ((X, AMOUNT), {"groups": LABEL}, "fewer folds"),
        ((X, AMOUNT), {"in_time": ["May"] * 90}, "date or a number"),
        ((X, AMOUNT, lambda *given: None), {}, "Return the network"),
        ((X, AMOUNT, lambda *given: lambda x: [0.0]), {}, "each row of x"),
        ((X, AMOUNT), {"patience": 3}, "when to stop"),
        ((X, AMOUNT), {"score": "auc"}, "nn.auc"),
        ((X, AMOUNT), {"epoch": 3}, "epochs"),
        ((X, np.arange(90) < 3, constant), {"score": nn.auc}, "In fold . of 5: No record"),
    ],
)
def test_mistakes_are_named(given, settings, words):
    with pytest.raises((ValueError, TypeError), match=words):
        nn.data.cross_validate(*given, **settings)
