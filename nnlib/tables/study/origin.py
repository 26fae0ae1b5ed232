"""Where a table came from, so that it can be read again, here or in a script."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath
from typing import Any

import pandas as pd

from nnlib._base import files
from nnlib._base.language import _
from nnlib.data import bundled
from nnlib.tables.reading.file_bytes import contents
from nnlib.tables.reading.table import read_table

EXAMPLES = {"cars": "price", "loans": "accepted", "penguins": "species", "diamonds": "price"}


@dataclass(frozen=True)
class Source:
    """A path, the bytes of an upload, a DataFrame, or with no `content` a bundled example."""

    name: str
    content: Path | bytes | pd.DataFrame | None = None
    options: dict[str, Any] = field(default_factory=dict)  # for `read_table`

    @classmethod
    def of(cls, given: Any, **options: Any) -> "Source":
        if isinstance(given, Source):
            return replace(given, options=given.options | options)
        if isinstance(given, pd.DataFrame):
            return cls(_("your table"), given, options)
        if isinstance(given, str) and given in EXAMPLES and not os.path.isfile(given):
            return cls(given)
        if isinstance(given, str | os.PathLike):
            return cls(os.fsdecode(given), Path(given), options)
        if isinstance(given, tuple) and len(given) == 1:  # the value of a FileUpload
            return cls.of(given[0], **options)
        if isinstance(given, bytes | bytearray | memoryview) or hasattr(given, "read"):
            return cls("table.csv", contents(given), options)
        if isinstance(given, Mapping) and {"name", "content"} <= set(given):
            name = PureWindowsPath(given["name"]).name  # the last part, after / or \
            return cls(name or "table.csv", bytes(given["content"]), options)
        raise TypeError(_("Give the path of a CSV or xlsx file, as in 'prices.csv', or a table."))

    @property
    def is_file(self) -> bool:
        return isinstance(self.content, Path | bytes)

    @property
    def stem(self) -> str:
        """The first part of the names of the files that are made from it."""
        return "table" if isinstance(self.content, pd.DataFrame) else Path(self.name).stem

    def data(self) -> str | bytes | pd.DataFrame:
        """Return a table, or what `read_table` makes one from."""
        if self.content is None:
            return getattr(bundled, self.name)()
        return self.name if isinstance(self.content, Path) else self.content

    def read(self) -> pd.DataFrame:
        data = self.data()
        if isinstance(data, pd.DataFrame):
            return data.rename(columns=str)
        return read_table(data, **self.options)

    def code(self) -> str:
        """Return the code that reads the table."""
        if self.content is None:
            return f"table = nn.data.{self.name}()"
        if isinstance(self.content, pd.DataFrame):
            return f"table = table.rename(columns=str)  # {_('the table that you gave the lab')}"
        note = f"# {_('Saving this code also saves your upload, under this name.')}\n"
        reading = f"table = nn.data.read_table({self.arguments()})"
        return note + reading if isinstance(self.content, bytes) else reading

    def arguments(self) -> str:
        """Return a file's name and options, as code. An upload is named as `keep` saves it."""
        name = self.name
        if isinstance(self.content, bytes):
            name = files.place_for(self.content, Path(self.name)).name
        return repr(name) + "".join(f", {key}={value!r}" for key, value in self.options.items())

    def keep(self) -> Path | None:
        """Make sure that an upload has a copy in the present folder, and return its path."""
        if not isinstance(self.content, bytes):
            return None
        return files.save_once(self.content, Path(self.name))
