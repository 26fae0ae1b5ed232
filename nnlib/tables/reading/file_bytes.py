"""The bytes of a path, an upload or an open file."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nnlib._base.language import _
from nnlib.tables.reading import limits

MEGABYTE = 1_000_000


def contents(source: Any) -> bytes:
    """Return the bytes of `source`, unless they are too many or plainly not a table."""
    if isinstance(source, tuple | list):  # the value of a FileUpload
        if len(source) != 1:
            message = _("Upload one file. The upload holds {count}.")
            raise ValueError(message.format(count=len(source)))
        source = source[0]
    if isinstance(source, Mapping) and "content" in source:
        source = source["content"]
    elif isinstance(source, str | os.PathLike):
        source = _read_path(os.fsdecode(source))
    elif hasattr(source, "read"):
        source = source.read(limits.MOST["megabytes"] * MEGABYTE + 1)
        source = source.encode() if isinstance(source, str) else source
    if not isinstance(source, bytes | bytearray | memoryview):
        raise TypeError(
            _(
                "read_table takes a path, bytes, an open file or the .value of a FileUpload, "
                "not a {kind}."
            ).format(kind=type(source).__name__)
        )
    limits.check("megabytes", len(source) / MEGABYTE)
    data = bytes(source)
    _refuse_other_formats(data)
    return data


def _read_path(name: str) -> bytes:
    if re.match(r"\s*[a-z][a-z0-9+.-]+://", name, re.IGNORECASE):
        message = _("{name!r} is a web address. Download the file yourself, then give its path.")
        raise ValueError(message.format(name=name))
    path = Path(os.path.expanduser(name))
    if os.path.isdir(path):
        raise ValueError(_("{name!r} is a folder. Name a file inside it.").format(name=name))
    if not os.path.isfile(path):
        raise FileNotFoundError(
            _("There is no file {name!r}. Check its spelling. Paths start from {folder}.").format(
                name=name[:300], folder=Path.cwd()
            )
        )
    limits.check("megabytes", path.stat().st_size / MEGABYTE)
    try:
        return path.read_bytes()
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
        if re.match(start, data[:200], re.DOTALL | re.IGNORECASE):
            raise ValueError(message)
