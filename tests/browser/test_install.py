"""The course installed afresh, outside the checkout. These need a package index."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests.support import jupyterlab
from tests.support.paths import NOTEBOOKS, ROOT
from tests.support.saving import run_save_and_reopen

pytestmark = pytest.mark.install

NOT_UTF_8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]


def run(*command, cwd, **variables):
    done = subprocess.run(command, cwd=cwd, env=os.environ | variables, capture_output=True)
    said = (done.stdout + done.stderr).decode(errors="replace")
    assert done.returncode == 0, said
    return said


def add_cell(path, text):
    notebook = nbformat.read(path, 4)
    notebook.cells.append(nbformat.v4.new_markdown_cell(text))
    nbformat.write(notebook, path)


@pytest.fixture(scope="module", autouse=True)
def without_the_checkout():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)
        yield


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The course as someone would download it."""
    source = tmp_path_factory.mktemp("source")
    for name in ("nnlib", "notebooks"):
        shutil.copytree(ROOT / name, source / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    return source


@pytest.fixture(scope="module")
def python(source, tmp_path_factory):
    """A new environment that holds the built wheel, what that asks for, and Notebook 7."""
    place = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "venv", "a venv", cwd=place)
    python = shutil.which("python", path=next(place.glob("a venv/*/activate")).parent)
    run(python, "-m", "pip", "wheel", "--no-deps", source, cwd=place)
    run(python, "-m", "pip", "install", "--no-compile", *place.glob("*.whl"), cwd=place)
    assert "Ready." in run(python, "-m", "nnlib", "check", cwd=place, **NOT_UTF_8)
    run(python, "-m", "pip", "install", "notebook>=7", cwd=place)
    return python


def test_the_wheel_opens_in_a_hangul_folder_under_a_locale_that_is_not_utf_8(
    python, browser, tmp_path
):
    folder = tmp_path / "신경망 강의"
    with jupyterlab.running(
        tmp_path, python=python, folder=folder, browser=browser, **NOT_UTF_8
    ) as server:
        assert {path.name for path in folder.iterdir()} == {
            path.name for path in NOTEBOOKS.glob("*.ipynb")
        }
        with server.open() as notebook:
            expect(notebook.page.locator("h1")).to_contain_text("Start here")
        run_save_and_reopen(server)


def test_labs_work_and_are_saved_as_stills_in_notebook_7(python, browser, tmp_path):
    run(python, "-m", "nnlib", "copy", "notebooks", cwd=tmp_path)
    with jupyterlab.running(tmp_path, ["notebook"], python, browser=browser) as server:
        run_save_and_reopen(server)


def test_an_upgrade_from_a_git_url_keeps_a_students_work(python, source, browser, tmp_path):
    folder, nnlib = tmp_path / "내 공부", shutil.which("nnlib", path=Path(python).parent)

    def copy(*options):
        return run(nnlib, "copy", folder, *options, cwd=tmp_path, **NOT_UTF_8)

    def contents():
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    copy()
    for name in ("00_start_here.ipynb", "01_unit_output.ipynb"):
        add_cell(folder / name, "내 풀이")
    work = contents()
    assert "newer" not in copy() and contents() == work

    add_cell(source / "notebooks/01_unit_output.ipynb", "A better explanation")
    for step in (["init"], ["add", "."], ["commit", "-m", "Improve lesson 01"]):
        run(*GIT, *step, cwd=source)
    upgrade = ["install", "--force-reinstall", "--no-deps", f"git+{source.as_uri()}"]
    run(python, "-m", "pip", *upgrade, cwd=tmp_path)
    assert "Ready." in run(nnlib, "check", cwd=tmp_path)

    said = copy()
    assert "newer version" in said and "01_unit_output" in said and "00_start" not in said
    assert contents() == work
    copy("--newer")
    after = contents()
    assert b"A better explanation" in after.pop("01_unit_output_new.ipynb") and after == work

    with (
        jupyterlab.running(tmp_path, python=python, folder=folder, browser=browser) as server,
        server.open() as notebook,
    ):
        expect(notebook.page.locator(".jp-Notebook")).to_contain_text("내 풀이")
