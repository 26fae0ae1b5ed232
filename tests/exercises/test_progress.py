"""Results outlast the kernel, and trouble with their file stops nothing."""

import errno
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from nnlib._base import folders
from nnlib.course import notebooks
from nnlib.exercises import ByHand, catalogue, check, declare, progress, record
from nnlib.exercises.feedback import State
from tests.support.paths import NOTEBOOKS, ROOT

SAMPLE = ROOT / "tests" / "compatibility" / "formats" / "progress-1.json"


def solve():
    assert check("1.2", lambda x, W, b: x @ W + b).state is State.RIGHT


def restart():
    catalogue._states.clear()


@pytest.fixture
def start_in(monkeypatch):
    return lambda folder: monkeypatch.setattr(folders, "starting_folder", lambda: folder)


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch, start_in):
    for edition in ("mine", "mine/ko"):
        (tmp_path / edition).mkdir()
        (tmp_path / edition / "00_start_here.ipynb").touch()
    monkeypatch.delenv("NNLIB_PROGRESS")
    monkeypatch.setenv("NNLIB_FOLDER", str(tmp_path / "usual"))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    start_in(tmp_path / "mine")
    return tmp_path / "mine" / "nnlib-progress.json"


def test_another_process_sees_a_result_from_a_kernel_that_changed_directory(file):
    code = (
        "from IPython import InteractiveShell\n"
        "InteractiveShell.instance().run_cell('''%cd ../..\nimport nnlib as nn\n"
        "nn.exercises.check('1.2', lambda x, W, b: x @ W + b)''').raise_error()"
    )
    environment = os.environ | {"IPYTHONDIR": str(file.parent / "ipython")}
    subprocess.run(
        [sys.executable, "-c", code], cwd=file.parent / "ko", env=environment, check=True
    )
    assert json.loads(file.read_bytes()) == {"format": 1, "exercises": {"1.2": "right"}}
    assert "✓ 1.2" in repr(progress(1))


def test_the_sample_of_format_1_opens_as_the_whole_course(file):
    shutil.copy(SAMPLE, file)
    lines = [line.strip() for line in repr(progress()).splitlines()]
    assert lines[0] == f"The whole course: 2 of {len(catalogue.numbers())} right"
    assert lines[2] == "Lesson 01  ✓  ✗  ○  ○"
    assert lines[3].startswith("Lesson 02  ◐  ○") and lines[14].startswith("Lesson 13  ✓  ○")
    assert file.read_bytes() == SAMPLE.read_bytes()
    solve()
    expected = json.loads(SAMPLE.read_bytes())["exercises"] | {"1.2": "right"}
    assert json.loads(file.read_bytes())["exercises"] == expected


def test_an_untouched_cell_keeps_a_result_and_a_wrong_answer_replaces_it(file):
    check("1.2", ...)
    assert not file.exists()
    solve()
    restart()
    assert check("1.2", ...).state is State.UNTRIED
    assert "✓ 1.2" in repr(progress(1))
    check("1.2", lambda x, W, b: x @ W)
    assert "✗ 1.2" in repr(progress(1))


def test_writers_at_the_same_time_lose_nothing(file):
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(lambda n: record.add({f"1.{n}": State.RIGHT}), range(40)))
    assert len(record.read()[0]) == 40


def test_a_lecturers_exercise_has_its_own_result(monkeypatch):
    solve()
    monkeypatch.setattr(catalogue, "_makers", dict(catalogue._makers))
    declare("1.2")(lambda: ByHand(title="Half", hint="", worked="", solution={"half": 0.5}))
    assert "○ 1.2 · Half" in repr(progress(1))


def test_a_notebook_finds_the_folder_above_it_or_the_usual_one_or_else_its_own(
    file, tmp_path, start_in
):
    for below in ("week 1/drafts", "ko/drafts"):
        start_in(file.parent / below)
        assert record.place() == file
    start_in(tmp_path / "elsewhere")
    assert record.place() == tmp_path / "elsewhere" / file.name
    (tmp_path / "usual").mkdir()
    assert record.place() == tmp_path / "usual" / file.name


@pytest.mark.parametrize("folder", [ROOT, ROOT / "tests", NOTEBOOKS, NOTEBOOKS / "ko"])
def test_nothing_is_kept_among_the_courses_own_files(folder, start_in, tmp_path):
    (tmp_path / "usual").mkdir()
    start_in(folder)
    assert record.place() is None


def test_a_build_neither_reads_nor_writes_results(file):
    shutil.copy(SAMPLE, file)
    code = "from nnlib.exercises import *\ncheck('1.1', u=0.25, z=...)\nprogress(1)"
    nbformat.write(new_notebook(cells=[new_code_cell(code)]), lesson := file.with_name("a.ipynb"))
    notebooks.build(lesson)
    shown = nbformat.read(lesson, 4).cells[0].outputs[-1].data["text/plain"]
    assert "◐ 1.1" in shown and "○ 1.2" in shown and len(shown.splitlines()) == 5
    assert file.read_bytes() == SAMPLE.read_bytes()


@pytest.mark.parametrize(
    "content", [b"", b"\xff{", b"[]", b'{"format": "1"}', b'{"format": 1, "exercises": []}']
)
def test_a_damaged_file_is_kept_each_time_and_a_new_one_begun(file, content):
    for kept in ("nnlib-progress.json.damaged", "nnlib-progress.json (2).damaged"):
        file.write_bytes(content)
        assert "cannot be read" in repr(progress())
        solve()
        restart()
        assert "✓ 1.2" in repr(progress(1)) and "damaged file" in repr(progress(1))
        assert file.with_name(kept).read_bytes() == content


def test_a_newer_file_is_left_as_it_is(file):
    file.write_bytes(newer := b'{"format": 2, "lessons": []}')
    solve()
    shown = repr(progress(1))
    assert "✓ 1.2" in shown and "newer version" in shown and "cannot be saved" in shown
    assert file.read_bytes() == newer


def test_results_that_cannot_be_saved_are_shown_and_saved_later(file, monkeypatch):
    def refuse(_file):
        raise OSError(errno.EROFS, "Read-only file system")

    shutil.copy(SAMPLE, file)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        solve()
        assert "2 of 4" in repr(progress(1)) and "cannot be saved" in repr(progress(1))
    assert "cannot be saved" not in repr(progress(1))
    assert json.loads(file.read_bytes())["exercises"]["1.2"] == "right"
