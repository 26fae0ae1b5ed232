"""From a table to a verdict, without the lab: proposals, baselines, luck and saving."""

import csv
from math import comb

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import nnlib as nn
from nnlib.tables.study.study import Study
from tests.support.tables import judged


def made(n=600, seed=0):
    rng = np.random.default_rng(seed)
    a, b = rng.normal(size=(2, n))
    return pd.DataFrame({"a": a, "b": b, "t": a * b + a + rng.normal(0, 0.2, n)}), rng


def left_out(table, target="t"):
    return {
        name for name, role in nn.data.propose(table, target).roles.items() if role == "left out"
    }


def test_each_kind_of_column_gets_its_role():
    table, rng = made(3000)
    n = len(table)
    expected = {
        "counter": (rng.permutation(n) + 1000, "left out"),
        "customer_id": (rng.integers(10**9, size=n), "left out"),
        "serial": ([f"A{i}" for i in range(n)], "left out"),
        "remark": ([f"it was fine on day {i}" for i in range(n)], "left out"),
        "street": (rng.integers(300, size=n).astype(str), "left out"),
        "same": (7, "left out"),
        "empty": (np.nan, "left out"),
        "town": (rng.integers(60, size=n).astype(str), "nominal"),
        "shop code": (rng.choice([11, 25, 90], n), "nominal"),
        "paid": (rng.integers(10**6, size=n), "number"),
        "income": (rng.lognormal(10, 1, n), "skewed"),
        "change": (rng.standard_cauchy(n), "long-tailed"),
        "size": (rng.choice(["Large", "Small", "Medium"], n), ["Small", "Medium", "Large"]),
        "day": (pd.Timestamp("2020") + pd.to_timedelta(rng.integers(900, size=n), "D"), "date"),
    }
    plan = nn.data.propose(table.assign(**{k: v[0] for k, v in expected.items()}), "t")
    assert {name: plan.roles[name] for name in expected} == {k: v[1] for k, v in expected.items()}
    assert "Free text" in plan.proposals["remark"].reason and plan.time is False


@pytest.mark.parametrize("seed", range(4))
def test_copies_of_a_quantity_go_and_strong_predictors_stay(seed):
    table, rng = made(seed=seed)
    t = table["t"]
    copies = {
        "rescaled": (3.7 - 1300 * t).round(),
        "bent": np.exp(t),
        "rounded": t.round(),
        "band": pd.cut(t, [-99, -1, 1, 99], labels=["x", "y", "z"]).astype(str),
        "gappy": t.where(rng.random(len(t)) < 0.6),
    }
    assert left_out(table.assign(**copies, honest=t + rng.normal(0, 0.05, len(t)))) == set(copies)
    animal = rng.choice(["mouse", "elephant"], len(t))
    assert not left_out(table.assign(animal=animal, t=t + 100 * (animal == "elephant")))


@pytest.mark.parametrize("seed", range(4))
def test_copies_of_a_class_go_and_strong_predictors_stay(seed):
    table, rng = made(seed=seed)
    yes = table["t"] > 0
    copies = {"alive": np.where(yes, "yes", "no"), "mark": table["t"], "boat": table["b"][yes]}
    honest = yes ^ (rng.random(len(yes)) < 0.03)
    assert left_out(table.assign(**copies, honest=honest, t=yes.astype(int))) == set(copies)


def test_the_bundled_tables_keep_their_honest_columns():
    assert left_out(nn.data.cars(), "price") == {"id", "model", "cylinders"}
    assert left_out(nn.data.loans(), "accepted") == {"id", "zip_code"}
    assert not left_out(nn.data.penguins(), "species") | left_out(nn.data.diamonds(), "price")


def test_whole_numbers_may_be_a_score_or_labels():
    table, rng = made()
    score, digit = rng.normal(6, 1, 600).round().astype(int), rng.integers(10, size=600)
    assert nn.data.propose(table.assign(t=score), "t").task == "quantity"
    assert nn.data.propose(table.assign(t=digit), "t").task == "classes"
    assert nn.data.propose(table.assign(t=score), "t", task="classes").roles["t"] == "nominal"


def test_the_test_rows_choose_nothing():
    table, _rng = made()
    table["c"] = 1.0
    before = judged(table)
    rows = before.study.plan.test.index
    table.loc[rows, ["a", "c"]] = np.exp(4 * table.loc[rows, ["a", "b"]].to_numpy())
    table.loc[rows, "t"] *= 1000
    after = judged(table)
    assert after.study.plan.proposals == before.study.plan.proposals
    assert np.array_equal(after.net.parameters, before.net.parameters)
    assert all(np.array_equal(after.importance[k], v) for k, v in before.importance.items())


def test_gaps_are_counted():
    table, _rng = made()
    table.loc[:9, "t"], table.loc[10, "t"], table.loc[5:24, "a"] = np.nan, np.inf, np.nan
    study = Study(nn.data.propose(table, "t"))
    assert (study.dropped, study.filled) == (11, 14)


