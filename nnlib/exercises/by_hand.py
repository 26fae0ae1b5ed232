"""Exercises to calculate on paper."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from nnlib._base.language import _
from nnlib.exercises import rounding
from nnlib.exercises.base import Exercise, filled_in, still_blank
from nnlib.exercises.feedback import Feedback, Listing, State
from nnlib.exercises.values import as_numbers, as_text, plain, shaped_like, written


@dataclass(kw_only=True)
class ByHand(Exercise):
    """Named values, in the order in which they are worked out.

    solution  the value of each; an int or a word must be met, and a float may be rounded
    mistakes  for each hint, the wrong value or values that the mistake leads to
    workings  ways to calculate it: `working(step)` returns values by name, and passes through
              `step` each number that a student would write down on the way
    """

    solution: Mapping[str, Any]
    mistakes: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    workings: Sequence[rounding.Working] = ()

    def __post_init__(self) -> None:
        self.solution = {name: plain(value) for name, value in self.solution.items()}
        for name, value in self.solution.items():
            numbers = as_numbers(value)
            if not as_text(value) and (numbers is None or np.isnan(numbers).any()):
                words = _("The solution of {name} must be a number, a word, or a list of either.")
                raise TypeError(words.format(name=name))
        for working in self.workings:
            results, steps = rounding.follow(working, [])
            if len(steps) > rounding.MOST_STEPS:
                words = _("A working may have {most} steps at most. Mark only those that round.")
                raise ValueError(words.format(most=rounding.MOST_STEPS))
            for name, value in results.items():
                if name not in self.solution or not _equal(value, self.solution[name]):
                    words = _("A working gives {name} = {value}, but the solution does not.")
                    raise ValueError(words.format(name=name, value=written(value)))

    def judge(self, *answers: Any, **named: Any) -> Feedback:
        given = filled_in(self.solution, answers, named)
        if not given:
            return Feedback(State.UNTRIED)
        parts: list[str | Listing] = []
        for name, value in given.items():
            if not self._is_right(name, value):  # later parts may only follow from it
                parts += [_("Look again at `{name}`.").format(name=name), self._why(name, value)]
                return Feedback(State.WRONG, parts)
            parts.append(_("`{name}` is right.").format(name=name))
        if blank := [name for name in self.solution if name not in given]:
            return Feedback(State.UNFINISHED, [*parts, still_blank(blank)])
        return Feedback(State.RIGHT, [Listing(_("The exact answer:"), self.answer().text)])

    def answer(self) -> Listing:
        lines = (f"{name} = {written(value)}" for name, value in self.solution.items())
        return Listing(_("The answer:"), "\n".join(lines))

    def _is_right(self, name: str, value: Any) -> bool:
        wanted = np.asarray(self.solution[name])
        if _equal(value, wanted):
            return True
        found = shaped_like(value, wanted)
        if found is None or wanted.dtype.kind != "f" or self._mistake(name, value, _equal):
            return False
        outcomes = (each for working in self.workings for each in rounding.outcomes(working))
        reached = [np.ravel(each[name]) for each in outcomes if name in each]
        return all(
            rounding.explains(found.flat[i], float(exact), {float(each[i]) for each in reached})
            for i, exact in enumerate(wanted.flat)
        )

    def _mistake(self, name: str, value: Any, alike: Callable[[Any, Any], bool]) -> str | None:
        known = self.mistakes.items()
        return next((hint for hint, to in known if name in to and alike(value, to[name])), None)

    def _why(self, name: str, value: Any) -> str:
        wanted = np.asarray(self.solution[name])
        if hint := self._mistake(name, value, _equal) or self._mistake(name, value, _roughly):
            return hint
        if as_text(wanted):
            if as_text(value):
                return _("That is not it. Read the question again.")
            return _("Write it as text, in quotation marks.")
        if as_numbers(value) is None:
            return _("Write it in numbers, such as `0.25`, with no quotation marks and no `...`.")
        if (found := shaped_like(value, wanted)) is None:
            if wanted.ndim == 0:
                return _("It should be one number.")
            return _("It should be {count} numbers, in square brackets.").format(count=wanted.size)
        wanted = wanted.astype(float) if wanted.dtype.kind == "b" else wanted
        if _roughly(-found, wanted):
            return _("The size is right, but the sign is not.")
        if _roughly(found / 100, wanted):
            return _("It is 100 times too large. Write a share such as 25% as `0.25`.")
        if wanted.dtype.kind == "f" and _roughly(found, wanted, share=0.05, digits=1):
            return _("It is close. Check the arithmetic, and keep three significant digits.")
        if np.allclose(found, wanted, 0.05, 0):
            return _("It is close, but this one must be exact. Check the arithmetic.")
        return _("It matches none of the usual mistakes. Write out each step, and check it.")


def _equal(value: Any, expected: Any) -> bool:
    if words := as_text(expected):
        return as_text(value) == words
    found = shaped_like(value, np.asarray(expected))
    return found is not None and np.allclose(found, np.asarray(expected, float), 1e-12, 1e-14)


def _roughly(value: Any, expected: Any, share: float = 0.01, digits: int = 2) -> bool:
    """Is it near enough to earn a remark? This never decides whether an answer is right."""
    wanted = np.asarray(expected)
    if wanted.dtype.kind != "f" or (found := shaped_like(value, wanted)) is None:
        return _equal(value, expected)
    return all(
        np.isclose(mine, exact, share, 0) or mine in rounding.roundings(exact, range(digits, 4))
        for mine, exact in zip(found.flat, wanted.flat, strict=True)
    )
