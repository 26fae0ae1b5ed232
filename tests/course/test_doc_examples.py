"""The Python in the docs runs."""

import re
from textwrap import dedent

import pytest

from nnlib.labs import session
from tests.support.paths import PAGES


def blocks(page):
    """Return the language and the text of each fenced block, indented or not."""
    found = re.findall(r"^( *)```(\w*)\n(.*?)^\1```", page.read_text(encoding="utf-8"), re.S | re.M)
    return [(language, dedent(text)) for _indent, language, text in found]


def examples(page):
    return [text for language, text in blocks(page) if language == "python"]


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.stem)
def test_the_examples_of_a_page_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in examples(page):
        exec(example, names)
    assert [lab.error for lab in session.open_labs() if lab.error] == []


def test_no_example_escapes_being_run():
    """Only code for another program, such as JupyterHub, may be marked `py`."""
    assert any(map(examples, PAGES))
    for page in PAGES:
        assert page.read_text(encoding="utf-8").count("```python") == len(examples(page)), page
        for language, text in blocks(page):
            if language == "py":
                compile(text, page, "exec")
            if language in ("py", ""):
                assert not re.search(r"\bnn\.\w|(import|from) nnlib", text), (page, text)
