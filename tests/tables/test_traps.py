"""What `propose` finds in a table, and what it must not see in an ordinary one."""

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

import nnlib as nn
from nnlib.tables.study.study import Study
from tests.support.tables import judged

N = 600
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 10))]


def inputs(seed=0, n=N):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.lognormal(3, 0.7, (n, 6)).round(1), columns=list("abcdef"))
    return table, rng


def suspects(plan):
    return [name for name, each in plan.proposals.items() if "almost exactly" in each.reason]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_formula_is_named_and_an_honest_fit_is_not(seed):
    table, rng = inputs(seed)
    a, b, c, d = (table[name] for name in "abcd")
    noise, gappy = rng.normal(size=N), table.assign(b=b.where(rng.random(N) < 0.9))
    mistyped = (a + b).mask(rng.random(N) < 0.01, 5)
    for t, names in [
        (a + b, "ab"), (a - 2 * d + c, "acd"), (a * b / c, "abc"), (a + 9 * np.log(d), "ad"),
        (c + 0.02 * c.std() * noise, "c"), (c * (1 + 0.02 * noise), "c"), (mistyped, "ab"),
        (a + b + 3 * noise, ""), (a * np.exp(0.1 * noise), ""), (np.sin(a / 9) + b / 50, ""),
    ]:  # fmt: skip
        assert suspects(nn.data.propose(gappy.assign(t=t), "t")) == list(names)
    weight = rng.normal(70, 12, N)
    copy = table.assign(copy=weight * (1 + 0.02 * noise), t=weight)
    assert suspects(nn.data.propose(copy, "t")) == ["copy"]


def test_a_switch_is_no_leak():
    table, rng = inputs()
    is_open = rng.random(N) < 0.8
    sold = np.where(is_open, 200 + table["a"] + rng.normal(0, 5, N), 0)
    for switch in is_open, np.where(is_open, "yes", "no"):
        plan = nn.data.propose(table.assign(open=switch, t=sold), "t")
        assert plan.roles["open"] != "left out" and not (suspects(plan) or plan.missing)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_target_that_follows_its_neighbours_is_split_by_time(seed):
    table, rng = inputs(seed)
    walk, days = rng.normal(size=N).cumsum(), pd.date_range("2021", periods=N)
    table, serial = table.assign(t=walk), 45000 + np.arange(N) // 2
    shops = np.column_stack([walk[:300], 50 + walk[300:]]).ravel()
    for rows, time in [
        (table, True),
        (table.assign(year=days.year, month=days.month, day=days.day), True),
        (table.assign(day=serial), "day"),
        (table.assign(day=serial)[::-1], "day"),
        (table.assign(day=serial).sample(frac=1, random_state=0), "day"),
        (table.assign(day=days).sort_values("t"), "day"),
        (table.assign(day=serial, shop=["x", "y"] * 300, t=shops), "day"),
        (table.assign(day=serial, t=(rng.random(N) < 0.05).cumsum() % 2), "day"),
    ]:
        assert nn.data.propose(rows, "t").time == time


