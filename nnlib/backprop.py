"""Backpropagation: the chain rule, applied layer by layer from the output to the input."""

from __future__ import annotations  # keeps the signatures short under `??`

from collections.abc import Sequence

from nnlib._base.types import Array
from nnlib.layers import Layer


def backward(layers: Sequence[Layer], values: list[Array], dy: Array) -> list[Array]:
    """Send ∂E/∂y back through the layers, given the values of a forward pass.

    Each layer keeps the gradients of its parameters. Those of the layers' outputs are returned.
    """
    gradients = [dy]
    for i in reversed(range(len(layers))):
        layer, x, y = layers[i], values[i], values[i + 1]
        layer.find_gradients(x, dy)  # ∂E/∂w = ∂E/∂y · ∂y/∂w
        if i > 0:  # nothing before the first layer can learn
            dy = layer.backward(x, y, dy)  # ∂E/∂x = ∂E/∂y · ∂y/∂x: the ∂E/∂y of the layer before
            gradients.append(dy)
    return gradients[::-1]
