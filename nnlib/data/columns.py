"""How one column of a table becomes inputs. Each kind learns from the training rows when made."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from nnlib._base import checks
from nnlib._base.language import _
from nnlib._base.types import Array

MOST_CATEGORIES = 200
CYCLES = {"year": 365.2425, "week": 7.0, "day": 1.0}  # in days

# Each gives the (centre, width) in (x − centre) / width.
SCALES: dict[str, Callable[[Array], tuple[float, float]]] = {
    "standard": lambda x: (x.mean(), x.std()),
    "0-1": lambda x: (x.min(), x.max() - x.min()),
    "none": lambda x: (0.0, 1.0),
}


class Column:
    """What the kinds of column have in common."""

    role: str
    names: list[str]  # of the inputs that it becomes; none, if it has nothing to teach

    def __init__(self, cells: pd.Series) -> None:
        self.name = cells.name
        self.names = [str(cells.name)]

    def encode(self, cells: pd.Series, notes: list[str]) -> Array:
        """Return a column for each of `names`. Add to `notes` a sentence on any cell patched."""
        raise NotImplementedError

    def describe(self) -> str:
        """Say what `encode` does, with the numbers that were learned."""
        raise NotImplementedError

    def _note(
        self, notes: list[str], sentence: str, cells: pd.Series, odd: Array, **fields: str
    ) -> None:
        if odd.any():
            first = cells.iloc[[int(odd.argmax())]].tolist()[0]
            notes.append(sentence.format(name=self.name, count=odd.sum(), first=first, **fields))


class Number(Column):
    """A quantity: filled in with its median, put under a logarithm if `skewed`, then scaled."""

    def __init__(self, cells: pd.Series, scale: str, skewed: bool = False) -> None:
        super().__init__(cells)
        self.role, self.skewed = "skewed" if skewed else "number", skewed
        x = floats(cells)
        x = x[np.isfinite(x)]
        self.low, self.high = (float(x.min()), float(x.max())) if x.size else (0.0, 0.0)
        self.centre, self.width = 0.0, 1.0
        with np.errstate(all="ignore"):  # overflow is reported below
            if self.high - self.low <= 1e-14 * abs(self.high):  # constant, but for rounding
                self.names = []
                return
            self.median = np.median(x)
            self.shift = 1 - self.low if self.low <= 0 else 0.0
            if skewed or not is_flag(x):  # standardising a rare 1 would make a giant of it
                self.centre, self.width = SCALES[scale](self._bend(x))
        if not (np.isfinite(self.centre) and 0 < self.width < np.inf):
            raise self._out_of_reach()

    def encode(self, cells: pd.Series, notes: list[str]) -> Array:
        x = floats(cells)
        missing = ~np.isfinite(x)
        sentence = _("{name}: {count} missing or infinite cell(s) took the median, {fill}.")
        self._note(notes, sentence, cells, missing, fill=plain(self.median))
        astray = self._is_astray(x[~missing])
        x = np.where(missing, self.median, x)
        if self.skewed:
            undefined = x <= -self.shift
            sentence = _(
                "{name}: {count} cell(s), such as {first}, are too low to have a logarithm, "
                "and took the lowest training value, {fill}."
            )
            self._note(notes, sentence, cells, undefined, fill=plain(self.low))
            x = np.where(undefined, self.low, x)
        with np.errstate(all="ignore"):
            x, (low, high) = self._bend(x), self._bend(np.array([self.low, self.high]))
            far = (x < low - (high - low)) | (x > high + (high - low))
            scaled = (x - self.centre) / self.width
        sentence = _(
            "{name}: {count} cell(s), such as {first}, lie far outside the training range, "
            "{low} to {high}. Do not trust those predictions."
        )
        if astray and (np.count_nonzero(~missing) > 2 or not far[~missing].all()):
            far = ~missing
            sentence = _(
                "{name}: every cell, such as {first}, lies outside the training range, "
                "{low} to {high}. Check its unit, and do not trust these predictions."
            )
        self._note(notes, sentence, cells, far, low=plain(self.low), high=plain(self.high))
        if not np.abs(scaled).max() <= np.finfo(np.float32).max:
            raise self._out_of_reach()
        return scaled[:, None]

    def decode(self, scaled: Array) -> Array:
        """Undo the scaling and the logarithm."""
        with np.errstate(over="ignore"):
            x = self._unbend(scaled * self.width + self.centre)
        if not np.isfinite(x).all():
            raise ValueError(
                _(
                    "These outputs are too large to turn back into {name!r}. "
                    "Check that training did not diverge, and that the inputs were prepared."
                ).format(name=self.name)
            )
        return x

    def describe(self) -> str:
        formula = self._formula()
        if (self.centre, self.width) == (0, 1):
            return formula if self.skewed else _("unchanged")
        centred = f"({_plus(-self.centre, formula)})" if self.centre else formula
        return f"{centred} / {plain(self.width)}"

    def _bend(self, x: Array) -> Array:
        if not self.skewed:
            return x
        return np.log1p(x - self.low) if self.shift else np.log(x)

    def _unbend(self, x: Array) -> Array:
        return np.exp(x) - self.shift if self.skewed else x

    def _is_astray(self, x: Array) -> bool:
        """Whether all the values lie outside the range. One or two may just pass an end by luck."""
        margin = 0 if len(x) > 2 else (self.high - self.low) / 10
        tiny = (x > 0) & (x < self.low / 10)
        return bool(np.all((x < self.low - margin) | (x > self.high + margin) | tiny))

    def _formula(self) -> str:
        return f"log({_plus(self.shift)})" if self.skewed else "x"

    def _out_of_reach(self) -> ValueError:
        message = _("The numbers in {name!r} are too large or too small to scale. Check its unit.")
        return ValueError(message.format(name=self.name))


class LongTailed(Number):
    """A quantity with outliers. asinh is straight near the median, and a logarithm far from it."""

    def __init__(self, cells: pd.Series, scale: str) -> None:
        x = floats(cells)
        self.middle, self.spread = middle_and_spread(x[np.isfinite(x)])
        super().__init__(cells, scale)
        self.role = "long-tailed"

    def _bend(self, x: Array) -> Array:
        return np.arcsinh((x - self.middle) / self.spread)

    def _unbend(self, x: Array) -> Array:
        return np.sinh(x) * self.spread + self.middle

    def _formula(self) -> str:
        return f"asinh(({_plus(-self.middle)}) / {plain(self.spread)})"


class Date(Column):
    """A moment: how late it is, and a sine and cosine for each cycle that the rows go round."""

    role = "date"

    def __init__(self, cells: pd.Series, scale: str) -> None:
        super().__init__(cells)
        days = _days(cells)
        self.trend = Number(days, scale)
        known = np.unique(days.dropna())
        if not self.trend.names:
            self.names = []
            return
        span, step = np.ptp(known), np.median(np.diff(known))
        self.go_round([name for name, n in CYCLES.items() if span >= 0.99 * n and step < n / 2])

    def go_round(self, cycles: list[str]) -> None:
        self.cycles = {name: CYCLES[name] for name in cycles}
        self.names += [f"{self.name}:{f}({name})" for name in self.cycles for f in ("sin", "cos")]

    def encode(self, cells: pd.Series, notes: list[str]) -> Array:
        days = _days(cells)
        x = days.to_numpy()
        sentence = _("{name}: {count} missing cell(s) took the middle date of the training rows.")
        self._note(notes, sentence, cells, np.isnan(x))
        low, high = self.trend.low, self.trend.high
        sentence = _(
            "{name}: {count} cell(s), such as {first}, lie far outside the training dates. "
            "Do not trust those predictions."
        )
        self._note(notes, sentence, cells, (x < 2 * low - high) | (x > 2 * high - low))
        waves = [f(2 * np.pi * x / n) for n in self.cycles.values() for f in (np.sin, np.cos)]
        return np.nan_to_num(np.column_stack([self.trend.encode(days, []), *waves]))

    def describe(self) -> str:
        if not self.cycles:
            return _("the time passed")
        words = {"year": _("year"), "week": _("week"), "day": _("day")}
        return _("the time passed, and a sine and cosine of the place in each: {cycles}").format(
            cycles=listed([words[name] for name in self.cycles])
        )


class Categories(Column):
    """A column whose cells come from a short list of `levels`."""

    levels: list[Hashable]
    rows: Array  # the inputs for each level, and last, those for an unknown cell

    def codes(self, cells: pd.Series) -> Array:
        """Return each cell's place among the levels, or −1. Case and spaces need not match."""
        codes, found = pd.factorize(cells)
        exact = {level: place for place, level in enumerate(self.levels)}
        loose = {_folded(level): place for level, place in exact.items()}
        if len(loose) < len(exact):  # the levels themselves differ in nothing else
            loose = {}
        places = [exact.get(each, loose.get(_folded(each), -1)) for each in found.tolist()]
        return np.array([*places, -1])[codes]

    def layout(self) -> tuple[list[str], Array]:
        """Return the names of the inputs, and the inputs for each level."""
        raise NotImplementedError

    def encode(self, cells: pd.Series, notes: list[str]) -> Array:
        codes, missing = self.codes(cells), cells.isna().to_numpy()
        sentence = _("{name}: {count} missing cell(s) took the average of the training rows.")
        self._note(notes, sentence, cells, missing)
        sentence = _(
            "{name}: {count} cell(s), such as {first!r}, hold a category that no training row "
            "has, and took the average of the training rows."
        )
        self._note(notes, sentence, cells, (codes < 0) & ~missing)
        return self.rows[codes]

    def _learn(self, cells: pd.Series) -> None:
        self.names, rows = self.layout()
        codes = self.codes(cells)
        counts = np.bincount(codes[codes >= 0], minlength=len(self.levels))
        if np.count_nonzero(counts) < 2:
            self.names = []
        else:  # a row of zeros would pass an unknown cell off as the first level
            self.rows = np.vstack([rows, counts @ rows / counts.sum()])


