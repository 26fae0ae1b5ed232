"""One network's training, and at its end the verdict."""

import numpy as np

from nnlib.tables.study.study import Recipe, Study
from nnlib.tables.study.verdict import Verdict

MOST_WATCHED = 1000  # validation rows in the live picture
EFFORT = 60_000_000  # records × weights in one step: about a fiftieth of a second


class Run:
    def __init__(self, study: Study, recipe: Recipe) -> None:
        self.study, self.recipe = study, recipe
        self.trainer = study.trainer(recipe)
        self.net, self.history = self.trainer.net, self.trainer.history
        self.verdict: Verdict | None = None
        self.watched = np.random.default_rng(0).permutation(len(study.x_val))[:MOST_WATCHED]
        self._batch = self.trainer.settings.batch_size or 1
        self._batches = int(np.clip(EFFORT // (self._batch * self.net.parameters.size), 1, 100))

    def advance(self) -> bool:
        return self.trainer.advance(self._batches)

    @property
    def progress(self) -> float:
        """The share of the longest allowed run that is done."""
        if self.history.stopped:
            return 1.0
        per_epoch = -(-len(self.study.x) // self._batch)
        return self.trainer.updates / (per_epoch * (self.trainer.settings.epochs or 1))
