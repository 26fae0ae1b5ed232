"""Tables as people save them: each is read rightly, or the reader asks."""

import datetime
import io
import os
import pickle
import subprocess
import sys
import unicodedata
import zipfile

import ipywidgets
import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import nnlib as nn
from nnlib.tables.reading import limits

PLAIN = "name,age,height\nAda,31,1.7\nBo,45,1.82\nCy,28,1.65\n"
EXPECTED = {"name": ["Ada", "Bo", "Cy"], "age": [31, 45, 28], "height": [1.7, 1.82, 1.65]}
day = pd.Timestamp


def read(content, **arguments):
    data = content.encode() if isinstance(content, str) else content
    return nn.data.read_table(data, **arguments)


def cells(table):
    return {name: [None if pd.isna(cell) else cell for cell in table[name]] for name in table}


def told(table):
    return " ".join(table.attrs["reading"])


def one_column(values):
    return "id;x\n" + "".join(f"{row};{value}\n" for row, value in enumerate(values))


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "학생.csv"
    path.write_text(PLAIN)
    entry = {"name": "a.csv", "type": "", "size": 1, "content": memoryview(PLAIN.encode())}
    upload = ipywidgets.FileUpload()
    upload.value = [entry | {"last_modified": datetime.datetime.now(datetime.UTC)}]
    sources = [path, str(path), io.BytesIO(PLAIN.encode()), io.StringIO(PLAIN), upload.value]
    for source in [*sources, upload.value[0]]:
        assert cells(nn.data.read_table(source)) == EXPECTED


def test_pandas_loads_on_first_use():
    code = "import sys, nnlib; nnlib.data.AmbiguousTable; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("word", "encoding"),
    [("서울", e) for e in ("utf-8", "utf-8-sig", "utf-16", "cp949")]
    + [("똠방각하", "cp949"), ("남", "cp949"), ("A−", "utf-8"), ("Rië Tâsâ-Gaçlägü", "utf-8")]
    + [(word, e) for word in ("Zoë", "Müller", "café £") for e in ("utf-8", "cp1252")],
)
def test_encodings(word, encoding):
    assert read(PLAIN.replace("Ada", word).encode(encoding))["name"][0] == word


def test_a_named_encoding():
    data = PLAIN.replace("Ada", "東京").encode("shift_jis")
    assert read(data, encoding="shift_jis")["name"][0] == "東京"