class Nominal(Categories):
    """m categories in no order: m − 1 dummies, which are all 0 for the first."""

    role = "nominal"

    def __init__(self, cells: pd.Series) -> None:
        super().__init__(cells)
        self.levels = _sorted_levels(respelt(cells, spellings(cells)))
        self._learn(cells)

    def layout(self) -> tuple[list[str], Array]:
        names = [f"{self.name}={level}" for level in self.levels[1:]]
        return names, np.eye(len(self.levels))[:, 1:]

    def describe(self) -> str:
        return _("a dummy for each of {others}; all 0 for {first}").format(
            others=listed(self.levels[1:]), first=self.levels[0]
        )


class Ordinal(Categories):
    """Categories in order: evenly spaced scores from 0 to 1."""

    role = "ordinal"

    def __init__(self, cells: pd.Series, levels: Sequence[Hashable] | None = None) -> None:
        super().__init__(cells)
        self.levels = _natural_order(cells) if levels is None else list(levels)
        if len(set(self.levels)) < len(self.levels):
            message = _("The levels of {name!r} hold a repeat. List each once, lowest first.")
            raise ValueError(message.format(name=self.name))
        strays = cells[(self.codes(cells) < 0) & cells.notna().to_numpy()]
        if len(strays):
            raise ValueError(
                _(
                    "The column {name!r} holds {strays}, but its levels are {levels}. "
                    "List every level, lowest first, spelt as in the table."
                ).format(
                    name=self.name,
                    strays=listed(list(map(repr, strays.unique().tolist()))),
                    levels=listed(list(map(repr, self.levels))),
                )
            )
        self._learn(cells)

    def layout(self) -> tuple[list[str], Array]:
        return [str(self.name)], np.linspace(0, 1, len(self.levels))[:, None]

    def describe(self) -> str:
        return _("{count} even scores, from {first} = 0 to {last} = 1").format(
            count=len(self.levels), first=self.levels[0], last=self.levels[-1]
        )


