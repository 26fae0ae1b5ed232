"""The exercises of lesson 13: convolution."""

import numpy as np

import nnlib as nn
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.exercises.by_hand import ByHand
from nnlib.exercises.catalogue import declare
from nnlib.exercises.functions import Arguments, FindTheBug, Write
from nnlib.exercises.inputs import Draw, arrays


@declare("13.1")
def small_map() -> ByHand:
    image, w, b = np.array([[1, 2, 0], [0, 1, 3], [2, 0, 1]]), np.array([[1, -1], [2, 0]]), 1
    top = (slide(image, w, 1, 0)[0] + b).astype(int)
    return ByHand(
        title=_("A feature map by hand"),
        solution={"top_row": top},
        mistakes={
            _("The bias is missing."): {"top_row": top - b},
            _("The filter is flipped. Lay it on the patch just as it is written."): {
                "top_row": slide(image, np.flip(w), 1, 0)[0] + b
            },
            _("The filter is transposed: its rows must lie on the rows of the patch."): {
                "top_row": slide(image, w.T, 1, 0)[0] + b
            },
            _("That is the left column. For the top row, the window moves to the right."): {
                "top_row": slide(image, w, 1, 0)[:, 0] + b
            },
        },
        hint=_("Lay the filter on the top left 2 × 2 patch. Multiply what touches, and add."),
        worked=_("1·1 + 2·(−1) + 0·2 + 1·0 + 1 = 0, and 2·1 + 0·(−1) + 1·2 + 3·0 + 1 = 5."),
    )


@declare("13.2")
def sizes() -> ByHand:
    layer = nn.Conv2D(3, 10, 5, stride=2, padding=2)
    return ByHand(
        title=_("Sizes by hand"),
        solution={
            "width": layer.output_shape((32, 32, 3))[1],
            "parameters": nn.Network(layer).parameters.size,
        },
        mistakes={
            _("Count the window's starting place too, and pad both sides."): {"width": 15},
            _("The padding is missing."): {"width": 14},
            _("The stride is missing."): {"width": 32},
            _("A window that does not fit is not counted: round down."): {"width": 17},
            _("A map has a whole number of columns. The brackets round down."): {"width": 16.5},
            _("Those are the weights alone. Biases are parameters too."): {"parameters": 750},
            _("A filter has a slice of weights for every channel."): {"parameters": 260},
            _("A filter has one bias, however many channels it reads."): {"parameters": 780},
        },
        hint=_("The window can travel N + 2P − K pixels. The count of parameters does not use N."),
        worked=_(
            "The width is ⌊(32 + 4 − 5) / 2⌋ + 1 = 16. There are 10·(5·5·3 + 1) = 760 parameters."
        ),
    )


@declare("13.3")
def pooling() -> FindTheBug:
    def pool(z: Array) -> Array:
        height, width = z.shape
        return z.reshape(height // 2, 2, width // 2, 2).max(axis=(1, 3))

    def bug(z: Array) -> Array:
        height, width = z.shape
        return z.reshape(2, height // 2, 2, width // 2).max(axis=(0, 2))

    return FindTheBug(
        title=_("Pooling the wrong pixels"),
        solution=pool,
        bug=bug,
        inputs=[(np.arange(16.0).reshape(4, 4),), arrays((4, 6)), arrays((6, 6))],
        generate=lambda draw: (draw.numbers(2 * draw.size(), 2 * draw.size()),),
        mistakes={
            _("This takes the mean of each block. Max pooling keeps its largest value."): (
                lambda z: (z[::2, ::2] + z[1::2, ::2] + z[::2, 1::2] + z[1::2, 1::2]) / 4
            ),
            _("The shape and the axes must change together. Take the largest within a block."): [
                lambda z: z.reshape(2, len(z) // 2, 2, -1).max(axis=(1, 3)),
                lambda z: z.reshape(len(z) // 2, 2, -1, 2).max(axis=(0, 2)),
            ],
        },
        hint=_(
            "Try it on `np.arange(16).reshape(4, 4)`. Which four numbers met in the first result?"
        ),
        worked=_(
            "The code compared the four quarters of the map. In a reshape the later axis runs "
            "over neighbours, so each 2 must come after its count of blocks."
        ),
    )


@declare("13.4")
def stride_and_padding() -> Write:

    def generate(draw: Draw) -> Arguments:
        K, S, P = draw.size(1, 7), draw.size(1, 4), draw.size(0, 4)
        least = max(1, K - 2 * P)
        height, width = (draw.size(least, 28) + draw.one_of(0, S) for _side in range(2))
        return draw.numbers(height, width), draw.numbers(K, K), S, P

    return Write(
        title=_("Stride and padding"),
        solution=slide,
        inputs=[
            (np.arange(9.0).reshape(3, 3), np.array([[1.0, -1.0], [2.0, 0.0]]), 1, 0),
            (*arrays((4, 4), (2, 2)), 2, 0),
            (*arrays((3, 3), (3, 3)), 1, 1),
            (*arrays((5, 6), (3, 3)), 2, 1),
        ],
        generate=generate,
        mistakes={
            _("The filter is flipped. Lay it on the patch just as it is written."): (
                lambda image, w, S, P: slide(image, np.flip(w), S, P)
            ),
            _("The filter is transposed: its rows must lie on the rows of the patch."): (
                lambda image, w, S, P: slide(image, w.T, S, P)
            ),
            _("The padding is missing."): lambda image, w, S, P: slide(image, w, S, 0),
            _("The stride is missing."): lambda image, w, S, P: slide(image, w, 1, P),
            _("The map has the right size, but the window still moves one pixel at a time."): (
                lambda image, w, S, P: slide(image, w, 1, P)[
                    tuple(map(slice, slide(image, w, S, P).shape))
                ]
            ),
            _("That is a matrix product. Multiply the patch by the filter entry by entry."): (
                lambda image, w, S, P: slide(image, np.tile(w.sum(axis=1), (len(w), 1)), S, P)
            ),
        },
        hint=_("`np.pad(image, P)` adds the zeros. Entry (r, c) has its corner at (S·r, S·c)."),
        worked=_("Pad first. Then let the window's corner move S pixels at a time, while it fits."),
    )


def slide(image: Array, w: Array, S: int, P: int) -> Array:
    x, K = np.pad(image, P), len(w)
    rows, columns = range(0, x.shape[0] - K + 1, S), range(0, x.shape[1] - K + 1, S)
    return np.array([[np.sum(w * x[r : r + K, c : c + K]) for c in columns] for r in rows])