def test_dated_rows_are_split_by_time_and_their_cycles_are_learned():
    days = pd.date_range("2018", periods=1500)[::-1]
    noise = np.random.default_rng(0).normal(0, 1, 1500)
    sales = 10 * np.sin(2 * np.pi * days.day_of_year / 365) + 8 * (days.day_of_week >= 5) + noise
    verdict = judged(pd.DataFrame({"day": days, "t": sales}))
    plan = verdict.study.plan
    assert plan.train["day"].max() < plan.validation["day"].min() < plan.test["day"].min()
    assert verdict.wins and verdict.scores["network"] < 1.6


def test_outliers_in_an_input_do_not_flatten_it():
    table, rng = made(1500)
    table.loc[rng.choice(1500, 8), "a"] = rng.choice([-1e6, 1e6], 8)
    verdict = judged(table)
    assert verdict.seconds["network"] < 0.35 * verdict.seconds["constant"]


def test_a_long_tailed_target_comes_back_in_its_own_units():
    table, rng = made()
    table["t"] += 0.1 * rng.standard_cauchy(600) ** 3
    prepare = nn.data.Preprocessor(table, "t", {"t": "long-tailed"})
    assert np.allclose(prepare.predictions(prepare.targets(table)), table["t"])
    verdict = judged(table)
    miss = {name: np.median(np.abs(y - verdict.actual)) for name, y in verdict.predicted.items()}
    assert miss["network"] < min(miss["linear"], miss["constant"] / 100)


def test_rare_classes_are_kept_and_reported():
    table, _rng = made()
    table["t"] = np.where(table["a"] * table["b"] > 0, "same", "other")
    table.loc[:5, "t"], table.loc[6, "t"] = "rare", "once"
    verdict = judged(table)
    assert verdict.study.rare_classes() == ["once", "rare"] and verdict.wins
    assert any("never predicts" in each and "rare" in each for each in verdict.cautions)


@pytest.mark.parametrize("seed", range(3))
def test_the_network_wins_only_where_there_is_a_curve(seed):
    table, rng = made(seed=seed)
    assert judged(table).wins
    noise = rng.normal(size=600)
    for t in noise, table["a"] + noise, noise > 1.5:
        verdict = judged(table.assign(t=t))
        assert not verdict.wins and "does not win" in verdict.sentence


def test_the_linear_baseline_is_ridge_regression_in_the_original_units():
    table, _rng = made()
    verdict = judged(table.assign(t=500 + 40 * table["t"]))
    train, test = verdict.study.plan.train, verdict.study.plan.test
    ridge = make_pipeline(StandardScaler(), Ridge(verdict.rival.l2 * len(train)))
    ridge.fit(train[["a", "b"]], train["t"])
    misses = {"linear": ridge.predict(test[["a", "b"]]), "constant": train["t"].mean()}
    for name, y in misses.items():
        assert verdict.scores[name] == pytest.approx(np.sqrt(np.mean((y - test["t"]) ** 2)))


@pytest.mark.parametrize(("won", "lost"), [(5, 0), (6, 0), (8, 2), (9, 1), (60, 40), (62, 38)])
def test_compare_agrees_with_the_exact_sign_test(won, lost):
    p = 2 * sum(comb(won + lost, k) for k in range(lost + 1)) / 2 ** (won + lost)
    ours = [0] * won + [1] * lost + [0] * 200
    theirs = [1] * won + [0] * lost + [0] * 200
    assert nn.data.compare(ours, theirs) == ("better" if p < 0.05 else "unclear")
    assert nn.data.compare(theirs, ours) == ("worse" if p < 0.05 else "unclear")


@pytest.mark.parametrize("n", [8, 300])
def test_equal_models_are_told_apart_once_in_twenty(n):
    pairs = np.random.default_rng(0).normal(5, 1, (200, 2, n))
    assert 0.015 < np.mean([nn.data.compare(a, b) != "unclear" for a, b in pairs]) < 0.09


def test_one_huge_gain_neither_makes_nor_hides_a_win():
    ours = np.ones(60)
    assert nn.data.compare(ours, np.r_[1e6, np.full(59, 2.0)]) == "better"
    assert nn.data.compare(ours, np.r_[1e6, np.tile([0.4, 1.5], 29), 1]) == "unclear"


def test_too_many_inputs_are_refused_before_any_are_made():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({f"c{i}": rng.integers(150, size=3000).astype(str) for i in range(15)})
    with pytest.raises(ValueError, match="limit for 3,000 rows is 2,000"):
        Study(nn.data.propose(table.assign(t=rng.normal(size=3000)), "t"))


def test_a_saved_table_is_safe_in_excel_and_overwrites_nothing(tmp_path):
    cells = ["=1+1", "+82", "-a", "@b", " =c", "-5", '서울, "강남"']
    table = pd.DataFrame({"=이름": cells, "kind": pd.Categorical(cells), "-n": -1.5})
    (tmp_path / "out.csv").write_text("mine")
    path = nn.data.save_csv(table, tmp_path / "out.csv")
    assert path.name == "out (2).csv" and (tmp_path / "out.csv").read_text() == "mine"
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    head, *rows = csv.reader(path.read_text("utf-8-sig").splitlines())
    assert head == ["'=이름", "kind", "'-n"]
    safe = ["'=1+1", "'+82", "'-a", "'@b", "' =c", "-5", '서울, "강남"']
    assert rows == [[cell, cell, "-1.5"] for cell in safe]
    assert table["=이름"].tolist() == cells
