"""The parts from which labs are made. The course's own labs load from the lessons on first use."""

from nnlib._base import names
from nnlib.labs.controls import choice, field, log_slider, notches, slider, switch
from nnlib.labs.lab import Lab
from nnlib.labs.player import Player

__all__ = ["Lab", "Player", "choice", "field", "log_slider", "notches", "slider", "switch"]

NAMES = sorted(names.places(__name__))

__getattr__, __dir__ = names.serve(__name__, __all__)
