"""Set the course up if need be, then open it.

python start.py                 open your own copies of the lessons, kept in my-lessons/
python start.py --lang ko       the Korean edition
python start.py --newer         also put newer versions beside lessons that have changed
python start.py open FOLDER     keep them elsewhere; `open notebooks` edits the originals
python start.py check           see whether this machine is ready for class
python start.py worksheet       write worksheets; add --help for the choices
python start.py test            run the quick tests, the English lessons included
python start.py test --all      add the browser, the slides, Korean and installation
python start.py build           run the lessons again and store their outputs
python start.py figures         write figures/
python start.py translate       carry changes across to the Korean edition
"""

from __future__ import annotations  # so that an old Python gets as far as being told so

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
INSTALLED = VENV / "installed.txt"  # a digest of the requirements; empty until they are all in
WHEELS = ROOT / "wheels"  # if it is there, packages come from it and not from the internet


def set_up() -> None:
    """Make .venv and install into it, unless that was done with the same requirements."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    stamp = hashlib.sha256(wanted).hexdigest()
    link_sources()
    installed = INSTALLED.read_text() if INSTALLED.exists() and has_pip() else ""
    if installed == stamp:
        return
    print("Installing the course into .venv. This takes a few minutes, once.", flush=True)
    if not installed:
        make_venv()
    if install():
        INSTALLED.write_text(stamp)
        return
    advice = "It needs the internet; connect and try again."
    if WHEELS.is_dir():
        advice = (
            "The packages in wheels/ may be for another kind of computer or version of Python. "
            "Rename that folder to install from the internet."
        )
    if not installed:
        sys.exit(f"The installation failed: see above. {advice}")
    print(f"The update failed: see above. {advice} Going on with what is installed.", flush=True)


def has_pip() -> bool:
    """Say whether .venv works. It stops when the Python that made it is removed or replaced."""
    try:
        return subprocess.call([PYTHON, "-c", "import pip"], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def make_venv() -> None:
    if not importlib.util.find_spec("ensurepip"):
        sys.exit(
            "This Python cannot make a virtual environment: it lacks ensurepip. On Debian or "
            f"Ubuntu, run `sudo apt install python3.{sys.version_info[1]}-venv` and try again."
        )
    if Path(sys.prefix).resolve() == VENV.resolve():  # it cannot be made anew from inside
        return
    try:
        if INSTALLED.exists():  # made here, and then interrupted or broken
            shutil.rmtree(VENV)
        if not VENV.exists():  # one that somebody else made is added to, never removed
            VENV.mkdir()
            INSTALLED.touch()
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot make {VENV}: {error}\nCopy the course to your own disk, and start there.")


def install() -> bool:
    source = ["--no-index", "--find-links", WHEELS.name] if WHEELS.is_dir() else []
    command = [str(PYTHON), "-m", "pip", "install", *source, "-r", "requirements.txt"]
    failed = subprocess.call(command, cwd=ROOT)
    link_sources()
    return not failed


def link_sources() -> None:
    """Have .venv find nnlib/ by a relative path, in place of the absolute one that pip writes.

    The folder can then be moved. It can also have Hangul in its path: Python 3.11 reads that
    file in the locale's encoding, and does not start at all if it fails to.
    """
    for packages in ("lib/python*/site-packages", "Lib/site-packages"):
        for link in VENV.glob(f"{packages}/*_nnlib.pth"):
            relative = os.path.relpath(ROOT, link.parent.resolve()).encode()
            if link.read_bytes() != relative:
                link.write_bytes(relative)


def main(arguments: list[str]) -> int:
    """Hand the arguments to pytest or to the nnlib command, inside .venv."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("The course needs Python 3.11 or newer. Get it from https://www.python.org.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    try:
        set_up()
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run this again to finish the installation.")
    if not arguments or arguments[0].startswith("-"):
        arguments = ["open", *arguments]
    command = ["pytest", *arguments[1:]] if arguments[0] == "test" else ["nnlib", *arguments]
    folder = ROOT if arguments[0] in ("test", "build", "figures", "translate") else None
    environment = {
        "NNLIB_FOLDER": str(ROOT / "my-lessons"),
        **os.environ,
        "PATH": f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}",
    }
    # -P: a student's own numpy.py or random.py, where they stand, must not hide the real one.
    with subprocess.Popen([PYTHON, "-P", "-m", *command], cwd=folder, env=environment) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:  # Ctrl+C reaches the program too, which decides what to do
                continue


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
