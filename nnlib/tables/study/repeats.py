"""Rows that were entered more than once. Split apart, they would test a model on what it saw."""

import numpy as np
import pandas as pd

from nnlib._base.types import Array
from nnlib.data import columns
from nnlib.tables.study.task import FEWEST_ROWS

FEW = 0.01  # a share of repeats too small to move a score
MOST_KEYS = 8  # sets of columns by which to look for like rows
MOST_PAIRS = 2000  # to compare, for each of them


def find(rows: pd.DataFrame, target: str, task: str) -> tuple[Array | None, list[str]]:
    """Return a number that copies of a row share, if there are any, and the columns ignored."""
    names = [name for name in rows.columns.drop(target) if _names_the_row(rows[name])]
    differing = _differing(rows.drop(columns=names), target)
    for ignored in [names + differing, names] if differing else [names]:
        if (groups := _groups(rows, target, task, ignored)) is not None:
            return groups, ignored
    return None, []


def _groups(rows: pd.DataFrame, target: str, task: str, ignored: list[str]) -> Array | None:
    """In a table of few and coarse columns, rows are alike by chance, and those are no copies."""
    kept = rows.drop(columns=ignored)
    groups = fingerprints(kept)
    n, distinct = len(rows), len(pd.unique(groups))
    if not max(FEWEST_ROWS, n / 25) <= distinct <= (1 - FEW) * n or kept.shape[1] < 2:
        return None
    rng = np.random.default_rng(0)
    dealt = pd.DataFrame({name: cells.array[rng.permutation(n)] for name, cells in kept.items()})
    if n - len(pd.unique(fingerprints(dealt))) > (n - distinct) / 2:
        return None
    if task == "classes":  # like rows that often differ in their class are different cases
        disputed = distinct - len(pd.unique(fingerprints(kept.drop(columns=target))))
        if disputed > np.count_nonzero(pd.Series(groups).value_counts() > 1) / 5:
            return None
    return groups


def _differing(rows: pd.DataFrame, target: str) -> list[str]:
    """Name the columns, such as a visit's number, that differ between copies of one record."""
    cells = {str(name): pd.factorize(each)[0] + 1 for name, each in rows.items()}
    agree = _twins(cells, target)
    kept = [name for name in cells if len(agree) and agree[name].mean() > 0.95]
    if not 3 <= len(kept) < len(cells):
        return []
    rng, n = np.random.default_rng(0), len(rows)
    marks = {name: rng.integers(2**63, size=n + 1)[cells[name]] for name in kept}
    whole = np.sum(list(marks.values()), axis=0)  # a fingerprint from which a column can be taken
    distinct, repeated = _count(whole), (pd.Series(whole).value_counts() > 1).sum()
    if _count(fingerprints(rows)) - distinct < FEW * n:
        return []
    # Copies agree on more than it takes to find them: no one column tells many of them apart.
    # Like products do not, nor do different people who share the figures of their town.
    parted = {name: distinct - _count(whole - marks[name]) for name in kept}
    by_chance = _count(whole - marks[target] + rng.permutation(marks[target])) - distinct
    if max(parted.values()) > repeated / 5 or by_chance <= 2 * parted[target]:
        return []
    # A column that follows from others, such as their sum, is no further evidence.
    for name in sorted(kept, key=lambda name: -cells[name].max()):
        if distinct - _count(whole - marks[name]) <= repeated / 50:
            whole = whole - marks.pop(name)
    dealt = np.sum([rng.permutation(each) for each in marks.values()], axis=0)
    if n - _count(dealt) > (n - distinct) / 2:
        return []
    return [name for name in cells if name not in kept]


def _count(prints: Array) -> int:
    return len(pd.unique(prints))


def _twins(cells: dict[str, Array], target: str) -> pd.DataFrame:
    """For pairs of rows with one target that agree far beyond chance, tell where they agree."""
    n = len(cells[target])
    # How unlikely two rows are to agree in each column, as a logarithm: it adds up.
    rarity = pd.Series({k: -np.log(np.sum((np.bincount(v) / n) ** 2)) for k, v in cells.items()})
    finest, found = rarity.drop(target).sort_values(ascending=False), [np.zeros((2, 0), int)]
    for start in range(min(MOST_KEYS, len(finest))):
        enough = np.searchsorted(finest.iloc[start:].cumsum() + rarity[target], np.log(n)) + 1
        names = [target, *finest.index[start : start + enough]]
        key = fingerprints(pd.DataFrame({name: cells[name] for name in names}))
        order = key.argsort(kind="stable")
        same = np.flatnonzero(key[order][1:] == key[order][:-1])[:MOST_PAIRS]
        found.append(order[np.stack([same, same + 1])])
    a, b = np.unique(np.hstack(found), axis=1)
    agree = pd.DataFrame({name: each[a] == each[b] for name, each in cells.items()})
    surprise = np.where(agree, rarity, 0).sum(axis=1)
    # One chance agreement more or less does not make a twin: it must be near the best pairs too.
    best = np.quantile(surprise, 0.99) if len(surprise) else 0
    return agree[surprise > max(np.log(n / FEW), best / 2)]


def fingerprints(rows: pd.DataFrame) -> Array:
    return pd.util.hash_pandas_object(rows, index=False).to_numpy()


def _names_the_row(cells: pd.Series) -> bool:
    """Words, dates or whole numbers that hardly ever repeat."""
    cells = cells.dropna()
    if cells.dtype.kind == "f" and (columns.floats(cells[:1000]).clip(-1e300, 1e300) % 1).any():
        return False
    return cells.nunique() > 0.95 * len(cells)
