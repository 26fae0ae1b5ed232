"""Text, lines and tables on an A4 page, in points from its top left corner.

Text goes straight to the PDF renderer: that is much quicker than a `Text` for each piece,
and a `$` is never taken for mathematics.
"""

import io
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.backends.backend_pdf import PdfFile
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ft2font import LoadFlags
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from nnlib.plots import style

WIDTH, HEIGHT = 595.276, 841.89
LEFT, RIGHT, TOP, BOTTOM = 42.0, WIDTH - 42, 40.0, HEIGHT - 40
BLACK, GREY, PALE, WHITE = 0.0, 0.45, 0.93, 1.0
SIZE, LEADING = 10.0, 13.5

FAMILIES = {"plain": "DejaVu Sans", "bold": "DejaVu Sans", "code": "DejaVu Sans Mono"}
MOVED = b"q 1 0 0 1 %.2f %.2f cm\n%bQ\n"  # PDF commands, with their origin at (x, y)
FROM_THE_TOP = Affine2D().scale(1, -1).translate(0, HEIGHT)


class Block(NamedTuple):
    """A band across the page, drawn by `draw(top, height)`. Spare room is shared by `stretch`."""

    height: float
    draw: Callable[[float, float], object]
    stretch: float = 0


class Page(Artist):
    """Collects boxes and texts, and draws the texts on top."""

    def __init__(self) -> None:
        super().__init__()
        self.set_zorder(1)
        self.boxes: list[tuple[Path, float | None, float | None]] = []
        self.texts: list[tuple[float, float, str, FontProperties]] = []
        self._file: PdfFile | None = None
        self._typeset: dict[tuple[str, FontProperties], bytes] = {}

    def fill(self, blocks: Sequence[Block]) -> None:
        """Replace the page's contents by some blocks, one under another."""
        self.boxes, self.texts = [], []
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
        text: str,
        face: str = "plain",
        size: float = SIZE,
        *,
        align: float = 0,
        room: float = RIGHT - LEFT,
    ) -> None:
        """Write a line whose middle is at height y, in smaller type if it needs more than `room`.

        `align` is the share of it that lies to the left of x.
        """
        if text:
            wanted = width(text, face, size)
            size = size if wanted <= room else int(10 * size * room / wanted) / 10
            left = x - align * width(text, face, size)
            self.texts.append((left, y + 0.35 * size, text, _font(face, size)))

    def box(
        self,
        left: float,
        top: float,
        across: float,
        down: float,
        *,
        edge: float | None = GREY,
        fill: float | None = None,
    ) -> None:
        """Draw a rectangle, in shades from `BLACK` to `WHITE`."""
        right, bottom = left + across, top + down
        corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        self.boxes.append((Path(corners, closed=True), edge, fill))

    def grid(self, xs: Sequence[float], ys: Sequence[float]) -> None:
        """Rule a table, given the edges of its columns and of its rows."""
        ends = [(x, y) for x in xs for y in (ys[0], ys[-1])]
        ends += [(x, y) for y in ys for x in (xs[0], xs[-1])]
        self.boxes.append((Path(ends, [Path.MOVETO, Path.LINETO] * (len(ends) // 2)), GREY, None))

    def paragraph(self, text: str) -> Block:
        """Return a block of as many lines as the text needs."""
        lines = wrapped(text, RIGHT - LEFT)

        def draw(top: float, height: float) -> None:
            for row, line in enumerate(lines):
                self.text(LEFT, top + (row + 0.5) * LEADING, line)

        return Block(len(lines) * LEADING + 4 * bool(lines), draw)

    def draw(self, renderer: Any) -> None:
        pen = renderer.new_gc()
        for path, edge, fill in self.boxes:
            pen.set_linewidth(0 if edge is None else 0.6)
            pen.set_foreground((edge or 0,) * 3)
            renderer.draw_path(pen, path, FROM_THE_TOP, None if fill is None else (fill,) * 3)
        pen.set_foreground((BLACK,) * 3)
        renderer.check_gc(pen, (BLACK,) * 3)  # now, so that no text's commands include the colour
        if renderer.file is not self._file:  # each file numbers its own fonts and characters
            self._file, self._typeset = renderer.file, {}
        for x, y, text, font in self.texts:
            commands = self._typeset.get((text, font))
            if commands is None:
                commands = self._typeset[text, font] = _commands(renderer, pen, text, font)
            renderer.file.write(MOVED % (x, HEIGHT - y, commands))
        pen.restore()


def _commands(renderer: Any, pen: Any, text: str, font: FontProperties) -> bytes:
    """Return the PDF commands that write a text at the origin, to be used wherever it recurs."""
    file = renderer.file
    page, file.currentstream = file.currentstream, io.BytesIO()
    try:
        renderer.draw_text(pen, 0, 0, text, font, 0)
        return file.currentstream.getvalue()
    finally:
        file.currentstream = page


def width(text: str, face: str = "plain", size: float = SIZE) -> float:
    """Measure a line."""
    return size * sum(_advance(character, face) or 0 for character in text)


def missing(text: str, face: str = "plain") -> str:
    """Return the characters of a text that the fonts lack."""
    return "".join(each for each in dict.fromkeys(text) if _advance(each, face) is None)


@cache
def wrapped(text: str, room: float) -> tuple[str, ...]:
    """Break a text into lines at its ordinary spaces."""
    lines: list[str] = []
    for word in filter(None, text.split(" ")):
        if lines and width(f"{lines[-1]} {word}") <= room:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return tuple(lines)


@cache
def _font(face: str, size: float, family: str | None = None) -> FontProperties:
    families = [family] if family else [FAMILIES[face], style.KOREAN_FONT]
    weight = "bold" if face == "bold" else "normal"
    return FontProperties(family=families, weight=weight, size=size)


@cache
def _advance(character: str, face: str) -> float | None:
    """Return the width of a character at size 1, in the first font that has it."""
    for family in (FAMILIES[face], style.KOREAN_FONT):
        font = get_font(findfont(_font(face, SIZE, family)))
        if font.get_char_index(ord(character)):
            font.set_size(100, 72)
            return font.load_char(ord(character), LoadFlags.NO_HINTING).linearHoriAdvance / 6553600
    return None
