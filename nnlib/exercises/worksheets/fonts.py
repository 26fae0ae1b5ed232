"""The fonts of a worksheet: DejaVu, and the plots' Korean font for the characters it lacks."""

import hashlib
import io
import unicodedata
from functools import cache
from itertools import groupby
from pathlib import Path

import matplotlib
from fontTools import ttLib
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from nnlib.plots.style import KOREAN_FONT_FILE

PLAIN, BOLD, CODE = "DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono"
EM = 1000  # the Korean font's units
# Entries in a font's table of names. The credit is its copyright, family, style and licence.
CREDIT, POSTSCRIPT_NAME = (0, 1, 2, 13, 14), 6

_FOLDER = Path(matplotlib.get_data_path(), "fonts", "ttf")
_DEJAVU = {face: TTFont(face, _FOLDER / f"{face}.ttf") for face in (PLAIN, BOLD, CODE)}
_CHARACTERS = {face: set(map(chr, font.face.charToGlyph)) for face, font in _DEJAVU.items()}
for _font in _DEJAVU.values():
    registerFont(_font)


def width(text: str, face: str, size: float) -> float:
    """Measure a line."""
    return size * sum(_advance(character, face) or 0 for character in text)


def missing(text: str, face: str) -> str:
    """Return the characters of a text that cannot be printed."""
    return "".join(each for each in dict.fromkeys(text) if _advance(each, face) is None)


def runs(text: str, face: str, korean: str) -> list[tuple[str, str]]:
    """Split a text wherever the font changes, and name the font of each piece."""
    if _CHARACTERS[face].issuperset(text):
        return [(face, text)]
    pieces = groupby(text, _CHARACTERS[face].__contains__)
    return [(face if own else korean, "".join(piece)) for own, piece in pieces]


def korean_for(text: str) -> str:
    """Return the name of a font with those characters of a text that some face lacks."""
    lacking = {each for own in _CHARACTERS.values() for each in set(text) - own}
    return _converted(frozenset(map(ord, lacking))) if lacking else PLAIN


@cache
def _converted(wanted: frozenset[int]) -> str:
    """Give ReportLab some characters of the Korean font, under the name that is returned.

    It embeds TrueType outlines only, and this font's are PostScript. Converting them all would
    take far longer than printing, so the few that are needed make a small font in memory.
    """
    source = _korean()
    names = {code: name for code, name in source.getBestCmap().items() if code in wanted}
    outlines, glyphs = source.getGlyphSet(), {}
    for name in (".notdef", *names.values()):
        pen = TTGlyphPen(None)
        outlines[name].draw(Cu2QuPen(pen, max_err=1, reverse_direction=True))
        glyphs[name] = pen.glyph()

    # ReportLab keeps the first font that it is given under a name, so each choice has its own.
    face = "NotoSansKR-" + hashlib.sha256(repr(names).encode()).hexdigest()[:12]
    credit = {entry: source["name"].getDebugName(entry) for entry in CREDIT}
    font, file = FontBuilder(EM, isTTF=True), io.BytesIO()
    font.updateHead(created=source["head"].created, modified=source["head"].modified)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(names)
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({n: (outlines[n].width, glyphs[n].xMin) for n in glyphs})
    font.setupHorizontalHeader()
    font.setupNameTable({**credit, POSTSCRIPT_NAME: face}, mac=False)
    font.setupPost()
    font.save(file)
    file.seek(0)
    registerFont(TTFont(face, file))
    return face


@cache
def _korean() -> ttLib.TTFont:
    return ttLib.TTFont(io.BytesIO(KOREAN_FONT_FILE.read_bytes()))


@cache
def _advance(character: str, face: str) -> float | None:
    """Return the width of a character at size 1, or None if it cannot be printed."""
    if unicodedata.bidirectional(character) in ("R", "AL"):
        return None  # Hebrew and Arabic would come out backwards
    if ord(character) > 0xFFFF:
        return None  # an emoji, say, would be copied from the page as another character
    if character in _CHARACTERS[face]:
        return _DEJAVU[face].stringWidth(character, 1)
    name = _korean().getBestCmap().get(ord(character))
    return _korean()["hmtx"][name][0] / EM if name else None
