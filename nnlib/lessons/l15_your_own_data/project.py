"""All that the student has chosen so far. It has no widgets, so it can work in another thread."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from nnlib._base import files
from nnlib._base.language import _
from nnlib.data import AmbiguousTable, columns
from nnlib.network import Network
from nnlib.tables.study import plan as plans
from nnlib.tables.study.origin import EXAMPLES, Source
from nnlib.tables.study.plan import Plan
from nnlib.tables.study.roles import Role, levels_in_order
from nnlib.tables.study.saving import save_csv
from nnlib.tables.study.study import Study
from nnlib.tables.study.task import holds_numbers, usual_target


@dataclass
class Question:
    """A file that can be read in several ways, and is waiting to be told which."""

    source: Source
    doubt: AmbiguousTable
    new_rows: bool  # whether it is the second file


class Project:
    """A file that fails to load leaves the last one in place. A bad target leaves no `study`."""

    def __init__(self) -> None:
        self.source: Source | None = None
        self.table = pd.DataFrame()
        self.clocks: list[str] = []
        self.target = ""
        self.plan: Plan | None = None
        self.study: Study | None = None
        self.obstacle = _("Choose a file first.")  # why there is no study
        self.looks = 0  # the verdicts given for this table and target
        self._new_name = ""
        self.new_rows: pd.DataFrame | None = None
        self.question: Question | None = None
        self.news, self.problem = "", ""  # from the last action
        self._choices: dict[str, Any] = {}
        self._roles: dict[str, Role] = {}

    def attempt(self, action: Callable[[], object]) -> None:
        """Act, and keep any failure as words to show."""
        self.news, self.problem, self.question = "", "", None
        try:
            action()
        except AmbiguousTable:
            pass  # it has become the question
        except (ValueError, OSError) as error:
            self.problem = str(error)
        except MemoryError:
            self.problem = _("This computer ran out of memory. Try a part of the table.")

    def load(self, given: Any, target: str | None = None, **reading: Any) -> None:
        source = Source.of(given, **reading)
        table = self._read(source, new_rows=False)
        plans.check_table(table)
        self.source, self.table, self.clocks = source, table, plans.clocks(table)
        self.new_rows = None
        self.target, self._choices, self._roles = "", {}, {}
        usual = EXAMPLES[source.name] if source.content is None else None
        self.choose(target=target or usual or usual_target(table))

    def choose(self, target: str | None = None, **choices: Any) -> None:
        """Change the target, or the `task`, `time` or `seed` of `propose`."""
        if target not in (None, self.target):
            self._choices.pop("task", None)
            self.target, self._roles, self.looks = str(target), {}, 0
        if "task" in choices:
            self._roles.pop(self.target, None)
        self._choices |= choices
        self.plan = self.study = None
        try:
            self.plan = plans.propose(self.table, self.target, **self._choices)
            for name, role in self._roles.items():
                self.plan = self.plan.with_role(name, role)
            self.study = Study(self.plan)
        except ValueError as error:
            self.obstacle = str(error)
            raise

    def assign(self, name: str, role: Role) -> None:
        """Change a role. One that cannot work is refused, unless nothing worked before either."""
        if self.plan is None:
            raise ValueError(self.obstacle)
        cells = self.plan.train.get(name)
        if role == "ordinal" and cells is not None and columns.usual_role(cells) == "nominal":
            role = levels_in_order(cells) or columns.Nominal(cells).levels
        plan = self.plan.with_role(name, role)
        try:
            self.study = Study(plan)
        except ValueError as error:
            if self.study:
                raise
            self.obstacle = self.problem = str(error)
        self.plan, self._roles[name] = plan, role

    def load_new_rows(self, given: Any, **reading: Any) -> None:
        """Read a second file. Columns of words stay words, even if these rows hold only digits."""
        study, source = self.ready(), Source.of(given, **reading)
        rows = self._read(source, new_rows=True)
        words = [
            name
            for name in study.prepare.columns
            if name in rows and holds_numbers(rows[name]) and self.table[name].dtype.kind == "O"
            and pd.api.types.infer_dtype(self.table[name]) == "string"
        ]  # fmt: skip
        if words:
            rows = self._read(source, new_rows=True, text=words)
        if absent := [repr(name) for name in study.prepare.columns if name not in rows]:
            message = _("The new file lacks these columns, which the network needs: {names}.")
            raise ValueError(message.format(names=columns.listed(absent)))
        notes = study.prepare.notes(rows)
        self._new_name, self.new_rows, self.news = source.name, rows, " ".join(notes)

    def answer(self, question: Question, value: Any) -> None:
        source = question.source.settled(**{question.doubt.argument: value})
        (self.load_new_rows if question.new_rows else self.load)(source)

    def predictions(self, net: Network) -> pd.DataFrame:
        if self.new_rows is None:
            raise ValueError(_("Open a file of new rows first."))
        return self.ready().predict(net, self.new_rows)

    def save_predictions(self, net: Network, path: str | Path | None = None) -> Path:
        rows = self.predictions(net)
        saved = save_csv(rows, path or f"{Path(self._new_name).stem}_predictions.csv")
        self.news = _("Saved {count:,} predictions as {name}.").format(count=len(rows), name=saved)
        return saved

    def save_code(self, code: str) -> None:
        copy = self.source and self.source.keep()
        names = [files.save_new(code.encode(), "analysis.py"), *([copy] if copy else [])]
        self.news = _("Saved beside the notebook: {names}.").format(names=columns.listed(names))

    def ready(self) -> Study:
        if self.study is None:
            raise ValueError(self.obstacle)
        return self.study

    def _read(self, source: Source, new_rows: bool, **more: Any) -> pd.DataFrame:
        try:
            return source.read(**more)
        except AmbiguousTable as doubt:
            self.question = Question(source, doubt, new_rows)
            raise
