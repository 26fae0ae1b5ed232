"""What a student is told, as plain text and as HTML."""

import re
from dataclasses import dataclass, field
from enum import Enum
from html import escape
from textwrap import indent

from nnlib._base.language import _


class State(Enum):
    """How an exercise stands. Each state has a mark and words as well as a colour."""

    UNTRIED = "○", "#888888"
    UNFINISHED = "◐", "#3a8fd0"
    WRONG = "✗", "#e07b28"
    RIGHT = "✓", "#2a9d6f"

    def __init__(self, mark: str, colour: str) -> None:
        self.mark, self.colour = mark, colour

    @property
    def words(self) -> str:
        return {
            State.UNTRIED: _("not tried yet"),
            State.UNFINISHED: _("right so far"),
            State.WRONG: _("not right yet"),
            State.RIGHT: _("right"),
        }[self]


@dataclass
class Listing:
    """Code or numbers, shown exactly as they are, under a label."""

    label: str
    text: str


@dataclass(repr=False)
class Feedback:
    """A card of sentences and listings. In a sentence, `backquotes` mark code."""

    state: State | None
    parts: list[str | Listing] = field(default_factory=list)
    heading: str = ""

    def __repr__(self) -> str:
        lines = [self.heading]
        for part in self.parts:
            if isinstance(part, Listing):
                lines += [part.label.replace("`", ""), indent(part.text, "    ")]
            else:
                lines.append(part.replace("`", ""))
        return "\n".join(filter(None, lines))

    def _repr_html_(self) -> str:
        # The text keeps the theme's colour, and the tints are translucent, to suit any theme.
        colour = (self.state or State.UNTRIED).colour
        card = (
            f"border-left:5px solid {colour};background-color:rgba(128,128,128,0.08);"
            "padding:6px 12px;max-width:780px;line-height:1.5"
        )
        body = "".join(map(_html, self.parts))
        return f'<div class="nn-feedback" style="{card}"><b>{escape(self.heading)}</b>{body}</div>'


def _html(part: str | Listing) -> str:
    if isinstance(part, str):
        words = re.sub("`([^`]+)`", r"<code>\1</code>", escape(part))
        return f'<div style="margin-top:3px">{words}</div>'
    look = "margin:2px 0 0 16px;padding:0;background-color:transparent;white-space:pre-wrap"
    return f'{_html(part.label)}<pre style="{look}">{escape(part.text)}</pre>'
