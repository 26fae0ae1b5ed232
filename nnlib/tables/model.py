"""A trained network, with all that it needs to predict from a file that it has never seen."""

from collections.abc import Hashable, Sequence
from copy import copy
from pathlib import Path
from textwrap import fill
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.data.columns import listed
from nnlib.data.preprocessing import Preprocessor
from nnlib.network import Network
from nnlib.runs import archive, saving
from nnlib.runs.stacks import single
from nnlib.tables.new_rows import KINDS, Format, NewRows, format_of, read_new_rows
from nnlib.tables.reading import formats
from nnlib.tables.study.origin import Source

MOST_LEVELS = 50_000  # of all the columns together, since each one takes a row of inputs


class Cutoff(NamedTuple):
    """Of two classes, the one to find, and the probability above which it is predicted."""

    label: int
    value: float

    def chances(self, y: Array) -> Array:
        """Return the probability of the class to find. The last output is that of class 1."""
        second = np.asarray(y[:, -1], float)
        return second if self.label else 1 - second

    def labels(self, y: Array) -> Array:
        return np.where(self.chances(y) > self.value, self.label, 1 - self.label)


class Model:
    """A network, its preprocessor, and the way in which their table was read.

        model = Model(net, prepare, table)
        model.predict("new.csv")
        load_model(model.save("model.npz"))

    table     the table that the training rows came from
    find      of two classes, the one that `cutoff` is for; by default the second
    cutoff    it is predicted where its probability is above this
    history   sentences to keep with the model: where it came from, and how good it is
    """

    def __init__(
        self,
        net: Network,
        prepare: Preprocessor,
        table: pd.DataFrame | Format,
        *,
        find: Hashable | None = None,
        cutoff: float = 0.5,
        history: Sequence[str] = (),
    ) -> None:
        self.net, self.prepare, self.history = single(net), copy(prepare), list(history)
        self.prepare.quiet = True  # its notes are told along with the reader's
        if net.shapes(np.zeros((1, len(prepare.names))))[-1] != (prepare.outputs,):
            raise ValueError(_("This network was not trained with this preprocessor."))
        self.format = formats.checked(
            table if isinstance(table, dict) else format_of(table, prepare)
        )
        self.cutoff = cutoff
        self.find = prepare.classes[1] if find is None and len(prepare.classes) == 2 else find
        self._rule()

    @property
    def target(self) -> Hashable:
        """The name of the column that it predicts."""
        return self.prepare.target and self.prepare.target.name

    @property
    def columns(self) -> list[Hashable]:
        """The names of the columns that new rows need."""
        return list(self.prepare.columns)

    def predict(self, source: Any, **reading: Any) -> pd.DataFrame:
        """Return every row of a file or a DataFrame, with its prediction. Doubts are printed.

        `reading` is for `read_table`. It is seldom needed, since the first file's is remembered.
        """
        given = Source.of(source, **reading)
        rows = read_new_rows(given.data(), self.prepare, self.format, **given.options)
        tell(rows.notes)
        return self.apply(rows)

    def apply(self, rows: NewRows) -> pd.DataFrame:
        """Return rows that have been read, with their predictions."""
        y = self.net(self.prepare.inputs(rows.inputs))
        result = self.prepare.with_predictions(rows.table, y)
        if rule := self._rule():
            names = pd.Index(self.prepare.classes).to_numpy()[rule.labels(y)]
            result.isetitem(rows.table.shape[1], names)
        return result

    def save(self, path: archive.FilePath) -> Path:
        """Write a file for `load_model`, and return its path. Nothing is overwritten."""
        return archive.write(self.to_bytes(), path)

    def to_bytes(self) -> bytes:
        description, numbers = saving.describe(self.net)
        description |= {
            "preprocessing": self.prepare.to_dict(),
            "reading": self.format,
            "cutoff": self._rule(),
            "history": self.history,
        }
        if _levels(description) > MOST_LEVELS:
            raise archive.too_large_to_save()
        return archive.pack("model", description, numbers)

    @property
    def description(self) -> str:
        """What it predicts, and from what."""
        classes, columns = self.prepare.classes, self.format["columns"]
        units = {name: columns[str(name)].get("unit") for name in self.columns}
        needed = [f"{name} ({unit})" if unit else name for name, unit in units.items()]
        kind = (
            _("This model predicts the class in {target!r}: {classes}.")
            if classes
            else _("This model predicts the quantity {target!r}.")
        )
        lines = [kind.format(target=self.target, classes=listed(classes))]
        if self._rule():
            text = _("It answers {name!r} where that has a probability over {cutoff:g}.")
            lines.append(text.format(name=self.find, cutoff=self.cutoff))
        text = _("It needs {count} column(s): {names}.")
        lines.append(text.format(count=len(needed), names=listed(needed, 40)))
        return "\n".join(map(_wrapped, lines))

    def __repr__(self) -> str:
        return "\n".join([self.description, *map(_wrapped, [repr(self.net), *self.history])])

    def _rule(self) -> Cutoff | None:
        classes = self.prepare.classes
        if len(classes) != 2 and self.find is None and self.cutoff == 0.5:
            return None
        if len(classes) != 2:
            raise ValueError(_("A cut-off is for a target with two classes."))
        if self.find not in classes or not 0 <= self.cutoff <= 1:
            message = _("Give a cut-off from 0 to 1, and one of these classes to find: {classes}.")
            raise ValueError(message.format(classes=listed(list(map(repr, classes)))))
        return Cutoff(classes.index(self.find), float(self.cutoff))


def load_model(path: archive.FilePath) -> Model:
    """Open a model that the table lab saved. Nothing in the file is ever run."""
    return archive.read(path, "model", _rebuild)


def tell(notes: list[str]) -> None:
    for note in notes:
        print(_wrapped(note))


def _rebuild(description: dict[str, Any], numbers: Array) -> Model:
    if _levels(description) > MOST_LEVELS:
        raise ValueError("there are too many categories")
    prepare = Preprocessor.from_dict(description["preprocessing"])
    net, history = saving.rebuild(description, numbers), description["history"]
    model = Model(net, prepare, description["reading"], history=[*map(str.strip, history)])
    if description["cutoff"] is not None:
        label, model.cutoff = description["cutoff"]
        model.find = prepare.classes[label]
    if not _is_sound(model.format):
        raise ValueError("the reading is not one that read_table records")
    repr(model)  # which needs all its parts to fit together
    return model


def _is_sound(reading: Format) -> bool:
    kinds, values = {column["kind"] for column in reading["columns"].values()}, []
    for record in (reading["arguments"], *reading["columns"].values()):
        values += [value for key, value in record.items() if key != "missing" and value is not None]
        values += record.get("missing", [])
    known = kinds <= {*KINDS.values(), "text", "empty"} and reading["header"] >= 0
    return known and all(isinstance(value, str) for value in values)


def _levels(description: dict[str, Any]) -> int:
    columns = (entry["column"] or {} for entry in description["preprocessing"]["inputs"])
    return sum(len((column.get("learned") or {}).get("levels", ())) for column in columns)


def _wrapped(text: str) -> str:
    """Fit a line to the page. Somebody else's file may hold codes that steer a terminal."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:2000])
    return fill(shown, 100, subsequent_indent="    ")
