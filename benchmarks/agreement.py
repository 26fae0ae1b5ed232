"""Compare nnlib with PyTorch in float64: `python benchmarks/agreement.py`.

Both start from the same weights and see the same records. The table gives the largest absolute
difference in each quantity, and the exit status is 1 if any exceeds the tolerance.
PyTorch is needed only here: `pip install torch`.
"""

import sys
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

import nnlib as nn
from nnlib._base.types import Array, Shape

try:
    import torch
except ImportError:
    sys.exit("This comparison needs PyTorch. Install it with: pip install torch")

TOLERANCE = 1e-9
RECORDS, BATCH, EPOCHS, CLASSES = 24, 8, 3, 3
LEARNED = {"w": "weight", "b": "bias", "gamma": "weight", "beta": "bias", "a": "weight"}
RUNNING = {"mean": "running_mean", "variance": "running_var"}


def cases() -> Iterator[tuple[str, Shape, list[nn.Layer]]]:
    """Yield a name, the shape of one record, and the layers before the classifier."""
    yield "dense", (5,), [nn.Dense(5, 6), nn.tanh, nn.Dense(6, 4), nn.logistic]
    yield "PReLU", (5,), [nn.Dense(5, 6), nn.PReLU()]
    yield "batch normalization", (5,), [nn.Dense(5, 6), nn.BatchNorm(6), nn.relu]
    yield "dropout", (5,), [nn.Dense(5, 6), nn.tanh, nn.Dropout(0.4)]
    for size, stride, padding in [(3, 1, 0), (3, 1, 1), (2, 2, 0), (4, 3, 2), (1, 2, 3)]:
        layers = [nn.Conv2D(2, 3, 2), nn.tanh, nn.Conv2D(3, 4, size, stride, padding), nn.tanh]
        yield f"convolution {size}, stride {stride}, padding {padding}", (9, 8, 2), layers
    for size in (2, 3):
        yield f"pooling {size}", (9, 12, 2), [nn.Conv2D(2, 3, 2), nn.MaxPool(size)]
    yield "pooling with ties", (7, 7, 1), [nn.PReLU(), nn.Conv2D(1, 1, 1), nn.MaxPool(2)]
    first = [nn.Conv2D(1, 4, 3, padding=1), nn.BatchNorm(4), nn.relu, nn.MaxPool(2)]
    yield "all together", (12, 12, 1), [*first, nn.Dropout(0.2), nn.Conv2D(4, 5, 3), nn.relu]


class Twin:
    """The same network in PyTorch, whose images have their channels first.

    No two libraries draw the same random numbers, so dropout draws from nnlib's generator.
    """

    def __init__(self, net: nn.Network, shapes: list[Shape]) -> None:
        self.pairs = [
            (layer, counterpart(layer, shape))
            for layer, shape in zip(net.layers[:-1], shapes, strict=False)
        ]
        self.modules = torch.nn.ModuleList(module for _layer, module in self.pairs).double()
        for layer, name, tensor in self.arrays(LEARNED | RUNNING):
            as_nnlib(tensor, name)[...] = getattr(layer, name)

    def arrays(self, names: dict[str, str]) -> Iterator[tuple[nn.Layer, str, Any]]:
        """Yield each of nnlib's layers and arrays with PyTorch's tensor for it."""
        for layer, module in self.pairs:
            for name in layer.learned + layer.running:
                if name in names:
                    yield layer, name, getattr(module, names[name])

    def sums(self, x: Array, rng: np.random.Generator | None = None) -> Any:
        """Return the output layer's sums. An `rng` means training."""
        self.modules.train(rng is not None)
        z = torch.tensor(x).movedim(-1, 1)
        for layer, module in self.pairs:
            if isinstance(layer, nn.Dropout) and rng is not None:
                kept = torch.tensor(rng.random(z.movedim(1, -1).shape) >= layer.p)
                z = z * kept.movedim(-1, 1) / (1 - layer.p)
            else:
                z = module(z.movedim(1, -1) if isinstance(layer, nn.Flatten) else z)
        return z

    def gap(self, names: dict[str, str]) -> float:
        """Return the largest difference from nnlib's arrays of these names."""
        return gap((getattr(at, name), as_nnlib(t, name)) for at, name, t in self.arrays(names))


