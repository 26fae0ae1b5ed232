"""A progress bar that appears only when a run turns out to be long."""

import sys
from time import monotonic
from typing import Any, Self

from nnlib._base.language import _

QUIET_SECONDS = 2.0


class Progress:
    """Counts epochs, and clears itself away at the end."""

    def __init__(self, epochs: int | None, wanted: bool = True) -> None:
        self._epochs, self._wanted = epochs, wanted
        self._started = monotonic()
        self._bar: Any = None

    def show(self, epochs_done: float) -> None:
        """Move the bar, making it first if the run has now been long enough."""
        if self._bar is not None:
            self._bar.update(min(epochs_done, self._epochs or epochs_done) - self._bar.n)
        elif self._wanted and monotonic() - self._started > QUIET_SECONDS:
            from tqdm import tqdm

            self._bar = tqdm(
                total=self._epochs,
                initial=epochs_done,
                desc=_("epoch"),
                bar_format="{desc} {n:.0f}/{total_fmt} |{bar:30}| {remaining}",
                file=sys.stdout,
                leave=False,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()
