"""nnlib: the small NumPy library under an interactive course on neural networks.

`nn.data`, `nn.plots`, `nn.labs` and `nn.exercises` load on first use.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from nnlib.activations import (
    Activation,
    Exponential,
    LeakyReLU,
    Linear,
    Maxout,
    PerUnit,
    PReLU,
    activation,
    exponential,
    identity,
    leaky_relu,
    linear,
    logistic,
    maxout,
    relu,
    softmax,
    step,
    tanh,
)
from nnlib.backprop import backprop
from nnlib.checks import one_hot, unknown_name
from nnlib.convolution import Conv2D, Flatten, MaxPool
from nnlib.gradient_check import gradient_check
from nnlib.language import _, first_language, set_language
from nnlib.layers import Dense, Layer
from nnlib.losses import binary_cross_entropy, cross_entropy, squared_error
from nnlib.metrics import accuracy, classify, confusion_matrix, rmse
from nnlib.network import Network, mlp, stack
from nnlib.normalization import BatchNorm, Dropout
from nnlib.optimizers import falling_rate
from nnlib.stopping import History
from nnlib.sweeping import Sweep, sweep
from nnlib.trace import Trace
from nnlib.training import Trainer, train

if TYPE_CHECKING:
    from nnlib import data, exercises, labs, plots  # noqa: F401

__version__ = "0.1.0"

__all__ = [
    "Activation", "BatchNorm", "Conv2D", "Dense", "Dropout", "Exponential", "Flatten", "History",
    "Layer", "LeakyReLU", "Linear", "MaxPool", "Maxout", "Network", "PReLU", "PerUnit", "Sweep",
    "Trace", "Trainer", "accuracy", "activation", "backprop", "binary_cross_entropy", "classify",
    "confusion_matrix", "cross_entropy", "exponential", "falling_rate", "gradient_check",
    "identity", "leaky_relu", "linear", "logistic", "maxout", "mlp", "one_hot", "relu", "rmse",
    "softmax", "squared_error", "set_language", "stack", "step", "sweep", "tanh", "train",
]  # fmt: skip

_ON_FIRST_USE = ["data", "exercises", "labs", "plots"]

if first_language() != "en":
    set_language(first_language())


def __getattr__(name: str) -> ModuleType:
    if name in _ON_FIRST_USE:
        return import_module(f"nnlib.{name}")
    raise AttributeError(unknown_name(name, __all__ + _ON_FIRST_USE, _("a part of nnlib")))


def __dir__() -> list[str]:
    return __all__ + _ON_FIRST_USE
