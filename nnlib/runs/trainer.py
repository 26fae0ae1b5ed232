"""A run of training: the loop of training.py, epoch after epoch, until a rule says stop."""

from __future__ import annotations  # keeps the signatures short under `??`

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nnlib import stopping
from nnlib._base import checks
from nnlib._base.language import _
from nnlib._base.own_layers import is_own
from nnlib._base.types import Array
from nnlib.losses import Loss
from nnlib.network import Network
from nnlib.normalization import BatchNorm
from nnlib.optimizers import OPTIMIZERS, Optimizer, decay
from nnlib.runs.diagnosis import Run, diagnose
from nnlib.runs.examples import check_trainable, columns_of, examples, loss_for
from nnlib.runs.gradient_check import doubt_about_own_layers
from nnlib.runs.history import History, Reason
from nnlib.runs.progress import Progress
from nnlib.runs.settings import CHECKS, Settings, Situation
from nnlib.runs.stacks import layers_of_first
from nnlib.runs.tally import Tally
from nnlib.training import batches, descend, mean_error

MOST_MEASURED = 1_000_000  # numbers in x; beyond it, no pass is spent on the training error


class Epoch(NamedTuple):
    """An epoch under way."""

    start: Snapshot
    order: Array  # of the records
    edges: list[int]  # of the batches, in that order
    error: Array | float = 0.0  # summed over the batches so far, if the history is `averaged`


