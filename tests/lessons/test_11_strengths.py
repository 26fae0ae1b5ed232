"""The results and the labs of lesson 11, and what the lesson says of them."""

import numpy as np
import pytest

import nnlib as nn
from benchmarks.table_results import run, scores
from tests.support.seeds import for_seeds

seeds = for_seeds(3)


def test_the_lesson_meets_its_targets():
    assert scores("cars")["network"] <= 1200
    assert scores("loans")["network"] >= 0.975


@seeds
def test_the_comparisons_hold_on_other_splits(seed):
    cars, loans, penguins = (scores(name, seed + 1, seed) for name in ("cars", "loans", "penguins"))
    assert cars["network"] < cars["linear"] < cars["constant"] / 2
    assert loans["network"] - 0.015 > loans["linear"] > loans["constant"] == 0.904
    assert abs(penguins["network"] - penguins["linear"]) < 2.5 / 68


def test_a_twin_column_takes_most_of_the_importance():
    cells = ["cars-split", "linear-by-hand", "fit", "cars-score", "read-weights", "shuffle-by-hand"]

    def importance_of_age(changes):
        lesson = run(cells, changes)
        given = lesson["price_error"], lesson["x_val"], lesson["prepare"].groups
        return nn.data.permutation_importance(*given)["age"].mean()

    twin = {"cars-split": ('"age"', '"age", "mfg_year"')}
    assert importance_of_age(twin) < importance_of_age({}) / 3


def test_the_cutoff_lab_counts_by_hand():
    lab = nn.labs.cutoff([0.1, 0.4, 0.6, 0.3, 0.9], [0, 0, 0, 1, 1])
    assert lab.words.startswith("Accuracy 60.0%. Cost of the mistakes: 1 × 1 + 20 × 1 = 21.")
    assert "1 × 2 + 5 × 0 = 2." in lab.set(cutoff=0.2, price=5).words
    assert lab.words.endswith("Precision 0.50, recall 1.00, lift 1.2.")
    dots = [ax.lines[-1].get_xydata()[0] for ax in lab.figure().axes[2:]]
    assert np.allclose(dots, [(2 / 3, 1), (4 / 5, 1.25)])
    assert "no precision" in lab.set(cutoff=0.9).words
    assert nn.labs.cutoff([0.1, 0.6], [0, 0]).results["false_alarms"] == 1


@seeds
def test_what_the_lesson_says_of_cutoffs_and_curves(seed):
    cells = ["fit", "loans-split", "loans-score", "confusion-by-hand", "precision-by-hand"]
    cells += ["roc-by-hand", "auc-by-hand", "lift-by-hand"]
    lesson = run(cells, {"fit": ("seed=0", f"seed={seed}")})
    y, d, linear = lesson["y"], lesson["d_val"], lesson["models"]["linear"]
    assert lesson["scores"][1] > nn.recall(linear(lesson["x_test"]), lesson["d_test"]) + 0.1
    assert lesson["ours"] == pytest.approx(nn.auc(y / 10, d))
    assert nn.accuracy(y / 10, d) == 0.904

    rival, shares = linear(lesson["x_val"]), np.linspace(0.01, 1, 100)
    assert nn.auc(y, d) > nn.auc(rival, d) + 0.02
    ours, theirs = (np.interp(shares, *nn.lift_curve(each, d)[:2]) for each in (y, rival))
    assert ours[:3] == pytest.approx(1 / 0.096)
    assert 0.06 < shares[np.argmax(ours - theirs)] < 0.14

    lab = nn.labs.cutoff(y, d)
    usual, low = lab.set(cutoff=0.5).results, lab.set(cutoff=0.05).results
    assert all(low[name] < usual[name] for name in ("accuracy", "precision", "lift"))
    assert low["recall"] > usual["recall"] and low["cost"] < 250 < usual["cost"]


@seeds
def test_noise_is_memorised_and_decay_wins_back_only_part(seed):
    lab = nn.labs.useless_inputs(seed)
    clean, noisy, decayed = lab.set(noise=0).run, lab.set(noise=100).run, lab.set(l1=0.005).run
    assert noisy.on_training[-1] == 0
    assert clean.on_validation[-1] < 0.03 < decayed.on_validation[-1] < 0.08
    assert 0.08 < noisy.on_validation[-1] < 0.1
    sizes = [np.linalg.norm(each.first_layer.w[11:], axis=1).mean() for each in (noisy, decayed)]
    assert sizes[0] > 0.3 > 3 * sizes[1]


@pytest.mark.parametrize("sample", range(1, 6))
def test_the_network_needs_hundreds_of_rows(sample):
    lab = nn.labs.amount_of_data()
    few, enough, most = (lab.set(rows=rows, sample=sample).run for rows in (30, 400, 3000))
    assert min(few.on_validation[-1], few.linear) > 0.085
    assert enough.on_validation[-1] < 0.8 * enough.linear
    assert 2 * most.on_validation[-1] < most.linear == pytest.approx(0.06, abs=0.007)
    assert {30, 400, 3000} <= set(lab.figure().axes[1].lines[-1].get_xdata())
