"""The Korean lessons' code: the English code in other words, run as plain Python."""

import ast
import io
import re
import subprocess
import sys
import tokenize
from collections import Counter

import nbformat
import numpy as np
import pytest
from babel.messages import Catalog
from nbformat.v4 import new_code_cell, new_notebook

import nnlib as nn
from nnlib.course import catalogues, code_text, editions
from tests.support.paths import NOTEBOOKS

LESSONS = sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))
HANGUL = re.compile("[가-힣]")
every_lesson = pytest.mark.parametrize("lesson", LESSONS)


def code_cells(path):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def both(lesson):
    return zip(code_cells(NOTEBOOKS / lesson), code_cells(NOTEBOOKS / "ko" / lesson), strict=True)


# The stored editions, judged without the code that wrote them


class Masking(ast.NodeTransformer):
    """Blanks the strings, and sorts each f-string's fields with their formats intact."""

    def visit_Constant(self, node):
        return ast.Constant("") if isinstance(node.value, str) else node

    def visit_JoinedStr(self, node):
        fields = [part for part in node.values if isinstance(part, ast.FormattedValue)]
        for field in fields:
            field.value = self.visit(field.value)
        return ast.JoinedStr(sorted(fields, key=ast.dump))


def structure(code):
    return ast.dump(Masking().visit(ast.parse(code)))


def test_masking_hides_words_and_nothing_else():
    code = """print(f"{a:3} of {b!s}", "x", 1, b"y")  # note"""
    assert structure(code) == structure("""print(f"{b!s} 중 {a:3}개", "가", 1, b"y")""")
    for old, new in [
        (":3", ":4"),
        ("!s", "!r"),
        ("{a", "{c"),
        (" of", "{a:3}"),
        ("1", "2"),
        ("y", "z"),
    ]:
        assert structure(code) != structure(code.replace(old, new))


@every_lesson
def test_the_editions_differ_only_in_words(lesson):
    for english, korean in both(lesson):
        assert structure(korean.source) == structure(english.source), korean.id


def strings(code):
    """Return the plain strings outside f-strings, in order."""

    def walk(node):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif not isinstance(node, ast.JoinedStr):
            for child in ast.iter_child_nodes(node):
                yield from walk(child)

    return list(walk(ast.parse(code)))


@every_lesson
def test_a_changed_string_is_korean(lesson):
    """So no setting has become another one, as "tanh" might become "relu"."""
    others = {("en", "ko"), ("a ReLU", "ReLU")}
    for english, korean in both(lesson):
        for old, new in zip(strings(english.source), strings(korean.source), strict=True):
            assert old == new or HANGUL.search(new) or (old, new) in others


def comments(code):
    tokens = tokenize.generate_tokens(io.StringIO(code).readline)
    return [token.string for token in tokens if token.type == tokenize.COMMENT]


@every_lesson
def test_the_comments_are_korean(lesson):
    for english, korean in both(lesson):
        for old, new in zip(comments(english.source), comments(korean.source), strict=True):
            assert HANGUL.search(new) or not re.search("[a-z]{2}", old), new