@pytest.mark.parametrize("seed", SEEDS)
def test_a_target_that_wanders_is_found_in_any_order(seed):
    rng, i = np.random.default_rng(seed), np.arange(N)
    table = pd.DataFrame({"t": rng.normal(size=N).cumsum()})
    panel = table.assign(year=1960 + i % 60, land=np.repeat(list("ABCDEFGHIJ"), 60))
    for t in table["t"], table["t"] + rng.normal(size=N), (rng.random(N) < 0.05).cumsum() % 2:
        assert nn.data.propose(panel.assign(t=t).sort_values(["year", "land"]), "t").time == "year"
    decimal = table.assign(year=(2000 + i / 12).round(3)).sample(frac=1, random_state=0)
    assert nn.data.propose(decimal, "t").time == "year"
    days = pd.date_range("2020", periods=N)
    parts = table.assign(year=days.year, month=days.month, day=days.day)
    plan = nn.data.propose(parts.sample(frac=1, random_state=0), "t")
    assert plan.time is False and plan.time_parts == ["year", "month", "day"]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_curve_over_even_steps_is_no_time_series(seed):
    rng = np.random.default_rng(seed)
    x, e = rng.permutation(N) / 60, rng.normal(size=N)
    for t in np.sin(x), np.sin(3 * x) + 0.1 * e, np.sin(3 * x) + 0.001 * e, x // 2 + 0.01 * e:
        assert not nn.data.propose(pd.DataFrame({"x": x, "t": t}), "t").follows
    grid = pd.DataFrame({"u": x // 0.5, "v": np.round(60 * x) % 30})
    t = np.sin(grid["u"] * grid["v"] / 99) + 0.03 * e
    assert not nn.data.propose(grid.assign(t=t), "t").follows


@pytest.mark.slow
def test_time_in_shuffled_parts_withholds_the_win():
    days, walk = pd.date_range("2020", periods=N), np.random.default_rng(0).normal(size=N).cumsum()
    table = pd.DataFrame({"year": days.year, "month": days.month, "day": days.day, "t": walk})
    for time in None, True:
        verdict = judged(table.sample(frac=1, random_state=0), time=time)
        assert not verdict.wins and "Sort the rows" in verdict.doubts[0]


@pytest.mark.slow
def test_one_answer_for_every_test_row_is_no_win():
    i = np.arange(N)
    t = np.where(((i >= 60) & (i < 170)) | ((i >= 340) & (i % 40 > 0)), "high", "low")
    verdict = judged(pd.DataFrame({"day": i / 2, "t": t}), time=True)
    assert set(verdict.against.values()) == {"better"} and not verdict.wins
    assert verdict.doubts == ["The network gives the same answer for every test row."]


@pytest.mark.parametrize("noise", [0.01, 0.3])
def test_a_table_that_is_merely_sorted_is_split_at_random(noise):
    table, rng = inputs()
    x, town, age = rng.uniform(0, 9, N), rng.integers(9, size=N), rng.integers(18, 80, N)
    e = rng.normal(0, noise, N)
    table = table.assign(x=x, town=[f"town {each}" for each in town], age=age)
    for t, by in [
        (e, ["t"]), (e, ["town", "t"]), (town**2 + e, ["town"]), (np.sin(2 * x) + e, ["x"]),
        (np.sin(age / 9) + e, ["age"]), (e > 0, ["t"]), (town + e > 4, ["town", "t"]),
        (np.sin(x) + town + e, ["town", "x"]),
    ]:  # fmt: skip
        assert nn.data.propose(table.assign(t=t).sort_values(by), "t").time is False, by
    grid = pd.DataFrame({"u": np.arange(N) // 25, "v": np.arange(N) % 25})
    assert nn.data.propose(grid.assign(t=grid["u"] * grid["v"] / 99 + e), "t").time is False


@pytest.mark.parametrize("label", [np.arange(N), [f"R{i}" for i in range(N)]])
def test_repeats_stay_on_one_side_whatever_their_identifiers(label):
    table, rng = inputs(n=200)
    table["t"] = rng.choice(["pass", "fail"], 200)
    table = table.take(rng.permutation(N) % 200).assign(key=label)
    plan = nn.data.propose(table, "t")
    parts = [set(part.index) for part in (plan.train, plan.validation, plan.test)]
    assert list(map(len, parts)) == [120, 40, 40] and len(set.union(*parts)) == 200
    assert not plan.copies


@pytest.mark.parametrize("seed", SEEDS)
def test_repeats_stay_on_one_side_whatever_else_differs(seed):
    table, rng = inputs(seed, n=200)
    table = pd.concat([table.assign(t=rng.choice(["pass", "fail"], 200))] * 3)
    stamp, visit = (45000 + 300 * rng.random(N)).round(4), np.arange(N) // 200
    gappy = table["a"].mask(rng.random(N) < 0.2)
    for differing in {"stamp": stamp}, {"visit": visit, "a": gappy}:
        plan = nn.data.propose(table.assign(**differing).sample(frac=1, random_state=0), "t")
        parts = [set(part.index) for part in (plan.train, plan.validation, plan.test)]
        assert list(map(len, parts)) == [120, 40, 40] and set(plan.identifiers) == set(differing)


@pytest.mark.parametrize("seed", SEEDS)
def test_shared_figures_and_formulas_make_no_repeats(seed):
    towns, rng = inputs(seed, n=150)
    people = towns.take(rng.integers(150, size=N)).assign(age=rng.uniform(18, 80, N))
    a, b, c = rng.integers(60, size=(3, N))
    sums = pd.DataFrame({"a": a, "b": b, "c": c, "product": a * b, "t": a + b})
    for table in *(people.assign(t=rng.random(N) < share) for share in (0.5, 0.03)), sums:
        assert nn.data.propose(table, "t").groups is None


def test_rows_that_are_alike_by_chance_are_no_repeats():
    rng = np.random.default_rng(0)
    town = rng.integers(40, size=N)
    tables = [pd.DataFrame(rng.integers(3, size=(N, 4))).add_prefix("q")]
    tables.append(pd.DataFrame({"town": town.astype(str), "people": town**2 + 0.5}))
    for table in tables:
        assert nn.data.propose(table.assign(t=rng.random(N) < 0.5), "t").groups is None


@pytest.mark.parametrize(
    ("values", "odd", "is_code"),
    [
        (range(300, 900), -999, True), (range(10_000), -999, True), (range(18, 80), -1, True),
        (range(-30, 40), -99.9, True), (range(500), 999, True), (range(1, 6), 99, True),
        (range(18, 80), 7777, True), (range(69, 117), 192, False), (range(20), -1, False),
        (range(199, 600, 50), 999, False), (range(90), 99, False),
    ],
)  # fmt: skip
def test_a_far_value_that_repeats_means_missing(values, odd, is_code):
    table, rng = inputs()
    cells = np.where(rng.random(N) < 0.08, odd, rng.choice(values, N))
    plan = nn.data.propose(table.assign(t=cells, u=rng.permutation(cells)), "t", task="quantity")
    assert plan.missing == ({"t": [odd], "u": [odd]} if is_code else {})
    assert plan.dropped == (np.sum(cells == odd) if is_code else 0)
    notes = Study(plan).prepare.notes(table.assign(u=odd))
    assert any("u: 600 missing" in note for note in notes) == is_code
    assert not nn.data.propose(table.assign(t=cells), "t", codes=False).missing


@pytest.mark.parametrize(
    ("odd", "are_codes"),
    [([-999, -888], True), ([98, 99], True), ([-888, 888], True), ([45, 46], False)],
)
def test_one_code_does_not_hide_another(odd, are_codes):
    rng = np.random.default_rng(0)
    cells = np.where(rng.random(N) < 0.08, rng.choice(odd, N), rng.uniform(-5, 30, N).round(1))
    plan = nn.data.propose(pd.DataFrame({"t": cells, "u": rng.permutation(cells)}), "t")
    assert plan.missing == ({"t": odd, "u": odd} if are_codes else {})


def test_a_gap_is_an_input_where_it_goes_with_the_target():
    table, rng = inputs()
    pool, garage, lost = rng.random((3, N)) < [[0.1], [0.5], [0.2]]
    table = table.assign(
        pool=np.where(pool, "yes", None), garage=table["b"][garage], lost=table["c"][~lost],
        t=table["a"] + 30 * pool + 6 * garage + rng.normal(0, 3, N),
    ).drop(columns=["b", "c"])  # fmt: skip
    names = Study(nn.data.propose(table, "t")).prepare.names
    assert [name for name in names if ":" in name] == ["pool:missing", "garage:missing"]


def test_spellings_of_a_class_are_one_class():
    table, rng = inputs()
    said = rng.choice(["Yes", "YES", "yes ", "No", "no"], N, p=[0.3, 0.1, 0.1, 0.4, 0.1])
    assert Study(nn.data.propose(table.assign(t=said), "t")).prepare.classes == ["No", "Yes"]


def ordinary(name):
    usual = {"cars": "price", "loans": "accepted", "penguins": "species", "diamonds": "price"}
    if name in usual:
        return getattr(nn.data, name)(), usual[name]
    return getattr(datasets, f"load_{name}")(as_frame=True).frame, "target"


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "name",
    [
        "cars",
        "loans",
        "penguins",
        "diamonds",
        "iris",
        "wine",
        "breast_cancer",
        "diabetes",
        "digits",
    ],
)
def test_an_ordinary_table_raises_no_alarm(name, seed):
    plan = nn.data.propose(*ordinary(name), seed=seed)
    assert plan.time is False and plan.groups is None
    assert not (plan.missing or plan.copies or plan.spellings or suspects(plan))
