"""A later file is read as the first one was, or refused."""

import json

import pytest

from tests.tables.test_read_table import cells, read


def later(first, second, given=None, **arguments):
    record = json.loads(json.dumps(read(first, **given or {}).attrs["format"]))
    return cells(read(second, like=record, **arguments))


def test_marks_are_carried_over():
    first = 'km,price\n106.735,"1.200,5"\n12.493,"900,25"\n'
    assert later(first, "km\n106.735\n") == {"km": [106735]}


def test_another_unit_is_refused():
    with pytest.raises(ValueError, match=r"'w'.*'lb'.*'kg'"):
        later("w,y\n3 kg,1\n4 kg,2\n", "w\n7 lb\n")


def test_columns_with_no_names_keep_their_places():
    found = later("1,2,3\n9,8,7\n".replace("1,", "5,"), "4,1\n", target="column 1")
    assert found == {"column 2": [4], "column 3": [1]}


def test_cells_as_written():
    found = later("x,y\n1,2\n", "id,x\n12E3,1.10\n#2,\n", as_written=True)
    assert found == {"id": ["12E3", "#2"], "x": ["1.10", ""]}