def test_decomposed_hangul_is_joined():
    table = read(unicodedata.normalize("NFD", "도시,값\n서울,1\n") + "서울,2\n")
    assert cells(table) == {"도시": ["서울", "서울"], "값": [1, 2]}


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (PLAIN.replace(",", "\t"), "tabs"),
        (PLAIN.replace(",", ";").replace(".", ","), "A comma marks decimals"),
        (PLAIN.replace(",", " , ").replace("Ada", '"Ada"'), "commas"),
        (PLAIN.replace("\n", "\r"), "3 row(s)"),
        (PLAIN.replace("\n", ",\r\n"), "3 column(s)"),
        (PLAIN.replace("Bo,", ",,\n  \nBo,") + ",,\n\n", "2 empty row(s)"),
        (PLAIN.replace("Bo,", "name,age,height\nBo,"), "repeat the names"),
        ("\t\t" + PLAIN.replace("\n", "\n\t\t"), "commas"),
        ("sep=;\n" + PLAIN.replace(",", ";"), "sep=;"),
        ("Our class\n\n" + PLAIN, "Our class"),
        ("Our class,,\n,,(in metres)\n" + PLAIN, "(in metres)"),
        ("Saved,2024-01-31,\nBy,school,\n,,\n" + PLAIN, "Saved"),
        ("Saved,2024-01-31\nBy,school\n" + PLAIN, "Saved"),
        ("# one, two\n# three\n" + PLAIN, "# three"),
        (PLAIN.replace("Ada", "-,-,-\nAda"), "row(s) 1, 2"),
        (PLAIN.replace(",", "  "), "spaces"),
        ("".join(f"'{line}'\n" for line in PLAIN.replace(",", "','").split()), "commas"),
        ("name;age;height;,\nAda;31;1,7;\nBo;45;1,82;\nCy;28;1,65;\n;;;,\n", "semicolons"),
        (PLAIN + "Source: school,2024\n", "Source: school"),
        (PLAIN + "Total,104,5.17\n", "Total"),
        (PLAIN + "합계,104,\n* 잠정치,,\n", "잠정치"),
        (PLAIN + "\nMeasured in May\nSource:,school\n", "Measured in May"),
    ],
)
def test_layouts(content, said):
    table = read(content)
    assert cells(table) == EXPECTED
    assert said in told(table)


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("", ["column 1", "column 2", "column 3"]),
        ("x,x,x (2)\n", ["x", "x (3)", "x (2)"]),
        (",age,height\n", ["column 1", "age", "height"]),
        ("#,age,height\n", ["#", "age", "height"]),
        ("who,body,\n,age,height\n", ["who", "body age", "body height"]),
        ("who,age,height\n-,years,m\n", ["who", "age years", "height m"]),
        ("who,2023,2024\n", ["who", "2023", "2024"]),
        ("0,1,2\n", ["0", "1", "2"]),
        ('who,"age\nnow",<b>$h$\n', ["who", "age now", "<b>$h$"]),
    ],
)
def test_headers(header, names):
    table = read(header + PLAIN.split("\n", 1)[1])
    assert cells(table) == dict(zip(names, EXPECTED.values(), strict=True))


def test_words_alone():
    body = "red,yes\nblue,no\n" * 3
    assert list(read("colour,ripe\n" + body)) == ["colour", "ripe"]
    assert read(body).shape == (6, 2)


def test_single_columns_and_spaces():
    assert cells(read("kg\n1,5\n2,25\n")) == {"kg": [1.5, 2.25]}
    assert cells(read("size\n3 kg\n4 kg\n")) == {"size": [3, 4]}
    assert read("room\nHall 1\nHall 2\n", header_rows=1).shape == (2, 1)
    assert cells(read("x  y\n1.5   2\n 3 4\n")) == {"x": [1.5, 3], "y": [2, 4]}


