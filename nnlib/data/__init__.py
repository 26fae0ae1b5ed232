"""Data for the lessons, and the means to prepare a table and judge a model on it.

Nothing is downloaded, and pandas loads only when a table is wanted.
"""

from importlib import import_module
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
    from nnlib.data.study.plan import propose
    from nnlib.data.study.saving import save_csv
    from nnlib.data.study.verdict import compare

__all__ = [
    "Preprocessor", "blobs", "cars", "cheese", "circles", "constant_baseline", "diamonds", "digits",
    "features", "gate", "hills", "linear_baseline", "loans", "moons", "penguins",
    "permutation_importance", "photograph", "plane", "spiral", "split", "wave", "xor",
    "AmbiguousTable", "compare", "propose", "read_table", "save_csv",
]  # fmt: skip

_ON_FIRST_USE = {
    "Preprocessor": "preprocessing",
    "read_table": "reading.table",
    "propose": "study.plan",
    "save_csv": "study.saving",
    "compare": "study.verdict",
}


def __getattr__(name: str) -> Any:
    if name in _ON_FIRST_USE:
        return getattr(import_module(f"nnlib.data.{_ON_FIRST_USE[name]}"), name)
    raise AttributeError(checks.unknown_name(name, __all__, _("a part of nn.data")))


def __dir__() -> list[str]:
    return __all__
