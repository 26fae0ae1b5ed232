"""A student's folder: `nnlib open` and `nnlib copy` add to it, and never change what is there."""

import hashlib
import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from nnlib.course import copies, server
from nnlib.course.command import main
from tests.support.paths import NOTEBOOKS


def write(path, code, **cell):
    nbformat.write(new_notebook(cells=[new_code_cell(code, **cell)]), path)


def edit(path):
    notebook = nbformat.read(path, 4)
    notebook.cells.append(new_code_cell("# 내 풀이"))
    nbformat.write(notebook, path)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.fixture
def source(tmp_path, monkeypatch):
    source = tmp_path / "source"
    source.mkdir()
    write(source / "00_a.ipynb", "a = 1")
    write(source / "01_b.ipynb", "b = 1")
    monkeypatch.setattr(copies, "shipped", lambda: source)
    return source


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "my work" / "신경망 [1]"


@pytest.fixture
def copy(source, folder, capsys):
    def copy(*options):
        assert main(["copy", str(folder), *options]) == 0
        return capsys.readouterr().out

    copy()
    return copy


def test_the_real_lessons_are_copied_whole_with_a_stamp(folder):
    main(["copy", str(folder)])
    originals = sorted(NOTEBOOKS.glob("*.ipynb"))
    assert sorted(contents(folder)) == [path.name for path in originals]
    copied = nbformat.read(folder / originals[0].name, 4)
    nbformat.validate(copied)
    assert copied.metadata.pop("nnlib").format == 1
    assert copied == nbformat.read(originals[0], 4)


def test_the_stamp_is_as_documented(copy, folder):
    stamp = nbformat.read(folder / "00_a.ipynb", 4).metadata.nnlib
    assert stamp == {"format": 1, "digest": hashlib.sha256(b'[["code", "a = 1"]]').hexdigest()}


def test_a_students_edits_and_new_outputs_in_the_course_are_no_news(copy, source, folder):
    edit(folder / "00_a.ipynb")
    write(source / "00_a.ipynb", "a = 1", outputs=[new_output("stream", text="1")])
    before = contents(folder)
    assert copy() == copy("--newer") == f"Your lessons are in {folder}\n"
    assert contents(folder) == before


def test_a_newer_lesson_is_named_and_on_request_put_beside_the_students(copy, source, folder):
    edit(folder / "01_b.ipynb")
    for version, name in [(2, "01_b_new.ipynb"), (3, "01_b_new2.ipynb")]:
        write(source / "01_b.ipynb", f"b = {version}")
        before = contents(folder)
        said = copy()
        assert "newer version" in said and "01_b.ipynb" in said and "00_a" not in said
        assert contents(folder) == before

        assert name in copy("--newer")
        assert f"b = {version}" in (folder / name).read_text(encoding="utf-8")
        edit(folder / name)
        assert "01_b" not in copy() + copy("--newer")
        assert contents(folder) == before | {name: (folder / name).read_bytes()}


def test_added_and_deleted_lessons_are_copied_and_withdrawn_ones_kept(copy, source, folder):
    (source / "01_b.ipynb").rename(source / "02_c.ipynb")
    (folder / "00_a.ipynb").unlink()
    assert "now: 2" in copy()
    assert sorted(contents(folder)) == ["00_a.ipynb", "01_b.ipynb", "02_c.ipynb"]


LATER_FORMAT = json.dumps({"cells": [], "metadata": {"nnlib": {"format": 2}}}).encode()


@pytest.mark.parametrize("content", [b"\xff{", b"[]", b'{"metadata": 1}', LATER_FORMAT])
def test_a_file_that_cannot_be_understood_is_reported_and_kept(copy, folder, content):
    (folder / "00_a.ipynb").write_bytes(content)
    assert "cannot be read:\n  00_a.ipynb" in copy()
    assert "00_a_new.ipynb" in copy("--newer")
    assert (folder / "00_a.ipynb").read_bytes() == content


def test_a_copy_made_by_hand_and_the_originals_are_left_unstamped(copy, source, folder):
    originals = contents(source)
    (folder / "00_a.ipynb").write_bytes(originals["00_a.ipynb"])
    assert "00_a" not in copy()
    main(["copy", str(source), "--newer"])
    assert contents(source) == originals


@pytest.mark.parametrize("length", [0, 5, 100, -3])
def test_half_a_copy_is_made_whole_and_its_remains_are_kept(copy, source, folder, length):
    half = (folder / "00_a.ipynb").read_bytes()[:length]
    (folder / "00_a.ipynb").write_bytes(half)
    write(source / "00_a.ipynb", "a = 2")  # the half is of an earlier version
    assert "copied again:\n  00_a.ipynb" in copy()
    assert nbformat.read(folder / "00_a.ipynb", 4).cells[0].source == "a = 2"
    assert contents(folder).get("00_a.ipynb.damaged") == (half or None)
    assert "00_a" not in copy()


@pytest.mark.parametrize("backup", [".~00_a.ipynb", ".ipynb_checkpoints/00_a-checkpoint.ipynb"])
def test_half_a_lesson_that_jupyter_can_restore_is_left_alone(copy, folder, backup):
    (folder / backup).parent.mkdir(exist_ok=True)
    (folder / "00_a.ipynb").rename(folder / backup)
    (folder / "00_a.ipynb").touch()
    assert "cannot be read:\n  00_a.ipynb" in copy()
    assert (folder / "00_a.ipynb").read_bytes() == b""


def test_a_folder_that_cannot_be_made_is_explained(source, capsys):
    with pytest.raises(SystemExit, match="1"):
        main(["copy", str(source / "00_a.ipynb")])
    assert "Name a folder that you can write to" in capsys.readouterr().err


@pytest.mark.parametrize(
    "arguments, name, passed_on",
    [
        ([], "usual", []),
        (["a b"], "a b", []),
        (["--port", "8889"], "usual", ["--port", "8889"]),
        (["--no-browser", "a", "--newer", "--x.y=b c"], "a", ["--no-browser", "--x.y=b c"]),
    ],
)
def test_open_keeps_the_folder_and_passes_options_on(
    source, tmp_path, monkeypatch, arguments, name, passed_on
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NNLIB_FOLDER", str(tmp_path / "usual"))
    monkeypatch.setattr(server, "start", lambda *given: given)
    assert main(["open", *arguments]) == (tmp_path / name / "00_a.ipynb", passed_on, "en")
    assert (tmp_path / name / "01_b.ipynb").exists()


def test_a_folder_with_spaces_and_no_quotes_is_explained(capsys):
    with pytest.raises(SystemExit, match="1"):
        main(["open", "my", "lessons"])
    assert 'needs quotes: "my lessons"' in capsys.readouterr().err
