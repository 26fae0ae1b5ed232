"""What every kind of exercise has."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from nnlib._base import checks
from nnlib._base.language import _
from nnlib.exercises.feedback import Feedback, Listing
from nnlib.exercises.values import plain


@dataclass(kw_only=True)
class Exercise(ABC):
    """`hint` nudges, and `worked` explains the solution. Both are shown only on request."""

    title: str
    hint: str
    worked: str

    @abstractmethod
    def judge(self, *answers: Any, **named: Any) -> Feedback:
        """Say whether an answer is right, and if not, why."""

    @abstractmethod
    def answer(self) -> Listing:
        """Return the solution as the student would type it."""


def filled_in(
    names: Iterable[str], answers: tuple[Any, ...], named: Mapping[str, Any]
) -> dict[str, Any]:
    """Return the answers that are not blank, by name and in the order of `names`."""
    names = list(names)
    if len(answers) > len(names) or set(names[: len(answers)]) & set(named):
        message = _("Give each answer once, by name, as in {example}.")
        raise TypeError(message.format(example=", ".join(f"{name}=..." for name in names)))
    for name in named:
        checks.named(name, dict.fromkeys(names), _("a part of this exercise"))
    given = dict(zip(names, answers, strict=False)) | dict(named)
    values = {name: plain(given.get(name, ...)) for name in names}
    return {name: value for name, value in values.items() if not is_blank(value)}


def is_blank(value: Any) -> bool:
    """Is this the `...` that the student was to replace, or a list of them?"""
    if isinstance(value, tuple | list):
        return bool(value) and all(map(is_blank, value))
    return value is ...


def still_blank(names: Iterable[str]) -> str:
    return _("Still to fill in: {names}.").format(names=", ".join(f"`{name}`" for name in names))
