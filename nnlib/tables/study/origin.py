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
            return given.settled(**options)
        if isinstance(given, pd.DataFrame):
            return cls(_("your table"), given)
        if isinstance(given, str) and given in EXAMPLES and not os.path.isfile(given):
            return cls(given)
        if isinstance(given, str | os.PathLike):
            return cls(os.fsdecode(given), Path(given), options)
        if isinstance(given, Mapping) and {"name", "content"} <= set(given):
            name = PureWindowsPath(given["name"]).name  # the last part, after / or \
            return cls(name or "table.csv", bytes(given["content"]), options)
        raise TypeError(_("Give the path of a CSV or xlsx file, as in 'prices.csv', or a table."))

    def settled(self, **options: Any) -> "Source":
        return replace(self, options=self.options | options)

    def read(self, **more: Any) -> pd.DataFrame:
        if self.content is None:
            return getattr(bundled, self.name)()
        if isinstance(self.content, pd.DataFrame):
            return self.content.rename(columns=str)
        where = self.name if isinstance(self.content, Path) else self.content
        return read_table(where, **more | self.options)

    def code(self) -> str:
        """Return the code that reads the table. For an upload, it names the copy from `keep`."""
        if self.content is None:
            return f"table = nn.data.{self.name}()"
        if isinstance(self.content, pd.DataFrame):
            return f"table = table.rename(columns=str)  # {_('the table that you gave the lab')}"
        name, note = self.name, ""
        if isinstance(self.content, bytes):
            name = files.place_for(self.content, Path(self.name)).name
            note = f"# {_('Saving this code also saves your upload, under this name.')}\n"
        options = "".join(f", {key}={value!r}" for key, value in self.options.items())
        return f"{note}table = nn.data.read_table({name!r}{options})"

    def keep(self) -> Path | None:
        """Make sure that an upload has a copy in the present folder, and return its path."""
        if not isinstance(self.content, bytes):
            return None
        return files.save_once(self.content, Path(self.name))
