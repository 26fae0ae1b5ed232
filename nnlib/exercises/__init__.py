"""Exercises that say why an answer is wrong.

Students call `check`, `hint`, `solution` and `progress`. Lecturers `declare` more.
"""

from nnlib.exercises.by_hand import ByHand
from nnlib.exercises.catalogue import check, declare, hint, progress, solution
from nnlib.exercises.functions import FindTheBug, Write
from nnlib.exercises.inputs import arrays
from nnlib.exercises.targets import Reach

__all__ = [
    "ByHand", "FindTheBug", "Reach", "Write", "arrays", "check", "declare", "hint", "progress",
    "solution",
]  # fmt: skip
