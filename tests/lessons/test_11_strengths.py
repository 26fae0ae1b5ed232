"""The results and the labs of lesson 11, and what the lesson says of them."""

import numpy as np
import pytest

import nnlib as nn
from benchmarks.table_results import run, scores

seeds = pytest.mark.parametrize("seed", range(3))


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
    assert lab.words == "Accuracy 60.0%. Cost of the mistakes: 1 × 1 + 20 × 1 = 21."
    assert lab.set(cutoff=0.2, price=5).words.endswith("1 × 2 + 5 × 0 = 2.")


@seeds
def test_a_low_cutoff_lowers_both_the_cost_and_the_accuracy(seed):
    lesson = run(["fit", "loans-split", "loans-score"], {"fit": ("seed=0", f"seed={seed}")})
    x, d = lesson["prepare"].examples(lesson["validation"])
    lab = nn.labs.cutoff(lesson["models"]["network"](x), d)

    def outcome(cutoff):
        words = lab.set(cutoff=cutoff).words.split()
        return float(words[1].rstrip("%.")), float(words[-1])

    assert outcome(0.05)[0] < outcome(0.5)[0]
    assert outcome(0.05)[1] < 250 < outcome(0.5)[1]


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
