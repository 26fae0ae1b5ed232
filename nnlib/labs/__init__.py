"""The live labs of the lessons, and the parts from which to make new ones.

Each of the course's labs is a function in a file of the same name, loaded on first use.
"""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from nnlib import checks
from nnlib.labs import lessons
from nnlib.labs.controls import choice, field, log_slider, notches, slider, switch
from nnlib.labs.lab import Lab
from nnlib.labs.player import Player
from nnlib.language import _

__all__ = ["Lab", "Player", "choice", "field", "log_slider", "notches", "slider", "switch"]

NAMES = [module.name for module in iter_modules(lessons.__path__)]


def __getattr__(name: str) -> Any:
    if name in NAMES:
        return getattr(import_module(f"nnlib.labs.lessons.{name}"), name)
    raise AttributeError(checks.unknown_name(name, NAMES + __all__, _("a lab")))


def __dir__() -> list[str]:
    return NAMES + __all__
