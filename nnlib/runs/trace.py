"""One forward and backward pass, with every value kept and numbered as in the lessons."""

from __future__ import annotations  # keeps the signatures short under `??`

from html import escape

import numpy as np
from numpy.typing import ArrayLike

from nnlib._base.language import _
from nnlib._base.types import Array
from nnlib.backprop import backward
from nnlib.layers import Weighted
from nnlib.losses import Loss
from nnlib.network import Network, forward
from nnlib.runs.examples import examples, loss_for
from nnlib.runs.stacks import single


def backprop(
    net: Network, x: ArrayLike, d: ArrayLike, loss: str | Loss | None = None, seed: int = 0
) -> Trace:
    """Run forwards and backwards once, and return every value. The network stays as it was.

    forwards, layer by layer    u = z W + b,  then  z = f(u)
    at the output               δ = ∂E/∂y · f′(u)
    backwards, layer by layer   ∂E/∂W = zᵀ δ  and  ∂E/∂b = δ,  then  δ ← (δ Wᵀ) · f′(u)

    `nn.forward??` and `nn.backward??` show the two loops, and `nn.Dense??` a layer's part in them.
    E and its gradients are summed over the records. `seed` matters only for dropout.
    """
    net = single(net).copy()
    loss = loss_for(net, loss)
    x, d = examples(net, x, d, loss)
    layers, error = loss.shortcut(net.layers)  # for a paired output and error, δ is just y − d

    values = forward(net.layers, x, np.random.default_rng(seed))
    last = values[len(layers)]  # y, or with the shortcut its sums u
    gradients = backward(layers, values, error.slope(last, d))

    if error is not loss:  # the shortcut passed over ∂E/∂y, which the table shows too
        gradients.append(loss.slope(values[-1], d))
    return Trace(net, values, gradients[-len(net.layers) :], d, float(error.terms(last, d).sum()))


class Trace:
    """Every value of one pass. The input is layer 1, so `u[2]` holds the first weighted sums.

    `u`, `z`, `dz` (∂E/∂z) and `delta` (∂E/∂u) have a row per record. `dw` and `db` are summed
    over the records, like `error`. `gradient` is laid out like `net.parameters`.
    """

    def __init__(
        self, net: Network, values: list[Array], gradients: list[Array], d: Array, error: float
    ) -> None:
        self.x, self.y, self.d, self.error = values[0].copy(), values[-1], d.copy(), error
        self.gradient = net.storage.gradient
        self.z = {1: self.x}
        self.u: dict[int, Array] = {}
        self.dz: dict[int, Array] = {}
        self.delta: dict[int, Array] = {}
        self.dw: dict[int, Array] = {}
        self.db: dict[int, Array] = {}
        number = 1
        for layer, value, gradient in zip(net.layers, values[1:], gradients, strict=True):
            if isinstance(layer, Weighted):
                number += 1
                self.u[number], self.delta[number] = value, gradient
                self.dw[number], self.db[number] = layer.dw, layer.db
            self.z[number], self.dz[number] = value, gradient

    def rows(self) -> list[tuple[str, str, str]]:
        """Return (layer, quantity, values) in the order of calculation."""
        rows: list[tuple[object, str, Array | float]] = [(1, "z = x", self.x)]
        for n in self.u:
            rows += [(n, "u", self.u[n]), (n, "z", self.z[n])]
        rows += [("", "d", self.d), ("", "E", self.error)]
        for n in reversed(self.u):
            rows += [(n, "∂E/∂z", self.dz[n]), (n, "δ", self.delta[n])]
            rows += [(n, "∂E/∂W", self.dw[n]), (n, "∂E/∂b", self.db[n])]
        return [(str(layer), name, _digits(value)) for layer, name, value in rows]

    def __repr__(self) -> str:
        lines = []
        for layer, name, text in [(_("layer"), _("quantity"), " " + _("values")), *self.rows()]:
            lines.append(f"{layer:>5}  {name:<8} " + text.replace("\n", "\n" + " " * 16))
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        head = "".join(f"<th>{escape(word)}</th>" for word in (_("layer"), _("quantity")))
        body = "".join(
            f"<tr><td>{layer}</td><td>{name}</td>"
            f'<td style="text-align:left;white-space:pre;font-family:monospace">{text}</td></tr>'
            for layer, name, text in self.rows()
        )
        return f"<table><tr>{head}<th>{escape(_('values'))}</th></tr>{body}</table>"


def _digits(value: Array | float) -> str:
    table = np.atleast_2d(value)
    if table.ndim > 2 or table.size > 120:
        return " " + _("an array of shape {shape}").format(shape=np.shape(value))
    return "\n".join(" ".join(f"{number: z.6f}" for number in row) for row in table)
