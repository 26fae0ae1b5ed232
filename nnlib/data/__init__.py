"""Data for the lessons. Nothing is downloaded."""

from nnlib.data.synthetic import blobs, circles, gate, moons, spiral, wave, xor

__all__ = ["blobs", "circles", "gate", "moons", "spiral", "wave", "xor"]
