"""Data for the lessons, and the means to prepare a table and judge a model on it.

Nothing is downloaded, and pandas loads only when a table is wanted.
"""

from typing import TYPE_CHECKING

from nnlib._base import names
from nnlib.data.baselines import constant_baseline, linear_baseline, linear_decay
from nnlib.data.bundled import cars, cheese, diamonds, digits, loans, penguins, photograph
from nnlib.data.importance import permutation_importance
from nnlib.data.plane_features import features
from nnlib.data.splitting import split
from nnlib.data.synthetic import blobs, circles, gate, hills, moons, plane, spiral, wave, xor

if TYPE_CHECKING:
    from nnlib.data.cross_validation import cross_validate
    from nnlib.data.preprocessing import Preprocessor
    from nnlib.tables.model import Model, load_model
    from nnlib.tables.reading.report import AmbiguousTable
    from nnlib.tables.reading.table import read_table
    from nnlib.tables.study.contest import compare
    from nnlib.tables.study.plan import propose
    from nnlib.tables.study.saving import save_csv

__all__ = [
    "Preprocessor", "blobs", "cars", "cheese", "circles", "constant_baseline", "diamonds", "digits",
    "features", "gate", "hills", "linear_baseline", "loans", "moons", "penguins",
    "permutation_importance", "photograph", "plane", "spiral", "split", "wave", "xor",
    "cross_validate", "linear_decay",
    "AmbiguousTable", "Model", "compare", "load_model", "propose", "read_table", "save_csv",
]  # fmt: skip

__getattr__, __dir__ = names.serve(__name__, __all__)
