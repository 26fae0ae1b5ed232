"""Dealing records out into training, validation and test rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nnlib._base import checks, frames
from nnlib._base.language import _
from nnlib._base.types import Array


def split(
    x: Any,
    d: Any = None,
    *,
    shares: Sequence[float] = (0.6, 0.2, 0.2),
    stratify: Any = None,
    groups: Any = None,
    shuffle: bool = True,
    seed: int = 0,
) -> list[Any]:
    """Split a table, or inputs and targets together, into one part for each of the `shares`.

        train, validation, test = split(table, stratify="species")
        (x, d), (xv, dv) = split(x, d, shares=(0.8, 0.2), stratify=d)

    `stratify` holds each record's class, or names the column that does. Every part then has the
    classes in the same proportions, and the first part has some of each.
    `groups` holds a value for each record, or names a column. Records that share one stay
    together, and the shares are then those of the groups.
    `shuffle=False` keeps the order, so that rows in time order train on the earliest.
    """
    n = _length(x, "x")
    if d is not None:
        d = frames.targets_of(x, d)
        _length(d, "d", n)
    rng = np.random.default_rng(checks.count(seed, "seed", 0))
    group = np.arange(n) if groups is None else _classes(x, frames.targets_of(x, groups), "groups")
    firsts = np.sort(np.unique(group, return_index=True)[1])  # each stands for its group
    order = firsts[rng.permutation(len(firsts))] if shuffle else firsts
    places, stratify = np.arange(len(order)), frames.targets_of(x, stratify)
    if stratify is not None:
        if not shuffle:
            raise ValueError(_("Rows kept in order cannot be stratified. Leave out stratify."))
        classes = _classes(x, stratify, "stratify")[order]
        places = np.argsort(_share_of_class_before(classes), kind="stable")
    parts = [order[part] for part in np.split(places, _cuts(shares, len(order)))]
    if groups is not None:
        parts = [np.flatnonzero(np.isin(group, group[rows])) for rows in parts]
    if shuffle and (stratify is not None or groups is not None):  # or a part would have a pattern
        parts = [rng.permutation(rows) for rows in parts]
    return [_take(x, rows) if d is None else (_take(x, rows), _take(d, rows)) for rows in parts]


def _length(values: Any, name: str, expected: int | None = None) -> int:
    if isinstance(values, str | dict) or np.ndim(values) == 0:
        raise ValueError(
            _(
                "{name} must be a table or an array with a row per record. "
                "Give settings by name, as in split(table, stratify='species', shares=(0.8, 0.2))."
            ).format(name=name)
        )
    if expected not in (None, len(values)):
        raise ValueError(
            _(
                "x has {expected} record(s), but {name} has {found}. Give one for each record."
            ).format(name=name, expected=expected, found=len(values))
        )
    return len(values)


def _cuts(shares: Sequence[float], n: int) -> Array:
    """The positions at which n rows are cut into parts."""
    sizes = checks.numbers(shares, "shares")
    if sizes.ndim != 1 or len(sizes) < 2 or sizes.min() <= 0 or not np.isclose(sizes.sum(), 1):
        raise ValueError(
            _(
                "shares must be two or more positive numbers that add up to 1, not {shares!r}. "
                "Try (0.6, 0.2, 0.2)."
            ).format(shares=shares)
        )
    ends = np.round(n * np.cumsum(sizes)).astype(int)
    if np.diff(ends, prepend=0).min() < 1:
        raise ValueError(
            _(
                "{n} record(s) are too few for the shares {shares}: a part would be empty. "
                "Give more records, or ask for fewer parts."
            ).format(n=n, shares=shares)
        )
    return ends[:-1]


def _classes(x: Any, given: Any, name: str) -> Array:
    """Number each record's class or group, which may be a word, a number or a one-hot row."""
    if np.ndim(given) == 0 and hasattr(x, "columns"):
        if given not in x.columns:
            raise ValueError(checks.unknown_name(given, map(str, x.columns), _("a column")))
        given = x[given]
    if np.ndim(given) == 0 and name == "stratify":
        raise ValueError(_("stratify must hold the class of each record. Try stratify=d."))
    _length(given, name, len(x))
    classes = np.asarray(given)
    if classes.dtype == object:  # words mixed with missing values cannot be sorted
        classes = classes.astype(str)
    return np.unique(classes, axis=0 if classes.ndim > 1 else None, return_inverse=True)[1].ravel()


def _share_of_class_before(classes: Array) -> Array:
    """For each record, the share of its class that comes before it."""
    sizes = np.bincount(classes)
    rank = np.argsort(np.argsort(classes, kind="stable"))
    return (rank - (np.cumsum(sizes) - sizes)[classes]) / sizes[classes]


def _take(values: Any, rows: Array) -> Any:
    return values.take(rows) if hasattr(values, "iloc") else np.asarray(values)[rows]
