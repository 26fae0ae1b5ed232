"""A later file is read as the first one was, or refused."""

import datetime
import io
import json

import openpyxl
import pandas as pd
import pytest

from tests.tables.test_read_table import cells, day, one_column, read, workbook


def later(first, second, given=None, **arguments):
    record = json.loads(json.dumps(read(first, **given or {}).attrs["format"]))
    return cells(read(second, like=record, **arguments))


@pytest.mark.parametrize(
    ("first", "given", "second", "meant"),
    [
        (["1.200,5", "7"], {}, ["106.735"], [106735]),
        (["1,200.5", "7"], {}, ["106,735"], [106735]),
        (["1,234", "7"], {"decimal": ","}, ["2,125"], [2.125]),
        (["5", "7"], {"decimal": ","}, ["2.125"], [2125]),
        (["3 kg", "4 kg"], {}, ["5kg", "6"], [5, 6]),
        (["5", "7"], {}, ["007"], [7]),
        (["5.5", "7"], {}, ["2001.05", "2002.11"], [2001.05, 2002.11]),
        (["5", "-1"], {"missing": -1}, ["-1.0", "2"], [None, 2]),
        (["5", "7"], {}, ["NA"], [None]),
        (["5", "6", "absent"], {"stray_words": "missing"}, ["absent"], [None]),
        (["5", "6", "absent"], {"stray_words": "text"}, ["5"], ["5"]),
        (["007", "12"], {}, ["12", "1.50"], ["12", "1.50"]),
        (["1", "2"], {"text": "x"}, ["1", "-"], ["1", "-"]),
        (["+", "-"], {}, ["-"], ["-"]),
        (["", ""], {}, ["1.5"], [1.5]),
        (["13/02/2024"], {}, ["01/02/2024"], [day("2024-02-01")]),
        (["02/13/2024"], {}, ["01/02/2024"], [day("2024-01-02")]),
        (["01/02/2024"], {"date_order": "mdy"}, ["03/04/2024"], [day("2024-03-04")]),
        (["13/02/2024"], {}, ["2024-03-04"], [day("2024-03-04")]),
        (["1970.09", "1970.1"], {}, ["1971.1"], [day("1971-10")]),
        (["2024-01-31"], {}, ["20240201"], [day("2024-02-01")]),
    ],
)
def test_a_column_keeps_its_reading(first, given, second, meant):
    assert later(one_column(first), one_column(second), given)["x"] == meant


@pytest.mark.parametrize(
    ("first", "second", "both"),
    [
        (["3 kg"], ["7 lb"], "'lb'.*'kg'"),
        (["82%"], ["0.82"], "no unit.*'%'"),
        (["0.82"], ["82%"], "'%'.*no unit"),
        (["1,5"], ["2.5", "1.250"], "decimal point.*decimal comma"),
        (["13/02/2024"], ["02/13/2024"], "month, day, year.*day, month, year"),
        (["13/02/2024"], ["45292"], "45292.*dates"),
        (["True"], ["1", "0"], "1.*True and False"),
        (["5"], ["low", "high"], "low.*numbers"),
    ],
)
def test_a_contradiction_is_refused(first, second, both):
    with pytest.raises(ValueError, match=f"'x'.*{both}"):
        later(one_column(first), one_column(second), {"stray_words": "missing"})


def test_a_column_that_showed_no_mark_follows_the_first_file():
    first = 'km,age,price\n106.735,2,"1.200,5"\n12.493,3,"900,25"\n'
    assert later(first, "age,km\n1.000,106.735\n") == {"age": [1000], "km": [106735]}


def test_na_among_words_means_what_it_meant():
    assert later("x,c\nNA,red\n1,NA\n", "x,c\n1,NA\n")["c"] == [None]
    assert later("x,c\n2,red\n1,NA\n", "x,c\nNA,NA\n")["c"] == ["NA"]


def test_a_workbook_and_a_csv_file_agree():
    book = openpyxl.load_workbook(io.BytesIO(workbook(New=[["p", "x", "d"]])))
    book.active.append([0.57, 1.234, datetime.date(2024, 1, 2)])
    book.active["A2"].number_format = "0%"
    book.save(file := io.BytesIO())
    text = "p;x;d\n57%;1,234;02/01/2024\n8%;1,5;13/01/2024\n"
    assert later(text, file.getvalue()) == {"p": [57], "x": [1.234], "d": [day("2024-01-02")]}
    assert later(file.getvalue(), text)["p"] == [57, 8]


def test_answers_about_the_file_hold_only_where_they_fit():
    text = "city,n\n東京,1\n"
    for encoding in ("shift_jis", "utf-8"):
        found = later(text.encode("shift_jis"), text.encode(encoding), {"encoding": "shift_jis"})
        assert found["city"] == ["東京"]
    for second in ("a:b\n3:4\n", "a,b\n3,4\n"):
        assert later("a:b\n1:2\n", second, {"separator": ":"}) == {"a": [3], "b": [4]}
    two = workbook(May=[["x"], [1], [2]], June=[["x"], [3], [4]])
    assert later(two, two, {"sheet": "June"}) == {"x": [3, 4]}
    assert later(two, workbook(July=[["x"], [5]]), {"sheet": "June"}) == {"x": [5]}
    given = {"skip_rows": 2, "footer_rows": 1}
    assert later("a\nb\nx,y\n1,2\nend\n", "x,y\n3,4\n5,6\n", given) == {"x": [3, 5], "y": [4, 6]}


def test_every_row_comes_back():
    rows = "low,,\n#1,120.25,310.5\n\n#2,130.5,220.25\ntotal,250.75,530.75\naverage,1,\n* x,,\n"
    found = later("c,x,y\na,1.5,2\nb,3,4\n", "New rows\n\nc,x,y\n" + rows)
    assert found["c"] == ["low", "#1", "#2", "total", "average", "* x"]
    assert later("c,d,y\na,b,1\n", "c,d\ne,f\n") == {"c": ["e"], "d": ["f"]}


def test_columns_with_no_names_keep_their_places():
    first, target = "5,2,3\n9,8,7\n", "column 2"
    assert later(first, "1,4\n", target=target) == {"column 1": [1], "column 3": [4]}
    assert list(later(first, "1,4,6\n", target=target).values()) == [[1], [4], [6]]
    assert later(first, "a,b\n1,4\n", target=target) == {"column 1": [1], "column 3": [4]}
    assert later("y,a,b\n" + first, "4,1\n", target="y") == {"a": [4], "b": [1]}
    with pytest.raises(ValueError, match=r"2 column\(s\) and the first had 3"):
        later(first, "1,4\n")


def test_cells_as_written():
    found = later("x,y\n1,2\n", "id,x\n12E3,1.10\n#2,\n", as_written=True)
    assert found == {"id": ["12E3", "#2"], "x": ["1.10", ""]}


def test_a_table_stands_for_its_format():
    table = read("x;y\n1,5;2\n")
    assert read("x\n1.250\n", like=table[["x"]])["x"][0] == 1250
    record = table.attrs["format"]
    for wrong in (pd.DataFrame(), "a.csv", record | {"version": 2}, record | {"columns": {"x": 1}}):
        with pytest.raises(ValueError, match="like="):
            read("x\n1\n", like=wrong)
