"""Inputs made by hand from the two coordinates of a point."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base import checks
from nnlib._base.language import _
from nnlib._base.types import Array

FEATURES: dict[str, Callable[[Array, Array], Array]] = {
    "x1": lambda x1, x2: x1,
    "x2": lambda x1, x2: x2,
    "x1^2": lambda x1, x2: x1**2,
    "x2^2": lambda x1, x2: x2**2,
    "x1*x2": lambda x1, x2: x1 * x2,
    "sin(5x1)": lambda x1, x2: np.sin(5 * x1),  # 5 puts more than a whole wave between −1 and 1
    "sin(5x2)": lambda x1, x2: np.sin(5 * x2),
}


def features(x: ArrayLike, names: Sequence[str] = tuple(FEATURES)) -> Array:
    """Turn rows (x₁, x₂) into rows with a column for each name, as in `["x1", "x1*x2"]`.

    The names are "x1", "x2", "x1^2", "x2^2", "x1*x2", "sin(5x1)" and "sin(5x2)".
    """
    x = checks.records(x, 2)
    if x.shape[1:] != (2,):
        message = _("x must have a row (x₁, x₂) for each point, but its shape is {shape}.")
        raise ValueError(message.format(shape=x.shape))
    return np.column_stack([FEATURES[name](*x.T) for name in feature_names(names)])


def feature_names(names: Sequence[str]) -> list[str]:
    """Return the names as a list, having checked them. A lone name counts as a list of one."""
    names = list(names) if np.iterable(names) and not isinstance(names, str) else [str(names)]
    if not names:
        raise ValueError(_("A network needs at least one input. Try the features ['x1', 'x2']."))
    for name in names:
        checks.named(name, FEATURES, _("a feature"))
    return names
