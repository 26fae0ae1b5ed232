"""What a lab's drawing has to say: words for the student, and numbers for code."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike


class Readout:
    """The words under a picture, and by name the numbers that they state, before any rounding.

    `return Readout(f"The gap is {gap:.2f}.", gap=gap)` in `draw` gives `lab.results["gap"]`.
    """

    def __init__(self, words: str = "", /, **results: ArrayLike) -> None:
        self.words = words
        # Python's own numbers and lists: they print plainly, and training cannot alter them.
        self.results = {name: np.asarray(value).tolist() for name, value in results.items()}

    @classmethod
    def of(cls, returned: Any) -> "Readout":
        """Read what `draw` returned. Anything else, such as matplotlib's artists, says nothing."""
        if isinstance(returned, cls):
            return returned
        return cls(returned if isinstance(returned, str) else "")
