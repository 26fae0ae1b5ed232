"""Lesson 07: backpropagation through a 2-2-2 network, one quantity at a time."""

import re
import unicodedata
from functools import partial
from itertools import product
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup, escape
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from nnlib._base.language import _
from nnlib.exercises.walkthrough import UNITS, Step, Walkthrough, dense_layers, example, weight
from nnlib.exercises.worksheets.problem import problem_for
from nnlib.labs import Lab, Readout, field
from nnlib.labs.counting import Counting, Place
from nnlib.labs.view import View
from nnlib.lessons.l07_backpropagation import pictures
from nnlib.network import Network
from nnlib.plots.notation import symbol

LIMIT = 100.0  # of a field, unless the problem that was given needs more

# The field w21_3 holds w₂₁⁽³⁾ and b2_3 holds b₂⁽³⁾. Each name leads to (layer, j, i).
WEIGHTS = {
    f"w{j}{i}_{layer}" if i else f"b{j}_{layer}": (layer, j, i)
    for layer, j, i in product((2, 3), UNITS, (1, 2, 0))
}


def stepper(
    net: Network | None = None,
    x: ArrayLike | None = None,
    d: ArrayLike | None = None,
    learning_rate: float | None = None,
    *,
    update_biases: bool = True,
    momentum: float = 0.0,
    velocity: ArrayLike | None = None,
    student: str | int | None = None,
    seed: str | int = "",
) -> Lab:
    """Step through one update with squared error. What is left out comes from Mazur's example.

    The activations may be logistic, tanh, relu or identity. `net` itself is never changed.
    `velocity` is the previous step, laid out like `net.parameters`.
    `stepper(student="20271234")` opens a worksheet's problem; add its `seed`, if it names one.
    """
    if student is not None:
        if momentum or any(each is not None for each in (net, x, d, learning_rate, velocity)):
            raise ValueError(_("A worksheet has its own numbers: give only student and seed."))
        sheet = problem_for(student, seed)
        net, x, d, learning_rate = sheet.net, sheet.x, sheet.d, sheet.learning_rate
        momentum, velocity = sheet.momentum, sheet.velocity
    elif seed != "" or isinstance(net, str | int):
        raise ValueError(_('Open a worksheet with nn.labs.stepper(student="your number").'))
    given = zip((net, x, d, learning_rate), example(), strict=True)
    problem: list[Any] = [usual if mine is None else mine for mine, usual in given]
    walk = partial(Walkthrough, update_biases=update_biases)
    first = walk(*problem, momentum=momentum, velocity=velocity)
    if first.has_momentum:
        walk = partial(walk, velocity=first.velocity)
    player = Counting(len(first.steps), pace=0.7, preview=20)

    def jump(panel: int, across: float, up: float) -> None:
        if panel == 0:
            lab.pause()
            player.go_to(round(across))

    def background(axes: list[Axes]) -> None:
        pictures.stages(axes[0], first.steps)
        pictures.layer_names(axes[1])

    def draw(axes: list[Axes], run: Place, **fields: float) -> Readout:
        work = walk(*_problem(first.net, fields), momentum=fields.get("momentum", 0))
        pictures.progress(axes[0], work.steps[: run.taken])
        pictures.network_so_far(axes[1], work, run.taken)
        if not run.taken:
            return Readout(_welcome(), step=0)
        step = work.steps[run.taken - 1]
        return Readout(_working(step), step=run.taken, value=step.line.quantity.value)

    lab = Lab(
        draw,
        panels="A" + ";B" * 7,
        size=(8.3, 3.5),
        background=background,
        player=player,
        click=jump,
        arrange=_arrange,
        **_fields(first),
    )
    return lab


def _fields(work: Walkthrough) -> dict[str, widgets.Widget]:
    """Return the fields in two rows: x, the weights of layer 2 and η; d, those of layer 3 and μ."""
    fields: dict[str, widgets.Widget] = {}
    for layer, letter, record in ((2, "x", work.before.x[0]), (3, "d", work.before.d[0])):
        fields |= {f"{letter}{i}": _field(symbol(letter, i), record[i - 1]) for i in UNITS}
        for name, place in WEIGHTS.items():
            if place[0] == layer:
                fields[name] = _field(*weight(work.net, *place))
        if layer == 2:
            fields["learning_rate"] = _field(_("rate η"), work.eta.value)
    fields["learning_rate"].min = 0
    if work.has_momentum:
        fields["momentum"] = field("μ", work.mu.value, limit=max(0.99, work.mu.value))
        fields["momentum"].min = 0
    return fields


def _field(label: str, value: float) -> widgets.Widget:
    return field(label, float(value), limit=max(LIMIT, abs(float(value))))


def _problem(
    like: Network, fields: dict[str, float]
) -> tuple[Network, list[float], list[float], float]:
    """Return the network, x, d and η that the fields describe."""
    net = like.copy()
    for layer, dense in dense_layers(net).items():
        dense.w[...] = [[fields[f"w{j}{i}_{layer}"] for j in UNITS] for i in UNITS]
        dense.b[...] = [fields[f"b{j}_{layer}"] for j in UNITS]
    x, d = ([fields[f"{letter}{i}"] for i in UNITS] for letter in "xd")
    return net, x, d, fields["learning_rate"]


def _arrange(view: View) -> list[widgets.Widget]:
    fields = view.grid(view.controls, 9)
    fields.layout.grid_gap = "2px 8px"
    view.toolbar.layout.margin = "6px 0 0"
    return [fields, view.picture, view.readout, view.toolbar]


def _welcome() -> str:
    return "\n".join(
        [
            _("Press Step to work out one quantity at a time, or click a dot to jump to it."),
            _("You can edit any number above without losing your place."),
            _("Slopes of the error will appear in red, and updated weights in bold."),
        ]
    )


def _working(step: Step) -> Markup:
    line = step.line
    numbers = "" if line.numbers == line.result else f"= {line.numbers} "
    return Markup("{}\n{}\n{}= <b>{}</b>").format(
        step.reason, _typeset(f"{line.quantity.symbol} = {line.symbols}"), numbers, line.result
    )


def _typeset(text: str) -> Markup:
    """Turn Unicode indices into HTML ones, which are larger and easier to read."""
    html = re.sub("[₀-₉]+", r"<sub>\g<0></sub>", str(escape(text)))
    html = re.sub("⁽.⁾", r"<sup>\g<0></sup>", html)
    return Markup(re.sub("[₀-₉]|⁽.⁾", lambda index: unicodedata.normalize("NFKC", index[0]), html))
