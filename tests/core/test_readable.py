"""The mathematics stays small and plain, and the reading guide leads to it."""

import ast
import re
from importlib import import_module
from inspect import getsource
from operator import attrgetter

import pytest

import nnlib as nn
from tests.support.paths import ROOT

MATHEMATICS = sorted((ROOT / "nnlib").glob("[a-z]*.py"))


def test_the_mathematics_holds_no_messages():
    for path in MATHEMATICS:
        nodes = ast.walk(ast.parse(path.read_bytes()))
        assert "_" not in {ast.unparse(n.func) for n in nodes if isinstance(n, ast.Call)}, path
    assert len(MATHEMATICS) == 12


@pytest.mark.parametrize("function", [nn.forward, nn.backward, nn.descend])
def test_each_of_the_three_loops_fits_a_slide(function):
    assert len(getsource(function).splitlines()) <= 16


def test_the_reading_guide_names_code_that_is_where_it_says():
    guide = (ROOT / "docs" / "reading-guide.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| (`[^|]+`) \| \[([\w/]+)\.py\]", guide)
    assert len(rows) == guide.count(".py](")
    for names, file in rows:
        module = import_module("nnlib." + file.replace("/", "."))
        for name in re.findall("`(.*?)`", names):
            assert attrgetter(name)(module).__module__ == module.__name__, name
