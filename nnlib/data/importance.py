"""Which inputs does a model lean on? Shuffle each in turn, and see how much worse it gets."""

from collections.abc import Callable, Hashable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base import checks
from nnlib._base.language import _
from nnlib._base.types import Array


def permutation_importance(
    error: Callable[[Array], float],
    x: ArrayLike,
    groups: Mapping[Hashable, Sequence[int]] | None = None,
    *,
    repeats: int = 5,
    seed: int = 0,
) -> dict[Hashable, Array]:
    """Return, for each input, the rise in `error(x)` in each of several shuffles; largest first.

        permutation_importance(lambda x: nn.rmse(net(x), dv), xv, prepare.groups)

    x        held-out records
    groups   names for columns of x. The columns of a group, such as the dummies of one variable,
             are shuffled together. By default each column stands alone, under its number.
    """
    if not callable(error):
        raise TypeError(_("error must be a function of x, as in lambda x: nn.rmse(net(x), d)."))
    x = checks.records(x, 1)
    groups = groups or {i: [i] for i in range(x.shape[1])}
    for name, places in groups.items():
        if not set(places) <= set(range(x.shape[1])):
            raise ValueError(
                _(
                    "The group {name!r} names the columns {places}, but x has {count}. "
                    "Give the x that these groups describe."
                ).format(name=name, places=places, count=x.shape[1])
            )
    before = error(x)
    if np.ndim(before):
        raise TypeError(_("error must return one number, as in lambda x: nn.rmse(net(x), d)."))

    rng = np.random.default_rng(checks.count(seed, "seed", 0))
    rises = {name: np.empty(checks.count(repeats, "repeats")) for name in groups}
    shuffled = x.copy()
    for name, places in groups.items():
        kept = x[:, list(places)]
        for i in range(repeats):
            shuffled[:, list(places)] = rng.permutation(kept)
            rises[name][i] = error(shuffled) - before
        shuffled[:, list(places)] = kept
    return dict(sorted(rises.items(), key=lambda item: -item[1].mean()))
