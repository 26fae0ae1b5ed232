"""The Preprocessor against hand calculations and pandas, and on awkward tables."""

import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import nnlib as nn
from nnlib.data import Preprocessor


def table(**columns):
    return pd.DataFrame(columns)


def one_column(train, new, role=None, **settings):
    """Fit on one column; return the inputs and the notes for new cells."""
    prepare = Preprocessor(table(a=train), None, role and {"a": role}, quiet=True, **settings)
    return prepare.inputs(table(a=new)), " ".join(prepare.notes(table(a=new)))


def test_scales_come_from_the_training_rows_only():
    assert_allclose(one_column([10, 20, 30], [10, 25, 40], scale="0-1")[0], [[0], [0.75], [1.5]])
    assert_allclose(one_column([2, 4, 4, 4, 5, 5, 7, 9], [5, 9])[0], [[0], [2]])
    assert_allclose(one_column([2, 4], [3], scale="none")[0], [[3]])


def test_a_rare_flag_is_not_blown_up():
    assert_allclose(one_column([0] * 99 + [1], [0, 1])[0], [[0], [1]])


def test_dummies_are_those_of_pandas():
    cars = nn.data.cars()[["fuel", "colour"]]
    prepare, theirs = Preprocessor(cars), pd.get_dummies(cars, prefix_sep="=", drop_first=True)
    assert prepare.names == list(theirs.columns)
    assert_allclose(prepare.inputs(cars), theirs.to_numpy(float))
    assert prepare.groups == {"fuel": [0, 1], "colour": list(range(2, 11))}


def test_ordinal_scores_are_even_and_keep_a_level_that_training_lacks():
    x, notes = one_column(["S", "XL", "M"], ["S", "M", "L", "XL"], ["S", "M", "L", "XL"])
    assert_allclose(x[:, 0], [0, 1 / 3, 2 / 3, 1])
    assert not notes
    assert_allclose(one_column([1, 5, 100], [5.0], "ordinal")[0], [[0.5]])
    ordered = pd.Categorical(["low", "high"], ["low", "mid", "high"], ordered=True)
    assert_allclose(one_column(ordered, ["mid"])[0], [[0.5]])


@pytest.mark.parametrize("cell", ["new", None, "A."])
def test_an_unknown_category_is_reported_and_passes_for_no_known_one(cell):
    x, notes = one_column(["A", "A", "B", "C"], [cell])
    assert_allclose(x, [[0.25, 0.25]])
    assert ("missing" if cell is None else repr(cell)) in notes


@pytest.mark.parametrize("dtype", ["object", "string", "category"])
def test_categories_are_matched_by_value(dtype):
    train, new = pd.Series(["b", "a", "c", None], dtype=dtype), pd.Series(["c", "b"], dtype=dtype)
    assert_allclose(one_column(train, new)[0], [[0, 1], [1, 0]])


@pytest.mark.parametrize("dtype", ["float64", "Int64", "object"])
def test_gaps_take_the_training_median(dtype):
    cells = pd.Series([1, 2, 9, None], dtype=dtype)
    x, notes = one_column(cells, [None, np.inf, 7], scale="none")
    assert_allclose(x[:, 0], [2, 2, 7])
    assert "2 missing or infinite" in notes


def test_logarithms():
    assert_allclose(one_column([1, 100], [10], "skewed", scale="0-1")[0], [[0.5]])
    assert_allclose(one_column([0, 99], [0, 9], "skewed", scale="0-1")[0], [[0], [0.5]])
    assert_allclose(one_column([-5, 94], [4], "skewed", scale="0-1")[0], [[0.5]])
    x, notes = one_column([1, 100], [0, -3], "skewed", scale="0-1")
    assert_allclose(x, [[0], [0]])
    assert "2 cell(s), such as 0, are too low" in notes


def test_far_values_are_kept_but_reported():
    x, notes = one_column([0, 10], [5, 15, 500], scale="0-1")
    assert_allclose(x[:, 0], [0.5, 1.5, 50])
    assert "1 cell(s), such as 500, lie far outside" in notes


@pytest.mark.parametrize("role", ["number", "skewed", "nominal", "ordinal"])
@pytest.mark.parametrize("cells", [[0.1] * 3, [0, 0, np.nan], [np.nan] * 3])
def test_a_constant_or_empty_column_is_left_out(cells, role):
    prepare = Preprocessor(table(a=cells, b=[1, 2, 3]), roles={"a": role})
    assert prepare.names == ["b"]
    assert "never varies" in prepare.summary().loc["a", "becomes"]


def test_rounding_noise_is_not_scaled_up():
    assert Preprocessor(table(a=[0.3, 0.1 + 0.2], b=[1, 2])).names == ["b"]


def test_columns_are_found_by_name_and_the_table_is_not_changed():
    cars = nn.data.cars()
    prepare = Preprocessor(cars, "price", {"model": "left out"}, dtype=np.float32)
    x = prepare.inputs(cars)
    other = cars[cars.columns[::-1]].drop(columns=["price", "model"]).assign(extra="?")
    assert np.array_equal(pickle.loads(pickle.dumps(prepare)).inputs(other), x)
    assert np.array_equal(prepare.inputs(cars.iloc[[5]]), x[[5]])
    assert x.dtype == np.float32
    pd.testing.assert_frame_equal(cars, nn.data.cars())
    with pytest.raises(ValueError, match="'km' is not known as a column"):
        prepare.inputs(cars.drop(columns="km"))


