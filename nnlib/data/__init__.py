"""Data for the lessons, and the means to prepare a table and judge a model on it.

Nothing is downloaded, and pandas loads only when a table is wanted.
"""

from typing import TYPE_CHECKING, Any

from nnlib import checks
from nnlib.data.baselines import constant_baseline, linear_baseline
from nnlib.data.bundled import cars, cheese, diamonds, digits, loans, penguins, photograph
from nnlib.data.importance import permutation_importance
from nnlib.data.plane_features import features
from nnlib.data.reading.report import AmbiguousTable
from nnlib.data.splitting import split
from nnlib.data.synthetic import blobs, circles, gate, hills, moons, plane, spiral, wave, xor
from nnlib.language import _

if TYPE_CHECKING:
    from nnlib.data.preprocessing import Preprocessor
    from nnlib.data.reading.table import read_table

__all__ = [
    "Preprocessor", "blobs", "cars", "cheese", "circles", "constant_baseline", "diamonds", "digits",
    "features", "gate", "hills", "linear_baseline", "loans", "moons", "penguins",
    "permutation_importance", "photograph", "plane", "spiral", "split", "wave", "xor",
    "AmbiguousTable", "read_table",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    if name == "Preprocessor":
        from nnlib.data.preprocessing import Preprocessor

        return Preprocessor
    if name == "read_table":
        from nnlib.data.reading.table import read_table

        return read_table
    raise AttributeError(checks.unknown_name(name, __all__, _("a part of nn.data")))


def __dir__() -> list[str]:
    return __all__
