"""A model reads new rows as its own table was read, before it is saved and after."""

import io
import json
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

import nnlib as nn

AUTOS = 'fuel,km,price\nDiesel,106.735,"1.200,5"\nPetrol,12.493,"900,25"\nPetrol,50.000,"7,5"\n'


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def fitted(table, target, roles=None, **cutoff):
    """Any weights will do: what counts is that they meet the right inputs."""
    prepare = nn.data.Preprocessor(table, target, roles, quiet=True)
    net = nn.mlp([len(prepare.names), 3, prepare.outputs], "tanh", prepare.output)
    return nn.data.Model(net, prepare, table, **cutoff)


def loaded(text, target, roles=None, **reading):
    table = nn.data.read_table(text.encode(), **reading) if isinstance(text, str) else text
    return nn.data.load_model(fitted(table, target, roles).save("model.npz"))


def assert_read_as(model, source, **values):
    found = model.predict(source.encode() if isinstance(source, str) else source)
    right = model.prepare.predictions(model.net(model.prepare.inputs(pd.DataFrame(values))))
    assert found[f"predicted {model.target}"].tolist() == right.tolist()


@pytest.mark.parametrize(
    "source",
    [
        "fuel,km\nDiesel,106.735\n",
        'km,price,fuel\n106.735,"3,5",Diesel\n',
        "km;price;fuel\n106.735;3.5 $;Diesel\n",  # the target may be written in any way
        pd.DataFrame({"fuel": ["Diesel"], "km": [106735]}, index=["a"]),
        pd.DataFrame({"fuel": ["Diesel"], "km": ["106.735"]}),
    ],
)
def test_the_first_files_marks_hold_for_the_second(source):
    assert_read_as(loaded(AUTOS, "price"), source, fuel=["Diesel"], km=[106735])


def test_numbers_among_text_in_a_frame_are_not_read_again():
    rows = pd.DataFrame({"fuel": "Diesel", "km": [20000.125, "106.735", None, "-"]}, index=[1] * 4)
    km = [20000.125, 106735, np.nan, np.nan]
    assert_read_as(loaded(AUTOS, "price"), rows, fuel="Diesel", km=km)


def test_a_workbooks_percentages_are_those_of_a_text_file():
    book = openpyxl.Workbook()
    for row in ["rate"], [0.82]:
        book.active.append(row)
    book.active["A2"].number_format = "0%"
    book.save(file := io.BytesIO())
    assert_read_as(loaded("rate,y\n99%,1\n54%,2\n42%,4\n", "y"), file.getvalue(), rate=[82])


@pytest.mark.parametrize("source", [b"w\n7 lb\n", pd.DataFrame({"w": ["7 lb"]})])
def test_another_unit_is_refused_by_column(source):
    with pytest.raises(ValueError, match=r"'w'.*'lb'.*'kg'"):
        loaded("w,y\n3 kg,1\n4 kg,2\n9 kg,4\n", "y").predict(source)


def test_answers_and_missing_codes_are_carried_over():
    first = "a;day;y\n1,234;01/02/2024;1\n-1;03/02/2024;2\n2,500;05/03/2024;4\n"
    model = loaded(first, "y", decimal=",", date_order="dmy", missing=[-1])
    right = {"a": [1.5, np.nan], "day": pd.to_datetime(["2024-03-02", "2024-02-04"])}
    assert_read_as(model, "a;day\n1,500;02/03/2024\n-1;04/02/2024\n", **right)
    assert_read_as(
        model, pd.DataFrame({"a": [1.5, -1], "day": ["02/03/2024", "04/02/2024"]}), **right
    )


def test_every_row_is_answered_in_order():
    text = "order,fuel,km\n#1,Diesel,90000\n#2,Petrol,\n#3,,\nTotal,average,90000\n"
    fuel, km = ["Diesel", "Petrol", None, "average"], [90000, np.nan, np.nan, 90000]
    assert_read_as(loaded(AUTOS, "price"), text, fuel=fuel, km=km)


def test_columns_with_no_names_do_not_shift():
    text = "42.5,0.5,1.5,7\n48.5,2.5,0.5,7\n44.5,1.5,3.5,7\n"
    from_file = loaded(text, "column 1")
    assert_read_as(from_file, "1.5,2.5,7\n", **{"column 2": [1.5], "column 3": [2.5]})
    from_frame = loaded(pd.read_csv(io.StringIO(text), header=None).rename(columns=str), "0")
    assert_read_as(from_frame, pd.DataFrame([[1.5, 2.5, 7]]), **{"1": [1.5], "2": [2.5]})


def test_columns_that_pass_through_are_saved_as_written_and_raise_no_question():
    text = "code,version,n,when,fuel,km\n12E3,1.10,5,01/02/2024,Diesel,1\n007,2.5,6,x,Diesel,2\n"
    rows = loaded(AUTOS, "price").predict(text.encode())
    saved = pd.read_csv(nn.data.save_csv(rows, "out.csv"), dtype=str, encoding="utf-8-sig")
    assert saved.iloc[:, :4].equals(pd.read_csv(io.StringIO(text), dtype=str).iloc[:, :4])
    assert rows["n"].sum() == 11


def test_a_column_out_of_range_or_read_in_another_way_is_pointed_out(capsys):
    model = loaded(AUTOS, "price")
    model.predict(b"fuel,km\nDiesel,20.000\nDiesel,30.000\n")
    assert capsys.readouterr().out == ""
    model.predict(nn.data.read_table(b"fuel,km\n" + b"Diesel,20.000\nDiesel,30.000\n" * 3))
    said = capsys.readouterr().out
    assert "km: every cell" in said and "Give the file itself" in said


