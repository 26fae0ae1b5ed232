"""Exercises whose answer is a function. It is judged by what it computes, not by its text."""

import inspect
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from io import StringIO
from itertools import islice
from typing import Any

import numpy as np

from nnlib._base.language import _
from nnlib.exercises import catalogue
from nnlib.exercises.base import Exercise, is_blank
from nnlib.exercises.comparing import (
    DECIMALS,
    EXACTLY,
    difference,
    leading_digits,
    nearness,
    rounded_to,
    same,
    within,
)
from nnlib.exercises.feedback import Feedback, Listing, State
from nnlib.exercises.function_text import (
    Function,
    body_of,
    call_of,
    helpers_of,
    message_of,
    parameters_of,
    same_text,
    show_crash,
)
from nnlib.exercises.inputs import Draw, drawn, in_float32
from nnlib.exercises.values import attempt, plain, written

TRIALS = 120  # generated for each exercise

Arguments = tuple[Any, ...]


@dataclass(kw_only=True)
class Write(Exercise):
    """Write a function.

    solution    a right one, which is also shown as the worked solution
    inputs      a tuple of arguments for each trial, the smallest first
    generate    `generate(draw)` returns the arguments of a further trial, within the task's terms
    mistakes    for each hint, a wrong function or a list of them
    also_right  functions that follow another fair convention
    parts       exercises whose functions this one builds on; a fault in them is reported first
    reward      `reward(function)` puts a right answer to work, and says what came of it
    """

    solution: Function
    inputs: Sequence[Arguments]
    generate: Callable[[Draw], Arguments] | None = None
    mistakes: Mapping[str, Function | list[Function]] = field(default_factory=dict)
    also_right: Sequence[Function] = ()
    parts: Sequence[str] = ()
    reward: Callable[[Function], str] | None = None

    def __post_init__(self) -> None:
        if not self.inputs or not all(isinstance(each, tuple) for each in self.inputs):
            raise TypeError(_("inputs must be a list of tuples, as in inputs=[(1,), (2,)]."))

    def judge(self, *answers: Any, **named: Any) -> Feedback:
        given = [*answers, *named.values()]
        if not given or is_blank(plain(given)):
            return Feedback(State.UNTRIED)
        if complaint := self._cannot_call(given):
            return Feedback(State.WRONG, [complaint])
        function = given[0]
        results = self.results(function)
        if self._untouched(function, results):
            return Feedback(State.UNTRIED)
        expected = [_outcome(self.solution, each, strict=True) for each in self.inputs]
        trials = list(self.inputs)
        fair = [expected, *map(self.results, self.also_right)]
        if any(_agree(results, right) or nearness(results, right) for right in fair):
            trials += self.generated  # for the rest, a simple input already shows the fault
            with redirect_stdout(StringIO()):
                results += self.results(function, self.generated)
                fair = [a + b for a, b in zip(fair, self._fair_on_generated, strict=True)]
        if any(all(map(same, results, right)) for right in fair):
            return self._passed(function, len(trials), rounds=False)
        if rounded := next((right for right in fair if _agree(results, right)), None):
            for arguments, actual, wanted in zip(trials, results, rounded, strict=True):
                if not same(actual, wanted, leading_digits):
                    shown = self._shown(arguments, actual, wanted)
                    return Feedback(State.WRONG, [nearness(results, rounded) or "", *shown])
            return self._passed(function, len(trials), rounds=True)
        simple = results[: len(self.inputs)]
        nearest = max(fair, key=lambda right: sum(map(_alike, simple, right)))
        if faulty := self._faulty_part(function):
            return Feedback(State.WRONG, faulty)
        why = self._why(function, trials, results, nearest)
        return Feedback(State.WRONG, why + self._overwriting_parts(function))

    def answer(self) -> Listing:
        body = body_of(self.solution) or "    ..."
        return Listing(_("One way to write it:"), f"def {call_of(self.solution)}:\n{body}")

    @cached_property
    def generated(self) -> list[Arguments]:
        """Further trials. Those on which the solution's own digits are fragile are left out."""

        def is_fair(arguments: Arguments) -> bool:
            exact = _outcome(self.solution, arguments, strict=True)
            rough = _outcome(self.solution, in_float32(arguments))
            return same(rough, exact, lambda a, b: within(0.2)(a, b) & np.isfinite(b))

        if self.generate is None:
            return []
        return list(islice(filter(is_fair, drawn(self.generate, 10 * TRIALS)), TRIALS))

    @cached_property
    def _fair_on_generated(self) -> list[list[Any]]:
        return [self.results(each, self.generated) for each in [self.solution, *self.also_right]]

    def results(self, function: Function, trials: Sequence[Arguments] | None = None) -> list[Any]:
        """Return what a function gives, or the exception that it raises, for each input."""
        return [_outcome(function, each) for each in (self.inputs if trials is None else trials)]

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

    def _passed(self, function: Function, count: int, rounds: bool) -> Feedback:
        words = _("It gives the right result for all {count} inputs that were tried.")
        parts: list[str | Listing] = [words.format(count=count)]
        if rounds:
            parts.append(_("It rounds its result. That will do here, but not in training."))
        if altered := self._altered(function):
            words = _("It also overwrites `{name}`, so its caller loses those numbers.")
            parts.append(words.format(name=altered))
        if self.reward:
            with redirect_stdout(StringIO()):
                outcome = attempt(self.reward, function)
            if isinstance(outcome, BaseException):
                parts += [_("But it failed when put to work."), show_crash(function, outcome)]
                return Feedback(State.WRONG, parts)
            parts.append(outcome)
        return Feedback(State.RIGHT, parts)

    def _altered(self, function: Function) -> str | None:
        """Return the name of an argument that a function changes in place."""
        for arguments in self.inputs:
            used = deepcopy(arguments)
            with redirect_stdout(StringIO()), _no_warnings():
                attempt(function, *used)
            for name, before, after in zip(self._names, arguments, used, strict=False):
                if isinstance(before, np.ndarray | list) and written(before) != written(
                    plain(after)
                ):
                    return name
        return None

    @property
    def _names(self) -> list[str]:
        return parameters_of(self.solution)

    def _faulty_part(self, function: Function) -> list[str | Listing]:
        for number, name, part, own in self._parts_of(function):
            feedback = part.judge(own)
            if feedback.state is not State.RIGHT:
                words = (
                    _("This needs `{name}` from exercise {number}, which is still blank here.")
                    if feedback.state is State.UNTRIED
                    else _("First mend `{name}`, from exercise {number}.")
                )
                return [words.format(name=name, number=number), *feedback.parts]
            if not all(map(same, part.results(own), part.results(part.solution))):
                words = _(
                    "`{name}` rounds its result. Here other steps build on it, so it must not."
                )
                return [words.format(name=name)]
        return []

    def _overwriting_parts(self, function: Function) -> list[str | Listing]:
        words = _("`{name}` overwrites `{altered}`. Check that no later step needs it.")
        return [
            words.format(name=name, altered=altered)
            for _number, name, part, own in self._parts_of(function)
            if (altered := part._altered(own))
        ]

    def _parts_of(self, function: Function) -> Iterator[tuple[str, str, "Write", Any]]:
        """Yield each part that a function uses: its number, name, exercise and function."""
        helpers = helpers_of(function)
        for number in self.parts:
            part = catalogue.find(number)
            assert isinstance(part, Write)
            if (name := part.solution.__name__) in helpers:
                yield number, name, part, helpers[name]

    def _why(
        self, function: Function, trials: list[Arguments], results: list[Any], expected: list[Any]
    ) -> list[str | Listing]:
        failed = [i for i, right in enumerate(expected) if not _alike(results[i], right)]
        failed = failed or [i for i, right in enumerate(expected) if not same(results[i], right)]
        if failed[0] >= len(self.inputs):
            failed.sort(key=lambda i: len(written(trials[i])))
        actual, wanted = results[failed[0]], expected[failed[0]]
        crash = [show_crash(function, actual)] if isinstance(actual, BaseException) else []
        if hint := self._recognise(trials, results, failed):
            return [hint, *crash]

        if crash:
            return [*crash, Listing(_("It was given:"), self._listed(trials[failed[0]]))]
        if len(results) > 1 and all(same(other, actual) for other in results):
            words = _(
                "The result is the same for every input. "
                "Use the function's own parameters, and not the lesson's variables."
            )
            remarks: list[str | None] = [words]
        elif (own := parameters_of(function)) != self._names and set(own) == set(self._names):
            words = _("The check calls `{call}`, so keep those parameters.")
            remarks = [words.format(call=call_of(self.solution))]
        elif near := nearness(results, expected):
            remarks = [near]
        else:
            partly = _("It is right for some inputs, but not for all.") if failed[0] else None
            remarks = [partly, difference(actual, wanted)]
        return [*filter(None, remarks), *self._shown(trials[failed[0]], actual, wanted)]

    def _listed(self, arguments: Arguments) -> str:
        return "\n".join(
            f"{name} = " + written(value).replace("\n", "\n" + " " * (len(name) + 3))
            for name, value in zip(self._names, arguments, strict=False)
        )

    def _shown(self, arguments: Arguments, actual: Any, wanted: Any) -> list[Listing]:
        return [
            Listing(_("With this input:"), self._listed(arguments)),
            Listing(_("The result should be:"), written(wanted)),
            Listing(_("Yours is:"), written(actual)),
        ]

    def _recognise(
        self, trials: list[Arguments], results: list[Any], failed: list[int]
    ) -> str | None:
        """Return the hint of the known mistake that best explains the results.

        It must explain the first failure, half of all failures and every success. So a second
        mistake that shows on few inputs does not hide it, and chance seldom convicts.
        """
        best, most = None, (len(failed) - 1) // 2
        for hint, wrong in self.known_mistakes():
            pairs = list(zip(results, self.results(wrong, trials), strict=True))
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


@contextmanager
def _no_warnings() -> Iterator[None]:
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        yield


def _outcome(function: Function, arguments: Arguments, strict: bool = False) -> Any:
    """Call a function on copies. `strict` is for the solution, whose faults are the author's."""
    with _no_warnings():
        if not strict:
            return attempt(lambda: plain(function(*deepcopy(arguments))))
        result = plain(function(*deepcopy(arguments)))
    if not same(result, result):
        raise TypeError(_("The solution must return numbers, words, or a tuple of them."))
    return result


def _agree(results: list[Any], expected: list[Any]) -> bool:
    """Are all the results right, or all rounded to the same number of decimals?"""
    return any(
        all(same(*pair, measure) for pair in zip(results, expected, strict=True))
        for measure in [EXACTLY, *map(rounded_to, DECIMALS)]
    )


def _alike(actual: Any, other: Any) -> bool:
    if other is None or isinstance(other, BaseException):
        return type(actual) is type(other)
    return _agree([actual], [other])


def _telling(actual: Any, wrong: Any) -> bool:
    """Two errors of one type may have quite different causes, unless their words agree too."""
    return not isinstance(wrong, BaseException) or message_of(actual) == message_of(wrong)
