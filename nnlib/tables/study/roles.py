"""A role for each column, with its reason, judged from the training rows alone."""

import re
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.data import columns
from nnlib.tables.study import gaps, leaks
from nnlib.tables.study.task import holds_numbers, known

MOST_MISSING = 0.8
MOST_INSPECTED = 5000  # rows searched for a copy of the target
FAR = 25  # an outlier is this many times further from the median than is usual

NAME_OF_LABEL = re.compile(
    r"(?i:(^|[\W_])(id|no\.|code|zip|zipcode|postcode|phone))$|[a-z]I[dD]$|(번호|코드)$"
)
SCALES = [
    "very low, low, medium, moderate, high, very high",
    "xs, s, small, m, medium, l, large, xl, xxl",
    "very poor, very bad, poor, bad, fair, average, good, very good, excellent, premium, ideal",
    "strongly disagree, disagree, neutral, agree, strongly agree",
    "never, rarely, sometimes, often, usually, always",
    "none, mild, moderate, severe",
    "first, second, third, fourth, fifth",
    "하, 중, 상",
    "소형, 중형, 대형",
    "매우 낮음, 낮음, 매우 나쁨, 나쁨, 보통, 좋음, 매우 좋음, 높음, 매우 높음",
    "매우 불만족, 불만족, 보통, 만족, 매우 만족",
]

Role = str | list[Any]  # a list holds the levels of an ordinal column, lowest first


class Proposal(NamedTuple):
    role: Role
    reason: str


