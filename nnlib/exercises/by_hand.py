"""Exercises to calculate on paper."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from nnlib._base.language import _
from nnlib.exercises.base import Exercise, filled_in, still_blank
from nnlib.exercises.comparing import as_numbers, same_by_hand, shaped_like, written
from nnlib.exercises.feedback import Feedback, Listing, State


@dataclass(kw_only=True)
class ByHand(Exercise):
    """Named numbers, in the order in which they are worked out.

    solution  the value of each; an int must be met exactly, and a float may be rounded
    mistakes  for each hint, the wrong value or values that the mistake leads to
    """

    solution: Mapping[str, Any]
    mistakes: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def judge(self, *answers: Any, **named: Any) -> Feedback:
        given = filled_in(self.solution, answers, named)
        if not given:
            return Feedback(State.UNTRIED)
        parts: list[str | Listing] = []
        for name, value in given.items():
            if not same_by_hand(value, self.solution[name]):  # later parts may only follow from it
                parts += [_("Look again at `{name}`.").format(name=name), self._why(name, value)]
                return Feedback(State.WRONG, parts)
            parts.append(_("`{name}` is right.").format(name=name))
        if blank := [name for name in self.solution if name not in given]:
            return Feedback(State.UNFINISHED, [*parts, still_blank(blank)])
        return Feedback(State.RIGHT)

    def answer(self) -> Listing:
        lines = (f"{name} = {written(value)}" for name, value in self.solution.items())
        return Listing(_("The answer:"), "\n".join(lines))

    def _why(self, name: str, value: Any) -> str:
        wanted = np.asarray(self.solution[name])
        if as_numbers(value) is None:
            return _("Write it in numbers, such as `0.25`, with no quotation marks and no `...`.")
        if (found := shaped_like(value, wanted)) is None:
            if wanted.ndim == 0:
                return _("It should be one number.")
            return _("It should be {count} numbers, in square brackets.").format(count=wanted.size)
        for hint, wrong in self.mistakes.items():
            if name in wrong and same_by_hand(found, wrong[name]):
                return hint
        if same_by_hand(-found, wanted):
            return _("The size is right, but the sign is not.")
        if same_by_hand(found / 100, wanted):
            return _("It is 100 times too large. Write a share such as 25% as `0.25`.")
        close = same_by_hand(found, wanted, figures=1) or np.allclose(found, wanted, 0.05, 0)
        if close and wanted.dtype.kind == "f":  # a count has no digits to lose
            return _("It is close. Check the arithmetic, and keep more digits along the way.")
        return _("It matches none of the usual mistakes. Write out each step, and check it.")
