"""`nnlib translate`: carry changes across to the Korean edition, and list what is left to do."""

from collections.abc import Sequence
from pathlib import Path

import nbformat

from nnlib._base import files
from nnlib._base.language import _
from nnlib.course import catalogues, editions, notebooks


def run(names: Sequence[str], language: str, accept: bool) -> int:
    """Update the named lessons and the catalogue. Return 1 while anything needs a translator."""
    catalogue = catalogues.updated(language, notebooks.find([]))
    look_up = catalogues.for_code(catalogue)
    faults: list[str] = []
    for lesson in notebooks.find(names):
        edition = nbformat.writes(editions.in_step(lesson, language, look_up, accept)) + "\n"
        _store(editions.path_of(lesson, language), edition.encode())
        faults += editions.faults(lesson, language, look_up)
    for path, content in catalogues.files(catalogue).items():
        _store(path, content)
    faults += catalogues.faults(catalogue)
    print("\n".join(faults) or _("The translation is complete."))
    return 1 if faults else 0


def _store(path: Path, content: bytes) -> None:
    if not path.exists() or path.read_bytes() != content:
        path.parent.mkdir(exist_ok=True)
        files.replace(path, content)
        print(_("Updated {file}").format(file=path))
