"""Exercises that set a target in a lab. The lab itself is run with the student's settings."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import TYPE_CHECKING, Any

from nnlib._base.language import _
from nnlib.exercises.base import Exercise, filled_in, still_blank
from nnlib.exercises.feedback import Feedback, Listing, State
from nnlib.exercises.values import as_numbers

if TYPE_CHECKING:
    from nnlib.labs import Lab


@dataclass(kw_only=True)
class Reach(Exercise):
    """Find settings that meet a target.

    lab        makes the lab
    fixed      the controls that the task sets
    solution   the controls that the student sets, with values that meet the target
    steps      how far a lab with a player is run; by default, to its end
    shortfall  `shortfall(lab)` says why the target is missed, or returns None if it is met;
               it finds the numbers of the readout in `lab.results`
    """

    lab: Callable[[], "Lab"]
    fixed: Mapping[str, Any] = field(default_factory=dict)
    solution: Mapping[str, Any]
    steps: float = inf
    shortfall: Callable[["Lab"], str | None]

    def judge(self, *answers: Any, **named: Any) -> Feedback:
        given = filled_in(self.solution, answers, named)
        if not given:
            return Feedback(State.UNTRIED)
        if blank := [name for name in self.solution if name not in given]:
            return Feedback(State.WRONG, [still_blank(blank)])
        for name, value in given.items():
            if not isinstance(self.solution[name], str | bool):
                if (number := as_numbers(value)) is None or number.size != 1:
                    words = _("`{name}` should be one number, as the lab's control shows it.")
                    return Feedback(State.WRONG, [words.format(name=name)])
                given[name] = number.item()
        lab = self.lab()
        try:
            return self._try(lab, given)
        finally:
            lab.close()

    def answer(self) -> Listing:
        lines = (f"{name} = {value!r}" for name, value in self.solution.items())
        return Listing(_("Settings that do it:"), "\n".join(lines))

    def _try(self, lab: "Lab", settings: dict[str, Any]) -> Feedback:
        try:
            lab.set(**self.fixed, **settings)
        except ValueError as refusal:
            return Feedback(State.WRONG, [str(refusal)])
        if lab.player:
            lab.step(self.steps)
        if lab.error:
            raise lab.error
        why = self.shortfall(lab)
        readout = Listing(_("With your settings, the lab says:"), _findings(lab))
        return Feedback(State.WRONG, [why, readout]) if why else Feedback(State.RIGHT, [readout])


def _findings(lab: "Lab") -> str:
    """Return the readout. A lab with a goal of its own ends on it, and that is not this task's."""
    if "goal" not in lab.results:
        return lab.words
    breaks = list(re.finditer(r"(?<=[.!?]) |\n", lab.words))
    return lab.words[: breaks[-1].start()] if breaks else lab.words
