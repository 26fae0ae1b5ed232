"""What the reader tells its user: an account of each decision, or a question."""

from collections.abc import Iterable
from typing import Any

from nnlib._base.language import _


class AmbiguousTable(ValueError):
    """The file can be read in several ways. Read it again with `argument` set to a choice.

    `choices` maps each possible value to a label for it, `question` is the message without the
    Python in it, and `column` names the column in doubt, if there is one.
    """

    def __init__(
        self, question: str, argument: str, choices: dict[Any, str], column: str | None = None
    ) -> None:
        super().__init__(question, argument, choices, column)
        self.question, self.argument, self.choices, self.column = self.args

    def __str__(self) -> str:
        ways = [f"{self.argument}={value!r} ({label})" for value, label in self.choices.items()]
        return _("{question} Add one of these arguments: {ways}.").format(
            question=self.question, ways="; ".join(ways)
        )


class Report:
    """Sentences on how a file was read. One that holds for many columns is said once."""

    def __init__(self) -> None:
        self._said: dict[tuple[str, tuple[tuple[str, Any], ...]], list[object]] = {}

    def say(self, sentence: str, *items: object, **fields: Any) -> None:
        """Add a sentence, or add `items` to the {items} of one already said."""
        self._said.setdefault((sentence, tuple(fields.items())), []).extend(items)

    def add(self, other: "Report") -> None:
        for said, items in other._said.items():
            self._said.setdefault(said, []).extend(items)

    def sentences(self) -> list[str]:
        return [
            sentence.format(items=some(items), **dict(fields))
            for (sentence, fields), items in self._said.items()
        ]


def quoted(text: str) -> str:
    """Quote a name or a cell, cut short if it is long."""
    return repr(text if len(text) <= 60 else text[:59] + "…")


def some(items: Iterable[object], most: int = 6) -> str:
    """List the first few items, with the texts among them in quotes."""
    items = list(items)
    shown = ", ".join(quoted(i) if isinstance(i, str) else str(i) for i in items[:most])
    if len(items) <= most:
        return shown
    return _("{shown} and {count:,} more").format(shown=shown, count=len(items) - most)
