"""All that the student has chosen so far. It has no widgets, so it can work in another thread."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from nnlib._base import checks
from nnlib._base.language import _
from nnlib.data import AmbiguousTable, columns
from nnlib.tables.new_rows import NewRows, format_of, read_new_rows
from nnlib.tables.study import plan as plans
from nnlib.tables.study.origin import EXAMPLES, Source
from nnlib.tables.study.plan import Plan
from nnlib.tables.study.roles import Role, levels_in_order
from nnlib.tables.study.study import Study
from nnlib.tables.study.task import usual_target

RARE = 0.4  # a class with a smaller share of the rows is taken for the one to find


@dataclass
class Attempt:
    """The file that was opened last, whether or not that worked, so that it can be read again."""

    source: Source
    load: Callable[[Source], object]
    doubt: AmbiguousTable | None = None

    def again(self, options: dict[str, Any]) -> None:
        self.load(Source(self.source.name, self.source.content, options))


class Project:
    """An action that fails leaves all as it was, unless there was nothing to lose."""

    def __init__(self) -> None:
        self.source: Source | None = None
        self.table = pd.DataFrame()
        self.clocks: list[str] = []
        self.target = ""
        self.question: Hashable = None  # the target's name and cells, however they were opened
        self.plan: Plan | None = None
        self.study: Study | None = None
        self.obstacle = _("Choose a file first.")  # why there is no study
        self.new_source: Source | None = None
        self.attempts: dict[str, Attempt] = {}  # at the "table", and at the "new rows"
        self.news, self.problem = "", ""  # from the last action
        self.choices: dict[str, Any] = {}  # for `propose`
        self._roles: dict[str, dict[str, Role]] = {}  # these three are kept for each target
        self._tasks: dict[str, str | None] = {}
        self._sought: dict[str, Hashable] = {}
        self._looks: Counter[Hashable] = Counter()
        self._read: tuple[Study, NewRows] | None = None

    def attempt(self, action: Callable[[], object]) -> None:
        """Act, and keep any failure as words to show."""
        self.news = self.problem = ""
        try:
            action()
        except AmbiguousTable:
            pass  # it is shown as a question
        except (ValueError, OSError) as error:
            self.problem = str(error)
        except MemoryError:
            self.problem = _("This computer ran out of memory. Try a part of the table.")

    def load(self, given: Any, target: str | None = None, **reading: Any) -> None:
        self._load(Source.of(given, **reading), target)

    def choose(self, target: str | None = None, **choices: Any) -> None:
        """Change the target, or the `task`, `time`, `seed` or `codes` of `propose`."""
        if self.source is None:
            raise ValueError(self.obstacle)
        target = self.target if target is None else str(target)
        roles = dict(self._roles.get(target, {}))
        if "task" in choices:
            roles.pop(target, None)
        task = choices.pop("task", self._tasks.get(target))
        choices = self.choices | choices
        plan = study = None
        try:
            plan = plans.propose(self.table, target, task=task, **choices)
            for name, role in roles.items():
                plan = plan.with_role(name, role)
            study = Study(plan)
        except ValueError as error:
            # A new target that needs other roles is taken up, so that they can be given.
            if self.plan and (plan is None or (self.study and target == self.target)):
                raise
            self.obstacle = str(error)
            if plan is None:
                raise
        self.target, self.plan, self.study, self.choices = target, plan, study, choices
        self._roles[target], self._tasks[target] = roles, task
        self.question = target, pd.util.hash_pandas_object(self.table[target]).sum()
        self.ready()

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
        self.plan, self._roles[self.target][name] = plan, role

    @property
    def two_classes(self) -> list[Hashable]:
        """The target's classes, if it has just two."""
        classes = self.study.prepare.classes if self.study else []
        return classes if len(classes) == 2 else []

    @property
    def sought(self) -> Hashable:
        """Of two classes, the one to find: as chosen, or else a rare one, or else the second."""
        first, second = classes = self.two_classes
        if self._sought.get(self.target) not in classes:
            self._sought[self.target] = first if np.mean(self.ready().d == 0) < RARE else second
        return self._sought[self.target]

    def find(self, name: Hashable) -> None:
        if not self.two_classes:
            raise ValueError(_("A cut-off is for a target with two classes."))
        names = {str(each): each for each in self.two_classes}
        self._sought[self.target] = checks.named(str(name), names, _("a class of the target"))

    @property
    def looks(self) -> int:
        """How often the test rows have been opened for this target."""
        return self._looks[self.question]

    def count_look(self) -> None:
        self._looks[self.question] += 1

    def load_new_rows(self, given: Any, **reading: Any) -> None:
        """Read a second file. If it is refused, the one before is not left to pass for it."""
        self.new_source = self._read = None
        source = Source.of(given, **reading)
        attempt = self.attempts["new rows"] = Attempt(source, self.load_new_rows)
        try:
            self._read_new_rows(source)
        except AmbiguousTable as doubt:
            attempt.doubt = doubt
            raise
        self.new_source = source

    def new_rows(self) -> NewRows:
        """Return the second file, read again if the columns have changed since."""
        if self.new_source is None:
            raise ValueError(_("Open a file of new rows first."))
        if self._read and self._read[0] is self.study:
            return self._read[1]
        return self._read_new_rows(self.new_source)

    def ready(self) -> Study:
        if self.study is None:
            raise ValueError(self.obstacle)
        return self.study

    def _load(self, source: Source, target: str | None, again: bool = False) -> None:
        """Open a table. One that is read `again` keeps the choices that still fit it."""
        attempt = Attempt(source, partial(self._load, target=target, again=True))
        self.attempts["table"] = attempt
        try:
            plans.check_table(table := source.read())
            again = again and bool(self.source and self.source.content is source.content)
            if target and self.source and not again:
                checks.named(str(target), dict.fromkeys(table.columns), _("a column of this table"))
        except (ValueError, OSError) as error:
            attempt.doubt = error if isinstance(error, AmbiguousTable) else None
            self.obstacle = self.obstacle if self.source else str(error)
            raise
        self.source, self.table, self.clocks = source, table, plans.clocks(table)
        self.plan = self.study = None
        if again and self.target in table:
            try:
                return self.choose()
            except ValueError:  # the columns are not what they were
                target, self.plan = self.target, None
        self.new_source = self._read = None
        self.attempts.pop("new rows", None)
        self.choices, self._roles, self._tasks, self._sought = {}, {}, {}, {}
        usual = EXAMPLES[source.name] if source.content is None else None
        self.target = str(target or usual or usual_target(table))
        self.choose()

    def _read_new_rows(self, source: Source) -> NewRows:
        study = self.ready()
        first = format_of(self.table, study.prepare)
        self._read = study, read_new_rows(source.data(), study.prepare, first, **source.options)
        return self._read[1]
