"""The exercises by number, and how far the student has come with them in this kernel."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar

from nnlib._base import checks, names
from nnlib._base.language import _
from nnlib.exercises.base import Exercise
from nnlib.exercises.feedback import Feedback, State

Maker = TypeVar("Maker", bound=Callable[[], Exercise])

_makers: dict[str, Callable[[], Exercise]] = {}
_states: dict[str, State] = {}


def declare(number: str) -> Callable[[Maker], Maker]:
    """Give a number, such as "7.2", to a function that returns an exercise.

    The function runs when the exercise is needed, so its text is in the language of that moment.
    """
    if not isinstance(number, str) or not re.fullmatch(r"[1-9]\d*\.[1-9]\d*", number):
        raise ValueError(_('Number an exercise by lesson and place, as in @declare("7.2").'))

    _load(number.partition(".")[0])  # first, or the course's own would later replace this one

    def register(maker: Maker) -> Maker:
        _makers[number] = maker
        _states.pop(number, None)
        return maker

    return register


def numbers(lesson: int | None = None) -> list[str]:
    """Return the numbers of one lesson's exercises, or of all, in order."""
    for each in names.places("nnlib.exercises") if lesson is None else [str(lesson)]:
        _load(each)
    places = sorted(tuple(map(int, number.split("."))) for number in _makers)
    return [f"{first}.{second}" for first, second in places if lesson in (None, first)]


def find(number: str | float) -> Exercise:
    _load(lesson := str(number).partition(".")[0])
    if str(number) not in _makers:
        known = (lesson.isdecimal() and numbers(int(lesson))) or numbers()
        raise ValueError(checks.unknown_name(number, known, _("the number of an exercise")))
    return _makers[str(number)]()


def check(number: str | float, /, *answers: Any, **named: Any) -> Feedback:
    """Judge an answer: a function, as in check("1.2", f), or numbers, as in check("1.1", u=2)."""
    feedback = find(number).judge(*answers, **named)
    assert feedback.state
    state = _states[str(number)] = feedback.state
    heading = _("Exercise {number}: {state}").format(number=number, state=state.words)
    feedback.heading = f"{state.mark} {heading}"
    if state is State.WRONG:
        call = f'`nn.exercises.hint("{number}")`'
        feedback.parts.append(_("For a hint, run {call}.").format(call=call))
    return feedback


def hint(number: str | float) -> Feedback:
    """Show a hint that does not give the answer away."""
    call = f'`nn.exercises.solution("{number}")`'
    onwards = _("Still stuck? {call} works it through.").format(call=call)
    heading = _("Hint for exercise {number}").format(number=number)
    return Feedback(None, [find(number).hint, onwards], heading)


def solution(number: str | float) -> Feedback:
    """Show the worked solution."""
    exercise = find(number)
    heading = _("Solution of exercise {number}").format(number=number)
    return Feedback(None, [exercise.worked, exercise.answer()], heading)


def progress(lesson: int | str) -> Feedback:
    """Show how each of a lesson's exercises stood when it was last checked."""
    lessons = {number.partition(".")[0]: None for number in numbers()}
    checks.named(str(lesson).lstrip("0"), lessons, _("a lesson with exercises"))
    states = {number: _states.get(number, State.UNTRIED) for number in numbers(int(lesson))}
    right = list(states.values()).count(State.RIGHT)
    heading = _("Lesson {lesson:02}: {right} of {total} right")
    return Feedback(
        State.RIGHT if right == len(states) else None,
        [f"{state.mark} {n} · {find(n).title}: {state.words}" for n, state in states.items()],
        heading.format(lesson=int(lesson), right=right, total=len(states)),
    )


def _load(lesson: str) -> None:
    """Import a lesson's exercises, which declares them."""
    if module := names.places("nnlib.exercises").get(lesson):
        import_module(module)
