"""The short cut through long files changes nothing but the time."""

import random
from unittest import mock

import pandas as pd
import pytest

from nnlib.tables.reading import plain
from nnlib.tables.reading.grid import NotPlain
from tests.tables.test_read_table import read

COLUMNS = [
    lambda r, mark: str(r.randrange(-50, 1000)),
    lambda r, mark: r.choice(["", "1", "0"]),
    lambda r, mark: r.choice(["NA", "15", "7", "-999"]),
    lambda r, mark: repr(r.gauss(0, 1) * 10 ** r.randrange(-20, 5)).replace(".", mark),
    lambda r, mark: f"{r.uniform(0, 99):.1f}".replace(".", mark),
    lambda r, mark: f"{r.uniform(1, 999):.3f}".replace(".", mark),
    lambda r, mark: f"{r.uniform(1, 999):.3f}",
    lambda r, mark: f"{r.randrange(100)}%",
    lambda r, mark: f"202401{r.randrange(10, 29)}",
    lambda r, mark: f"0{r.randrange(1, 9)}/{r.randrange(10, 29)}/2024",
    lambda r, mark: r.choice(["red", "서울", "NA", "a, b; c"]),
    lambda r, mark: r.choice(["True", "False"]),
    lambda r, mark: "",
]
ODD = [
    *["007", " 007", '"007"', "-007", "+5", "+821012345678", "1234567890123456", "9" * 30, "-0"],
    *[
        "1.5",
        "1,5",
        "5.0",
        "5,",
        "5.",
        ".5",
        "1.000",
        "0.125",
        "1e3",
        "1E400",
        "1_0",
        "0x1F",
        "1d2",
    ],
    *["", " ", "-", "NA", "nan", "NAN", "+nan", "inf", "-Infinity", "True", "word", "c0", "-999.0"],
    *["5 kg", "(5)", "5-", "５", " 5 ", "5\xa0", "\t5", "a\0b", "\ufeffa", "e\u0301", "1 5", "1e"],
    *['"a', '"a"b', 'a"b', '"a" ', '"a""b"', '"a\nb"', "\n", "\r", ";", ",", "'a'", "1.5e 3"],
]
ARGUMENTS = [
    {"missing": -999},
    {"decimal": ","},
    {"stray_words": "missing"},
    {"text": "c0"},
    {},
    {},
]


def made_up(seed):
    """Return a file with a few odd cells or lines anywhere in it, and arguments to read it with."""
    r = random.Random(seed)
    separator, mark = r.choice([",.", ";,", ";.", "\t."])
    columns, quote = r.choices(COLUMNS, k=r.randint(1, 4)), r.random() < 0.2
    rows = [[f"c{place}" for place in range(len(columns))]]
    rows += [[column(r, mark) for column in columns] for _ in range(1000)]
    rows = [[f'"{c}"' if quote or separator in c else c for c in row] for row in rows]
    for _ in range(r.choice([0, 1, 1, 1, 2])):
        r.choice(rows[1:])[r.randrange(len(columns))] = r.choice(ODD)
    if r.random() < 0.1:
        rows.insert(r.randrange(1, 1000), r.choice([rows[0], [""] * len(columns), ["7"], []]))
    rows = r.choice([[], [], [["Title"], []]]) + rows + r.choice([[], [[]], [[], ["* A note"]]])
    text = r.choice(["\n", "\r\n"]).join(map(separator.join, rows))
    return text.encode(r.choice(["utf-8", "utf-8-sig", "cp949"]), "replace"), r.choice(ARGUMENTS)


def outcome(data, **arguments):
    try:
        table = read(data, **arguments)
    except ValueError as error:
        return pd.DataFrame(), str(error)
    return table, table.attrs


def compare(seed):
    data, arguments = made_up(seed)
    table, said = outcome(data, **arguments)
    with mock.patch.object(plain, "read", side_effect=NotPlain):
        expected, expected_said = outcome(data, **arguments)
    assert said == expected_said, seed
    pd.testing.assert_frame_equal(table, expected, check_exact=True, obj=f"seed {seed}")


@pytest.mark.parametrize(
    "seeds", [range(80), pytest.param(range(80, 1200), marks=pytest.mark.slow)]
)
def test_the_same_table_and_report_as_from_reading_every_cell(seeds):
    for seed in seeds:
        compare(seed)


@pytest.mark.parametrize(
    ("cell", "meant"),
    [("12", 12), ("2.5", 2.5), ("007", "007"), ("9" * 16, "9" * 16), ("word", "word")],
)
def test_one_odd_cell_deep_in_a_file_is_found_by_the_short_cut(cell, meant):
    lines = [f"{row % 7},{cell if row == 1500 else row % 90}" for row in range(3000)]
    with mock.patch.object(plain.layout, "find", wraps=plain.layout.find) as find:
        assert read("\n".join(["a,b", *lines]), stray_words="text")["b"][1500] == meant
    assert [len(call.args[0].cells) < 1000 for call in find.call_args_list] == [True]
