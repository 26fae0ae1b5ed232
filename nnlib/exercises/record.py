"""The file that keeps a student's results. Trouble with it never stops an exercise.

Format 1: {"format": 1, "exercises": {"1.1": "right", "1.2": "wrong", "1.3": "unfinished"}}
"""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nnlib._base import files, folders
from nnlib._base.language import _
from nnlib.exercises.feedback import State

FORMAT = 1
WORDS = {State.RIGHT: "right", State.WRONG: "wrong", State.UNFINISHED: "unfinished"}
DAMAGED = ".damaged"


class Damaged(Exception):
    """The file is not a record."""


class Newer(Exception):
    """A later version of the course wrote the file."""


def place() -> Path | None:
    """Return the file's path, or None where results last only as long as the kernel."""
    if os.environ.get("NNLIB_PROGRESS") == "off":
        return None
    try:
        folder = folders.students_folder()
    except (OSError, RuntimeError):  # the working folder is gone, or there is no home folder
        return None
    return folder / folders.PROGRESS if folder else None


def add(states: Mapping[str, State]) -> bool:
    """Add results to those that every kernel has saved, and return whether that worked."""
    if not (path := place()):
        return False
    try:
        with files.locked(path.parent):
            try:
                record = _load(path)
            except Damaged:
                files.set_aside(path, DAMAGED)
                record = _load(path)
            record["exercises"] |= {key: WORDS[state] for key, state in states.items()}
            files.replace(path, (json.dumps(record, indent=1) + "\n").encode())
    except (OSError, Damaged, Newer):
        return False
    return True


def read() -> tuple[dict[str, State], str | None]:
    """Return the saved results, and a sentence if some may be missing."""
    if not (path := place()):
        return {}, None
    try:
        saved = _load(path)["exercises"]
    except Newer:
        remark = _("`{file}` is from a newer version of the course. Upgrade the course to use it.")
        return {}, remark.format(file=path)
    except (OSError, Damaged):
        remark = _("`{file}` cannot be read, so earlier results are missing. Check them again.")
        return {}, remark.format(file=path)
    states = {key: state for key in saved for state, word in WORDS.items() if saved[key] == word}
    if os.path.exists(remains := f"{path}{DAMAGED}"):
        remark = _("Some results were in a damaged file. Check them again, then delete `{file}`.")
        return states, remark.format(file=remains)
    return states, None


def _load(path: Path) -> dict[str, Any]:
    try:
        record: dict[str, Any] = json.loads(path.read_bytes())
        if record["format"] > FORMAT:
            raise Newer
        if record["format"] != FORMAT or not isinstance(record["exercises"], dict):
            raise Damaged
    except FileNotFoundError:
        return {"format": FORMAT, "exercises": {}}
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Damaged from None
    return record