class Snapshot(NamedTuple):
    """All that a trainer's next step depends on, apart from its settings."""

    state: Array
    optimizer: Optimizer
    draws: Any
    updates: int
    history: dict[str, Any]
    best: Snapshot | None  # of the best epoch, unless this is that one
    epoch: Epoch | None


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
        check_trainable(net, validation)
        self.net, self.loss = net, loss_for(net, loss)
        parts = [part for layer in layers_of_first(net) for part in layer.parts()]
        normalizes = any(isinstance(part, BatchNorm) for part in parts)
        self.x, self.d = examples(net, x, d, self.loss)
        situation = Situation(bool(net.stack), validation is not None, normalizes, self.d)
        self.settings = Settings.given(situation, settings)
        self.rng = np.random.default_rng(checks.optional(checks.count, seed, "seed", 0))
        net.columns, net.target_columns = columns_of(net, x, d)
        self.validation = validation and examples(net, *validation, self.loss, "validation ")
        self.optimizer = OPTIMIZERS[self.settings.optimizer](net.parameters)
        self.updates = 0
        self._layers, self._is_weight = list(net.layers), net.storage.is_weight()
        self._least = 2 if normalizes else 1  # records in a batch: one alone has no variance
        self._epoch: Epoch | None = None
        self._best: Snapshot | None = None
        with np.errstate(all="ignore"):
            first = self.error(*_sample(self.x, self.d)), self._validation_error()
            self.history = History(net.stack, *first, averaged=self.x.size > MOST_MEASURED)
            self._keep_if_best(net.state)
            own = any(is_own(type(part)) for part in parts)
            if own and (doubt := doubt_about_own_layers(net, self.x, self.d, self.loss)):
                print(doubt)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in CHECKS and name != "optimizer":
            raise AttributeError(_("To change {0}, set trainer.settings.{0}.").format(name))
        vars(self)[name] = value

    def run(self, progress: bool = True) -> History:
        """Train until a rule says stop, with a progress bar if that takes long."""
        try:
            with Progress(self.settings.epochs, progress) as bar:
                per_epoch = -(-len(self.x) // (self.settings.batch_size or len(self.x)))
                while self.advance(100):
                    bar.show(self.updates / per_epoch)
        except BaseException:
            self._give_up(self._epoch.start if self._epoch else None)
            raise
        return self.history

    def epoch(self) -> bool:
        """Train to the end of an epoch. Return False once the run has stopped."""
        return self.advance(None)

    def advance(self, batches: int | None) -> bool:
        """Train on so many batches, or to the end of the epoch if that comes sooner."""
        history, limit = self.history, self.settings.epochs
        if history.stopped == "epochs" and (limit is None or limit > history.epochs):
            history.stopped, history.diagnosis = None, ""  # the limit has been raised
        if history.stopped:
            return False
        state = self._state()
        start = self._epoch.start if self._epoch else self._snapshot(state, self._best, None)
        try:
            epoch = self._epoch = self._epoch or self._new_epoch(start)
            edges, done = epoch.edges, self.updates - start.updates
            now = edges[done:] if batches is None else edges[done : done + max(batches, 0) + 1]
            with np.errstate(all="ignore"):  # divergence is noticed and reported, once
                epoch = self._epoch = self._descend(epoch, now)
                if now[-1] == edges[-1]:
                    self._judge_epoch(state, epoch)
                    self._epoch = None
        except BaseException:
            self._give_up(start)
            raise
        return not self.history.stopped

    def error(self, x: Array, d: Array) -> Array:
        """Return E per record for arrays that fit the network, such as `validation`."""
        return mean_error(self.net, x, d, self.loss)

    def snapshot(self) -> Snapshot:
        """Return the run as it stands, for `restore`. Later training does not change it."""
        return self._snapshot(self._state(), self._best, self._epoch)

    def restore(self, snapshot: Snapshot) -> None:
        """Put back the weights, the velocity, the shuffling and the history. Settings stay."""
        state = self._state()
        if not isinstance(snapshot, Snapshot) or snapshot.state.shape != state.shape:
            raise TypeError(_("restore takes what snapshot() returned for this same trainer."))
        state[...] = snapshot.state
        self.history.go_to(snapshot.history)
        self.optimizer, self.rng.bit_generator.state = _twin(snapshot.optimizer), snapshot.draws
        self.updates, self._epoch = snapshot.updates, snapshot.epoch
        self._best = snapshot.best or (snapshot if self.history.best_epoch is not None else None)

    def _give_up(self, start: Snapshot | None) -> None:
        """After an interrupt or an error, go back to the last whole epoch, or to the best."""
        if start:
            self.restore(start)
        if self._best and self.settings.patience and not self.history.stopped:
            self.restore(self._best)

    def _keep_if_best(self, state: Array) -> None:
        if self.history.best_epoch == self.history.epochs:
            self._best = self._snapshot(state, best=None, epoch=None)

    def _validation_error(self) -> Array | None:
        return self.error(*self.validation) if self.validation else None

    def _snapshot(self, state: Array, best: Snapshot | None, epoch: Epoch | None) -> Snapshot:
        return Snapshot(
            state.copy(), _twin(self.optimizer), self.rng.bit_generator.state,
            self.updates, self.history.mark(), best, epoch,
        )  # fmt: skip

    def _state(self) -> Array:
        storage = self.net.storage
        if storage.layers != self._layers or storage.parameters.shape[-1] != len(self._is_weight):
            raise ValueError(_("The network's layers have changed. Make a new Trainer for it."))
        return storage.state

    def _new_epoch(self, start: Snapshot) -> Epoch:
        n = len(self.x)
        size = min(self.settings.batch_size or n, n)
        order = self.rng.permutation(n) if self.settings.shuffle and size < n else np.arange(n)
        starts = range(0, max(1, n - self._least + 1), size)  # too few left join the last batch
        return Epoch(start, order, [*starts, n])

    def _descend(self, epoch: Epoch, edges: list[int]) -> Epoch:
        net, settings = self.net, self.settings
        eta, mu, l1, l2 = settings.amounts(net, self.history.epochs)
        if type(self.optimizer) is not OPTIMIZERS[settings.optimizer]:
            self.optimizer = OPTIMIZERS[settings.optimizer](net.parameters)
        dealt = batches(self.x, self.d, epoch.order, edges)
        if net.stack:
            dealt = ((net.for_each(x), d) for x, d in dealt)
        decays = l1.ndim or l2.ndim or l1 or l2
        penalty = (lambda w: self._is_weight * decay(w, l1, l2)) if decays else None
        loss = Tally(self.loss, net.stack) if self.history.averaged else self.loss
        descend(net, dealt, loss, self.optimizer, eta, mu, self.rng, penalty, settings.summed)
        self.updates += len(edges) - 1
        return (
            epoch._replace(error=epoch.error + loss.total()) if isinstance(loss, Tally) else epoch
        )

    def _judge_epoch(self, state: Array, epoch: Epoch) -> None:
        """Measure the errors, and ask the stopping rules."""
        history, before = self.history, epoch.start.state
        if history.averaged:
            error = np.asarray(epoch.error) / len(self.x)
        else:
            error = self.error(self.x, self.d)
        lost = stopping.has_diverged(state, error, history.initial_error) | history.diverged
        if count := np.count_nonzero(lost):
            history.diverged = np.asarray(lost)
            np.copyto(state, before, where=history.diverged[..., None])
        if count == history.diverged.size:
            history.stopped = "diverged"
        else:
            history.record(error, self._validation_error())
            history.stopped = self._reason_to_stop(state, before)
            self._keep_if_best(state)
        if history.stopped:
            if self._best and self.settings.patience:
                state[...] = self._best.state
            run = Run(self.net, self.x, self.d, self.loss, self.settings, history, self.updates)
            history.diagnosis = diagnose(run)

    def _reason_to_stop(self, state: Array, before: Array) -> Reason | None:
        rules, epoch, net = self.settings, self.history.epochs, self.net
        target, best = rules.target_misclassification, self.history.best_epoch or 0
        if rules.patience and stopping.has_stalled(epoch, best, rules.patience):
            return "early"
        if target is not None and stopping.has_reached(net(self.x), self.d, target):
            return "target"
        if rules.min_change and stopping.has_settled(before, state, rules.min_change):
            return "settled"
        return "epochs" if rules.epochs and epoch >= rules.epochs else None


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
                    by default, the one that is paired with the output layer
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

    A run that diverges, or that learns next to nothing, says so and names the likely cause.
    """
    epochs = checks.count(epochs, "epochs")
    history = Trainer(net, x, d, loss, epochs=epochs, **settings).run(progress)
    history.print_trouble()
    return history


def _sample(x: Array, d: Array) -> tuple[Array, Array]:
    """Choose the records on which the first error is measured."""
    if x.size <= MOST_MEASURED:
        return x, d
    rows = np.random.default_rng(0).permutation(len(x))[: -(-MOST_MEASURED // x[0].size)]
    return x[rows], d[rows]


def _twin(optimizer: Optimizer) -> Optimizer:
    """Copy an optimizer and its arrays, several times as quickly as `deepcopy` would."""
    twin = object.__new__(type(optimizer))
    for name, value in vars(optimizer).items():
        setattr(twin, name, value.copy() if isinstance(value, np.ndarray) else value)
    return twin
