"""A claim must hold for several seeds. The quick run tries one, and `--all` the others too."""

import pytest


def for_seeds(count, first=0):
    others = (
        pytest.param(seed, marks=pytest.mark.slow) for seed in range(first + 1, first + count)
    )
    return pytest.mark.parametrize("seed", [first, *others])
