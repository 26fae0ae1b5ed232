"""The training loop: forwards, backwards and a step downhill, batch after batch."""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnlib import stopping
from nnlib._base import checks
from nnlib._base.arrays import one_over
from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.backprop import Objective
from nnlib.losses import Loss
from nnlib.network import Network
from nnlib.normalization import BatchNorm
from nnlib.optimizers import OPTIMIZERS, decay
from nnlib.runs.progress import Progress
from nnlib.runs.settings import CHECKS, Settings
from nnlib.stopping import History, Reason

MOST_MEASURED = 1_000_000  # beyond this many numbers in x, the training error comes from a sample


class Trainer:
    """Training, an epoch at a time. It takes the arguments of `train`, with no limit on epochs.

    Its `settings` may be changed between epochs: `trainer.settings.momentum = 0.9`.
    """

    def __init__(
        self,
        net: Network,
        x: ArrayLike,
        d: ArrayLike,
        loss: str | Loss | None = None,
        *,
        validation: tuple[ArrayLike, ArrayLike] | None = None,
        seed: int | None = 0,
        **settings: Any,
    ) -> None:
        self.settings = Settings.given(net, validation, settings)
        self.net, self.objective = net, Objective(net, loss)
        self.x, self.d = self.objective.examples(x, d)
        if self.settings.target_misclassification is not None:
            stopping.check_classes(self.d)
        self.validation = validation and self.objective.examples(*validation, "validation ")
        self.rng = np.random.default_rng(checks.optional(checks.count, seed, "seed", 0))
        self.optimizer = OPTIMIZERS[self.settings.optimizer](net.parameters)
        self.updates = 0
        self._is_weight = net.storage.is_weight()
        self._normalizes = any(isinstance(layer, BatchNorm) for layer in net.layers)
        self._measured = _sample(self.x, self.d)
        self._waiting: Iterator[Array] | None = None  # the batches left in the present epoch
        self._before = self._best = net.state.copy()
        with np.errstate(all="ignore"):
            self.history = History(net.stack, self._mean_error(*self._measured))

    def __setattr__(self, name: str, value: Any) -> None:
        if name in CHECKS and name != "optimizer":
            raise AttributeError(_("To change {0}, set trainer.settings.{0}.").format(name))
        super().__setattr__(name, value)

    def epoch(self) -> bool:
        """Train to the end of an epoch. Return False once the run has stopped."""
        return self.advance(None)

    def advance(self, batches: int | None) -> bool:
        """Train on so many batches, or to the end of the epoch if that comes sooner."""
        if self.history.stopped:
            return False
        try:
            if self._waiting is None:
                self._before, self._waiting = self.net.state.copy(), self._batches()
            with np.errstate(all="ignore"):  # divergence is noticed and reported, once
                self._descend(islice(self._waiting, batches))
                if self._waiting is None:
                    self._finish_epoch()
        except KeyboardInterrupt:
            self.net.state[...], self._waiting = self._before, None
            raise
        return not self.history.stopped

    def _descend(self, batches: Iterator[Array]) -> None:
        storage = self.net.storage
        w, g = storage.parameters, storage.gradient
        eta, mu, l1, l2 = self.settings.amounts(self.net, self.history.epochs)
        if type(self.optimizer) is not OPTIMIZERS[self.settings.optimizer]:
            self.optimizer = OPTIMIZERS[self.settings.optimizer](w)
        decays, summed = np.count_nonzero(l1) or np.count_nonzero(l2), self.settings.summed
        updates = self.updates
        for rows in batches:
            x, d = self.x.take(rows, axis=0), self.d.take(rows, axis=0)
            values = self.net.forward(x, self.rng)
            self.objective.backward(values, d, 1.0 if summed else one_over(len(rows), w.dtype))
            if decays:
                g += self._is_weight * decay(w, l1, l2)
            self.optimizer.step(w, g, eta, mu)
            updates += 1
        self.updates = updates

    def _batches(self) -> Iterator[Array]:
        """Yield the row numbers of each batch of one epoch."""
        n = len(self.x)
        size = min(self.settings.batch_size or n, n)
        order = self.rng.permutation(n) if self.settings.shuffle and size < n else np.arange(n)
        # A last batch of one record has no variance to normalize by: it joins the one before.
        starts = range(0, max(1, n - self._normalizes), size)
        for start, end in pairwise(starts):
            yield order[start:end]
        self._waiting = None
        yield order[starts[-1] :]

    def _finish_epoch(self) -> None:
        history, state = self.history, self.net.state
        error = self._mean_error(*self._measured)
        history.diverged |= stopping.has_diverged(state, error, history.initial_error)
        lost = np.count_nonzero(history.diverged)
        if lost:
            np.copyto(state, self._before, where=history.diverged[..., None])
        if lost == history.diverged.size:
            history.stopped = "diverged"
        else:
            history.record(error, self.validation and self._mean_error(*self.validation))
            if history.best_epoch == history.epochs:
                self._best = state.copy()
            history.stopped = self._reason_to_stop()
        if history.stopped and self.settings.patience and history.best_epoch:
            state[...] = self._best

    def _reason_to_stop(self) -> Reason | None:
        rules, history, net = self.settings, self.history, self.net
        target = rules.target_misclassification
        if rules.patience and history.epochs - (history.best_epoch or 0) >= rules.patience:
            return "early"
        if target is not None and stopping.has_reached(net.predict(self.x), self.d, target):
            return "target"
        if rules.min_change and stopping.has_settled(self._before, net.state, rules.min_change):
            return "settled"
        return "epochs" if rules.epochs and history.epochs >= rules.epochs else None

    def _mean_error(self, x: Array, d: Array) -> Array:
        return self.objective.error(x, d) / len(x)

    def run(self, progress: bool = True) -> History:
        """Train until a rule says stop, with a progress bar if that takes long."""
        with Progress(self.settings.epochs, progress) as bar:
            per_epoch = -(-len(self.x) // (self.settings.batch_size or len(self.x)))
            while self.advance(100):
                bar.show(self.updates / per_epoch)
        return self.history


def train(
    net: Network,
    x: ArrayLike,
    d: ArrayLike,
    loss: str | Loss | None = None,
    *,
    epochs: int = 100,
    progress: bool = True,
    **settings: Any,
) -> History:
    """Train `net` in place on the inputs x and targets d, and return the history of the run.

    loss            "squared_error", "binary_cross_entropy" or "cross_entropy";
                    by default, the partner of the output layer
    learning_rate   η: a number, or a `falling_rate` (0.1; with Adam 0.001)
    momentum        μ, from 0 to below 1 (0; with Adam 0.9)
    optimizer       "sgd" or "adam" ("sgd")
    batch_size      records per update: 1 is case updating, None is batch updating (32)
    summed          use the sum of the batch's gradients instead of their mean (False)
    l1, l2          weight decay; biases are left alone (0)
    shuffle, seed   take the records in a new order each epoch, repeatably (True, 0)
    validation      a pair (x, d) of records to measure but not learn from
    progress        show a bar once the run has taken two seconds (True)

    Training stops at the first of these:
    epochs                     this many passes through the records (100)
    min_change                 no weight moved this much in an epoch
    target_misclassification   no more than this share of the training records is misclassified
    patience                   this many epochs without a lower validation error;
                               however the run ends, the best weights are then restored
    """
    epochs = checks.count(epochs, "epochs")
    history = Trainer(net, x, d, loss, epochs=epochs, **settings).run(progress)
    if history.stopped == "diverged":
        print(history)
    return history


def _sample(x: Array, d: Array) -> tuple[Array, Array]:
    """Choose the records on which the training error is measured."""
    if x.size <= MOST_MEASURED:
        return x, d
    rows = np.random.default_rng(0).permutation(len(x))[: -(-MOST_MEASURED // x[0].size)]
    return x[rows], d[rows]