def test_records_that_look_like_notes_are_kept():
    assert read(PLAIN + "Di,,\n")["name"].tolist()[-1] == "Di"
    assert len(read("id,a,b,c\n#1,x,1,2\n#2,y,3,5\n#3,y,2,5\n\n#4,x,,6\n")) == 4
    assert len(read("kind,n\nTotal,1\nPart,2\nTotal,3\n")) == 3
    assert len(read(PLAIN + "Total,104,5.17\n", footer_rows=0)) == 4
    assert cells(read("a,b,c\n\n" + PLAIN + "x,1,2\n", skip_rows=2, footer_rows=1)) == EXPECTED


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (["1,234.5", "12", "1,000,000"], [1234.5, 12, 1e6]),
        (["1.234,5", "1\xa0234", "0,5"], [1234.5, 1234, 0.5]),
        (["0.125", "1.250"], [0.125, 1.25]),
        (["−3", "(4)", "5-", "+6", "１２", "1e-3"], [-3, -4, -5, 6, 12, 0.001]),
        (["$1,200.50", "-$3", "$-4"], [1200.5, -3, -4]),
        (["12%", "7.5 %"], [12, 7.5]),
        (["3 kg", "4kg"], [3, 4]),
        (["1", "-", "?", "", "n/a", "#DIV/0!", "2"], [1, None, None, None, None, None, 2]),
        (["TRUE", "false", ""], [True, False, None]),
        (
            ["2024/1/31", "2024. 2. 1.", "2024년 3월 5일"],
            ["2024-01-31", "2024-02-01", "2024-03-05"],
        ),
        (["01/02/2024", "13/02/2024"], ["2024-02-01", "2024-02-13"]),
        (["1/2/2024 1:05 PM", "1/13/2024 12:00 AM"], ["2024-01-02 13:05", "2024-01-13"]),
        (["31/1/2024, 9:05", "1/2/2024"], ["2024-01-31 09:05", "2024-02-01"]),
        (
            ["2024. 2. 1. 오후 3:00", "2024. 2. 1. 오전 12:30"],
            ["2024-02-01 15:00", "2024-02-01 00:30"],
        ),
        (["31/1/2024 1:00+09:00", "1/2/2024 1:00 UTC"], ["2024-01-30 16:00", "2024-02-01 01:00"]),
        (["31 Jan 2024", "1 February 2024"], ["2024-01-31", "2024-02-01"]),
        (["Jan 31, 2024", "Feb 1, 2024"], ["2024-01-31", "2024-02-01"]),
        (["2024-01-31T09:00+09:00", "2024-01-31T01:00Z"], ["2024-01-31", "2024-01-31 01:00"]),
        (["20240131T093000", "20240201T0000"], ["2024-01-31 09:30", "2024-02-01"]),
        (["1970.09", "1970.1", "1970.11 p)"], ["1970-09", "1970-10", "1970-11"]),
        (["1970.05", "1999.5", "2001.25"], [1970.05, 1999.5, 2001.25]),
    ],
)
def test_values(written, meant):
    meant = [day(value) if isinstance(value, str) else value for value in meant]
    assert cells(read(one_column(written)))["x"] == meant


@pytest.mark.parametrize(
    "written",
    [
        ["12345"] * 300 + ["01234"],
        ["12345678901234567890", "12345678901234567891"],
        ["+821012345678", "+821012345679"],
        ["2024-1", "2024-2"],
        ["12 High", "3 High"],
        ["9999-12-31", "9999-12-30"],
        ["NA", "KR", "US"],
        ["None", "Mild", "Severe"],
        ["+", "-", "+"],
        ["10-Jan", "10-Feb"],
        ["1.2.10", "1.3.11"],
        ["1-5", "6-10", "11-15"],
        ["010-1234-5678", "010-2345-6789"],
        ["$5", "€5", "$6", "€6"],
        ["=1+1", "<b>"],
    ],
)
def test_text_stays_text(written):
    assert cells(read(one_column(written)))["x"] == written


def test_types():
    table = read("n,x,ok,date,word\n1,1.0,True,20240131,a\n2,2.0,False,20240201,b\n")
    assert [dtype.kind for dtype in table.dtypes] == list("ifbMO")


def test_na_among_words_follows_the_numbers():
    table = read("x,sex,land,pain\n1,male,NA,None\nNA,NA,KR,Mild\nNone,female,US,Mild\n4,male,US,a")
    assert table.isna().sum().tolist() == [2, 1, 0, 0]


def test_missing_and_text_arguments():
    table = read("a,b,c\n-999,None,1.50\n2,x,-\n", missing=[-999, "None"], text="c")
    assert cells(table) == {"a": [None, 2], "b": [None, "x"], "c": ["1.50", "-"]}


def test_a_missing_code_is_matched_by_its_value():
    table = read(one_column(["1,5", "-999", "-999,0", "2,5"]), missing=[-999])
    assert cells(table)["x"] == [1.5, None, None, 2.5]


def test_a_cell_merged_down_a_column_holds_its_value_in_every_row():
    rows = [["side", "n"], ["north", 1], [None, 2], [None, 5], [None, 4], ["south", 7]]
    book = openpyxl.load_workbook(io.BytesIO(workbook(Notes=[], Data=rows)))
    book["Data"].merge_cells("A2:A4")
    book.save(file := io.BytesIO())
    assert cells(read(file.getvalue()))["side"] == ["north", "north", "north", None, "south"]


