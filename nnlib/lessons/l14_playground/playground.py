"""Lesson 14: choose data, build a network, and watch it learn."""

from collections.abc import Iterable
from typing import Any

from nnlib.lessons.l14_playground import options
from nnlib.lessons.l14_playground.lab import Playground


def playground(
    *, show: Iterable[str] | None = None, hide: Iterable[str] = (), **settings: Any
) -> Playground:
    """Open the playground, with any settings preset: `playground(data="xor", layers=[4])`.

    data             "circles", "xor", "blobs" or "spiral"; or a quantity, "plane" or "hills"
    classes          2 to 5; more than two use softmax (2)
    noise            0 to 0.5 (0.05)
    training_share   of the 500 records; the others are the test set (0.5)
    features         from "x1", "x2", "x1^2", "x2^2", "x1*x2", "sin(5x1)", "sin(5x2)" (x1 and x2)
    layers           the units of each hidden layer: up to 6 layers of 1 to 8 ([4, 2])
    activation       "tanh", "relu", "leaky_relu", "logistic" or "identity"
    init             "auto", "glorot", "he" or "small"
    loss             "cross_entropy" or "squared_error"; a quantity always uses the latter
    data_seed, seed  which records, and which first weights (0, 0)

    A change to one of those begins the run again. These act in mid-run:
    learning_rate (0.03), momentum (0; with Adam 0.9), optimizer ("sgd" or "adam"),
    batch_size (10; None for all), l1 and l2 (0), speed (60 epochs a second; math.inf for the most),
    test_points and hard (False).

    `hide` lists the controls to leave out, or `show` the only ones to keep. Both take the names
    above, and "play", "rewind", "pin", "weights" and "code".

    The returned lab has `net`, `predict`, `code`, `set`, `step`, `rewind`, `edit` and `pin`.
    """
    shown = options.on_view(show, hide)
    return Playground(options.preset(settings), shown)