def counterpart(layer: nn.Layer, shape: Shape) -> Any:
    """Return PyTorch's module for a layer whose input has this shape."""
    match layer:
        case nn.Dense():
            return torch.nn.Linear(layer.inputs, layer.units)
        case nn.Conv2D():
            sizes = layer.in_channels, layer.filters, layer.size, layer.stride, layer.padding
            return torch.nn.Conv2d(*sizes)
        case nn.MaxPool():
            return torch.nn.MaxPool2d(layer.size)
        case nn.BatchNorm():
            return (torch.nn.BatchNorm2d if len(shape) == 3 else torch.nn.BatchNorm1d)(layer.units)
        case nn.Dropout():
            return torch.nn.Dropout(layer.p)
    kind = type(layer).__name__
    return getattr(torch.nn, "Sigmoid" if kind == "Logistic" else kind)()


def as_nnlib(tensor: Any, name: str) -> Array:
    """View a tensor with its axes in nnlib's order."""
    array = tensor.detach().numpy()
    if name != "w":
        return array
    return array.T if array.ndim == 2 else array.transpose(2, 3, 1, 0)


def gap(pairs: Iterable[tuple[Array, Array]]) -> float:
    return float(np.max([np.abs(ours - theirs).max() for ours, theirs in pairs], initial=0))


def compare(shape: Shape, layers: list[nn.Layer], ties: bool) -> dict[str, float]:
    """Return the differences in one pass, and after some steps of each optimizer."""
    rng = np.random.default_rng(0)
    x, d = rng.normal(size=(RECORDS, *shape)), rng.integers(0, CLASSES, RECORDS)
    x = np.sign(x) if ties else x
    layers = [*layers, nn.Flatten()]
    numbers = nn.Network(*layers)(x).shape[1]
    net = nn.Network(*layers, nn.Dense(numbers, CLASSES), nn.softmax)
    net.state[...] += rng.uniform(0, 0.1, net.state.size)  # so that no bias is 0 and no γ is 1
    error = torch.nn.functional.cross_entropy

    def outputs_gap(net: nn.Network, twin: Twin) -> float:
        return gap([(net(x), twin.sums(x).softmax(1).detach().numpy())])

    twin = Twin(net, net.shapes(x))
    gaps = {"outputs": outputs_gap(net, twin)}
    error(twin.sums(x, np.random.default_rng(0)), torch.tensor(d), reduction="sum").backward()
    gradient = [as_nnlib(t.grad, name).ravel() for _layer, name, t in twin.arrays(LEARNED)]
    gaps["gradients"] = gap([(nn.backprop(net, x, d).gradient, np.concatenate(gradient))])

    # A bias before BatchNorm has a gradient of pure rounding error, which Adam would magnify.
    normalizes = any(isinstance(layer, nn.BatchNorm) for layer in layers)
    runs: list[tuple[str, Any, dict[str, Any]]] = [("sgd", torch.optim.SGD, {"momentum": 0.9})]
    for name, optimizer, extra in runs + [("adam", torch.optim.Adam, {})] * (not normalizes):
        ours, rng = net.copy(), np.random.default_rng(0)
        twin = Twin(ours, ours.shapes(x))
        settings: dict[str, Any] = {"optimizer": name, "learning_rate": 0.05, "shuffle": False}
        nn.train(ours, x, d, epochs=EPOCHS, batch_size=BATCH, **settings, **extra)
        theirs = optimizer(twin.modules.parameters(), lr=0.05, **extra)
        for rows in np.split(np.arange(RECORDS), RECORDS // BATCH) * EPOCHS:
            theirs.zero_grad()
            error(twin.sums(x[rows], rng), torch.tensor(d[rows])).backward()
            theirs.step()
        gaps[name] = float(np.maximum(twin.gap(LEARNED), outputs_gap(ours, twin)))
        if normalizes:
            gaps["running"] = twin.gap(RUNNING)
    return gaps


def main() -> int:
    columns = ["outputs", "gradients", "sgd", "adam", "running"]
    print(f"nnlib {nn.__version__} against PyTorch {torch.__version__}, float64")
    print(f"sgd, adam: weights and outputs after {EPOCHS * RECORDS // BATCH} updates")
    print("running: BatchNorm's mean and variance after those of sgd\n")
    print(" " * 36 + "".join(f"{column:>11}" for column in columns))
    misses = 0
    for name, shape, layers in cases():
        gaps = compare(shape, layers, ties="ties" in name)
        missed = not all(value <= TOLERANCE for value in gaps.values())  # NaN is a miss too
        cells = (f"{gaps[column]:.0e}" if column in gaps else "-" for column in columns)
        print(f"{name:<36}" + "".join(f"{cell:>11}" for cell in cells) + "  MISS" * missed)
        misses += missed
    print(f"\n{misses} case(s) differ by more than {TOLERANCE:g}.")
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
