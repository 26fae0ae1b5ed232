"""A student's own copies of the lessons. No student's work is ever changed.

Each copy records in its metadata what it was made from: {"nnlib": {"format": 1, "digest": …}}.
The digest covers the kind and source of every cell, and not the outputs.
"""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from nnlib._base import files
from nnlib._base.language import _
from nnlib.course import CourseError

STAMP_FORMAT = 1
OPENING, CLOSING = b'{\n "cells": [', b"\n}"  # of every copy


@dataclass
class Outcome:
    """The names of the files that `copy_lessons` wrote, and of those that it left behind."""

    copied: list[str] = field(default_factory=list)
    mended: list[str] = field(default_factory=list)  # cut short, and so copied again
    outdated: list[str] = field(default_factory=list)  # made from another version of the lesson
    unknown: list[str] = field(default_factory=list)  # different, with no stamp to say why
    beside: list[str] = field(default_factory=list)  # written beside either of those


def shipped() -> Path:
    """Return the folder of the original lessons: inside a wheel, or else in the checkout."""
    here = Path(__file__).resolve().parent
    return here / "lessons" if (here / "lessons").is_dir() else here.parent.parent / "notebooks"


def lessons_in(source: Path) -> list[Path]:
    """Return the lessons of one edition, in order."""
    if lessons := sorted(source.glob("[0-9][0-9]_*.ipynb")):
        return lessons
    raise CourseError(_("There are no lessons in {folder}.").format(folder=source))


def digest(notebook: dict[str, Any]) -> str:
    cells = [[cell["cell_type"], "".join(cell["source"])] for cell in notebook["cells"]]
    return hashlib.sha256(json.dumps(cells).encode()).hexdigest()


def copy_lessons(source: Path, folder: Path, newer: bool = False) -> Outcome:
    """Copy the lessons that `folder` lacks; with `newer`, put changed ones beside the old."""
    outcome = Outcome()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not folder.samefile(source):  # an author edits the originals themselves
            for lesson in lessons_in(source):
                _copy(lesson, folder, newer, outcome)
    except OSError as error:
        message = _(
            "The lessons cannot be copied to {folder}: {reason}. "
            "Name a folder that you can write to, on a disk with room."
        )
        raise CourseError(message.format(folder=folder, reason=error.strerror)) from None
    return outcome


def describe(outcome: Outcome, folder: Path) -> str:
    """Tell the student where the lessons are, and what can be done about changed ones."""
    lines = [_("Your lessons are in {folder}").format(folder=folder)]
    if outcome.copied:
        lines.append(_("Lessons copied there now: {count}").format(count=len(outcome.copied)))
    for heading, names in [
        (_("These lessons were cut short, and have been copied again:"), outcome.mended),
        (_("These lessons have a newer version. Your own are untouched:"), outcome.outdated),
        (_("These files differ from the course's lessons, or cannot be read:"), outcome.unknown),
        (_("The course's present versions are now beside your own:"), outcome.beside),
    ]:
        if names:
            lines += [heading, *(f"  {name}" for name in names)]
    if outcome.outdated or outcome.unknown:
        lines.append(_("To get the course's versions beside yours, add --newer to this command."))
    return "\n".join(lines)


def _copy(lesson: Path, folder: Path, newer: bool, outcome: Outcome) -> None:
    notebook = json.loads(lesson.read_bytes())
    present = digest(notebook)
    notebook["metadata"]["nnlib"] = {"format": STAMP_FORMAT, "digest": present}
    content = (json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n").encode()

    path = folder / lesson.name
    if _is_half_a_copy(path):
        remains = files.set_aside(path, ".damaged")
        if remains.stat().st_size == 0:
            remains.unlink()
        outcome.mended.append(lesson.name)
    with suppress(FileExistsError):
        files.create(path, content)
        outcome.copied.append(lesson.name)
        return
    if any(present in _digests(each) for each in folder.glob(f"{lesson.stem}*.ipynb")):
        return
    if newer:
        names = (folder / f"{lesson.stem}_new{n if n > 1 else ''}.ipynb" for n in count(1))
        outcome.beside.append(files.create_free(names, content).name)
    else:
        stamped, _now = _digests(path)
        (outcome.outdated if stamped else outcome.unknown).append(lesson.name)


def _is_half_a_copy(path: Path) -> bool:
    """Whether a file is a copy without its end, in which nobody has worked.

    If Jupyter has ever saved it, Jupyter's backups can restore it: a fresh copy would bury them.
    """
    backups = [f".~{path.name}", f".ipynb_checkpoints/{path.stem}-checkpoint.ipynb"]
    if path.is_symlink() or any((path.parent / name).exists() for name in backups):
        return False
    try:
        content = path.read_bytes()
    except OSError:
        return False
    begun = OPENING.startswith(content[: len(OPENING)])
    return begun and not content.rstrip().endswith(CLOSING) and _digests(path) == (None, None)


def _digests(path: Path) -> tuple[str | None, str | None]:
    """Return the digest in a notebook's stamp and that of its cells now, where they are known."""
    try:
        notebook = json.loads(path.read_bytes())
        stamp = notebook["metadata"].get("nnlib", {})
        return stamp["digest"] if stamp.get("format") == STAMP_FORMAT else None, digest(notebook)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None, None