def test_a_name_is_found_however_its_hangul_is_stored(tmp_path):
    (tmp_path / "자료").mkdir()
    (tmp_path / "자료" / unicodedata.normalize("NFD", "학생.csv")).write_text(PLAIN)
    assert cells(nn.data.read_table(tmp_path / "자료" / "학생.csv")) == EXPECTED


def test_the_header_does_not_count_towards_a_limit(monkeypatch):
    monkeypatch.setitem(limits.MOST, "rows", 3)
    monkeypatch.setitem(limits.MOST, "cells", 9)
    assert cells(read(PLAIN)) == EXPECTED
    with pytest.raises(ValueError, match="3 rows"):
        read(PLAIN + "Di,30,1.5\n")


def test_other_columns_settle_a_doubt():
    assert read("a;b\n1.234;0,5\n2.345;1,5\n")["a"].tolist() == [1234, 2345]
    assert read('a,b\n"1,234",x\n987,y\n')["a"].tolist() == [1234, 987]
    assert read("a,b\n01/02/2024,13/02/2024\n")["a"][0] == day("2024-02-01")


@pytest.mark.parametrize(
    ("content", "argument", "named", "last_column"),
    [
        (one_column(["1,234", "5"]), "decimal", "'x'.*'1,234'", {".": [1234, 5], ",": [1.234, 5]}),
        (one_column(["1.234", "5"]), "decimal", "'x'.*'1.234'", {".": [1.234, 5], ",": [1234, 5]}),
        (
            one_column(["01/02/2024"]),
            "date_order",
            "'x'.*'01/02/2024'",
            {"dmy": [day("2024-02-01")], "mdy": [day("2024-01-02")]},
        ),
        (
            one_column(["absent", 2, 3]),
            "stray_words",
            "'x'.*'absent' in row 2",
            {"missing": [None, 2, 3], "text": ["absent", "2", "3"]},
        ),
        ("a,b\nc,d\n", "header_rows", "Row 1", {1: ["d"], 0: ["b", "d"]}),
        ("id,10,20\na,7,3\nb,9,2\n", "header_rows", "'id'", {1: [3, 2], 0: [20, 3, 2]}),
        ("a,b\n1,2\n3\n5,6\n", "ragged_rows", "Row 3", {"skip": [2, 6], "keep": [2, None, 6]}),
        ("a,b\n1,2\n3,4,9\n5,6", "ragged_rows", "Row 3", {"skip": [2, 6], "keep": [None, 9, None]}),
        ("a,b;c\n1,x;2\n3,y;4", "separator", "3,y;4", {";": [2, 4], ",": ["x;2", "y;4"]}),
        (
            workbook(May=[["x"], [1], [2]], June=[["x"], [3], [4]]),
            "sheet",
            "'May', 'June'",
            {"May": [1, 2], "June": [3, 4]},
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isidentifier() else "",
)
def test_a_doubt_is_a_question_whose_choices_work(content, argument, named, last_column):
    with pytest.raises(ValueError, match=f"{named}.*{argument}=") as caught:
        read(content)
    doubt = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(doubt, nn.data.AmbiguousTable) and doubt.argument == argument
    readings = {choice: cells(read(content, **{argument: choice})) for choice in doubt.choices}
    assert {choice: [*table.values()][-1] for choice, table in readings.items()} == last_column


def test_workbook_with_notes_a_title_and_merged_names():
    rows = [
        ["Harvest"],
        [],
        [None, "day", "weight", None, "code", "ripe"],
        [None, None, "wet", "dry"],
        [None, datetime.date(2024, 1, 2), 1.234, 1, "007", True],
        [None, datetime.date(2024, 1, 3), 2.345, "-", "012", False],
    ]
    table = read(workbook(About=[["Source", "the farm"], ["Unit", "kg"]], Data=rows, Empty=[]))
    assert cells(table) == {
        "day": [day("2024-01-02"), day("2024-01-03")],
        "weight wet": [1.234, 2.345],
        "weight dry": [1, None],
        "code": ["007", "012"],
        "ripe": [True, False],
    }
    assert "'About'" in told(table)


@pytest.mark.parametrize("name", ["penguins", "cars", "cheese"])
def test_agrees_with_pandas_on_clean_files(name):
    text = getattr(nn.data, name)().replace(r"^\s+|\s+$", "", regex=True).to_csv(index=False)
    pd.testing.assert_frame_equal(read(text), pd.read_csv(io.StringIO(text)))


def picture(kind):
    file = io.BytesIO()
    Image.new("RGB", (8, 8)).save(file, kind)
    return file.getvalue()


def archive():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as packed:
        packed.writestr("a.csv", PLAIN)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \n,,\n", "empty"),
        (workbook(Sheet=[]), "empty"),
        (b"name,age\n", "no rows of data"),
        *[(picture(kind), "picture") for kind in ("png", "jpeg", "gif", "bmp", "tiff")],
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), r"\.xls"),
        (b"<!DOCTYPE html><table>", "not a table"),
        (archive(), "archive"),
        (workbook(Sheet=[[1]])[:900], "damaged"),
        (np.random.default_rng(0).bytes(5000), "not text"),
        (b'a,b\n1,"x\n2,y\n', "line 2.*quotation"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_are_not_tables(content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_sources_that_are_not_files(tmp_path):
    for source, error, message in [
        (tmp_path, ValueError, "folder"),
        (tmp_path / "absent.csv", FileNotFoundError, "absent.csv"),
        ((tmp_path / "a.csv").as_uri(), ValueError, "web address"),
        ((), ValueError, "Upload one file"),
        (3, TypeError, "path"),
    ]:
        with pytest.raises(error, match=message):
            nn.data.read_table(source)


@pytest.mark.parametrize(
    "argument",
    [{"decimal": ";"}, {"header_rows": -1}, {"separator": ";;"}, {"encoding": "x"}, {"text": "y"}],
)
def test_wrong_arguments_are_named(argument):
    with pytest.raises(ValueError, match=repr(*argument.values())):
        read(PLAIN, **argument)


@pytest.mark.parametrize("what", limits.MOST)
def test_limits(what, monkeypatch):
    monkeypatch.setitem(limits.MOST, what, 0)
    with pytest.raises(ValueError, match="limit of 0"):
        read(workbook(Sheet=[["x"], [1]]))


def test_a_file_beyond_the_limit(tmp_path):
    path = tmp_path / "large.csv"
    path.touch()
    os.truncate(path, 250_000_001)
    with pytest.raises(ValueError, match="250 MB"):
        nn.data.read_table(path)


CELLS = ["", "1", "2.5", "1,234", "007", "-", "NA", "a", "Total", "2024", "1/2/2024", "5%", "# x"]


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=6), st.sampled_from(",;\t"))
def test_answering_questions_ends_in_a_table_or_a_plain_refusal(rows, separator):
    content, answers = "\n".join(map(separator.join, rows)), {}
    while True:
        try:
            table = read(content, **answers)
        except nn.data.AmbiguousTable as doubt:
            assert doubt.argument not in answers
            answers[doubt.argument] = next(iter(doubt.choices))
        except ValueError as error:
            assert str(error).startswith(("The file", "This file"))
            return
        else:
            assert table.size and table.columns.is_unique
            return


@pytest.mark.parametrize("name", ["heat °C", "Zoe’s"])
def test_western_text_that_is_also_valid_cp949_is_asked_about(name):
    file = f"day,{name}\n1,20\n2,21\n".encode("cp1252")
    with pytest.raises(nn.data.AmbiguousTable, match="encoding='cp1252'"):
        nn.data.read_table(file)
    assert nn.data.read_table(file, encoding="cp1252").columns[1] == name
