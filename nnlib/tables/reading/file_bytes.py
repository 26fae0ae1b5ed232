"""The bytes of a path, an upload or an open file."""

import io
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

from nnlib._base import files
from nnlib._base.language import _
from nnlib.tables.reading import limits

MEGABYTE = 1_000_000


def contents(source: Any) -> bytes:
    with opened(source) as file:
        return file.read()


def opened(source: Any) -> BinaryIO:
    """Open `source`, unless it is too large or plainly not a table."""
    is_path = isinstance(source, str | os.PathLike)
    file = _open_path(os.fsdecode(source)) if is_path else _copy(source)
    try:
        _refuse_other_formats(file.read(200))
        limits.check("megabytes", file.seek(0, os.SEEK_END) / MEGABYTE)
    except ValueError:
        file.close()
        raise
    file.seek(0)
    return file


def _copy(source: Any) -> BinaryIO:
    if isinstance(source, tuple | list):  # the value of a FileUpload
        if len(source) != 1:
            message = _("Upload one file. The upload holds {count}.")
            raise ValueError(message.format(count=len(source)))
        source = source[0]
    if isinstance(source, Mapping) and "content" in source:
        source = source["content"]
    elif hasattr(source, "read"):
        source = source.read(limits.MOST["megabytes"] * MEGABYTE + 1)
        source = source.encode() if isinstance(source, str) else source
    if not isinstance(source, bytes | bytearray | memoryview):
        message = _(
            "read_table takes a path, bytes, an open file or the .value of a FileUpload, "
            "not a {kind}."
        )
        raise TypeError(message.format(kind=type(source).__name__))
    return io.BytesIO(source)


def _open_path(name: str) -> BinaryIO:
    if re.match(r"\s*[a-z][a-z0-9+.-]+://", name, re.IGNORECASE):
        message = _("{name!r} is a web address. Download the file yourself, then give its path.")
        raise ValueError(message.format(name=name))
    path = files.find(name)
    if os.path.isdir(path):
        raise ValueError(_("{name!r} is a folder. Name a file inside it.").format(name=name))
    if not os.path.isfile(path):
        message = _("There is no file {name!r}. Check its spelling. Paths start from {folder}.")
        raise FileNotFoundError(message.format(name=name[:300], folder=Path.cwd()))
    try:
        return path.open("rb")
    except PermissionError:
        message = _("{name!r} may not be opened. If Excel has it open, close it there.")
        raise PermissionError(message.format(name=name)) from None


def _refuse_other_formats(data: bytes) -> None:
    formats = {
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0{4}|....ftyp": _(
            "This file is a picture, not a table. Choose a CSV or xlsx file."
        ),
        rb"\xd0\xcf\x11\xe0": _(
            "This is an old Excel file (.xls), or one with a password. "
            "Open it in Excel and save it as xlsx or CSV, without a password."
        ),
        rb"%PDF-|\{\\rtf|(\xef\xbb\xbf)?\s*(<(!doctype|\?xml|html|table|meta)|\[?\s*\{\s*\")": _(
            "This file is a document (PDF, RTF, HTML, XML or JSON), not a table. "
            "Put the table in a spreadsheet and save it as CSV or xlsx."
        ),
        rb"\x1f\x8b|7z\xbc\xaf|Rar!": _("This file is compressed. Unpack it first."),
    }
    for start, message in formats.items():
        if re.match(start, data, re.DOTALL | re.IGNORECASE):
            raise ValueError(message)