@pytest.mark.parametrize("lowest", [0, 10])
def test_fractions_in_place_of_percentages_are_pointed_out(lowest, capsys):
    model = loaded(f"p,y\n{lowest}%,1\n54%,2\n98%,4\n", "y")
    for cells in [0.82], [0.82, 0.75]:
        model.predict(pd.DataFrame({"p": cells}))
        assert "If you mean 82%" in capsys.readouterr().out
    for cells in [99], [9], [0.82, 75], ["82%"]:
        model.predict(pd.DataFrame({"p": cells}))
        assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    "cells",
    [
        ["82%", "-7.5%", "1.234%"],
        ["1.200,5", "-0,25", "1,234"],
        ["3,5 kg", "-4 kg", "1,234 kg"],
        ["$1,200.50", "-$4", "$7"],
        ["+", "-ve", "@home"],
        ["13/02/2024", "01/03/2024", "02/04/2024"],
    ],
)
def test_saved_predictions_are_read_again_by_their_model(cells):
    text = "a;b;y\n" + "".join(f"{a};{i};{i * i}\n" for i, a in enumerate([*cells, ""]))
    model = loaded(text, "y")
    for source in text.encode(), nn.data.read_table(text.encode()):
        rows = model.predict(source)[::-1]
        assert "notation" not in getattr(source, "attrs", {})
        again = model.predict(nn.data.save_csv(rows, "out.csv"))
        assert again["predicted y_"].tolist() == pytest.approx(rows["predicted y"].tolist())


def test_a_model_of_a_frame_knows_its_categories_in_a_file(capsys):
    table = pd.DataFrame(
        {
            "code": ["007", "7b", "NA", "7b"],
            "rooms": [1, "many", 2, 2],
            "grade": pd.Categorical([3, 1, 2, 1], ordered=True),
            "band": pd.cut([1, 7, 8, 2], [0, 5, 10]),
            "new": [True, False, True, True],
            "lift": [True, None, False, True],
            "day": pd.date_range("2024", periods=4),
            "y": [1.0, 2, 3, 5],
        }
    )
    model = loaded(table, "y")
    for rows in table, table[:1], table[2:3]:
        assert_read_as(model, rows.to_csv(index=False), **rows)
    assert_read_as(model, pd.read_csv(io.StringIO(table[:1].to_csv())), **table[:1])
    assert "no training row" not in capsys.readouterr().out
    with pytest.raises(ValueError, match=r"'km'.*'%'"):
        loaded(pd.DataFrame({"km": [0.1, 0.5, 0.8], "y": [1, 2, 4]}), "y").predict(b"km\n82%\n")


def test_a_table_that_was_changed_after_reading_keeps_what_still_holds():
    table = nn.data.read_table(AUTOS.encode()).assign(age=[1, 5, 9])
    assert_read_as(
        loaded(table, "price"), "age,km,fuel\n2,20.500,Diesel\n", age=[2], km=[20500], fuel="Diesel"
    )


@pytest.mark.parametrize("find", ["bad", "good"])
def test_the_cut_off_is_for_the_class_to_find_and_is_saved(find):
    table = pd.DataFrame({"x": np.linspace(-3, 3, 40), "y": ["bad", "good"] * 20})
    model = nn.data.load_model(fitted(table, "y", find=find, cutoff=0.45).save("model.npz"))
    rows = model.predict(table)
    found, chance = rows["predicted y"] == find, rows[f"probability {find}"]
    assert found.equals(chance > 0.45) and not found.equals(chance > 0.5)
    assert f"{find!r} where that has a probability over 0.45" in repr(model)
    for wrong in {"find": "ugly"}, {"cutoff": 45}:
        with pytest.raises(ValueError, match="from 0 to 1"):
            fitted(table, "y", **wrong)


def test_each_kind_of_file_names_its_own_opener():
    with pytest.raises(ValueError, match=r"nn\.data\.load_model"):
        nn.load(loaded(AUTOS, "price").save("again.npz"))
    with pytest.raises(ValueError, match=r"nn\.load"):
        nn.data.load_model(nn.mlp([1, 1]).save("net.npz"))


def places(value, path=()):
    inside = value.items() if isinstance(value, dict) else enumerate(value)
    for key, each in inside:
        yield (*path, key)
        if isinstance(each, dict | list):
            yield from places(each, (*path, key))


@pytest.mark.parametrize(
    "junk",
    [
        None,
        "\x1b[2J",
        [],
        *(
            pytest.param(each, marks=pytest.mark.slow)
            for each in (-1, 1e308, 10**12, {}, [[1]], True)
        ),
    ],
)
def test_a_model_with_any_part_spoilt_is_refused_or_works(junk):
    table = nn.data.read_table(b"w,town,y\n3 kg,a,no\n4 kg,b,yes\n9 kg,a,no\n", missing=[-1])
    with np.load(fitted(table, "y").save("good.npz")) as file:
        text, numbers = file["description"].tobytes(), file["numbers"]
    for *path, last in places(json.loads(text)):
        part = description = json.loads(text)
        for key in path:
            part = part[key]
        part[last] = junk
        spoilt = np.frombuffer(json.dumps(description).encode(), np.uint8)
        np.savez("bad.npz", description=spoilt, numbers=numbers)
        try:
            model = nn.data.load_model("bad.npz")
            assert "\x1b" not in repr(model)
            assert len(model.predict(pd.DataFrame({"w": [5], "town": "a"}))) == 1
            assert len(model.predict(b"w,town\n5 kg,a\n")) == 1
        except ValueError as error:
            assert "\x1b" not in str(error) and str(error).endswith("."), (path, last)


def test_nothing_is_overwritten():
    Path("model.npz").write_text("mine")
    assert loaded(AUTOS, "price").columns == ["fuel", "km"]
    assert Path("model.npz").read_text() == "mine"