def results(cell):
    """Count the numbers and truth values that a cell printed or returned."""
    shown = [out.get("data", {"text/plain": out.get("text")}) for out in cell.outputs]
    text = "\n".join(data["text/plain"] for data in shown if "image/png" not in data)
    return Counter(re.findall(r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?|True|False|nan", text))


@every_lesson
def test_the_editions_store_the_same_numbers(lesson):
    for english, korean in both(lesson):
        assert results(korean) == results(english), korean.id


@pytest.mark.parametrize("lesson", range(1, 14))
def test_the_korean_exercises_start_untried(lesson):
    [path] = (NOTEBOOKS / "ko").glob(f"{lesson:02}_*.ipynb")
    answers = [cell.source for cell in code_cells(path) if "exercises.check(" in cell.source]
    names = {"np": np, "nn": nn}
    for source in answers:
        exec(source, names)
    assert repr(nn.exercises.progress(lesson)).count("not tried yet") == len(answers) > 0


def test_in_korean_ipython_runs_plain_python(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    session = """
from IPython.core.interactiveshell import InteractiveShell
for cell in [
    'import nnlib as nn; nn.set_language("ko")',
    'scores, i = {"split 1": 0.5}, 1',
    'print(scores[f"split {i}"])',
    'print(f"{3} of {10}")',
    'print("network", "same as ours:")',
]:
    InteractiveShell.instance().run_cell(cell).raise_error()
"""
    printed = subprocess.check_output([sys.executable, "-c", session], text=True)
    assert printed.splitlines() == ["0.5", "3 of 10", "network same as ours:"]


# The writer


def catalogue_of(*entries):
    catalogue = Catalog()
    for context, english, korean in entries:
        catalogue.add(english, korean, context=context)
    return catalogue


WORDS = catalogue_of(
    ("comment", "it's the #1", "첫째"),
    ("comment", "Add up.", "더합니다."),
    ("label", "price", "가격"),
    ("label", "{0} of {1} {{sic}}", "{1} 중 {0} {{원문}}"),
    ("value in 01", "price", "price"),
    ("value in 01", "net", "신경망"),
    ("value in 01", r"go\nleft", r"왼쪽\n으로"),
    ("value in 02", "tanh", "탄젠트"),
)


@pytest.mark.parametrize(
    ("english", "korean"),
    [
        ('a = "#"  # it\'s the #1', 'a = "#"  # 첫째'),
        ('def f():\n    """Add up."""', 'def f():\n    """더합니다."""'),
        ('nn.plots.f("η", t["price"], "price")', 'nn.plots.f("η", t["price"], "가격")'),
        ('ax.set(xlabel="price", gid="price")', 'ax.set(xlabel="가격", gid="price")'),
        ('m = {"net": 1}; k == "net"', 'm = {"신경망": 1}; k == "신경망"'),
        ("""f"{m['net']:#x}" """, """f"{m['신경망']:#x}" """),
        ('print(f"{a!r:{w}} of {b**2} {{sic}}")', 'print(f"{b**2} 중 {a!r:{w}} {{원문}}")'),
        (r'a = "go\nleft"', r'a = "왼쪽\n으로"'),
        ('a = b"net", "tanh", "new"', 'a = b"net", "tanh", "new"'),
    ],
)
def test_only_the_words_are_replaced(english, korean):
    assert code_text.translated(english, "01", catalogues.for_code(WORDS)) == korean


@pytest.mark.parametrize(
    "korean",
    [
        "",
        "{0}개",
        "{0} {1} {1}",
        "{0} {2}",
        "{0:3} {1}",
        "{0} {1} {",
        '"{0}" {1}',
        "{0}\n{1}",
        "{0} {1}\\",
    ],
)
def test_a_translation_that_would_change_the_code_is_named_and_left_out(korean):
    catalogue, code = catalogue_of(("label", "{0} of {1}", korean)), 'print(f"{a} of {b}")'
    [fault] = catalogues.faults(catalogue)
    assert "'{0} of {1}' (label)" in fault
    assert code_text.translated(code, "01", catalogues.for_code(catalogue)) == code


def test_two_keys_of_a_lesson_may_not_become_one():
    entries = [("value in 01", "net", "망"), ("value in 02", "web", "망"), ("label", "web", "망")]
    assert list(catalogues.faults(catalogue_of(*entries))) == []
    [fault] = catalogues.faults(catalogue_of(*entries, ("value in 01", "web", "망")))
    assert "'net', 'web'" in fault


@pytest.mark.parametrize(("letters", "too_wide"), [(49, False), (50, True)])
def test_hangul_counts_double_towards_the_width_of_a_line(tmp_path, letters, too_wide):
    nbformat.write(new_notebook(cells=[new_code_cell("# note")]), lesson := tmp_path / "01.ipynb")
    look_up = catalogues.for_code(catalogue_of(("comment", "note", "가" * letters)))
    assert any("shorten" in fault for fault in editions.faults(lesson, "ko", look_up)) == too_wide
