"""The `nnlib` command: copying, opening and checking the course, and rebuilding its outputs."""


class CourseError(Exception):
    """A command cannot go on. The message says why, and what to do."""
