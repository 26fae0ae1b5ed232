"""The one way in which the package writes: a file appears whole, or not at all.

The bytes go to a hidden draft in the same folder, which takes the file's name in one step.
"""

import errno
import os
import sys
import time
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from itertools import count
from pathlib import Path

from nnlib._base.language import _

DRAFT = ".nnlib-{}.part"  # Jupyter does not list a name that starts with a dot
ABANDONED = 3600  # seconds, after which a draft must be that of a process that was killed
PATIENCE = 5  # seconds to wait for a lock

_held: ContextVar[Path | None] = ContextVar("held", default=None)


def replace(path: Path, content: bytes) -> None:
    """Write a file, in place of any that has the name. Its permissions, and links to it, stay."""
    path = Path(os.path.realpath(path))
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    with _draft(path.parent, content) as draft:
        with suppress(OSError):  # a new file, or a disk without permissions
            draft.chmod(path.stat().st_mode)
        draft.replace(path)


def create(path: Path, content: bytes) -> None:
    """Write a new file, or raise FileExistsError."""
    if os.path.lexists(path):  # asked first, to spare the disk
        raise _taken(path)
    with _draft(path.parent, content) as draft:
        _move(draft, path)


def create_free(names: Iterable[Path], content: bytes) -> Path:
    """Write a new file under the first of the names that is free, and return it."""
    for name in names:
        with suppress(FileExistsError):
            create(name, content)
            return name
    raise _taken(name)


def save_new(content: bytes, path: str | os.PathLike[str]) -> Path:
    """Write a user's file under the first of its names that is free, or say why that failed."""
    if not isinstance(path, str | os.PathLike) or not Path(path).name or os.path.isdir(path):
        raise ValueError(_("Give the new file a name, not {path!r}.").format(path=path))
    try:
        return create_free(numbered(Path(os.path.expanduser(path))), content)
    except OSError as error:
        message = _(
            "{name!r} could not be saved: {cause}. Check its folder, and that the disk has room."
        )
        raise OSError(message.format(name=str(path), cause=error.strerror)) from None


def save_once(content: bytes, path: Path) -> Path:
    """Like `save_new`, unless one of the names already holds these very bytes."""
    place = place_for(content, path)
    return place if os.path.lexists(place) else save_new(content, path)


def place_for(content: bytes, path: Path) -> Path:
    """Return the first of a file's names that is free, or already holds these very bytes."""

    def holds(name: Path) -> bool:
        same_size = name.is_file() and name.stat().st_size == len(content)
        return same_size and name.read_bytes() == content

    return next(name for name in numbered(path) if not os.path.lexists(name) or holds(name))


def set_aside(path: Path, suffix: str) -> Path:
    """Free a file's name by adding a suffix to it, and return the new name."""
    names = numbered(path.with_name(path.name + suffix))
    while True:
        with suppress(FileExistsError):
            _move(path, name := next(names))
            return name


def find(name: str | os.PathLike[str]) -> Path:
    """Return the path that a user means. A Mac takes Hangul and accents apart."""
    path = Path()
    for part in Path(os.path.expanduser(name)).parts:
        spellings = (part, unicodedata.normalize("NFD", part), unicodedata.normalize("NFC", part))
        path /= next((each for each in spellings if os.path.exists(path / each)), part)
    return path


def numbered(path: Path) -> Iterator[Path]:
    """Yield "name.csv", "name (2).csv", "name (3).csv" and so on."""
    yield path
    yield from (path.with_stem(f"{path.stem} ({n})") for n in count(2))


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Take turns with our other processes in a folder. A lock ends with its process."""
    if _held.get() == folder:
        yield
        return
    deadline = time.monotonic() + PATIENCE
    while (lock := _try_lock(folder)) is None:
        if time.monotonic() > deadline:
            raise TimeoutError(errno.EBUSY, os.strerror(errno.EBUSY), str(folder))
        time.sleep(0.005)
    outer = _held.set(folder)
    try:
        yield
    finally:
        os.close(lock)
        _held.reset(outer)


def _try_lock(folder: Path) -> int | None:
    if sys.platform == "win32":
        try:  # Windows deletes a temporary file when it is closed
            return os.open(folder / ".nnlib-lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
        except (FileExistsError, PermissionError):  # the latter while it is being deleted
            return None
    import fcntl

    lock = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(lock)
        return None
    except OSError:
        pass  # this disk has no locks
    return lock


@contextmanager
def _draft(folder: Path, content: bytes) -> Iterator[Path]:
    _sweep(folder.absolute())
    draft = folder / DRAFT.format(os.urandom(8).hex())
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # a network disk may say only now that it is full
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _move(source: Path, path: Path) -> None:
    """Rename a file, unless the new name is taken."""
    try:
        os.link(source, path)
    except OSError:  # taken, or a disk without hard links, such as a FAT stick
        with locked(path.parent):
            if os.path.lexists(path):
                raise _taken(path) from None
            source.rename(path)
    else:
        source.unlink()


@cache
def _sweep(folder: Path) -> None:
    """Delete the abandoned drafts in a folder, once."""
    for draft in folder.glob(DRAFT.format("[0-9a-f]" * 16)):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > ABANDONED:
                draft.unlink()


def _taken(path: Path) -> FileExistsError:
    return FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
