"""Step 2: the target, the split, and each column's role, a few columns at a time."""

import csv
import io
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from markupsafe import Markup

from nnlib._base.language import _
from nnlib.data.columns import role_names
from nnlib.labs import session
from nnlib.lessons.l15_your_own_data import words
from nnlib.lessons.l15_your_own_data.parts import Menu, Text, button, row, show
from nnlib.plots.verdict import short_names
from nnlib.tables.study.roles import Role

if TYPE_CHECKING:
    from nnlib.lessons.l15_your_own_data.table import TableLab

ROWS = 9


class RoleRow:
    """A column's name, its role, and the reason or else its levels to put in order."""

    def __init__(self, lab: "TableLab") -> None:
        self.lab, self.name, self._listed = lab, "", ""
        self._levels: list[Any] = []
        self.title, self.reason = Text("nn-name"), Text("nn-reason")
        self.role = Menu("", self._assign)
        self.order = widgets.Text(continuous_update=False, tooltip=_("Levels, lowest first"))
        loop = session.running_loop()
        self.order.observe(lambda _change: session.run_on(loop, self._reorder), "value")
        self.box = row(self.title, self.role.widget, self.order, self.reason, look="nn-role")

    def show(self, name: str, short: str, role: Role, reason: str, is_target: bool) -> None:
        self.name, self._levels = name, role if isinstance(role, list) else []
        title = _("{name} (target)").format(name=short) if is_target else short
        self.title.say(Markup('<span title="{}">{}</span>').format(name, title))
        roles = list(role_names())
        if is_target:
            roles = ["nominal"] if role == "nominal" else ["number", "skewed", "long-tailed"]
        chosen = "ordinal" if self._levels else role
        self.role.show([(role_names()[each], each) for each in roles], chosen)
        self.reason.say(_("Lowest first.") if self._levels else reason)
        csv.writer(line := io.StringIO(), lineterminator="").writerow(self._levels)
        self.order.value = self._listed = line.getvalue()
        show(self.order, self._levels)
        (self.box.add_class if role == "left out" else self.box.remove_class)("nn-left-out")

    def _assign(self, role: Role) -> None:
        self.lab.work(
            _("Preparing the columns…"), partial(self.lab.project.assign, self.name, role)
        )

    def _reorder(self) -> None:
        if self.order.value != self._listed:
            known = {str(level).strip(): level for level in self._levels}
            typed = next(csv.reader([self.order.value], skipinitialspace=True), [])
            self._assign([known.get(word.strip(), word.strip()) for word in typed])


class ColumnsPage:
    def __init__(self, lab: "TableLab") -> None:
        self.lab, self.project = lab, lab.project
        self._names: list[str] = []
        self._first, self._listed_for = 0, (0, "")
        self.target = Menu(_("column to predict"), partial(self._choose, "target"))
        self.task = Menu(_("treat it as"), partial(self._choose, "task"))
        self.time = Menu(_("split the rows"), partial(self._choose, "time"))
        self.codes = Menu(_("codes such as −999"), partial(self._choose, "codes"))
        self.menus = lab.view.grid(
            [m.widget for m in (self.target, self.task, self.time, self.codes)], 4
        )
        self.summary, self.place = Text("nn-line"), Text("nn-grow")
        self.rows = [RoleRow(lab) for _n in range(ROWS)]
        self.back = button(_("Previous columns"), partial(self._turn, -ROWS))
        self.on = button(_("Next columns"), partial(self._turn, ROWS))
        self.parts = [
            self.menus,
            self.summary,
            widgets.VBox([each.box for each in self.rows]).add_class("nn-roles"),
            row(self.place, self.back, self.on),
        ]

    def follow(self) -> None:
        project, plan, study = self.project, self.project.plan, self.project.study
        self.target.show(((name, name) for name in project.table.columns), project.target)
        tasks = [(_("a quantity"), "quantity"), (_("classes"), "classes")]
        self.task.show(tasks, plan and plan.task)
        times: list[tuple[str, Any]] = [(_("at random"), False), (_("by time: as they come"), True)]
        chosen = [plan.time] if plan and isinstance(plan.time, str) else []
        for name in dict.fromkeys([*project.clocks, *chosen]):
            times.append((_("by time: {name}").format(name=name), name))
        self.time.show(times, plan and plan.time)
        coded = project.choices.get("codes", True)
        self.codes.show([(_("mean missing"), True), (_("are real values"), False)], coded)
        show(self.codes.widget, offered := not coded or bool(plan and plan.missing))
        self.menus.layout.grid_template_columns = f"repeat({4 if offered else 3}, minmax(0, 1fr))"
        if study:
            self.summary.say(words.lines(words.task(study), words.counts(study), words.rare(study)))
        else:
            self.summary.say(words.warning(project.obstacle))
        self._show_roles()

    def _show_roles(self) -> None:
        plan = self.project.plan
        roles = plan.roles if plan else {}
        if not plan:
            self._names, self._first, self._listed_for = [], 0, (0, "")
        elif self._listed_for != (key := (id(self.project.table), plan.target)) or (
            set(roles) != set(self._names)
        ):  # what needs a look comes first; the order then keeps still
            order = ["left out", "date", "long-tailed", "skewed"]
            self._names = sorted(
                roles, key=lambda n: (n != plan.target, *(roles[n] != each for each in order))
            )
            self._first, self._listed_for = 0, key
        names = self._names[self._first : self._first + ROWS]
        short = short_names(names)
        for i, each in enumerate(self.rows):
            show(each.box, i < len(names))
            if plan and i < len(names):
                each.show(names[i], short[i], *plan.proposals[names[i]], names[i] == plan.target)
        text = _("Columns {first}–{last} of {count}. Left out: {out}.").format(
            first=self._first + 1,
            last=self._first + len(names),
            count=len(roles),
            out=list(roles.values()).count("left out"),
        )
        self.place.say(text if names else "")
        self.back.disabled = self._first == 0
        self.on.disabled = self._first + ROWS >= len(roles)

    def _choose(self, key: str, value: Any) -> None:
        self.lab.work(_("Preparing the columns…"), partial(self.project.choose, **{key: value}))

    def _turn(self, by: int) -> None:
        if 0 <= self._first + by < len(self._names):
            self._first += by
            self._show_roles()
