"""`nnlib check` passes here, and names each thing that is broken for it, with a cure."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from jupyter_core import paths

from nnlib.course import copies, extension, readiness
from nnlib.course.command import main
from nnlib.data import bundled
from nnlib.plots import style


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """An empty home for Jupyter, searched first as it is outside a virtual environment."""
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path))
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "0")
    return tmp_path


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    return path


def faults(check):
    with pytest.raises(readiness.Fault) as caught:
        check()
    return caught.value.args


def stray_kernel(user, python):
    argv = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    described = {"argv": argv, "display_name": "Python 3", "language": "python"}
    return write(user / "kernels/python3/kernel.json", described).parent


def test_this_machine_is_ready(capsys):
    assert main(["check"]) == 0
    *lines, verdict = capsys.readouterr().out.splitlines()
    assert [line[:2] for line in lines] == ["ok"] * 7 and verdict == "Ready."


def test_faults_give_a_failing_exit_code_and_do_not_stop_the_other_checks(user):
    folder = stray_kernel(user, user / "removed" / "python")
    write(user / "broken/pandas.py", "raise ImportError('half installed')")
    done = subprocess.run(
        [sys.executable, "-m", "nnlib", "check"],
        env=os.environ | {"PYTHONPATH": str(user / "broken")},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (1, "")
    assert f"Rename or delete the folder {folder}" in done.stdout
    assert "FAULT data      ImportError: half installed" in done.stdout
    assert "ok    lessons" in done.stdout


def test_an_old_package(user, monkeypatch):
    about = "Metadata-Version: 2.1\nName: ipywidgets\nVersion: 7.6.5\n"
    write(user / "ipywidgets-7.6.5.dist-info/METADATA", about)
    monkeypatch.syspath_prepend(user)
    [(problem, cure)] = faults(readiness.versions)
    assert "finds 7.6.5" in problem and "pip install" in cure and "ipywidgets>=8" in cure


def test_a_kernel_in_a_python_without_the_course(user):
    venv.create(user / "other")
    folder = stray_kernel(user, next(user.glob("other/*/python*")))
    [(problem, cure)] = faults(readiness.kernel)
    assert str(user / "other") in problem and str(folder) in cure


@pytest.mark.skipif(os.name == "nt", reason="uses a shell script")
def test_a_kernel_with_another_copy_of_the_course(user):
    shutil.copytree(Path(style.__file__).parent.parent, user / "old/nnlib")
    command = shlex.join(["env", f"PYTHONPATH={user / 'old'}", sys.executable])
    write(user / "python", f'#!/bin/sh\nexec {command} "$@"').chmod(0o755)
    stray_kernel(user, user / "python")
    [(problem, _cure)] = faults(readiness.kernel)
    assert "another copy of nnlib" in problem


def test_missing_front_ends(monkeypatch):
    monkeypatch.setattr(paths, "jupyter_path", lambda _kind: [])
    found = faults(readiness.front_ends)
    for (problem, cure), (name, package) in zip(found, readiness.FRONT_ENDS.items(), strict=True):
        assert name in problem and f"--force-reinstall --no-deps {package}==" in cure


def test_an_old_front_end_that_hides_the_right_one(user):
    old = write(
        user / "labextensions/ipyevents/package.json", {"name": "ipyevents", "version": "0"}
    )
    [(problem, cure)] = faults(readiness.front_ends)
    assert "ipyevents 0 in place of 2." in problem and str(old.parent) in cure


def test_a_front_end_that_is_switched_off(user):
    switches = {"disabledExtensions": {"ipycanvas": True, "ipyevents": False}}
    file = write(user / "labconfig/page_config.json", switches)
    [(problem, cure)] = faults(readiness.front_ends)
    assert problem == "ipycanvas is switched off." and str(file) in cure


def test_the_server_extension_switched_off_and_its_cure(user):
    switch = {"ServerApp": {"jpserver_extensions": {extension.__name__: False}}}
    file = write(user / "jupyter_server_config.d/off.json", switch)
    [(_problem, cure)] = faults(readiness.saving)
    assert f"to true in {file}" in cure
    file.write_text(file.read_text().replace("false", "true"))
    assert readiness.saving()


def test_the_server_extension_never_enabled(monkeypatch):
    monkeypatch.setattr(paths, "jupyter_config_path", list)
    [(problem, cure)] = faults(readiness.saving)
    assert "model not found" in problem and "Install the course again" in cure


@pytest.mark.parametrize("size", [None, 1000], ids=["missing", "cut short"])
def test_a_damaged_font(user, monkeypatch, size):
    if size:
        (user / "font.otf").write_bytes(style.KOREAN_FONT_FILE.read_bytes()[:size])
    monkeypatch.setattr(style, "KOREAN_FONT_FILE", user / "font.otf")
    [(problem, _cure)] = faults(readiness.font)
    assert "font.otf is missing or damaged" in problem


def test_every_data_file_is_checked(user, monkeypatch):
    files = [path for path in bundled.FILES.iterdir() if path.suffix != ".md"]
    for path in files:
        (user / path.name).write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    monkeypatch.setattr(bundled, "FILES", user)
    named = {problem for problem, _cure in faults(readiness.data)}
    assert named == {f"{user / path.name} is missing or damaged." for path in files}


def test_a_damaged_lesson(user, monkeypatch):
    write(user / "03_cut_short.ipynb", '{"cells": [')
    monkeypatch.setattr(copies, "shipped", lambda: user)
    [(problem, _cure)] = faults(readiness.lessons)
    assert "03_cut_short.ipynb" in problem
