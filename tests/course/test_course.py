"""The lessons as files, and the commands that set up, build and export them."""

import re
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

import nnlib as nn
from nnlib.course import notebooks
from nnlib.course.command import main
from nnlib.course.extension import WIDGET, keep_stills
from tests.support.paths import PAGES, ROOT

LESSONS = [*sorted(ROOT.glob("notebooks/*.ipynb")), *sorted(ROOT.glob("notebooks/ko/*.ipynb"))]


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_is_stored_small_run_in_order_and_with_stills(path):
    assert path.stat().st_size < 1_000_000
    assert WIDGET not in path.read_text(encoding="utf-8")
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell.outputs]
    assert not [each for each in outputs if each.get("name") == "stderr" or "ename" in each]
    shown = [cell for cell in code if re.search(r"^nn\.labs\.|^lab$", cell.source, re.M)]
    labs = [cell.outputs[-1].data for cell in shown]
    assert labs and all("image/png" in lab for lab in labs)


@pytest.mark.parametrize("path", LESSONS + PAGES, ids=lambda path: path.stem)
def test_links_lead_somewhere(path):
    if path.suffix == ".md":
        text = path.read_text(encoding="utf-8")
    else:
        text = "\n".join(cell.source for cell in cells(path, "markdown"))
    targets = re.findall(r"\]\((?!https?:|#)([\w./-]+\.\w+)[^)]*\)", text)
    assert [target for target in targets if not (path.parent / target).exists()] == []


def test_every_lab_is_in_a_lesson():
    code = "\n".join(cell.source for path in LESSONS for cell in cells(path, "code"))
    assert [name for name in nn.labs.NAMES if f"nn.labs.{name}(" not in code] == []


def test_figures_holds_exactly_the_tagged_pictures():
    tagged = {
        name for path in LESSONS for c in cells(path, "code") for name in notebooks._figures(c)
    }
    assert {"figure-2-1", "figure-2-2", "figure-2-3"} <= tagged
    expected = {f"{name}.{kind}" for name in tagged for kind in ("png", "svg")}
    assert {path.name for path in (ROOT / "figures").iterdir() if path.is_file()} == expected


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = Path("notebooks/07_small.ipynb")
    path.parent.mkdir()
    code = [
        new_code_cell("import nnlib as nn\nnn.plots.use_style()"),
        new_code_cell("nn.labs.unit()", metadata={"tags": ["figure:lab"]}),
        new_code_cell(
            "nn.plots.network(nn.plots.panels(), [2, 1]);", metadata={"tags": ["figure:net"]}
        ),
    ]
    nbformat.write(new_notebook(cells=code), path)
    return path


def test_building_twice_changes_no_byte(lesson):
    main(["build", "7"])
    built, stamp = lesson.read_bytes(), lesson.stat().st_mtime_ns
    assert b"image/png" in built
    main(["build"])
    assert (lesson.read_bytes(), lesson.stat().st_mtime_ns) == (built, stamp)


def test_figures_are_written_in_both_formats_and_repeatably(lesson):
    def written():
        main(["figures"])
        return {path.name: path.read_bytes() for path in Path("figures").iterdir()}

    first = written()
    assert sorted(first) == ["lab.png", "lab.svg", "net.png", "net.svg"]
    assert written() == first


def test_a_failing_or_unknown_lesson_is_reported_and_left_alone(lesson, capsys):
    nbformat.write(new_notebook(cells=[new_code_cell("1 / 0")]), lesson)
    before = lesson.read_bytes()
    for name, message in [("07", "ZeroDivisionError"), ("99", "no lesson 99")]:
        with pytest.raises(SystemExit, match="1"):
            main(["build", name])
        assert message in capsys.readouterr().err
    assert lesson.read_bytes() == before


def test_no_instruction_installs_by_the_bare_name():
    """On PyPI, the name belongs to another project."""
    bare = re.compile(
        r"(?:pip3?|pipx|uv tool|conda) install(?: +-[\w-]+)* +['\"]?nnlib(?![-\w]| *@)"
    )
    assert bare.search("pip install -U nnlib")
    texts = [*PAGES, *LESSONS, ROOT / "start.py", *(ROOT / "nnlib").rglob("*.py")]
    assert [path for path in texts if bare.search(path.read_text(encoding="utf-8"))] == []


def test_only_labs_lose_their_widgets_on_saving():
    view, width = {WIDGET: {"model_id": "1"}, "text/plain": ""}, {"image/png": {"width": 830}}
    lab = {"data": view | {"image/png": ""}, "metadata": width}
    slider = {"data": dict(view), "metadata": {}}
    ipympl = {"data": view | {"image/png": "", "text/html": ""}, "metadata": {}}
    keep_stills({"cells": [{"outputs": [lab, slider, ipympl, {"text": "printed"}]}, {}]})
    assert [WIDGET in each["data"] for each in (lab, slider, ipympl)] == [False, True, True]
