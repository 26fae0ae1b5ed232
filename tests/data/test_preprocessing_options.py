"""Missing codes, marked gaps, spellings, predictions as a table, and the saved form."""

import copy
import datetime
import json
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from nnlib.data import Preprocessor


def test_a_code_is_missing_in_later_rows_too_and_a_marked_gap_is_an_input():
    train = pd.DataFrame({"depth": [1, 2, 6, -999], "pool": ["yes", None, None, "yes"]})
    prepare = Preprocessor(
        train, scale="none", missing={"depth": -999}, marked=["depth", "pool"], quiet=True
    )
    assert prepare.names == ["depth", "depth:missing", "pool:missing"]
    assert prepare.groups == {"depth": [0, 1], "pool": [2]}
    later = pd.DataFrame({"depth": [-999.0, 5, np.nan], "pool": [None, "yes", None]})
    assert prepare.inputs(later).tolist() == [[2, 1, 1], [5, 0, 0], [2, 1, 1]]
    assert "missing if -999" in repr(prepare)
    with pytest.raises(TypeError, match="Name the columns"):
        Preprocessor(train, missing=[-999])


def test_case_and_spaces_make_no_new_category_unless_nothing_else_differs():
    train = pd.DataFrame(
        {"said": ["Yes", "YES", "Yes", "no ", "No", "No"], "gene": ["AA", "Aa", "aa"] * 2}
    )
    prepare = Preprocessor(train)
    assert prepare.names == ["said=Yes", "gene=Aa", "gene=aa"]
    later = pd.DataFrame({"said": [" yEs", "NO"], "gene": ["aa", "AA"]})
    assert prepare.inputs(later).tolist() == [[1, 0, 1], [0, 0, 0]] and not prepare.notes(later)


def test_a_whole_column_outside_its_range_is_pointed_out():
    prepare = Preprocessor(pd.DataFrame({"weight": [50, 70, 100]}))
    (note,) = prepare.notes(pd.DataFrame({"weight": [110, 140, 121]}))
    assert "every cell" in note and "50 to 100" in note
    assert not prepare.notes(pd.DataFrame({"weight": [110, 140, 90]}))


def test_one_or_two_cells_must_be_clearly_outside_their_range():
    prepare = Preprocessor(pd.DataFrame({"grams": [50, 700, 1050]}))
    for cells in [1200], [1200, 1300], [0.7], [0.7, None]:
        assert "every cell" in prepare.notes(pd.DataFrame({"grams": cells}))[-1]
    for cells in [1100], [40], [0], [1200, 700]:
        assert not prepare.notes(pd.DataFrame({"grams": cells}))


def test_each_class_has_a_column_of_probabilities():
    train = pd.DataFrame({"a": [1, 2, 3], "two": ["no", "yes", "no"], "three": ["p", "q", "r"]})
    two = Preprocessor(train, "two").with_predictions(train, [[0.25], [0.75], [0.0]])
    assert two.iloc[:, 3:].to_dict("list") == {
        "predicted two": ["no", "yes", "no"],
        "probability no": [0.75, 0.25, 1],
        "probability yes": [0.25, 0.75, 0],
    }
    three = Preprocessor(train, "three").with_predictions(train, np.eye(3)[::-1])
    assert three["probability r"].tolist() == [1, 0, 0]


def every_kind():
    rng = np.random.default_rng(0)
    levels = {
        "words": ["b", "서울"],
        "mixed": [1, "a", 2.5],
        "truths": [True, False],
        "huge": [2**62 + 1, 2**62 + 2],
        "floats": [0.1, np.inf],
        "moments": pd.date_range("2024", periods=2, freq="1001ns", tz="Asia/Seoul"),
        "days": [datetime.date(2024, 1, 1), datetime.date(2024, 1, 2)],
        "times": [datetime.time(9), datetime.time(17, 30)],
        "waits": pd.to_timedelta([-1, 90], "s"),
        "bands": pd.cut([1, 9], 2),
        "months": pd.period_range("2024-01", periods=2, freq="M"),
        "money": [Decimal("1.10"), Decimal(2)],
        "pairs": [(1, "a"), (2, "b")],
        "raw": [b"a", b"\xff"],
    }
    table = pd.DataFrame(
        {k: pd.Series(v).iloc[np.arange(30) % len(v)].array for k, v in levels.items()}
    )
    roles = dict.fromkeys(levels, "nominal")
    for name in "number", "skewed", "long-tailed", "left out":
        table[name], roles[name] = rng.normal(size=30), name
    table["day"] = pd.date_range("2020", periods=30, freq="400h")
    table["size"], roles["size"] = ["S", "L", None] * 10, ["S", "M", "L"]
    table[7], table["same"] = [-9, 1, 2] * 10, 1
    return table, roles


@pytest.mark.parametrize("target", [None, "skewed", "words", "mixed", "bands"])
def test_the_saved_form_gives_an_exact_twin(target):
    table, roles = every_kind()
    prepare = Preprocessor(table, target, roles, missing={7: [-9]}, marked=[7, "size"], quiet=True)
    twin = Preprocessor.from_dict(json.loads(json.dumps(prepare.to_dict(), allow_nan=False)))
    assert np.array_equal(twin.inputs(table), prepare.inputs(table))
    assert (twin.names, twin.notes(table)) == (prepare.names, prepare.notes(table))
    assert twin.to_dict() == prepare.to_dict() and repr(twin) == repr(prepare)
    if target:
        y = np.random.default_rng(0).dirichlet([1, 1, 1], 5)[:, : 3 if target == "mixed" else 1]
        assert twin.predictions(y).tolist() == prepare.predictions(y).tolist()


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


def test_a_damaged_form_is_refused_or_still_works():
    table, roles = every_kind()
    names = ["words", "long-tailed", "day", "skewed"]
    roles = {name: roles[name] for name in names if name in roles}
    saved = Preprocessor(table[names], "skewed", roles).to_dict()
    refused = 0
    for *path, last in list(places(saved))[1:]:
        for wrong in None, "x", np.nan, [], {}:
            part = damaged = copy.deepcopy(saved)
            for key in path:
                part = part[key]
            part[last] = wrong
            try:
                twin = Preprocessor.from_dict(damaged)
            except ValueError as error:
                refused += 1
                assert "damaged" in str(error)
            else:
                assert last == "name" or np.isfinite(twin.inputs(table[:2])).all()
    assert refused > 200
    with pytest.raises(ValueError, match="newer"):
        Preprocessor.from_dict(saved | {"format": 2})
