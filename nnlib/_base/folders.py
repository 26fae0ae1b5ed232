"""Where a student's lessons are, and so where their progress belongs."""

import os
import sys
from functools import cache
from pathlib import Path

PROGRESS = "nnlib-progress.json"
MARKS = (PROGRESS, "00_start_here.ipynb")  # either shows that a folder is a student's


def usual_folder() -> Path:
    """Return where the copies go when no folder is named: one place, wherever one stands."""
    return Path(os.environ.get("NNLIB_FOLDER") or Path.home() / "nnlib-lessons")


def students_folder() -> Path | None:
    """Return the folder that this notebook belongs to, or None among the course's own files."""
    start = starting_folder()
    for folder in (start, *start.parents):
        if _is_checkout(folder):
            return None
        if any(os.path.isfile(folder / mark) for mark in MARKS):
            if folder.name == "ko" and os.access(folder.parent, os.W_OK):
                folder = folder.parent  # both editions have the same exercises
            return None if folder.name == "notebooks" and _is_checkout(folder.parent) else folder
    usual = usual_folder().expanduser()
    return usual if usual.is_absolute() and usual.is_dir() else start


@cache
def starting_folder() -> Path:
    """Return where the kernel started, whatever `%cd` has done since."""
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    return Path(shell.starting_dir) if shell else Path.cwd()


def _is_checkout(folder: Path) -> bool:
    return all(os.path.exists(folder / name) for name in ("nnlib", "notebooks", "start.py"))
