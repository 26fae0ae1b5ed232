"""The exercises by number, and how far the student has come with them."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar

from nnlib._base import checks, names
from nnlib._base.language import _
from nnlib.exercises import record
from nnlib.exercises.base import Exercise
from nnlib.exercises.feedback import Feedback, Listing, State

Maker = TypeVar("Maker", bound=Callable[[], Exercise])

_makers: dict[str, Callable[[], Exercise]] = {}
_states: dict[str, State] = {}  # the results that are not in the student's file


def declare(number: str) -> Callable[[Maker], Maker]:
    """Give a number, such as "7.2", to a function that returns an exercise.

    The function runs when the exercise is needed, so its text is in the language of that moment.
    """
    if not isinstance(number, str) or not re.fullmatch(r"[1-9]\d*\.[1-9]\d*", number):
        raise ValueError(_('Number an exercise by lesson and place, as in @declare("7.2").'))

    _load(number.partition(".")[0])  # first, or the course's own would later replace this one

    def register(maker: Maker) -> Maker:
        _makers[number] = maker
        _states.pop(_key(number), None)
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
    state = feedback.state
    if state is not State.UNTRIED:  # an untouched cell says nothing of earlier work
        _states[_key(str(number))] = state
        _save()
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


def progress(lesson: int | str | None = None) -> Feedback:
    """Show how each exercise stood when it was last checked: in one lesson, or in the course."""
    lessons: dict[str, list[str]] = {}
    for number in numbers():
        lessons.setdefault(number.partition(".")[0], []).append(number)
    if lesson is not None:
        checks.named(name := str(lesson).lstrip("0"), lessons, _("a lesson with exercises"))
        lessons = {name: lessons[name]}

    _save()
    saved, remark = record.read()
    known = saved | _states
    states = {n: known.get(_key(n), State.UNTRIED) for each in lessons.values() for n in each}
    parts: list[str | Listing]
    if lesson is None:
        heading, parts = _("The whole course: {right} of {total} right"), _overview(lessons, states)
    else:
        heading = _("Lesson {lesson:02}: {right} of {total} right")
        parts = [
            f"{state.mark} {n} · {find(n).title}: {state.words}" for n, state in states.items()
        ]
    if remark:
        parts.append(remark)
    if _states and (path := record.place()):
        unsaved = _("New results cannot be saved in `{file}`. They last until the kernel restarts.")
        parts.append(unsaved.format(file=path))
    right = list(states.values()).count(State.RIGHT)
    heading = heading.format(lesson=int(lesson or 0), right=right, total=len(states))
    return Feedback(State.RIGHT if right == len(states) else None, parts, heading)


def _overview(lessons: dict[str, list[str]], states: dict[str, State]) -> list[str | Listing]:
    lines = [
        _("Lesson {lesson:02}").format(lesson=int(lesson))
        + "".join(f"  {states[n].mark}" for n in each)
        for lesson, each in lessons.items()
    ]
    legend = " · ".join(f"{state.mark} {state.words}" for state in reversed(State))
    onwards = _("For the exercises of one lesson, run {call}.")
    return [Listing(legend, "\n".join(lines)), onwards.format(call="`nn.exercises.progress(1)`")]


def _save() -> None:
    if _states and record.add(_states):
        _states.clear()


def _key(number: str) -> str:
    """Name a result. A lecturer's exercise does not take over the ✓ of one with its number."""
    maker = _makers[number]
    if str(maker.__module__).startswith("nnlib.lessons."):
        return number
    return f"{number} {getattr(maker, '__name__', 'own')}"


def _load(lesson: str) -> None:
    """Import a lesson's exercises, which declares them."""
    if module := names.places("nnlib.exercises").get(lesson):
        import_module(module)
