"""The `nnlib` command: copying, opening and checking the course, and rebuilding its outputs."""

from pathlib import Path


class CourseError(Exception):
    """A command cannot go on. The message says why, and what to do."""


def edition_in(folder: Path, language: str) -> Path:
    """Return where a language's lessons or figures go: English in `folder`, others below it."""
    return folder if language == "en" else folder / language