def test_patches_are_printed_unless_quiet(capsys):
    train, new = table(a=[1, 2]), table(a=[None])
    Preprocessor(train, quiet=True).inputs(new)
    Preprocessor(train).inputs(train)
    assert capsys.readouterr().out == ""
    Preprocessor(train).inputs(new)
    assert "took the median, 1.5" in capsys.readouterr().out


amounts = st.integers(-(10**9), 10**9).map(lambda n: n / 1000)
roles, scales = st.sampled_from(["number", "skewed"]), st.sampled_from(["standard", "0-1", "none"])


@given(st.lists(amounts, min_size=2, max_size=20, unique=True), roles, scales)
def test_predictions_return_to_the_original_units(values, role, scale):
    train = table(a=range(len(values)), price=values)
    prepare = Preprocessor(train, "price", {"price": role}, scale=scale)
    assert_allclose(prepare.predictions(prepare.targets(train)), values, rtol=1e-9, atol=1e-6)


cells = st.lists(amounts | st.sampled_from([np.nan, np.inf, -np.inf, 0.0]), min_size=1, max_size=9)


@given(cells, cells, roles, scales)
def test_inputs_are_always_finite(train, new, role, scale):
    assume(len({x for x in train if np.isfinite(x)}) > 1)
    assert np.isfinite(one_column(train, new, role, scale=scale)[0]).all()


def test_classes_become_labels_and_come_back():
    train = table(a=[1, 2, 3], kind=["dog", "cat", "eel"])
    three = Preprocessor(train, "kind")
    assert (three.output, three.outputs, three.targets(train).tolist()) == ("softmax", 3, [1, 0, 2])
    assert three.predictions([[0.1, 0.2, 0.7]]).tolist() == ["eel"]
    two = Preprocessor(nn.data.cheese(), "like")
    assert (two.output, two.outputs, two.classes) == ("logistic", 1, [0, 1])
    assert two.predictions([[0.3], [0.1]], cutoff=0.2).tolist() == [1, 0]


def test_the_summary_shows_the_learned_numbers_and_keeps_text_as_text():
    train = pd.DataFrame({"<b>km</b>": [10, 30, None], "price": [0, 1.5, np.e**2 - 1]})
    prepare = Preprocessor(train, "price", {"price": "skewed"}, scale="0-1")
    assert prepare.summary().to_numpy().tolist() == [
        ["number", "(x − 10) / 20", 1],
        ["target", "log(x + 1) / 2", 0],
    ]
    assert "&lt;b&gt;km" in prepare._repr_html_()


GOOD = table(a=[1.0, 2.0], w=["x", "y"], t=[3.0, 5.0])


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Preprocessor(GOOD.to_numpy()), "needs a pandas DataFrame"),
        (lambda: Preprocessor(GOOD[:0]), "no rows"),
        (lambda: Preprocessor(GOOD[["a", "a"]]), "Two columns"),
        (lambda: Preprocessor(GOOD, "T"), "Did you mean 't'"),
        (lambda: Preprocessor(GOOD, {"a": "skewed"}), "name of its target"),
        (lambda: Preprocessor(GOOD, "t", {"b": "number"}), "'b' is not known"),
        (lambda: Preprocessor(GOOD, "t", {"a": "skew"}), "Did you mean 'skewed'"),
        (lambda: Preprocessor(GOOD, "t", {"w": "number"}), "such as 'x'"),
        (lambda: Preprocessor(GOOD, "t", {"w": "ordinal"}), "cannot be guessed"),
        (lambda: Preprocessor(GOOD, "t", {"w": ["x", "z"]}), "holds 'y'"),
        (lambda: Preprocessor(GOOD, "t", {"w": ["x", "y", "x"]}), "repeat"),
        (lambda: Preprocessor(GOOD, "t", {"t": "left out"}), "cannot be left out"),
        (lambda: Preprocessor(GOOD, scale="minmax"), "Choose from"),
        (lambda: Preprocessor(GOOD.assign(t=7), "t"), "nothing to learn"),
        (lambda: Preprocessor(GOOD.assign(t=[1, None]), "t"), "never filled in"),
        (lambda: Preprocessor(GOOD[["t"]], "t"), "No input is left"),
        (lambda: Preprocessor(GOOD.assign(a=pd.Timedelta("1D"))), "dates"),
        (lambda: Preprocessor(GOOD.assign(a=[-1e308, 1e308])), "too large"),
        (lambda: Preprocessor(nn.data.cars()), "'model' has 319 different values"),
        (lambda: Preprocessor(GOOD).inputs(GOOD.assign(a=["1", "1,5"])), "such as '1,5'"),
        (lambda: Preprocessor(GOOD).inputs(GOOD.assign(a=1e308)), "too large"),
        (lambda: Preprocessor(GOOD).examples(GOOD), "No target"),
        (lambda: Preprocessor(GOOD, "w").targets(GOOD.assign(w="z")), "class 'z'"),
        (lambda: Preprocessor(GOOD, "t").targets(GOOD.assign(t=np.inf)), "never filled in"),
        (lambda: Preprocessor(GOOD, "t").predictions(np.ones((2, 3))), "needs 1 output"),
        (lambda: Preprocessor(GOOD, "t", {"t": "skewed"}).predictions([1e9]), "too large"),
    ],
)
def test_a_mistake_is_explained(attempt, message):
    with pytest.raises((ValueError, TypeError), match=message):
        attempt()
