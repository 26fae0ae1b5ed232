"""A row that adds up the rows above it is left out, and no other."""

import numpy as np
import pandas as pd
import pytest

import nnlib as nn
from tests.tables.test_read_table import read, told


def records(rows, seed=0):
    random = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "shop": random.choice(["N", "S", "E"], rows),
            "ads": random.uniform(5, 50, rows).round(1),
            "sales": random.integers(100, 400, rows),
            "profit": random.normal(0, 30, rows).round(2),
        }
    )


def total(part, label):
    return pd.DataFrame([{"shop": label, **part.sum(numeric_only=True)}])


def read_parts(*parts, **arguments):
    return read(pd.concat(parts).to_csv(index=False, float_format="%.10g"), **arguments)


@pytest.mark.parametrize("label", ["All shops", "", "N", "서울 소계"])
@pytest.mark.parametrize(("start", "end"), [(0, 4), (0, 1500), (0, 2000), (1200, 1230)])
def test_a_total_anywhere_under_any_label(label, start, end):
    rows = records(2000)
    table = read_parts(rows[:end], total(rows[start:end], label), rows[end:])
    assert table.equals(read_parts(rows))
    assert f"Totals were skipped in row(s) {end + 2}." in told(table)


@pytest.mark.parametrize("columns", [["shop", "sales"], ["ads", "sales", "profit"]])
def test_totals_of_totals(columns):
    rows, parts = records(240), []
    for end in range(10, 241, 10):
        spans = [span for span in (10, 40, 240) if end % span == 0]
        parts += [rows[end - 10 : end], *(total(rows[end - s : end], f"{end}/{s}") for s in spans)]
    assert read_parts(*(part[columns] for part in parts)).equals(read_parts(rows[columns]))


def test_a_long_chain_of_totals_with_no_labels():
    groups = np.random.default_rng(3).integers(100, 9000, (500, 10, 3))
    groups[:, 9] = groups[:, :9].sum(axis=1)
    table = read_parts(pd.DataFrame(groups.reshape(-1, 3), columns=list("abc")))
    assert np.array_equal(table, groups[:, :9].reshape(-1, 3))


def test_a_total_of_unrounded_values_beside_an_average_and_a_label_among_numbers():
    rows = records(30).assign(year=range(1990, 2020))
    last = total(rows, "").assign(year="all years", ads=rows["ads"].mean())
    last["profit"] += 0.02
    assert read_parts(rows, last).equals(read_parts(rows))


def test_totals_can_be_kept_and_a_label_alone_is_only_pointed_out():
    rows = records(20)
    assert len(read_parts(rows, total(rows, "all"), footer_rows=0)) == 21
    rows.loc[7, "shop"] = "Total Fitness"
    table = read_parts(rows)
    assert len(table) == 20 and "Row(s) 9 are labelled as totals" in told(table)


def test_a_category_named_total_is_kept_and_hides_no_real_total():
    rows = records(2000).replace("N", "Total")
    assert len(read_parts(rows)) == 2000
    assert read_parts(rows, total(rows, "Total")).equals(read_parts(rows))


def ordinary(random, rows):
    counts, amounts = random.poisson(2, rows), random.lognormal(5, 2, rows).round()
    fibonacci = [1234.5, 2345.75]
    while len(fibonacci) < 30:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    return {
        "small numbers": random.integers(0, 6, (rows, 12)),
        "one opinion": random.integers(1, 11, (rows, 1)) + random.integers(0, 2, (rows, 12)),
        "mostly zeros": random.choice([0, 57.31, 12.5], (rows, 3), p=[0.9, 0.05, 0.05]),
        "cumulative": np.c_[amounts, amounts.cumsum(), np.arange(rows)],
        "orders": np.c_[counts, counts * 19.99, counts * 21.99].round(2),
        "round prices": random.choice([1000, 1500, 2500, 4000, 4990], (rows, 2)),
        "heavy tails": (amounts[:, None] * random.uniform(0.9, 1.1, (rows, 4))).round(1),
        "either sign": random.normal(0, 10, (rows, 8)).round(1),
        "Fibonacci": np.c_[fibonacci, 2.0 ** np.arange(30)],
    }


@pytest.mark.parametrize("rows", [8, 60, 800])
def test_no_false_alarm(rows):
    for seed in range(4):
        for name, values in ordinary(np.random.default_rng(seed), rows).items():
            assert len(read_parts(pd.DataFrame(values).add_prefix("x"))) == len(values), name


@pytest.mark.parametrize("name", ["cars", "loans", "penguins", "diamonds"])
def test_the_bundled_tables_hold_no_totals(name):
    table = getattr(nn.data, name)()
    assert len(read(table.to_csv(index=False))) == len(table)
