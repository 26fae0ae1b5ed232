"""Data for the lessons. Nothing is downloaded."""

from nnlib.data.bundled import cars, cheese, diamonds, digits, loans, penguins, photograph
from nnlib.data.splitting import split
from nnlib.data.synthetic import blobs, circles, gate, moons, spiral, wave, xor

__all__ = [
    "blobs", "cars", "cheese", "circles", "diamonds", "digits", "gate", "loans", "moons",
    "penguins", "photograph", "spiral", "split", "wave", "xor",
]  # fmt: skip