def fit(cells: pd.Series, role: Any, scale: str) -> Column | None:
    """Learn how to encode a column in the given role. A list of levels makes it ordinal."""
    if isinstance(role, list | tuple | range | np.ndarray | pd.Index):
        return Ordinal(cells, pd.Index(role, dtype=object).tolist())
    kinds: dict[str, Callable[[], Column | None]] = {
        "number": lambda: Number(cells, scale),
        "skewed": lambda: Number(cells, scale, skewed=True),
        "long-tailed": lambda: LongTailed(cells, scale),
        "date": lambda: Date(cells, scale),
        "nominal": lambda: Nominal(cells),
        "ordinal": lambda: Ordinal(cells),
        "left out": lambda: None,
    }
    return checks.named(role, kinds, _("a role for {name!r}").format(name=cells.name))()


def usual_role(cells: pd.Series) -> str:
    """The role that a column's type suggests."""
    if isinstance(cells.dtype, pd.CategoricalDtype):
        return "ordinal" if cells.dtype.ordered else "nominal"
    kind = cells.infer_objects().dtype.kind
    return "date" if kind == "M" else "number" if kind in "biufm" else "nominal"


def role_names() -> dict[str, str]:
    """Each role, and its name for a reader."""
    return {
        "number": _("number"),
        "skewed": _("skewed"),
        "long-tailed": _("long-tailed"),
        "nominal": _("nominal"),
        "ordinal": _("ordinal"),
        "date": _("date"),
        "left out": _("left out"),
    }


