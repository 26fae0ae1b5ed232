"""Precision, recall, ROC and lift, against scikit-learn and by counting."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics

import nnlib as nn

SCORES = [nn.precision, nn.recall, nn.roc_curve, nn.auc, nn.lift_curve]


def outputs(seed, decimals=9, n=120):
    rng = np.random.default_rng(seed)
    d = rng.permutation(np.arange(n) < rng.integers(1, n)).astype(int)
    return nn.logistic(rng.normal(d - 0.5)).round(decimals), d


@pytest.mark.parametrize("decimals", [0, 1, 9])
@pytest.mark.parametrize("seed", range(4))
def test_scores_agree_with_scikit_learn_with_and_without_ties(seed, decimals):
    y, d = outputs(seed, decimals)
    for cutoff in (0, 0.3, 0.5):
        assert nn.precision(y, d, cutoff) == pytest.approx(metrics.precision_score(d, y > cutoff))
        assert nn.recall(y, d, cutoff) == pytest.approx(metrics.recall_score(d, y > cutoff))
    assert_allclose(nn.roc_curve(y, d)[:2], metrics.roc_curve(d, y, drop_intermediate=False)[:2])
    assert nn.auc(y, d) == pytest.approx(metrics.roc_auc_score(d, y))
    precisions = metrics.precision_recall_curve(d, y)[0][-2::-1]
    assert_allclose(nn.lift_curve(y, d)[1], precisions / d.mean())


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_each_point_of_a_curve_is_what_its_cutoff_gives(dtype):
    y, d = outputs(0, 1)
    y = y.astype(dtype)
    for rate, recall, cutoff in zip(*nn.roc_curve(y, d), strict=True):
        called = nn.classify(y[:, None], cutoff)
        assert (rate, recall) == (called[d == 0].mean(), nn.recall(y, d, cutoff))
    for share, lift, cutoff in zip(*nn.lift_curve(y, d), strict=True):
        assert share == (y > cutoff).mean()
        assert lift == pytest.approx(nn.precision(y, d, cutoff) / d.mean())


@pytest.mark.parametrize("score", SCORES)
def test_every_way_of_writing_two_classes_gives_one_score(score):
    y, d = outputs(1)
    pair, rows = np.column_stack([1 - y, y]), np.arange(len(y)) + 7
    for given in [
        (y[:, None], d[:, None]),
        (pair, d),
        (pair, nn.one_hot(d)),
        (list(y), d == 1),
        (y, 0.1 + 0.8 * d),
        (pd.Series(y, rows), pd.Series(d, rows)),
    ]:
        assert_array_equal(score(*given), score(y, d))


def test_scores_at_the_edges():
    y, d = outputs(2)
    assert np.isnan(nn.precision(y, d, 1))
    assert nn.recall(y, d, 1) == nn.precision(y, 0 * d) == 0
    assert nn.auc(0 * y, d) == 0.5
    assert nn.auc(2 * y - 1, 2 * d - 1) == nn.auc(y, d)
    assert nn.recall(2 * y - 1, 2 * d - 1, cutoff=0) == nn.recall(y, d)


@pytest.mark.parametrize(
    ("score", "given", "words"),
    [
        *[(score, ([0.2, 0.7], [0, 0]), "class 1") for score in SCORES[1:]],
        (nn.auc, ([0.2, 0.7], [1, 1]), "class 0"),
        (nn.auc, (np.eye(3), [0, 1, 2]), "against the rest"),
        (nn.auc, ([0.2, 0.7], [1, 2]), "0 and 1"),
        (nn.recall, ([[0.9, 0.8], [0.1, 0.3]], [0, 1]), "one output"),
        (nn.auc, ([0, 1, 1], [0.2, 0.7, 0.9]), "two classes in d"),
        (nn.auc, ([0.2, 0.7], [0, 1, 1]), "each record"),
        (nn.auc, ([0.2, np.nan], [0, 1]), "NaN"),
        (nn.recall, ([0.2, 0.7], [-1, 1]), "cutoff=0"),
        (nn.precision, ([0.2, 0.7], [0, 1], [0.1, 0.9]), "one number"),
    ],
)
def test_a_score_without_meaning_is_refused(score, given, words):
    with pytest.raises(ValueError, match=words):
        score(*given)


@pytest.mark.parametrize("draw", [nn.plots.ranking.roc, nn.plots.ranking.lift])
def test_the_mark_of_the_cutoff_lies_on_the_curve(draw):
    for cutoff in (0, 0.35, 0.5):
        draw(ax := Figure().subplots(), *outputs(3, 1), cutoff)
        _chance, curve, point = (line.get_xydata() for line in ax.lines)
        assert np.isclose(curve, point).all(axis=1).any()
