"""Dealing records out into the folds of a cross-validation."""

from itertools import pairwise

import numpy as np

from nnlib._base import checks
from nnlib._base.language import _
from nnlib._base.types import Array


def fold_rows(
    n: int,
    folds: int = 5,
    *,
    classes: Array | None = None,
    groups: Array | None = None,
    times: Array | None = None,
    seed: int = 0,
) -> list[tuple[Array, Array]]:
    """For each fold, return the positions of the rows to train on, and of those to hold out.

    classes   a label from 0 for each row: every fold gets its share of each
    groups    a label from 0 for each row: no group is on both sides
    times     a number for each row: every fold is later than all the rows that it trains on
    """
    folds = checks.count(folds, "folds", 2)
    rng = np.random.default_rng(checks.count(seed, "seed", 0))
    classes = np.zeros(n, np.intp) if classes is None else classes
    if folds > n:
        raise _too_few(folds)
    if times is not None:
        pairs = _forwards(times, folds)
        if groups is not None:
            pairs = [(train[~np.isin(groups[train], groups[held])], held) for train, held in pairs]
    else:
        fold = _deal(classes, folds, rng) if groups is None else _pack(classes, groups, folds, rng)
        pairs = [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(folds)]
    if not all(len(train) and len(held) for train, held in pairs):
        raise _too_few(folds)
    return pairs


def _deal(classes: Array, folds: int, rng: np.random.Generator) -> Array:
    """Shuffle the rows, and deal them out like cards, one class after another."""
    order = np.lexsort((rng.permutation(len(classes)), classes))
    return np.argsort(order) % folds


def _pack(classes: Array, groups: Array, folds: int, rng: np.random.Generator) -> Array:
    """Give each group, largest first, to the fold that has the least of the group's classes."""
    counts = np.zeros((groups.max() + 1, classes.max() + 1))
    np.add.at(counts, (groups, classes), 1)
    shares, sizes = counts / np.maximum(counts.sum(axis=0), 1), counts.sum(axis=1)
    held, rows = np.zeros((folds, shares.shape[1])), np.zeros(folds)
    fold = np.empty(len(counts), np.intp)
    for group in np.lexsort((rng.permutation(len(sizes)), -sizes)):
        k = fold[group] = np.lexsort((rows, held @ shares[group]))[0]  # in a tie, the smallest
        held[k] += shares[group]
        rows[k] += sizes[group]
    return fold[groups]


def _forwards(times: Array, folds: int) -> list[tuple[Array, Array]]:
    """Cut time into one block more than there are folds. Rows of one moment stay together."""
    order, n = np.argsort(times, kind="stable"), len(times)
    if n <= folds:
        raise _too_few(folds)
    starts = n - n // (folds + 1) * np.arange(folds, 0, -1)
    cuts = [*np.searchsorted(times[order], times[order][starts]), n]
    return [(order[:start], order[start:end]) for start, end in pairwise(cuts)]


def _too_few(folds: int) -> ValueError:
    return ValueError(
        _(
            "There are too few rows, groups or times for {folds} folds: one would have nothing to "
            "train on or to score. Ask for fewer folds, or give more rows."
        ).format(folds=folds)
    )
