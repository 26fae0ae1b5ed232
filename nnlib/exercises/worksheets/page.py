"""Text, lines and tables on an A4 page, in points from its top left corner."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

from nnlib.exercises.worksheets.fonts import PLAIN, runs, width

WIDTH, HEIGHT = A4
LEFT, RIGHT, TOP, BOTTOM = 42.0, WIDTH - 42, 40.0, HEIGHT - 40
BLACK, GREY, PALE, WHITE = 0.0, 0.45, 0.93, 1.0
SIZE, LEADING = 10.0, 13.5


class Block(NamedTuple):
    """A band across the page, drawn by `draw(top, height)`. Spare room is shared by `stretch`."""

    height: float
    draw: Callable[[float, float], object]
    stretch: float = 0


class Text(NamedTuple):
    """A line of text, placed by the left end of its baseline."""

    x: float
    y: float
    words: str
    face: str
    size: float


class Page:
    """What stands on a page, in the order in which it is painted."""

    def __init__(self) -> None:
        self.links: list[tuple[float, float, float, float]] = []  # from x, y to x, y
        self.patches: list[tuple[float, float, float, float, float]] = []
        self.rules: list[tuple[float, float, float, float]] = []
        self.circles: list[tuple[float, float, float]] = []  # x, y, radius
        self.texts: list[Text] = []

    def fill(self, blocks: Sequence[Block]) -> None:
        """Put some blocks on the page, one under another."""
        spare = BOTTOM - TOP - sum(block.height for block in blocks)
        share, top = spare / sum(block.stretch for block in blocks), TOP
        for block in blocks:
            height = block.height + share * block.stretch
            block.draw(top, height)
            top += height

    def text(
        self,
        x: float,
        y: float,
        words: str,
        face: str = PLAIN,
        size: float = SIZE,
        *,
        align: float = 0,
        room: float = RIGHT - LEFT,
    ) -> None:
        """Write a line whose middle is at height y, in smaller type if it needs more than `room`.

        `align` is the share of it that lies to the left of x.
        """
        if words:
            length = width(words, face, 1)
            size = min(size, room / length) if length else size
            self.texts.append(Text(x - align * length * size, y + 0.35 * size, words, face, size))

    def patch(self, left: float, top: float, across: float, down: float, shade: float) -> None:
        """Paint a rectangle in a shade from `BLACK` to `WHITE`."""
        self.patches.append((left, top, across, down, shade))

    def grid(self, xs: Sequence[float], ys: Sequence[float]) -> None:
        """Rule a table, given the edges of its columns and of its rows."""
        self.rules += [(x, ys[0], x, ys[-1]) for x in xs] + [(xs[0], y, xs[-1], y) for y in ys]

    def paragraph(self, text: str) -> Block:
        """Return a block of as many lines as the text needs."""
        lines = wrapped(text)

        def draw(top: float, height: float) -> None:
            for row, line in enumerate(lines):
                self.text(LEFT, top + (row + 0.5) * LEADING, line)

        return Block(len(lines) * LEADING + 4 if lines else 0, draw)

    def print(self, canvas: Canvas, korean: str) -> None:
        """Add the page to a document. `korean` names the font for what the faces lack."""
        canvas.setStrokeGray(GREY)
        canvas.setLineWidth(1.1)
        canvas.lines(self.links)
        for left, top, across, down, shade in self.patches:
            canvas.setFillGray(shade)
            canvas.rect(left, top, across, down, stroke=False, fill=True)
        canvas.setLineWidth(0.6)
        canvas.lines(self.rules)

        canvas.setStrokeGray(BLACK)
        canvas.setFillGray(WHITE)
        canvas.setLineWidth(1.1)
        for x, y, radius in self.circles:
            canvas.circle(x, y, radius, fill=True)

        canvas.setFillGray(BLACK)
        pen = canvas.beginText()
        for x, y, words, face, size in self.texts:
            pen.setTextOrigin(x, y)
            for font, run in runs(words, face, korean):
                pen.setFont(font, size)
                pen.textOut(run)
        canvas.drawText(pen)
        canvas.showPage()


@cache
def wrapped(text: str) -> tuple[str, ...]:
    """Break a text into lines at its ordinary spaces."""
    lines: list[str] = []
    for word in filter(None, text.split(" ")):
        if lines and width(f"{lines[-1]} {word}", PLAIN, SIZE) <= RIGHT - LEFT:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return tuple(lines)