def propose_roles(
    train: pd.DataFrame, once: pd.DataFrame, target: str, task: str, missing: dict[str, list[float]]
) -> tuple[dict[str, Proposal], list[str], list[str]]:
    """Return a role for every column, the columns whose gaps matter, and copies of the target.

    `once` is `train` without its repeats, in which any value would seem to name its class.
    """
    sample = once.iloc[:: -(-len(once) // MOST_INSPECTED)]
    marked = gaps.telling(sample, target, task)
    found = {name: _by_kind(train[name], name in marked) for name in train.columns.drop(target)}
    doubts, copies = {}, []
    for name, proposal in found.items():
        if proposal.role == "left out":
            continue
        if _counts_rows(train[name]):
            doubts[name] = _("It numbers the rows, like an identifier.")
        elif leaks.gives_away(sample[name], sample[target], task):
            doubts[name] = _("It gives the target away. Keep it only if it is known beforehand.")
            copies.append(name)
    others = any(each.role != "left out" for name, each in found.items() if name not in doubts)
    for name, doubt in doubts.items():
        kept = _("Kept for want of any other input. {doubt}").format(doubt=doubt)
        found[name] = Proposal("left out", doubt) if others else Proposal(found[name].role, kept)
    used = [name for name, each in found.items() if each.role != "left out" and name not in copies]
    suspects = leaks.formula(train[used], train[target], task)
    if task == "classes":
        found[target] = Proposal("nominal", _("Classes."))
    else:
        found[target] = _by_shape(columns.floats(train[target]), most_skew=3)
    for name, (role, reason) in found.items():
        said = [reason]
        if name in suspects:
            text = _("The target follows almost exactly from {names}. Is that known beforehand?")
            said = [text.format(names=columns.listed(list(map(repr, suspects)), 4))]
        if name in missing:
            values = columns.listed(list(map(columns.plain, missing[name])))
            said.append(_("{codes} is taken to mean missing.").format(codes=values))
        if name in marked and role != "left out":
            said.append(_("Being missing is an input too."))
        found[name] = Proposal(role, " ".join(said))
    return found, marked, copies


def levels_in_order(cells: pd.Series) -> list[Any] | None:
    """Put words in order, if they all belong to a well-known scale."""
    levels = columns.respelt(cells, columns.spellings(cells)).dropna().unique().tolist()
    for scale in SCALES:
        places = {word: place for place, word in enumerate(scale.split(", "))}
        if all(str(level).lower() in places for level in levels):
            return sorted(levels, key=lambda level: places[str(level).lower()])
    return None


def _by_kind(column: pd.Series, marked: bool) -> Proposal:
    cells = column[known(column)]
    cells = columns.respelt(cells, columns.spellings(cells))
    count, missing = cells.nunique(), 1 - len(cells) / len(column)
    if count == 1 and marked:
        return Proposal("nominal", _("One value, or none."))
    if count < 2:
        same = _("It is the same in every training row that has it.")
        return Proposal("left out", same if count else _("It is empty in the training rows."))
    if missing > MOST_MISSING and not marked:
        reason = _("It is missing in {share:.0%} of the training rows.")
        return Proposal("left out", reason.format(share=missing))
    if cells.dtype.kind == "m":
        return Proposal("left out", _("It holds durations. Turn them into numbers to use them."))
    if cells.dtype.kind == "M":
        return Proposal("date", _("Dates: the time passed, and any yearly or shorter cycle."))
    if not holds_numbers(cells):
        return _by_categories(cells, count)
    if count == 2:
        return Proposal("number", _("Two values, like a yes or no."))
    x = columns.floats(cells)
    if NAME_OF_LABEL.search(str(column.name)) and not (x % 1).any():
        role = _by_categories(cells, count).role
        return Proposal(role, _("By its name, an identifier or a code, and not a quantity."))
    return _by_shape(x, most_skew=1.5)


def _by_categories(cells: pd.Series, count: int) -> Proposal:
    if count > max(len(cells) / 2, 5):
        if cells.head(100).astype(str).str.count(" ").mean() >= 3:
            return Proposal("left out", _("Free text: few rows say the same."))
        return Proposal("left out", _("Most rows have their own value, like an identifier."))
    if count > columns.MOST_CATEGORIES:
        reason = _("{count:,} categories, and the limit is {most}.")
        return Proposal("left out", reason.format(count=count, most=columns.MOST_CATEGORIES))
    if count > max(len(cells) / 5, 10):
        reason = _("{count} categories, with too few rows in each to learn from.")
        return Proposal("left out", reason.format(count=count))
    if columns.usual_role(cells) == "ordinal":
        return Proposal("ordinal", _("Categories that come with an order."))
    if count > 2 and (levels := levels_in_order(cells)):
        return Proposal(levels, _("Words on a well-known scale."))
    return Proposal("nominal", _("{count} categories in no known order.").format(count=count))


def _by_shape(x: Array, most_skew: float) -> Proposal:
    middle, spread = columns.middle_and_spread(x)
    far = np.abs(x - middle).max() > FAR * spread
    with np.errstate(all="ignore"):
        skew = _skew(x)
        if x.min() >= 0 and skew > most_skew and len(np.unique(x)) > 10:
            logarithms = np.log(x) if x.min() > 0 else np.log1p(x)
            if abs(_skew(logarithms)) < min(skew / 2, 1.5):
                return Proposal("skewed", _("A few large values: a logarithm evens them out."))
    if far:
        reason = _("Outliers such as {value} are drawn in towards the median.")
        furthest = x[np.abs(x - middle).argmax()]
        return Proposal("long-tailed", reason.format(value=columns.plain(furthest)))
    reason = _("Numbers from {low} to {high}.")
    return Proposal(
        "number", reason.format(low=columns.plain(x.min()), high=columns.plain(x.max()))
    )


def _skew(x: Array) -> float:
    return float(np.mean(((x - x.mean()) / x.std()) ** 3))


def _counts_rows(cells: pd.Series) -> bool:
    """Whole numbers that are packed closely, yet never repeat, were dealt out and not measured."""
    if not holds_numbers(cells) or len(cells) < 12 or not known(cells).all():
        return False
    x = columns.floats(cells)
    return bool(not (x % 1).any() and np.ptp(x) < 3 * len(x) and cells.is_unique)
