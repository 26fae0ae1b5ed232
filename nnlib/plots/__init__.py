"""Drawing on matplotlib Axes, in the course's style. No widgets and no training.

The pictures that many lessons share are named here. Those of one topic or one lesson, such as
`nn.plots.single_layer`, load on first use.
"""

from nnlib._base import names
from nnlib.plots import style
from nnlib.plots.curves import curve, epoch_axes, error_curves, log_scale
from nnlib.plots.diagram import Diagram, network
from nnlib.plots.input_plane import decision, grid, plane, points, regions, signed_surface
from nnlib.plots.style import panels, use_style

__all__ = [
    "Diagram",
    "curve",
    "decision",
    "epoch_axes",
    "error_curves",
    "grid",
    "log_scale",
    "network",
    "panels",
    "plane",
    "points",
    "regions",
    "signed_surface",
    "style",
    "use_style",
]


__getattr__, __dir__ = names.serve(__name__, __all__)
