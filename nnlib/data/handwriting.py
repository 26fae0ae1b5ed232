"""Turning pen strokes into an image like those of the bundled digits."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw

from nnlib._base.types import Array

SIDE, BOX, CENTRE = 28, 20, 14  # MNIST fits a digit in 20 × 20 pixels, and centres it in 28 × 28
PEN = 2.5  # pixels: about the width of a stroke in MNIST
FINE = 8  # draw this many times larger and then average, which gives the grey edges


def prepared(strokes: Sequence[ArrayLike]) -> Array:
    """Return a digit of the usual size, place and pen width, however it was drawn.

    A stroke is a list of points (x, y), with y running downwards.
    """
    lines = [np.asarray(stroke, dtype=float) for stroke in strokes]
    if lines:
        points = np.concatenate(lines)
        middle = (points.min(axis=0) + points.max(axis=0)) / 2
        scale = (BOX - PEN) / (np.ptp(points, axis=0).max() or 1)
        lines = [(line - middle) * scale + SIDE / 2 for line in lines]
        ink = inked(lines)
        mass = np.array([ink.sum(axis=0), ink.sum(axis=1)]) @ np.arange(SIDE) / ink.sum()
        room = np.rint((SIDE - PEN - scale * np.ptp(points, axis=0)) / 2)  # to the border
        shift = np.clip(np.rint(CENTRE - mass), -room, room)  # by whole pixels, as in MNIST
        lines = [line + shift for line in lines]
    return inked(lines)


def inked(lines: Sequence[Array], pen: float = PEN) -> Array:
    """Draw strokes whose points are given in pixels, from 0 to 28."""
    paper = Image.new("L", (SIDE * FINE, SIDE * FINE))
    draw, radius = ImageDraw.Draw(paper), FINE * pen / 2
    for line in lines:
        draw.line((FINE * line).ravel().tolist(), fill=255, width=round(2 * radius))
        for x, y in FINE * line:  # round ends and joints
            draw.ellipse((x - radius, y - radius, x + radius - 1, y + radius - 1), fill=255)
    return np.asarray(paper.reduce(FINE), dtype=np.float32) / 255
