"""nnlib: the small NumPy library under an interactive course on neural networks.

`nn.data`, `nn.plots`, `nn.labs` and `nn.exercises` load on first use.
"""

from typing import TYPE_CHECKING

from nnlib._base import names
from nnlib._base.checks import one_hot
from nnlib._base.language import first_language, set_language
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
from nnlib.backprop import backward
from nnlib.convolution import Conv2D, Flatten, MaxPool
from nnlib.layers import Dense, Layer
from nnlib.losses import binary_cross_entropy, cross_entropy, squared_error
from nnlib.metrics import (
    accuracy,
    auc,
    classify,
    confusion_matrix,
    lift_curve,
    precision,
    recall,
    rmse,
    roc_curve,
)
from nnlib.network import Network, forward, mlp
from nnlib.normalization import BatchNorm, Dropout
from nnlib.optimizers import falling_rate
from nnlib.runs.gradient_check import gradient_check
from nnlib.runs.history import History
from nnlib.runs.stacks import stack
from nnlib.runs.sweeping import Sweep, sweep
from nnlib.runs.trace import Trace, backprop
from nnlib.runs.trainer import Trainer, train
from nnlib.training import descend

if TYPE_CHECKING:
    from nnlib import data, exercises, labs, plots  # noqa: F401
    from nnlib.runs.saving import load  # noqa: F401

__version__ = "0.1.0"

__all__ = [
    "Activation", "BatchNorm", "Conv2D", "Dense", "Dropout", "Exponential", "Flatten", "History",
    "Layer", "LeakyReLU", "Linear", "MaxPool", "Maxout", "Network", "PReLU", "PerUnit", "Sweep",
    "Trace", "Trainer", "accuracy", "activation", "backprop", "backward", "binary_cross_entropy",
    "classify", "confusion_matrix", "cross_entropy", "descend", "exponential", "falling_rate",
    "forward", "gradient_check", "identity", "leaky_relu", "linear", "logistic", "maxout", "mlp",
    "one_hot", "relu", "rmse", "set_language", "softmax", "squared_error", "stack", "step", "sweep",
    "tanh", "train",
    "auc", "lift_curve", "precision", "recall", "roc_curve",
]  # fmt: skip

if first_language() != "en":
    set_language(first_language())


__getattr__, __dir__ = names.serve(__name__, __all__)
