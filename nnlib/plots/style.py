"""The look of every picture. A colour means the same thing in every lesson.

The colours come from the colour-blind-safe schemes of Okabe and Ito, and of Paul Tol.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib as mpl
from cycler import cycler
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.font_manager import FontEntry, fontManager

from nnlib._base import language

NEGATIVE, POSITIVE = "#E69F00", "#0072B2"  # the sign of a weight or value; also classes 0 and 1
CLASSES = (NEGATIVE, POSITIVE, "#009E73", "#CC79A7", "#555555")
MARKERS = ("s", "o", "^", "D", "v")  # so that no class is told by its colour alone
MODEL = "#332288"  # what the network computes, and its training error
VALIDATION = "#44AA99"  # anything measured on held-out records
GRADIENT = "#CC3311"  # residuals, slopes, δ: what drives learning
HIGHLIGHT = "#FFE97F"  # behind the thing to look at now
INK, MUTED, FAINT = "#222222", "#6B6B6B", "#D9D9D9"
SERIES = (MODEL, "#AA4499", "#999933", "#56B4E9", "#882255", "#117733")  # things being compared

SIGNED = LinearSegmentedColormap.from_list("signed", [NEGATIVE, "white", POSITIVE])
HEIGHTS = LinearSegmentedColormap.from_list("heights", ["white", "#9A9AAE"])  # low to high error

SIZE = (8.3, 3.5)  # inches; a lab shows 100 pixels to the inch

# The bundled Korean font, under names that no system font has. It has one weight, so bold Hangul
# is drawn regular; where it leads, DejaVu's bold stands in for Latin letters and digits.
KOREAN_FONT, KOREAN_FIRST = "nnlib Korean", "nnlib Korean first"
KOREAN_FONT_FILE = Path(__file__).parent / "font" / "NotoSansKR-Regular.otf"
_LATIN_BOLD = Path(mpl.get_data_path(), "fonts", "ttf", "DejaVuSans-Bold.ttf")
fontManager.ttflist += [
    FontEntry(fname=str(file), name=name, weight=weight, size="scalable")
    for name, bold in [(KOREAN_FONT, KOREAN_FONT_FILE), (KOREAN_FIRST, _LATIN_BOLD)]
    for weight, file in [(400, KOREAN_FONT_FILE), (700, bold)]
]

STYLE: dict[Any, Any] = {
    "figure.figsize": SIZE,
    "figure.dpi": 100,
    "figure.facecolor": "white",
    "figure.constrained_layout.use": True,
    "font.size": 12,
    "text.color": INK,
    "text.hinting": "none",  # the same letter shapes at every pixel density
    "axes.prop_cycle": cycler(color=SERIES),
    "axes.titlesize": 13,
    "axes.titley": 1.0,
    "axes.labelsize": 13,
    "axes.labelcolor": INK,
    "axes.edgecolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "grid.color": "#ECECEC",
    "lines.linewidth": 2.4,
    "legend.fontsize": 12,
    "legend.edgecolor": "none",
    "legend.framealpha": 0.85,
    "legend.handlelength": 1.5,
    "svg.hashsalt": "nnlib",  # the same drawing gives the same file
}


def _choose_fonts() -> None:
    """Text beside $…$ uses the first font alone, so in Korean the Korean font must lead."""
    first = [KOREAN_FIRST] if language.current == "ko" else []
    STYLE["font.family"] = [*first, "DejaVu Sans", KOREAN_FONT]
    if KOREAN_FONT in mpl.rcParams["font.family"]:  # use_style has been called
        mpl.rcParams["font.family"] = STYLE["font.family"]


_choose_fonts()
language.listeners.append(_choose_fonts)


def use_style() -> None:
    """Give all later matplotlib pictures the course's look, sharp on any screen."""
    from IPython.core.getipython import get_ipython
    from matplotlib import pyplot
    from matplotlib_inline.backend_inline import set_matplotlib_formats

    if hasattr(get_ipython(), "kernel"):
        pyplot.close(pyplot.figure())  # starts the inline backend, which sets its own formats
        set_matplotlib_formats("retina")
    mpl.rcParams.update(STYLE)


Panels = int | Sequence[float] | str


def add_panels(figure: Figure, layout: Panels = 1) -> Any:
    """Divide a figure: by a count, by relative widths, or by a mosaic such as "AB;AC"."""
    if isinstance(layout, str):
        return [ax for _name, ax in sorted(figure.subplot_mosaic(layout).items())]
    widths = [1.0] * layout if isinstance(layout, int) else list(layout)
    return figure.subplots(1, len(widths), width_ratios=widths)


def panels(layout: Panels = 1, size: tuple[float, float] | None = None) -> Any:
    """Start a picture in a notebook and return its Axes: `left, right = panels(2)`."""
    from matplotlib import pyplot

    return add_panels(pyplot.figure(figsize=size or ((6.0, 3.6) if layout == 1 else SIZE)), layout)
