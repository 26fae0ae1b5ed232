"""The choices of an analysis: the target, the task, the split and the role of each column."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from nnlib._base import checks
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.data import columns
from nnlib.data.splitting import split
from nnlib.tables.study import gaps, order, repeats
from nnlib.tables.study import task as tasks
from nnlib.tables.study.roles import Proposal, Role, propose_roles

MOST_COLUMNS = 2000


@dataclass(frozen=True, repr=False)
class Plan:
    """Made by `propose`. `roles` and `options` are ready for a `Preprocessor`."""

    target: str
    task: str  # "quantity" or "classes"
    reason: str  # for the task
    time: str | bool  # the column that orders the rows, True for their own order, or False
    seed: int
    train: pd.DataFrame
    validation: pd.DataFrame
    test: pd.DataFrame
    dropped: int  # rows without a target
    proposals: dict[str, Proposal]
    missing: dict[str, list[float]]  # the codes for a missing cell; the parts have them blanked
    marked: list[str]  # the columns in which being missing matters
    spellings: dict[str, str]  # the target's rarer spellings, and what each became
    copies: list[str]  # the columns that give the target away
    follows: bool  # whether the target follows its neighbours, as in time
    time_parts: list[str]  # columns that tell the time only together, so that none can split by it
    groups: Array | None  # for each of `rows`, a number that its repeats share
    identifiers: list[str]  # the columns in which repeats may differ
    rows: pd.DataFrame  # all three parts
    parts: list[Array]  # the places of each part in `rows`

    @property
    def options(self) -> dict[str, Any]:
        used = [name for name, role in self.roles.items() if role != "left out"]
        inputs = [name for name in used if name != self.target]
        missing = {name: self.missing[name] for name in inputs if name in self.missing}
        marked = [name for name in inputs if name in self.marked]
        return {key: each for key, each in [("missing", missing), ("marked", marked)] if each}

    @property
    def roles(self) -> dict[str, Role]:
        return {name: proposal.role for name, proposal in self.proposals.items()}

    def with_role(self, name: str, role: Role) -> "Plan":
        """Return the plan with one role changed."""
        checks.named(name, self.proposals, _("a column of this table"))
        if name == self.target and (role == "nominal") != (self.task == "classes"):
            raise ValueError(_("To switch between a quantity and classes, change the task."))
        return replace(self, proposals=self.proposals | {name: Proposal(role, _("Your choice."))})

    def summary(self) -> pd.DataFrame:
        """Return each column's role, and the reason for it."""
        names = columns.role_names()
        rows = [
            (names[role if isinstance(role, str) else "ordinal"], reason)
            for role, reason in self.proposals.values()
        ]
        return pd.DataFrame(rows, index=list(self.proposals), columns=[_("role"), _("reason")])

    def __repr__(self) -> str:
        return self.summary().to_string()

    def _repr_html_(self) -> str:
        with pd.option_context("display.max_colwidth", None):
            return self.summary().to_html(classes="tex2jax_ignore mathjax_ignore")


def propose(
    table: pd.DataFrame,
    target: str,
    *,
    task: str | None = None,
    time: str | bool | None = None,
    seed: int = 0,
    codes: bool = True,
) -> Plan:
    """Drop the rows without a target, split the rest, and propose roles from the training rows.

    task   "quantity" or "classes"; by default, what the target's values suggest
    time   a column to sort by, or True for the rows' own order: the latest rows are then tested.
           False splits at random. By default, time decides if a date column is in order,
           or if the target follows its neighbours.
    codes  take a far value that repeats, such as −999, for a missing cell
    """
    check_table(table)
    checks.named(target, dict.fromkeys(table.columns), _("a column of this table"))
    # A target of 0 is an answer, however far it lies from the others.
    found = [code for code in gaps.codes(table[target]) if code and codes]
    missing = {target: found} if found else {}
    rows = table[tasks.known(table[target]) & ~table[target].isin(found)]
    if spellings := columns.spellings(rows[target]):
        rows = rows.copy()
        rows[target] = columns.respelt(rows[target], spellings)
    task, reason = tasks.choose(rows[target], task)
    follows = order.find(rows, target, task)
    time_parts = follows if isinstance(follows, list) else []
    if time is None:
        dates = [str(name) for name, kind in rows.dtypes.items() if kind.kind == "M"]
        time = next((name for name in dates if order.is_sorted(rows[name])), "")
        time = time or (False if isinstance(follows, list) else follows)
    if isinstance(time, str):
        checks.named(time, dict.fromkeys(table.columns), _("a column of this table"))
        rows = rows.sort_values(time, kind="stable", na_position="first")
    groups, identifiers = repeats.find(rows, target, task)
    if time is False:
        stratify = rows[target].to_numpy() if task == "classes" else None
        parts = split(np.arange(len(rows)), stratify=stratify, groups=groups, seed=seed)
    else:
        parts = split(np.arange(len(rows)), shuffle=False)
    once = parts[0] if groups is None else parts[0][~pd.Index(groups[parts[0]]).duplicated()]
    for name in rows.columns.drop(target) if codes else []:
        if found := gaps.codes(rows[name].take(once)):
            missing[name] = found
    rows = gaps.blanked(rows, missing)
    train, validation, test = map(rows.take, parts)
    proposals, marked, copies = propose_roles(train, rows.take(once), target, task, missing)
    return Plan(
        target, task, reason, time, seed, train, validation, test, len(table) - len(rows),
        proposals, missing, marked, spellings, copies, bool(follows), time_parts,
        groups, identifiers, rows, parts,
    )  # fmt: skip


def check_table(table: pd.DataFrame) -> None:
    """Refuse a table on which no choice of target could work."""
    if not isinstance(table, pd.DataFrame):
        raise TypeError(_("This needs a table. Read a file with nn.data.read_table first."))
    if table.columns.has_duplicates or not all(isinstance(name, str) for name in table.columns):
        raise ValueError(_("Give every column a name of its own, as text."))
    tasks.check_rows(len(table))
    if not 2 <= table.shape[1] <= MOST_COLUMNS:
        raise ValueError(
            _(
                "The table has {count:,} column(s). It needs one to predict and at least one to "
                "predict it from, and may have {most:,} at most."
            ).format(count=table.shape[1], most=MOST_COLUMNS)
        )


def clocks(table: pd.DataFrame) -> list[str]:
    """The columns that may tell the time: dates, and numbers that are in order, such as years."""
    return [
        str(name)
        for name, cells in table.items()
        if cells.dtype.kind == "M" or (cells.dtype.kind in "iuf" and order.is_sorted(cells))
    ]
