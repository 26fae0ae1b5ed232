"""The choices that stay fixed throughout a run: its data and its network."""

from dataclasses import dataclass
from typing import Any

import nnlib as nn
from nnlib._base.types import Array
from nnlib.data import synthetic

RECORDS = 500
CLASS_SETS = ("circles", "xor", "blobs", "spiral")
SURFACES = ("plane", "hills")


@dataclass(frozen=True)
class Design:
    """Each field is the control of the same name."""

    data: str
    classes: int
    noise: float
    training_share: float
    data_seed: int
    features: tuple[str, ...]
    layers: tuple[int, ...]
    activation: str
    init: str
    seed: int
    loss: str

    @property
    def quantity(self) -> bool:
        """Whether the task is regression, to which `classes` and `loss` do not apply."""
        return self.data in SURFACES

    @property
    def training_records(self) -> int:
        return round(RECORDS * self.training_share)

    @property
    def sizes(self) -> list[int]:
        outputs = 1 if self.quantity or self.classes == 2 else self.classes
        return [len(self.features), *self.layers, outputs]

    @property
    def output(self) -> str:
        return "identity" if self.quantity else "logistic" if self.classes == 2 else "softmax"

    @property
    def error_function(self) -> str:
        if self.quantity or self.loss == "squared_error":
            return "squared_error"
        return "binary_cross_entropy" if self.classes == 2 else "cross_entropy"

    @property
    def data_arguments(self) -> dict[str, Any]:
        classes = {} if self.quantity else {"classes": self.classes}
        return {"n": RECORDS, "noise": self.noise, **classes, "seed": self.data_seed}

    @property
    def network_arguments(self) -> dict[str, Any]:
        hidden = {"hidden": self.activation} if self.layers else {}
        init = {} if self.init == "auto" else {"init": self.init}
        return {**hidden, "output": self.output, **init, "seed": self.seed}

    def records(self) -> tuple[Array, Array]:
        """Return the points and their targets. The training records come first."""
        return getattr(synthetic, self.data)(**self.data_arguments)

    def network(self) -> nn.Network:
        return nn.mlp(self.sizes, **self.network_arguments)

    def same_records(self, other: "Design") -> bool:
        """Tell whether another design learns from, and is tested on, the same records."""
        return all(
            getattr(self, name) == getattr(other, name)
            for name in ("data", "data_arguments", "training_records")
        )
