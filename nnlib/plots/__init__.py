"""Drawing on matplotlib Axes, in the course's style. No widgets and no training.

The pictures that many lessons share are named here. Those of a single topic are in modules that
load on first use, such as `nn.plots.single_layer`.
"""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from nnlib import checks
from nnlib.language import _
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


def __getattr__(name: str) -> ModuleType:
    topics = [module.name for module in iter_modules(__path__)]
    if name in topics:
        return import_module(f"nnlib.plots.{name}")
    raise AttributeError(checks.unknown_name(name, __all__ + topics, _("a part of nn.plots")))
