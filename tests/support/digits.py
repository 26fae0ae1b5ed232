"""The digits as pen strokes."""

import numpy as np


def arc(x, y, across, down, start, end):
    t = np.radians(np.linspace(start, end, 14))
    return list(zip(x + across * np.cos(t), y + down * np.sin(t), strict=True))


STROKES = [  # the digits 0 to 9 in a unit square, with y running downwards
    [arc(0.5, 0.5, 0.33, 0.5, 0, 360)],
    [[(0.55, 0), (0.45, 1)]],
    [[*arc(0.5, 0.28, 0.3, 0.28, 180, 390), (0.15, 1), (0.9, 1)]],
    [arc(0.45, 0.23, 0.3, 0.23, -150, 90), arc(0.45, 0.73, 0.35, 0.27, -90, 150)],
    [[(0.25, 0), (0.15, 0.55), (0.85, 0.55)], [(0.72, 0), (0.65, 1)]],
    [[(0.85, 0), (0.3, 0), *arc(0.45, 0.7, 0.35, 0.3, -120, 150)]],
    [[(0.65, 0), (0.35, 0.3), *arc(0.5, 0.75, 0.3, 0.25, 180, -180)]],
    [[(0.1, 0), (0.85, 0), (0.4, 1)]],
    [arc(0.52, 0.23, 0.25, 0.23, 0, 360), arc(0.46, 0.73, 0.27, 0.27, 0, 360)],
    [[*arc(0.5, 0.24, 0.27, 0.24, 0, 360), (0.62, 1)]],
]


def drawn(digit, size, left, top):
    return [size * np.array(stroke) + (left, top) for stroke in STROKES[digit]]
