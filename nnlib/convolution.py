"""Layers for images, which are arrays of shape (records, height, width, channels).

Inside a layer the records go last. One pixel of all the records then lies together in memory, so
a window is cut out in a few long copies instead of very many short ones.
"""

from collections.abc import Iterable
from itertools import product
from math import ceil, prod

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from nnlib._base import checks, layer_checks
from nnlib._base.types import Array, Random, Shape
from nnlib.layers import Layer, Weighted

PATCHES_AT_ONCE = 2**24  # numbers; a larger job is done in strips, so that memory stays small


class ImageLayer(Layer):
    """A layer that takes images. Grey ones may leave out their single channel."""

    def __call__(self, x: ArrayLike) -> Array:
        z = checks.numbers(x, "x")
        z = layer_checks.grey_images(z) if z.ndim == 3 else z
        return self.forward(layer_checks.given_alone(self, z))

    def _positions(self, shape: Shape, size: int, stride: int, padding: int = 0) -> Shape:
        """Count the rows and columns of places where a window fits."""
        layer_checks.image(self, shape, size, padding)
        return tuple((side + 2 * padding - size) // stride + 1 for side in shape[:2])


class Conv2D(ImageLayer, Weighted):
    """One small dense layer, applied with the same weights to every patch of an image.

    `w` has shape (size, size, channels, filters). The window moves `stride` pixels at a time,
    over the image with `padding` zeros added on each side.
    """

    _kept: tuple[Array, list[Array]] | None = None

    def __init__(
        self, in_channels: int, filters: int, size: int, stride: int = 1, padding: int = 0
    ) -> None:
        self.in_channels = checks.count(in_channels, "in_channels")
        self.filters, self.size = checks.count(filters, "filters"), checks.count(size, "size")
        self.stride = checks.count(stride, "stride")
        self.padding = checks.count(padding, "padding", 0)
        super().__init__(self.size, self.size, self.in_channels, self.filters)

    def forward(self, z: Array) -> Array:
        """u = Wᵀ patch + b, at every position."""
        w = self.w.reshape(*self.stack, 1, 1, -1, self.filters)
        strips = [w.mT @ patches for patches in self._patches(z)]
        u = strips[0] if len(strips) == 1 else np.concatenate(strips, axis=-4)
        u += self.b[..., None, None, :, None]
        return _records_first(u)

    def forward_training(self, z: Array, rng: Random) -> Array:
        if z.size * self.size**2 <= PATCHES_AT_ONCE:
            self._kept = z, list(self._patches(z))  # to save cutting them out for the gradient
        return self.forward(z)

    def backward(self, z: Array, u: Array, du: Array) -> Array:
        """∂E/∂z = Σ W δ: a pixel collects from every window that it lies in."""
        du, dz = _records_last(du), np.zeros_like(self._padded(z))
        (rows, columns), s, p = du.shape[-4:-2], self.stride, self.padding
        for i, j in product(range(self.size), repeat=2):
            under_weight = dz[..., i : i + s * rows : s, j : j + s * columns : s, :, :]
            under_weight += self.w[..., None, None, i, j, :, :] @ du
        return _records_first(dz[..., p : p + z.shape[-3], p : p + z.shape[-2], :, :])

    def find_gradients(self, z: Array, du: Array) -> None:
        """∂E/∂W = patch δᵀ and ∂E/∂b = δ, both summed over the positions and the records."""
        du, self.dw[...], top = _records_last(du), 0, 0
        for patches in self._patches(z):
            rows = patches.shape[-4]
            deltas, top = du[..., top : top + rows, :, :, :], top + rows
            self.dw[...] += (patches @ deltas.mT).sum(axis=(-4, -3)).reshape(self.w.shape)
        self.db[...] = du.sum(axis=(-4, -3)).sum(axis=-1)
        self._kept = None

    def _patches(self, z: Array) -> Iterable[Array]:
        """Return strips (rows, columns, size·size·channels, records): each patch is a column."""
        if self._kept and self._kept[0] is z:
            return self._kept[1]
        windows = sliding_window_view(self._padded(z), (self.size, self.size), axis=(-4, -3))
        windows = windows[..., :: self.stride, :: self.stride, :, :, :, :]
        windows = np.moveaxis(windows, (-2, -1), (-4, -3))  # in the order of w's axes
        count = min(ceil(windows.size / PATCHES_AT_ONCE), windows.shape[-6])
        strips = np.array_split(windows, count, axis=-6)
        return (strip.reshape(*strip.shape[:-4], -1, strip.shape[-1]) for strip in strips)

    def _padded(self, z: Array) -> Array:
        p = self.padding
        return _with_zeros(_records_last(z), (p, p), (p, p))

    def output_shape(self, shape: Shape) -> Shape:
        layer_checks.channels(self, shape)
        rows, columns = self._positions(shape, self.size, self.stride, self.padding)
        return layer_checks.maps(self, (rows, columns, self.filters))

    def __repr__(self) -> str:
        stride = f", stride={self.stride}" if self.stride != 1 else ""
        padding = f", padding={self.padding}" if self.padding else ""
        return f"Conv2D({self.in_channels}, {self.filters}, {self.size}{stride}{padding})"


class MaxPool(ImageLayer):
    """Keep the largest value of each size × size block. Spare rows and columns are dropped."""

    def __init__(self, size: int = 2) -> None:
        self.size = checks.count(size, "size")

    def forward(self, z: Array) -> Array:
        return _records_first(self._blocks(z).max(axis=(-5, -3)))

    def backward(self, z: Array, y: Array, dy: Array) -> Array:
        """The pixel that won gets the whole gradient; in a tie, only the first of them."""
        y, dy, k = _records_last(y), _records_last(dy), self.size
        won = self._blocks(z) == y[..., None, :, None, :, :]
        undecided = np.ones(y.shape, dtype=bool)
        for i, j in product(range(k), repeat=2):
            pixel = won[..., i, :, j, :, :]
            pixel &= undecided
            undecided ^= pixel
        dz = won.astype(dy.dtype) * dy[..., None, :, None, :, :]
        dz = dz.reshape(*self.stack, k * y.shape[-4], k * y.shape[-3], *y.shape[-2:])
        return _records_first(_with_zeros(dz, (0, z.shape[-3] % k), (0, z.shape[-2] % k)))

    def _blocks(self, z: Array) -> Array:
        """Return (rows, size, columns, size, channels, records)."""
        z, k = _records_last(z), self.size
        rows, columns = z.shape[-4] // k, z.shape[-3] // k
        whole = z[..., : rows * k, : columns * k, :, :]
        return whole.reshape(*self.stack, rows, k, columns, k, *z.shape[-2:])

    def output_shape(self, shape: Shape) -> Shape:
        return (*self._positions(shape, self.size, self.size), shape[-1])

    def __repr__(self) -> str:
        return f"MaxPool({self.size})"


class Flatten(Layer):
    """Lay each record's numbers out in one row, ready for a dense layer."""

    def forward(self, z: Array) -> Array:
        return z.reshape(*z.shape[: len(self.stack) + 1], -1)

    def backward(self, z: Array, y: Array, dy: Array) -> Array:
        return dy.reshape(z.shape)

    def output_shape(self, shape: Shape) -> Shape:
        return (prod(shape),)


def _records_last(z: Array) -> Array:
    """(records, height, width, channels) → (height, width, channels, records), in memory too."""
    return np.ascontiguousarray(z.transpose(*range(z.ndim - 4), -3, -2, -1, -4))


def _records_first(z: Array) -> Array:
    """The way back moves no numbers, so the next layer finds them in the order that it likes."""
    return z.transpose(*range(z.ndim - 4), -1, -4, -3, -2)


def _with_zeros(z: Array, rows: tuple[int, int], columns: tuple[int, int]) -> Array:
    """Add so many rows and columns of zeros, (before, after), to images with their records last."""
    widths = [(0, 0)] * (z.ndim - 4) + [rows, columns, (0, 0), (0, 0)]
    return np.pad(z, widths) if any(rows + columns) else z
