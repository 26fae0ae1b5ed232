"""The still picture that stands in for a lab wherever no kernel is running."""

import io
import re
import textwrap
from base64 import b64encode
from collections.abc import Iterable
from typing import Any

import matplotlib as mpl
from IPython.core.getipython import get_ipython
from markupsafe import Markup
from matplotlib.figure import Figure

from nnlib._base.language import _
from nnlib.plots import style
from nnlib.plots.notation import subscript, superscript

LINE = 0.25  # inches for a line of text


def formats(figure: Figure) -> dict[str, str]:
    """Return a still in each form that a notebook stores, by MIME type."""
    with mpl.rc_context(style.STYLE):
        figure.savefig(png := io.BytesIO(), format="png", dpi=150)
    stored = {
        "text/plain": _("A live lab. Run this cell in JupyterLab to use it."),
        "image/png": b64encode(png.getvalue()).decode(),
    }
    shell: Any = get_ipython()
    if shell and (svg := shell.display_formatter.formatters["image/svg+xml"](figure)):
        stored["image/svg+xml"] = svg  # only where the notebook has asked for SVG figures
    return stored


def plain(words: str) -> str:
    """Return a readout as plain text, with Unicode for its subscripts and superscripts."""
    if not isinstance(words, Markup):
        return words
    text = re.sub("<sub>(.*?)</sub>", lambda found: subscript(found[1]), str(words))
    text = re.sub("<sup>(.*?)</sup>", lambda found: superscript(found[1]), text)
    return "\n".join(Markup(line).striptags() for line in re.split("\n|<br>", text))


def add_captions(figure: Figure, settings: Iterable[str], words: str) -> None:
    """Make room for the controls' values above the panels, and for the readout below them."""
    width, height = figure.get_size_inches()
    unbroken = "    ".join(setting.replace(" ", "\N{NO-BREAK SPACE}") for setting in settings)
    above = textwrap.wrap(unbroken, int(width * 12))
    lines = plain(words).splitlines()
    below = [part for line in lines for part in textwrap.wrap(line, int(width * 11))]
    total = height + LINE * (len(above) + len(below))
    figure.set_size_inches(width, total)
    figure.set_layout_engine("constrained", rect=(0, LINE * len(below) / total, 1, height / total))
    figure.text(
        0.5, 0.99, "\n".join(above), ha="center", va="top", size=10.5, color=style.MUTED,
        parse_math=False,
    )  # fmt: skip
    figure.text(0.5, 0.01, "\n".join(below), ha="center", va="bottom", size=11.5, parse_math=False)
