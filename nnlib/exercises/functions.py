"""Exercises whose answer is a function. It is judged by what it computes, not by its text."""

import inspect
import warnings
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from nnlib._base.language import _
from nnlib._base.types import Array, Shape
from nnlib.exercises import catalogue
from nnlib.exercises.base import Exercise, is_blank
from nnlib.exercises.comparing import difference, same, written
from nnlib.exercises.feedback import Feedback, Listing, State
from nnlib.exercises.function_text import (
    Function,
    body_of,
    call_of,
    helpers_of,
    same_text,
    show_crash,
)


def arrays(*shapes: int | Shape, seed: int = 0) -> tuple[Array, ...]:
    """Return an array of each shape, with one decimal from −2 to 2 and no zeros."""
    rng = np.random.default_rng(seed)
    return tuple(rng.integers(1, 21, s) * rng.choice([-1, 1], s) / 10 for s in shapes)


@dataclass(kw_only=True)
class Write(Exercise):
    """Write a function.

    solution    a right one, which is also shown as the worked solution
    inputs      a tuple of arguments for each trial, the smallest first
    mistakes    for each hint, a wrong function or a list of them
    also_right  functions that follow another fair convention
    parts       exercises whose functions this one builds on; a fault in them is reported first
    reward      `reward(function)` puts a right answer to work, and says what came of it
    """

    solution: Function
    inputs: Sequence[tuple[Any, ...]]
    mistakes: Mapping[str, Function | list[Function]] = field(default_factory=dict)
    also_right: Sequence[Function] = ()
    parts: Sequence[str] = ()
    reward: Callable[[Function], str] | None = None

    def __post_init__(self) -> None:
        if not self.inputs or not all(isinstance(each, tuple) for each in self.inputs):
            raise TypeError(_("inputs must be a list of tuples, as in inputs=[(1,), (2,)]."))

    def judge(self, *answers: Any, **named: Any) -> Feedback:
        given = [*answers, *named.values()]
        if not given or is_blank(given):
            return Feedback(State.UNTRIED)
        if complaint := self._cannot_call(given):
            return Feedback(State.WRONG, [complaint])
        function = given[0]
        results = self.results(function)
        if self._untouched(function, results):
            return Feedback(State.UNTRIED)
        expected = [self.solution(*deepcopy(each)) for each in self.inputs]
        for right in [expected, *map(self.results, self.also_right)]:
            if all(map(same, results, right)):
                return self._passed(function)
        why = self._faulty_part(function) or self._why(function, results, expected)
        return Feedback(State.WRONG, why)

    def answer(self) -> Listing:
        body = body_of(self.solution) or "    ..."
        return Listing(_("One way to write it:"), f"def {call_of(self.solution)}:\n{body}")

    def results(self, function: Function) -> list[Any]:
        """Return what a function gives, or the exception that it raises, for each input."""
        results = []
        for arguments in self.inputs:
            try:
                with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
                    results.append(function(*deepcopy(arguments)))
            except Exception as error:
                results.append(error)
        return results

    def known_mistakes(self) -> list[tuple[str, Function]]:
        return [
            (hint, wrong)
            for hint, ways in self.mistakes.items()
            for wrong in (ways if isinstance(ways, list) else [ways])
        ]

    def _untouched(self, function: Function, results: list[Any]) -> bool:
        return is_blank(results)

    def _cannot_call(self, given: list[Any]) -> str | None:
        if len(given) > 1 or not callable(given[0]):
            words = _("Give the function itself: its name, `{name}`, with no brackets after it.")
            return words.format(name=self.solution.__name__)
        try:
            inspect.signature(given[0]).bind(*self.inputs[0])
        except TypeError:
            words = _("The check calls `{call}`, so keep those parameters.")
            return words.format(call=call_of(self.solution))
        except ValueError:  # some of NumPy's own functions have no signature to look at
            pass
        return None

    def _passed(self, function: Function) -> Feedback:
        words = _("It gives the right result for all {count} inputs that were tried.")
        parts: list[str | Listing] = [words.format(count=len(self.inputs))]
        if self.reward:
            try:
                parts.append(self.reward(function))
            except Exception as error:
                parts += [_("But it failed when put to work."), show_crash(function, error)]
                return Feedback(State.WRONG, parts)
        return Feedback(State.RIGHT, parts)

    def _faulty_part(self, function: Function) -> list[str | Listing]:
        helpers = helpers_of(function)
        for number in self.parts:
            part = catalogue.find(number)
            assert isinstance(part, Write)
            if (name := part.solution.__name__) not in helpers:
                continue
            feedback = part.judge(helpers[name])
            if feedback.state is not State.RIGHT:
                words = (
                    _("This needs `{name}` from exercise {number}, which is still blank here.")
                    if feedback.state is State.UNTRIED
                    else _("First mend `{name}`, from exercise {number}.")
                )
                return [words.format(name=name, number=number), *feedback.parts]
            pairs = zip(part.results(helpers[name]), part.results(part.solution), strict=True)
            if not all(same(*pair, rounding=False) for pair in pairs):
                words = _(
                    "`{name}` rounds its result. Here other steps build on it, so it must not."
                )
                return [words.format(name=name)]
        return []

    def _why(
        self, function: Function, results: list[Any], expected: list[Any]
    ) -> list[str | Listing]:
        failed = [i for i, right in enumerate(expected) if not same(results[i], right)]
        actual, wanted = results[failed[0]], expected[failed[0]]
        crash = [show_crash(function, actual)] if isinstance(actual, Exception) else []
        if hint := self._recognise(results, failed):
            return [hint, *crash]

        names = inspect.signature(self.solution).parameters
        lines = [
            f"{name} = " + written(value).replace("\n", "\n" + " " * (len(name) + 3))
            for name, value in zip(names, self.inputs[failed[0]], strict=False)
        ]
        if crash:
            return [*crash, Listing(_("It was given:"), "\n".join(lines))]
        remark = difference(actual, wanted)
        if len(results) > 1 and all(same(other, actual) for other in results):
            remark = _(
                "The result is the same for every input. "
                "Use the function's own parameters, and not the lesson's variables."
            )
        return [
            *filter(None, [remark]),
            Listing(_("With this input:"), "\n".join(lines)),
            Listing(_("The result should be:"), written(wanted)),
            Listing(_("Yours is:"), written(actual)),
        ]

    def _recognise(self, results: list[Any], failed: list[int]) -> str | None:
        """Return the hint of the known mistake that best explains the results.

        It must explain the first failure, half of all failures and every success. So a second
        mistake that shows on few inputs does not hide it, and chance seldom convicts.
        """
        best, most = None, (len(failed) - 1) // 2
        for hint, wrong in self.known_mistakes():
            pairs = list(zip(results, self.results(wrong), strict=True))
            alike = {i for i, pair in enumerate(pairs) if _alike(*pair)}
            explained = alike.intersection(failed)
            needed = set(range(len(pairs))).difference(failed[1:])
            telling = any(_telling(*pairs[i]) for i in explained)
            if needed <= alike and telling and len(explained) > most:
                best, most = hint, len(explained)
        return best


@dataclass(kw_only=True)
class FindTheBug(Write):
    """Mend a function. `bug` is the one that the notebook's cell starts with."""

    bug: Function

    def known_mistakes(self) -> list[tuple[str, Function]]:
        words = _(
            "The code has changed, but it computes what it did before. The bug is still there."
        )
        return [*super().known_mistakes(), (words, self.bug)]

    def _untouched(self, function: Function, results: list[Any]) -> bool:
        as_before = all(map(_alike, results, self.results(self.bug)))
        return is_blank(results) or (as_before and same_text(function, self.bug) is not False)


def _alike(actual: Any, wrong: Any) -> bool:
    if wrong is None or isinstance(wrong, Exception):
        return type(actual) is type(wrong)
    return same(actual, wrong)


def _telling(actual: Any, wrong: Any) -> bool:
    """Two errors of one type may have quite different causes, unless their words agree too."""
    return not isinstance(wrong, Exception) or str(actual) == str(wrong)
