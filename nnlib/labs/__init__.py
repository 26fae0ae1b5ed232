"""The parts from which labs are made. The course's own labs load from the lessons on first use."""

from nnlib._base import names
from nnlib.labs.callback import asks_for
from nnlib.labs.controls import choice, field, log_slider, notches, slider, switch
from nnlib.labs.lab import Lab
from nnlib.labs.player import Player
from nnlib.labs.readout import Readout

__all__ = [
    "Lab", "Player", "Readout", "asks_for", "choice", "field", "log_slider", "notches", "slider",
    "switch",
]  # fmt: skip

NAMES = sorted(names.places(__name__))

__getattr__, __dir__ = names.serve(__name__, __all__)
