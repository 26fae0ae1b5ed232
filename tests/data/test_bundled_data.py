"""The bundled sets against their published facts, and the split."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nnlib as nn
from nnlib.data.bundled import FILES

SHAPES = {
    "cheese": (6, 3),
    "cars": (1436, 39),
    "loans": (5000, 14),
    "diamonds": (53940, 10),
    "penguins": (344, 8),
}


@pytest.mark.parametrize("name", SHAPES)
def test_a_table_has_its_size_and_explains_every_column(name):
    load = getattr(nn.data, name)
    assert load().shape == SHAPES[name]
    words = load.__doc__.replace(",", " ").replace(".", " ").split()
    assert set(load().columns) <= set(words)


def test_published_facts():
    assert nn.data.cheese()["like"].tolist() == [1, 0, 0, 0, 1, 1]
    assert nn.data.loans()["accepted"].sum() == 480
    assert nn.data.diamonds()["price"].agg(["min", "max"]).tolist() == [326, 18823]
    assert nn.data.penguins()["species"].value_counts().tolist() == [152, 124, 68]
    assert nn.data.penguins()["sex"].isna().sum() == 11


def test_digits_are_mnist():
    x, d = nn.data.digits("train")
    assert (x.shape, x.dtype, x.min(), x.max()) == ((20000, 28, 28, 1), np.float32, 0, 1)
    assert d[:5].tolist() == [5, 0, 4, 1, 9]
    assert x.mean() == pytest.approx(0.1307, abs=0.002)
    counts = np.bincount(nn.data.digits("test")[1]).tolist()
    assert counts == [980, 1135, 1032, 1010, 982, 892, 958, 1028, 974, 1009]
    with pytest.raises(ValueError, match="Did you mean 'train'"):
        nn.data.digits("training")


def test_photograph():
    image = nn.data.photograph()
    assert (image.shape, image.min(), image.max()) == ((512, 512), 0, 1)


def test_the_files_are_small_and_credited():
    files = [file for file in FILES.iterdir() if file.suffix != ".md"]
    assert sum(file.stat().st_size for file in files) < 8_000_000
    credits = (FILES / "LICENSES.md").read_text(encoding="utf-8")
    assert [file.name for file in files if file.name not in credits] == []


def test_arrays_need_no_pandas():
    code = (
        "import sys, nnlib as nn; nn.data.spiral(); x, d = nn.data.digits('test');"
        "nn.data.split(x, d, stratify=d); sys.exit('pandas' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@given(st.lists(st.integers(1, 60), min_size=2, max_size=5), st.integers(0, 99))
def test_a_stratified_split_deals_every_record_once_and_fairly(sizes, seed):
    sizes = np.array([*sizes, 20])
    d = np.repeat(np.arange(len(sizes)), sizes)
    parts = nn.data.split(np.arange(len(d)), d, stratify=d, seed=seed)
    assert sorted(np.concatenate([rows for rows, _d in parts])) == list(range(len(d)))
    assert set(parts[0][1]) == set(d)
    for (rows, labels), share in zip(parts, (0.6, 0.2, 0.2), strict=True):
        assert np.array_equal(d[rows], labels)
        assert abs(len(rows) - share * len(d)) <= 1
        assert np.abs(np.bincount(labels, minlength=len(sizes)) - share * sizes).max() <= 2


def test_a_table_is_split_by_position_and_repeatably():
    table = nn.data.penguins().set_axis([7] * 344)
    first, again, other = (nn.data.split(table, stratify="sex", seed=s) for s in (0, 0, 1))
    assert [len(part) for part in first] == [206, 69, 69]
    pd.testing.assert_frame_equal(first[2], again[2])
    assert not first[2].equals(other[2])


def test_rows_in_time_order_stay_in_order():
    parts = nn.data.split(list(range(5)), shares=(0.6, 0.4), shuffle=False)
    assert [part.tolist() for part in parts] == [[0, 1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"shares": (0.5, 0.2)}, "add up to 1"),
        ({"shares": 0.8}, "add up to 1"),
        ({"shares": (0.98, 0.01, 0.01)}, "too few"),
        ({"stratify": "lik"}, "Did you mean 'like'"),
        ({"stratify": [0, 1]}, "stratify has 2"),
        ({"stratify": "like", "shuffle": False}, "cannot be stratified"),
        ({"d": [0, 1]}, "d has 2"),
        ({"d": "like"}, "by name"),
    ],
)
def test_a_bad_split_is_explained(settings, message):
    with pytest.raises(ValueError, match=message):
        nn.data.split(nn.data.cheese(), **settings)
