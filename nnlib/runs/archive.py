"""The file of a saved network or model: a description in JSON and an array, by `numpy.savez`.

Such files come from other people. Nothing in one is unpickled, run or imported, and no size that
it claims is believed.
"""

import io
import json
import os
import zipfile
from collections.abc import Callable
from math import prod
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from nnlib._base import files
from nnlib._base.language import _
from nnlib._base.types import Array

T = TypeVar("T")
FilePath = str | os.PathLike[str]

VERSION = 1
MOST_MEGABYTES = 250
MOST_DESCRIBED = 10_000_000  # bytes of JSON
OPENERS = {"network": "nn.load", "model": "nn.data.load_model"}


class Refusal(ValueError):
    """A file that is refused for a better reason than damage."""


def pack(kind: str, description: dict[str, Any], numbers: Array) -> bytes:
    """Return the bytes of a file, unless `read` would refuse them for their size."""
    text = json.dumps({"nnlib": kind, "version": VERSION} | description).encode()
    np.savez(file := io.BytesIO(), description=np.frombuffer(text, np.uint8), numbers=numbers)
    if len(text) > MOST_DESCRIBED or file.tell() > MOST_MEGABYTES * 1e6:
        raise too_large_to_save()
    return file.getvalue()


def write(content: bytes, path: FilePath) -> Path:
    """Write a new file. If its name was taken, say so, lest the old one be opened by mistake."""
    saved = files.save_new(content, path)
    if saved.name != Path(path).name:
        message = _("{name!r} exists already and was kept. The new file is {saved!r}.")
        print(message.format(name=Path(path).name, saved=saved.name))
    return saved


def read(path: FilePath, kind: str, build: Callable[[dict[str, Any], Array], T]) -> T:
    """Return `build(description, numbers)`. If that fails in any way, the file is damaged."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(_("Give the path of a file, as in 'saved.npz'."))
    place, name = files.find(path), os.fsdecode(path)[:300]
    if not os.path.isfile(place):
        message = _("There is no file {name!r}. Check its spelling. Paths start from {folder}.")
        raise FileNotFoundError(message.format(name=name, folder=Path.cwd()))
    _check_size(name, place.stat().st_size)
    content = place.read_bytes()
    try:
        return build(*_unpack(content, name, kind))
    except Refusal:
        raise
    except Exception as error:
        message = _("{name!r} is damaged or incomplete. Copy it again, or save it again.")
        raise ValueError(message.format(name=name)) from error


def too_large_to_save() -> ValueError:
    message = _(
        "This is too large to save. Use fewer or smaller layers, or take one network out of a "
        "stack, as in stacked[0].save(path)."
    )
    return ValueError(message)


def _unpack(content: bytes, name: str, kind: str) -> tuple[dict[str, Any], Array]:
    message = _("{name!r} is not a file that net.save or lab.save_model wrote. Check its name.")
    foreign = Refusal(message.format(name=name))
    # The second sign counts the members, since zipfile is slow to list a million of them.
    if content[:4] != b"PK\x03\x04"[: len(content)] or content.count(b"PK\x01\x02") > 1000:
        raise foreign
    archive = zipfile.ZipFile(io.BytesIO(content))
    _check_size(name, sum(member.file_size for member in archive.infolist()))
    if "description.npy" not in archive.namelist():
        raise foreign
    if archive.getinfo("description.npy").file_size > MOST_DESCRIBED + 1000:
        raise ValueError("the description is too long")
    description = json.loads(_array(archive, "description.npy").tobytes())
    if "nnlib" not in description:
        raise foreign
    if description["version"] > VERSION:
        message = _("{name!r} was saved by a newer nnlib. Install the newest version to open it.")
        raise Refusal(message.format(name=name))
    if description["nnlib"] != kind:
        message = _("{name!r} is the other kind of saved file. Open it with {opener}.")
        raise Refusal(message.format(name=name, opener=OPENERS[description["nnlib"]]))
    if description["version"] != VERSION:
        raise ValueError("there was never such a version")
    return description, _array(archive, "numbers.npy")


def _array(archive: zipfile.ZipFile, name: str) -> Array:
    """Read a member, having checked that it is as large as it says. zipfile checks its CRC."""
    member = archive.getinfo(name)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("zipfile sets no bound on what other methods unpack")
    with archive.open(member) as file:
        np.lib.format.read_magic(file)
        shape, _order, dtype = np.lib.format.read_array_header_1_0(file)
        if dtype.name not in ("uint8", "float32", "float64"):
            raise ValueError("the array is not of numbers")
        if prod(shape) * dtype.itemsize != member.file_size - file.tell():
            raise ValueError("the array is not as large as it says")
        file.seek(0)
        return np.lib.format.read_array(file, allow_pickle=False)


def _check_size(name: str, size: int) -> None:
    if size > MOST_MEGABYTES * 1e6:
        message = _("{name!r} holds over {most} MB, which is more than nnlib ever saves.")
        raise Refusal(message.format(name=name, most=MOST_MEGABYTES))
