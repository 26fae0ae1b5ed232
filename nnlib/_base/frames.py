"""A pandas table names its columns and labels its rows. Its order alone is not to be trusted."""

from typing import Any, TypeAlias

from nnlib._base.language import _

Names: TypeAlias = "tuple[Any, ...] | None"


def names_of(table: Any) -> Names:
    """Return the names of a table's columns, or of a lone column, if somebody gave it any."""
    if not hasattr(table, "iloc"):
        return None
    if table.ndim == 1:
        return (table.name,) if isinstance(table.name, str) else None
    return None if _is_counted(table.columns) else tuple(table.columns)


def by_name(table: Any, names: Names, what: str) -> Any:
    """Return the columns that a network was trained on, in their order."""
    if names is None or not hasattr(table, "iloc"):
        return table
    if table.ndim == 1 and len(names) > 1:  # one row of a table
        table = table.to_frame().T
    found = names_of(table)
    if found is None or found == names:
        return table
    if unclear := [name for name in names if found.count(name) != 1]:
        raise ValueError(
            _(
                "The network was trained on the columns {names}, but {what} lacks or repeats "
                "{unclear}. Give it those columns, or make a new network. To go by their order "
                "alone, add .to_numpy() to the table."
            ).format(names=_some(names), what=what, unclear=_some(unclear))
        )
    return table[list(names)]


def targets_of(x: Any, d: Any) -> Any:
    """Return d, with the columns of x if x holds outputs, once their rows are known to match.

    Rows are never put in order silently: 0, 1, 2, … may be labels from before a shuffle or from
    after it, and `net(x)` has no labels by which a score could do the same.
    """
    if not (hasattr(x, "iloc") and hasattr(d, "iloc")):
        return d
    if x.ndim == d.ndim == 2 and x.columns.is_unique and set(x.columns) == set(d.columns):
        d = d[x.columns]
    if x.index.equals(d.index):
        return d
    from_array = any(_is_counted(each.index) and not names_of(each) for each in (x, d))
    if from_array and x.index.isin(d.index).mean() <= 0.5:  # only the order can be meant
        return d
    raise ValueError(
        _(
            "The rows of the two tables have different labels, or a different order. If their "
            "index says which belong together, give the targets as d.loc[x.index]. If they are "
            "already in the same order, give d.to_numpy()."
        )
    )


def _is_counted(labels: Any) -> bool:
    """Tell whether labels are 0, 1, 2, …, which pandas gives to what has none."""
    from pandas import RangeIndex

    return labels.equals(RangeIndex(len(labels)))


def _some(names: Any) -> str:
    return ", ".join(map(repr, names[:6])) + (", …" if len(names) > 6 else "")