def floats(cells: pd.Series) -> Array:
    """Return the cells as numbers, with NaN for the missing ones."""
    if cells.dtype.kind in "mM":
        raise ValueError(
            _(
                "The column {name!r} holds dates or times. Give dates the role 'date', turn "
                "durations into numbers, or give it the role 'left out'."
            ).format(name=cells.name)
        )
    x = pd.to_numeric(cells, errors="coerce").to_numpy(np.float64, na_value=np.nan)
    words = np.isnan(x) & cells.notna().to_numpy()
    if words.any():
        raise ValueError(
            _(
                "The column {name!r} should hold numbers, but {count} cell(s) do not, such as "
                "{first!r}. Correct them, or give the column the role 'nominal'."
            ).format(name=cells.name, count=words.sum(), first=cells[words].iloc[0])
        )
    return x


def spellings(cells: pd.Series) -> dict[str, str]:
    """Map each word to the commonest one that differs from it only in case or spaces.

    Words that differ in nothing else at all, such as the genotypes AA, Aa and aa, stay apart.
    """
    if cells.dtype.kind != "O":
        return {}
    counts = cells.value_counts(sort=False)
    usual: dict[Hashable, Any] = {}
    found = {}
    for word in counts[counts > 0].sort_values(ascending=False, kind="stable").index:
        found[word] = usual.setdefault(_folded(word), word)
        if len(usual) > MOST_CATEGORIES:  # these are no categories
            return {}
    return {str(a): b for a, b in found.items() if a != b and len(usual) > 1}


def respelt(cells: pd.Series, spellings: dict[str, str]) -> pd.Series:
    return cells.astype(object).replace(spellings) if spellings else cells


def is_flag(x: Array) -> bool:
    """Tell whether the numbers are all 0 or 1."""
    return bool(((x == 0) | (x == 1)).all())


def middle_and_spread(x: Array) -> tuple[float, float]:
    """The median, and the median distance from it of the numbers that differ from it."""
    middle = float(np.median(x)) if x.size else 0.0
    distances = np.abs(x[x != middle] - middle)
    return middle, float(np.median(distances)) if distances.size else 1.0


def plain(value: float) -> str:
    """Write a number briefly: four digits, but whole numbers of everyday size in full."""
    return (f"{value:.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.4g}").replace("-", "−")


def listed(items: Sequence[object], most: int = 8) -> str:
    """Join the first few items with commas."""
    return ", ".join(map(str, items[:most])) + ", …" * (len(items) > most)


def _folded(level: Hashable) -> Hashable:
    return "".join(level.casefold().split()) if isinstance(level, str) else level


def _plus(value: float, formula: str = "x") -> str:
    return f"{formula} {'+' if value > 0 else '−'} {plain(abs(value))}" if value else formula


def _days(cells: pd.Series) -> pd.Series:
    """Count the days since 1970, by the local clock."""
    dates = cells
    if cells.dtype.kind != "M":
        dates = pd.to_datetime(cells.astype("string"), errors="coerce", format="ISO8601")
        if (others := dates.isna() & cells.notna()).any():
            raise ValueError(
                _(
                    "The column {name!r} should hold dates, but {count} cell(s) do not, such as "
                    "{first!r}. Write them like 2024-01-31, or give the column another role."
                ).format(name=cells.name, count=others.sum(), first=cells[others].tolist()[0])
            )
    return (dates.dt.tz_localize(None) - pd.Timestamp(0, unit="s")) / pd.Timedelta(days=1)


def _sorted_levels(cells: pd.Series) -> list[Hashable]:
    levels = cells.dropna().unique().tolist()
    if len(levels) > MOST_CATEGORIES:
        raise ValueError(
            _(
                "The column {name!r} has {count:,} different values, and the most for categories "
                "is {most}. Give it the role 'left out', or 'number' if it is a quantity, "
                "or merge its rare categories."
            ).format(name=cells.name, count=len(levels), most=MOST_CATEGORIES)
        )
    try:
        return sorted(levels)
    except TypeError:  # words among numbers
        return sorted(levels, key=str)


def _natural_order(cells: pd.Series) -> list[Hashable]:
    if isinstance(cells.dtype, pd.CategoricalDtype) and cells.dtype.ordered:
        return cells.cat.categories.tolist()
    if usual_role(cells) != "number":
        raise ValueError(
            _(
                "The order of the words in {name!r} cannot be guessed. As its role, "
                "list them from lowest to highest, as in ['small', 'medium', 'large']."
            ).format(name=cells.name)
        )
    return _sorted_levels(cells)
