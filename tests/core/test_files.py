"""All that the package writes appears whole or not at all."""

import ast
import errno
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pandas as pd
import pytest

import nnlib as nn
from nnlib._base import files
from nnlib.course import CourseError, copies
from nnlib.exercises.worksheets import printing
from tests.support.paths import NOTEBOOKS, ROOT

posix = pytest.mark.skipif(os.name != "posix", reason="needs limits, signals and permissions")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(params=["hard links", "none, as on a FAT stick"])
def any_disk(request, monkeypatch):
    def refuse(*_paths):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    if request.param != "hard links":
        monkeypatch.setattr(os, "link", refuse)


@contextmanager
def room_for(size):
    import resource

    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def test_each_way_of_writing_treats_a_taken_name_as_it_says(tmp_path, any_disk):
    path = tmp_path / "a.csv"
    files.create(path, b"1")
    with pytest.raises(FileExistsError):
        files.create(path, b"2")
    assert files.create_free(files.numbered(path), b"3").name == "a (2).csv"
    assert files.set_aside(path, ".old").name == "a.csv.old"
    files.replace(path, b"4")
    files.replace(path, b"5")
    assert files.set_aside(path, ".old").name == "a.csv (2).old"
    assert contents(tmp_path) == {"a.csv.old": b"1", "a (2).csv": b"3", "a.csv (2).old": b"5"}


def test_writers_that_race_for_a_name_each_get_their_own(tmp_path, any_disk):
    def write(n):
        return files.create_free(files.numbered(tmp_path / "a"), b"%d" % n).name

    with ThreadPoolExecutor(8) as pool:
        names = list(pool.map(write, range(24)))
    assert contents(tmp_path) == {name: b"%d" % n for n, name in enumerate(names)}
    assert len(set(names)) == 24


def test_a_name_that_is_taken_during_the_writing_is_not_overwritten(
    tmp_path, any_disk, monkeypatch
):
    monkeypatch.setattr(os, "fsync", lambda _file: (tmp_path / "a").write_bytes(b"theirs"))
    with pytest.raises(FileExistsError):
        files.create(tmp_path / "a", b"ours")
    assert contents(tmp_path) == {"a": b"theirs"}


@posix
def test_permissions_are_ordinary_and_a_replaced_file_keeps_its_own(tmp_path):
    usual, ours, link = tmp_path / "usual", tmp_path / "ours", tmp_path / "link"
    usual.touch()
    files.create(ours, b"1")
    assert ours.stat().st_mode == usual.stat().st_mode
    ours.chmod(0o640)
    link.symlink_to(ours)
    files.replace(link, b"2")
    assert (ours.read_bytes(), ours.stat().st_mode & 0o777) == (b"2", 0o640)


@pytest.mark.parametrize("write, name", [(files.create, "new"), (files.replace, "old")])
def test_an_interrupt_changes_nothing(tmp_path, monkeypatch, write, name):
    (tmp_path / "old").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", lambda _file: signal.raise_signal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path / name, b"new")
    assert contents(tmp_path) == {"old": b"old"}


@posix
@pytest.mark.parametrize(
    "write",
    [
        lambda folder: nn.data.save_csv(pd.DataFrame({"a": range(5000)}), folder / "old"),
        lambda folder: files.replace(folder / "old", bytes(20_000)),
        lambda folder: copies.copy_lessons(NOTEBOOKS, folder),
        lambda folder: printing.write(["1"], folder),
    ],
)
def test_a_disk_without_room_gets_no_part_of_a_file(tmp_path, write, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # an import would leave half a .pyc
    (tmp_path / "old").write_bytes(b"old")
    with pytest.raises((OSError, CourseError), match="too large"), room_for(4000):
        write(tmp_path)
    assert contents(tmp_path) == {"old": b"old"}


@posix
def test_a_process_killed_in_mid_file_leaves_a_hidden_draft_that_is_cleared_later(tmp_path):
    code = (  # past the limit, the system kills the process at once
        "import resource, signal, sys; from nnlib.course.command import main\n"
        "signal.signal(signal.SIGXFSZ, signal.SIG_DFL)\n"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))\n"
        "main(['copy', sys.argv[1]])"
    )
    assert subprocess.call([sys.executable, "-B", "-c", code, tmp_path]) == -signal.SIGXFSZ
    (draft,) = tmp_path.iterdir()
    assert draft.name.startswith(".") and draft.stat().st_size == 4000

    os.utime(draft, (0, 0))
    (in_use := tmp_path / files.DRAFT.format("0" * 16)).touch()
    files.create(tmp_path / "a", b"")
    assert sorted(contents(tmp_path)) == [in_use.name, "a"]


WRITES = re.compile(
    r"\.(write_(text|bytes|po|mo)|save(fig|z|z_compressed|txt)?|tofile|to_(csv|excel|json|pickle))\("
    r"|\b(shutil\.(copy\w*|move)|os\.(open|rename|replace|link)|(json|pickle)\.dump|nbformat\.write)\("
    r"|\.touch\(\)|\b(open|ZipFile)\(.*'[wax][bt+]*'|\bopen\(.*'r[bt]?\+b?'"
)
HARMLESS = {
    "course/catalogues.py": ["pofile.write_po(po,", "mofile.write_mo(mo,"],  # to memory
    "course/server.py": ["shutil.copytree(SETTINGS, tempfile.mkdtemp()"],
    "exercises/worksheets/fonts.py": ["font.save(file)"],  # to memory, as are the rest
    "exercises/worksheets/printing.py": ["canvas.save()"],
    "lessons/l15_your_own_data/table.py": ["self.model.save("],  # which uses _base/files.py
    "runs/archive.py": ["stacked[0].save(path)"],  # advice in a message, as is the next
    "runs/saving.py": ["Save the numbers alone"],
    "tables/new_rows.py": [".to_csv(index_label="],
    "tables/study/saving.py": ["safe.to_csv(index="],
}


def direct_writes(code, harmless=()):
    calls = [ast.unparse(node) for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call)]
    allowed = ["BytesIO(", *harmless]
    return [call for call in calls if WRITES.search(call) and not any(a in call for a in allowed)]


@pytest.mark.parametrize(
    "code", ["open(p, 'w')", 'p.open(mode="xb")', "p.write_text(t)", "np.savez(p)", "f.savefig(p)"]
)
def test_a_direct_write_is_noticed(code):
    assert direct_writes(code)


def test_nothing_else_in_the_package_writes_a_file():
    found = {}
    for path in (ROOT / "nnlib").rglob("*.py"):
        name = path.relative_to(ROOT / "nnlib").as_posix()
        if calls := direct_writes(path.read_bytes(), HARMLESS.get(name, ())):
            found[name] = calls
    assert list(found) == ["_base/files.py"], "Write to an io.BytesIO, and then with _base/files.py"
