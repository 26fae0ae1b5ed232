"""A player that only counts, for labs that can work out any step afresh from their controls."""

from dataclasses import dataclass

from nnlib.labs.player import Player


@dataclass
class Place:
    """How many steps have been taken. Moving a control never changes it."""

    taken: int = 0


class Counting(Player):
    """Counts from 0 to `last`, forwards and backwards. Its run is a `Place`."""

    def __init__(self, last: int, *, pace: float, preview: int = 0) -> None:
        super().__init__(
            lambda: Place(),
            lambda run: self.go_to(run.taken + 1),
            back=lambda run: self.go_to(run.taken - 1),
            pace=pace,
            preview=preview,
        )
        self.last = last

    def go_to(self, step: int) -> bool:
        """Move to a step, or to the nearest that there is. Return whether more follow."""
        self.run.taken = min(max(step, 0), self.last)
        self.finished = self.run.taken == self.last
        return not self.finished
