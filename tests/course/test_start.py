"""start.py, with real virtual environments but with no pip: test_install.py has that."""

import runpy
import shutil
import subprocess
import sys
import venv
from types import SimpleNamespace

import pytest

from tests.support.paths import ROOT


@pytest.fixture
def course(tmp_path):
    course = tmp_path / "신경망 강의"
    course.mkdir()
    for name in ("requirements.txt", "pyproject.toml", "nnlib.py"):
        (course / name).touch()
    shutil.copy(ROOT / "start.py", course)
    return course


def set_up(course, *outcomes):
    """Run start.py's set_up, which must install once for each outcome: True, False or an error."""
    names = runpy.run_path(str(course / "start.py"))["set_up"].__globals__
    outcomes = list(outcomes)

    def packages():
        return next((course / ".venv").rglob("site-packages"))

    def create(folder, with_pip, symlinks):
        venv.create(folder, symlinks=symlinks)
        (packages() / "pip.py").touch()

    def install():
        (packages() / "_nnlib.pth").write_text(str(course), encoding="utf-8")
        if isinstance(outcome := outcomes.pop(0), BaseException):
            raise outcome
        names["link_sources"]()
        return outcome

    names.update(venv=SimpleNamespace(create=create), install=install)
    names["set_up"]()
    assert not outcomes
    return names["PYTHON"]


def test_it_installs_again_only_when_the_requirements_change(course):
    set_up(course, True)
    set_up(course)
    (course / "requirements.txt").write_text("numpy")
    set_up(course, True)
    set_up(course)


@pytest.mark.parametrize("outcome", [False, KeyboardInterrupt()], ids=["failed", "interrupted"])
def test_an_unfinished_installation_starts_afresh(course, outcome):
    with pytest.raises(KeyboardInterrupt if outcome else SystemExit):
        set_up(course, outcome)
    (course / ".venv/half a package").touch()
    set_up(course, True)
    assert not (course / ".venv/half a package").exists()


def test_a_failed_update_goes_on_with_what_is_installed_and_is_tried_again(course, capsys):
    set_up(course, True)
    (course / "requirements.txt").write_text("numpy")
    set_up(course, False)
    assert "needs the internet" in capsys.readouterr().out
    set_up(course, True)


def test_a_venv_that_somebody_else_made_is_not_removed(course):
    venv.create(course / ".venv")
    (course / ".venv/theirs").touch()
    set_up(course, True)
    (course / "requirements.txt").write_text("numpy")
    set_up(course, True)
    assert (course / ".venv/theirs").exists()


def test_a_venv_whose_python_has_gone_is_made_again(course):
    set_up(course, True).unlink()
    assert set_up(course, True).exists()


def test_a_moved_folder_works_with_no_installation_in_any_locale(course, monkeypatch):
    set_up(course, True)
    moved = course.rename(course.with_name("옮긴 폴더"))
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    found = subprocess.check_output([set_up(moved), "-P", "-c", "import nnlib; print(nnlib)"])
    assert str(moved / "nnlib.py") in found.decode()


def test_a_python_without_ensurepip_is_explained(course, monkeypatch):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(SystemExit, match=r"sudo apt install python3\.\d+-venv"):
        set_up(course)
    assert not (course / ".venv").exists()
