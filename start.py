"""Set the course up if need be, then open it.

python start.py          open lesson 00 in JupyterLab
python start.py test     run the tests, the lessons included
python start.py build    run the lessons again and store their outputs
python start.py figures  write figures/
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
INSTALLED = VENV / "installed.txt"


def set_up() -> None:
    """Make .venv and install into it, unless that was done here with the same requirements."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    stamp = hashlib.sha256(wanted + os.fsencode(ROOT)).hexdigest()
    if PYTHON.exists() and INSTALLED.exists() and INSTALLED.read_text() == stamp:
        return
    print("Installing the course into .venv. This takes a few minutes, once.", flush=True)
    if not (PYTHON.exists() and INSTALLED.exists()):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    if subprocess.call([PYTHON, "-m", "pip", "install", "-r", "requirements.txt"], cwd=ROOT):
        sys.exit(
            "The installation failed: see above. It needs the internet; connect and try again."
        )
    INSTALLED.write_text(stamp)


def main(arguments: list[str]) -> int:
    """Hand the arguments to pytest or to the nnlib command, inside .venv."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("The course needs Python 3.11 or newer. Get it from https://www.python.org.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    set_up()
    if not arguments or arguments[0].startswith("-"):
        arguments = ["open", *arguments]
    command = ["pytest", *arguments[1:]] if arguments[0] == "test" else ["nnlib", *arguments]
    environment = {**os.environ, "PATH": f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"}
    with subprocess.Popen([PYTHON, "-m", *command], cwd=ROOT, env=environment) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:  # Ctrl+C reaches the program too, which decides what to do
                continue


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
