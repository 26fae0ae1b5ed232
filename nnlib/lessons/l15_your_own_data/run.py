"""The training of a network for each decay, and at its end the verdict."""

import numpy as np

from nnlib.network import Network
from nnlib.runs.history import History
from nnlib.tables.study.study import Recipe, Study, best_network
from nnlib.tables.study.verdict import Verdict

MOST_WATCHED = 1000  # validation rows in the live picture
EFFORT = 60_000_000  # records × weights in one step: about a fiftieth of a second


class Run:
    def __init__(self, study: Study, recipe: Recipe) -> None:
        self.study, self.recipe = study, recipe
        self.trainer = study.trainer(recipe)
        self.verdict: Verdict | None = None
        self.watched = np.random.default_rng(0).permutation(len(study.x_val))[:MOST_WATCHED]
        self._batch = self.trainer.settings.batch_size or 1
        weights = self.trainer.net.parameters.size
        self._batches = int(np.clip(EFFORT // (self._batch * weights), 1, 100))

    @property
    def net(self) -> Network:
        """A copy of the network that leads so far."""
        return best_network(self.trainer)

    @property
    def history(self) -> History:
        return self.trainer.history.of_best()

    def advance(self) -> bool:
        return self.trainer.advance(self._batches)

    @property
    def progress(self) -> float:
        """The share of the longest allowed run that is done."""
        if self.trainer.history.stopped:
            return 1.0
        per_epoch = -(-len(self.study.x) // self._batch)
        return self.trainer.updates / (per_epoch * (self.trainer.settings.epochs or 1))
