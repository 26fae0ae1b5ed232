"""Telling that a run has learned next to nothing, and finding the likely cause.

The yardstick is the error of giving every record the same answer. A run that has not clearly beaten
it may only have been short, so it is reported if a cause can be seen, or if it was long.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, dropwhile
from typing import NamedTuple

import numpy as np

from nnlib._base.language import _
from nnlib._base.score_checks import are_classes
from nnlib._base.types import Array
from nnlib.activations import Activation, Identity, Linear, ReLU, Softmax, Step
from nnlib.backprop import backward
from nnlib.layers import Layer, Weighted
from nnlib.losses import Loss, SquaredError, squared_error
from nnlib.metrics import accuracy
from nnlib.network import Network, forward
from nnlib.runs.history import History
from nnlib.runs.settings import Settings
from nnlib.runs.stacks import layers_of_first
from nnlib.training import mean_error

LITTLE, NOTHING = 0.9, 0.98  # shares of the constant answer's error that a run has left
FEW_UPDATES, MANY_EPOCHS = 5, 50
UNSTEADY = 2  # a typical size of inputs that can make the usual learning rate diverge
LARGE = 10  # a typical size, for inputs or targets, that calls for scaling
FLAT, MOST = 0.01, 0.9  # a slope that passes next to nothing back; a share of a layer
RECORDS = 256  # to look at


class Run(NamedTuple):
    """A run that has stopped."""

    net: Network
    x: Array
    d: Array
    loss: Loss
    settings: Settings
    history: History
    updates: int


def diagnose(run: Run) -> str:
    """Return what is wrong and how to cure it, a sentence to a line, or else ""."""
    return _trouble(run).replace(". ", ".\n")


def _trouble(run: Run) -> str:
    """A stack is judged by its best network."""
    net, x, d, loss, settings, history, updates = run
    if history.stopped == "diverged":
        return next(_unscaled(x, d, loss, UNSTEADY), "")
    for cause in _no_slope(layers_of_first(net)):
        return cause
    if settings.patience and history.best_epoch == 0:
        undone = _(
            "No epoch beat the starting weights on the validation records, so they are kept."
        )
        return "\n".join([undone, *_unscaled(x, d, loss)])
    if updates < FEW_UPDATES and history.stopped != "settled":
        return ""
    errors = history.error[..., (history.best_epoch or 0) - 1 if settings.patience else -1]
    best = int(np.nanargmin(errors)) if net.stack else 0
    error, constant = errors.flat[best], _constant_error(d, loss)
    if error < (1 - LITTLE) * constant or (d == d[0]).all():
        return ""

    net = net[best] if net.stack else net
    if isinstance(loss, SquaredError):  # a cross-entropy has refused any targets out of reach
        for cause in _out_of_reach(net.layers[-1], d, constant):
            return cause
    if error < LITTLE * constant:
        return ""
    rows = np.random.default_rng(0).permutation(len(x))[:RECORDS]
    x, d = x[rows], d[rows]
    if history.averaged:  # that mean lags behind the weights
        error, constant = mean_error(net, x, d, loss), _constant_error(d, loss)
    causes = chain(_unscaled(x, run.d, loss), _inside(net, x, d, loss))
    cause = next(causes, "") if error >= LITTLE * constant else ""
    if not cause and error >= NOTHING * constant and _was_long(history):
        cause = _in_the_settings(run._replace(x=x, d=d), net, worse=error > constant / LITTLE)
    return cause and f"{_finding(net, x, d)} {cause}"


def _finding(net: Network, x: Array, d: Array) -> str:
    if are_classes(d):
        lazy = accuracy(np.broadcast_to(d.mean(axis=0), d.shape), d)
        if 1 - accuracy(net(x), d) < (1 - lazy) * 2 / 3:
            return _(
                "The network is often right, yet its error is about that of a constant, or more."
            )
    return _("The network learned next to nothing: a constant answer does about as well.")


def _constant_error(d: Array, loss: Loss) -> float:
    """For each of the three errors, the best constant answer is the mean target."""
    return float(loss.terms(d.mean(axis=0, dtype=float), d).sum()) / len(d)


def _was_long(history: History) -> bool:
    return history.epochs >= MANY_EPOCHS or history.stopped in ("settled", "early")


def _out_of_reach(f: Layer, d: Array, constant: float) -> Iterator[str]:
    """Blame the output's range if the targets beyond it cost much, next to the constant's error."""
    units = d.shape[-1:]
    if not isinstance(f, Activation) or type(f) is Identity or f.output_shape(units) != units:
        return
    reached = f.forward(_all_kinds_of_sums(*units))
    nearest = d.clip(np.fmin.reduce(reached), np.fmax.reduce(reached))
    if squared_error.terms(nearest, d).sum() / len(d) < (1 - LITTLE) * constant:
        return
    yield _(
        "The output cannot reach its targets, which run from {low:g} to {high:g}: {f} never gives "
        'such values. For a quantity, use output="identity" (lesson 04).'
    ).format(f=f, low=d.min(), high=d.max())


@lru_cache(maxsize=4)
def _all_kinds_of_sums(units: int) -> Array:
    sizes = np.r_[np.geomspace(0.01, 100, 300), np.geomspace(100, 1e30, 100)]
    return np.random.default_rng(0).normal(size=(len(sizes), units)) * sizes[:, None]


def _no_slope(layers: list[Layer]) -> Iterator[str]:
    if any(isinstance(layer, Step) for layer in dropwhile(lambda each: not each.learned, layers)):
        yield _(
            "The step function has no slope, so no layer before it can learn. "
            "Use logistic or tanh in its place (lesson 02)."
        )


def _unscaled(x: Array, d: Array, loss: Loss, large: float = LARGE) -> Iterator[str]:
    inputs, targets = _typical_size(x), _typical_size(d) if isinstance(loss, SquaredError) else 1
    if inputs > large and targets > LARGE:
        text = _(
            "Likely cause: inputs as large as {x:,.0f} and targets as large as {d:,.0f}. "
            "Standardise both, or let nn.data.Preprocessor do it (lesson 05)."
        )
    elif inputs > large:
        text = _(
            "Likely cause: inputs as large as {x:,.0f}. Standardise each column, or divide "
            "pixels by 255 (lesson 05)."
        )
    elif targets > LARGE:
        text = _(
            "Likely cause: targets as large as {d:,.0f}. Standardise them, and turn the "
            "predictions back afterwards (lesson 05)."
        )
    elif x.std(axis=0).max() < 0.1 / LARGE:
        text = _(
            "Likely cause: the inputs hardly differ from record to record. "
            "Standardise each column (lesson 05)."
        )
    else:
        return
    yield text.format(x=abs(x).max(), d=abs(d).max())


def _typical_size(values: Array) -> float:
    """Return the root of the mean square of the largest column."""
    return float(np.sqrt(np.square(values, dtype=float).mean(axis=0).max()))


def _inside(net: Network, x: Array, d: Array, loss: Loss) -> Iterator[str]:
    """Follow the records forwards and their gradient back, and say where either gets stuck."""
    (layers, error), state = loss.shortcut(net.layers), net.state.copy()
    values = forward(layers, x, np.random.default_rng(0))
    gradients = backward(layers, values, error.slope(values[-1], d))
    net.state[...] = state  # looking must not move any running statistics
    weighted = [i for i, layer in enumerate(layers) if isinstance(layer, Weighted)]
    for i, layer in enumerate(layers):
        if isinstance(layer, Activation) and not isinstance(layer, Softmax | Linear):
            u, z = values[i], values[i + 1]
            flat = abs(layer.backward(u, z, np.ones_like(z))).reshape(-1, u.shape[-1]) < FLAT
            if isinstance(layer, ReLU) and flat.all(axis=0).mean() >= MOST:
                yield _(
                    "Likely cause: the ReLUs of layers[{i}] are dead: they always give 0. "
                    "Start afresh with a lower learning rate, or with leaky_relu (lesson 02)."
                ).format(i=i)
            elif not isinstance(layer, ReLU) and z.shape == u.shape and flat.mean() >= MOST:
                yield _(
                    "Likely cause: the units of layers[{i}] are saturated, and have no slope left. "
                    "Start afresh with a lower learning rate or smaller weights (lesson 02)."
                ).format(i=i)
    for i in weighted[:-1]:
        u = values[i + 1]
        if u.shape[-1] > 1 and np.allclose(u, u[..., :1], rtol=1e-6, atol=0):
            yield _(
                "Likely cause: the units of layers[{i}] are all alike, and so they stay. "
                "Start from random weights (lesson 08)."
            ).format(i=i)
    sizes = [np.linalg.norm(gradients[i].ravel()) for i in weighted]
    if len(sizes) > 3 and sizes[0] < sizes[-1] * FLAT:
        yield _(
            "Likely cause: the gradient vanishes on its way back through the layers. "
            "Use fewer layers, or ReLU with its usual first weights (lesson 12)."
        )


def _line_fits(x: Array, d: Array) -> bool:
    """Tell whether least squares finds a line that clearly beats the mean."""
    x, d = (rows.reshape(len(rows), -1) - rows.reshape(len(rows), -1).mean(0) for rows in (x, d))
    return bool(np.sum((x @ np.linalg.lstsq(x, d)[0] - d) ** 2) < LITTLE * np.sum(d**2))


def _in_the_settings(run: Run, net: Network, worse: bool) -> str:
    """Name what is left to suspect when the data and the units look sound."""
    _eta, _mu, l1, l2 = (amount.max() for amount in run.settings.amounts(run.net, 0))
    errors = run.history.error
    rises = np.diff(errors[..., -20:]) > 0.01 * errors[..., -1:]
    if rises.size and rises.mean() > 0.2 and worse:
        return _("Likely cause: the error jumps about. Lower the learning rate (lesson 06).")
    if max(l1, l2) >= 0.01:
        return _("Likely cause: the weight decay is too strong. Lower l1 or l2 (lesson 09).")
    hidden = [f for f in net.layers[:-1] if isinstance(f, Activation)]
    if all(isinstance(f, Identity | Linear) for f in hidden) and not _line_fits(run.x, run.d):
        return _(
            "Likely cause: with no hidden activation, it can only draw a straight line. "
            "Add a hidden layer of tanh or ReLU units (lesson 03)."
        )
    return _(
        "Try more epochs, or another learning rate with momentum (lesson 10). If that changes "
        "nothing, check that x and d list the same records in the same order."
    )
